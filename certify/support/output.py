"""Writing a file so that it is either whole or as it was. The checker writes its reports the same way."""

from checker.atomic import write_atomically

__all__ = ["write_atomically"]
