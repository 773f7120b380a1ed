"""Certificates for the optimal Sauer lemma over k-ary alphabets. The package `checker` verifies them."""

import lazy_loader

__version__ = "0.3.0"

# The names are listed in __init__.pyi, and each is imported on first use so that commands start quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
