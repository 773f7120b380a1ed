#!/usr/bin/env python3
"""`python -m checker`. This file also starts a copy that is not installed, and the zipapp."""

import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (no installer has checked it)
        sys.stderr.write("certify-check: UNDECIDED: the checker needs Python 3.11 or later\n")
        sys.exit(3)
    here = os.path.dirname(os.path.abspath(__file__))
    if os.path.isdir(here) and os.path.basename(here) != "checker":  # an import would find another copy
        sys.stderr.write("certify-check: error: the checker's folder must be named checker\n")
        sys.exit(2)
    if not __package__ and os.path.isdir(here):  # run by its path, and not from the zipapp
        # Load this very package. Its parent stays off the path, since anything may lie beside it.
        from importlib.util import module_from_spec, spec_from_file_location

        spec = spec_from_file_location("checker", os.path.join(here, "__init__.py"))
        if spec and spec.loader:
            sys.modules["checker"] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules["checker"])
    from checker.cli import main

    main()
