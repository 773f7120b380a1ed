"""Where `verified-check` is installed. The search imports nothing, and never tries the current folder."""

import os
import shutil
import site

VARIABLE = "SAUERCERT_VERIFIED_CHECK"


def find_installed() -> str | None:
    """Look in SAUERCERT_VERIFIED_CHECK, then in this Python's package sauercert-verified, then on PATH.

    If the variable is set, only the program it names will do: a mistyped name must not run another.
    """
    named = os.environ.get(VARIABLE)
    if named and os.path.dirname(named):
        return shutil.which(named)
    sites = [*([site.getusersitepackages()] if site.ENABLE_USER_SITE else []), *site.getsitepackages()]
    packages = [] if named else [os.path.join(folder, "sauercert_verified") for folder in sites]
    # An empty or relative entry of PATH means the current folder, which may hold a stranger's files.
    folders = filter(os.path.isabs, [*packages, *os.get_exec_path()])
    found = (shutil.which(os.path.join(folder, named or "verified-check")) for folder in folders)
    return next(filter(None, found), None)
