"""Holds the program `verified-check`, and starts it as a command."""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "verified-check")
    os.execv(program, [program, *sys.argv[1:]])
