"""The rules of docs/format.md. Each check returns only if its claim is proved."""

from checker.core.syntax.errors import Rejected
from checker.core.syntax.limits import FILE_BYTES

__all__ = ["FILE_BYTES", "Rejected"]
