"""Claims about all the classes in a space. docs/spaces.md and docs/formula.md show them sound."""
