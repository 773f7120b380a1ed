"""The errors that users see as a message, without a traceback."""


class InputError(ValueError):
    """The input is wrong, ambiguous or past a stated limit. The message says which, and what to do."""


class NotVerifiedError(Exception):
    """The checker did not verify a certificate. The message is its verdict and its reason."""
