"""What users call: each module is one command, as a Python function."""
