"""Imported before all else: `python -m checker` must import nothing from the folder that it is run in.

Python puts that folder first on its path, where a `json.py` in a repository under test would stand in for
the standard library's. The package's own modules are found without it.
"""

import sys

# While Python looks for the module after -m, `sys.argv[0]` is "-m" and the module's name is in its place.
if sys.argv[:1] == ["-m"] and not getattr(sys.flags, "safe_path", True):
    _module = sys.orig_argv[-len(sys.argv)]
    if _module.startswith("-"):  # as in -Bmchecker
        _module = _module.partition("m")[2]
    if _module.partition(".")[0] == "checker":
        del sys.path[0]
