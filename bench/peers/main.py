"""Runs one job, and prints what it returns as JSON.

Usage: main.py MODULE.FUNCTION ARGUMENTS_AS_JSON
"""

import importlib
import json
import sys

if __name__ == "__main__":
    module, function = sys.argv[1].split(".")
    print(json.dumps(getattr(importlib.import_module(module), function)(*json.loads(sys.argv[2]))))
