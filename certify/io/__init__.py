"""Files to classes, and classes to files. The rules are in docs/input.md."""
