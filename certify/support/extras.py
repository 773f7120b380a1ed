"""The libraries that a plain install leaves out."""

from importlib.util import find_spec

from certify.support.errors import InputError

LIBRARIES = {"cluster": "distributed", "parquet": "pyarrow", "plots": "matplotlib"}


def require_extra(extra: str, what: str) -> None:
    """Refuse `what`, such as "a plot", if the library of this extra is not installed."""
    if find_spec(LIBRARIES[extra]) is None:
        raise InputError(f"{what} needs the library {LIBRARIES[extra]}: pip install 'sauercert[{extra}]'")
