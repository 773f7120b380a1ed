"""Claims about all the classes in a space [k]^n. docs/spaces.md defines them and shows them sound."""
