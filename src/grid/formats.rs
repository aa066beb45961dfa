//! Tells a network's file from any other.

use super::matpower;

/// `head` is the ASCII text that the file starts with.
pub fn is_network(name: &str, head: &str) -> bool {
    matpower::is_case(head) || name.to_lowercase().ends_with(".m")
}
