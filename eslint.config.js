import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  // Scripts run in Node, and hand some of their functions to a page.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
