"""Bounds on the size of a class, in exact integers."""

from math import comb, e, log10

from certify.support.errors import InputError
from certify.support.parameters import require_count, require_list_size

MAX_DIGITS = 10**8  # a larger power would fill the memory, and cannot be interrupted


def _checked(n: int, k: int, list_size: int, d: int) -> tuple[int, int, int, int]:
    """As Python integers, which do not overflow, with ℓ at most k, and d at most n or 0 if ℓ = k."""
    n, k = require_count(n, "n"), require_count(k, "k", 1)
    low, d = min(require_list_size(list_size), k), require_count(d, "d")
    return n, k, low, min(d, n) if low < k else 0


def _require_digits(digits: float) -> None:
    if digits > MAX_DIGITS:
        raise InputError(f"the bound may have {digits:.1e} digits, past the limit of {MAX_DIGITS:,}")


def _binomial_sum(n: int, d: int, high: int, low: int) -> int:
    """Σ_{i ≤ d} C(n,i) high^i low^(n-i), with the one large power taken once."""
    total, term = 0, 1
    for i in range(d + 1):
        total = total * low + term
        term = term * (n - i) * high // (i + 1)
    return int(total * low ** (n - d))


def ds_bound(n: int, k: int, list_size: int, d: int) -> int:
    """The most rows that H ⊆ [k]^n can have with ℓ-DS dimension d (Theorem 2.1).

    It is Σ_{i ≤ d} C(n,i) (k-λ)^i λ^(n-i) with λ = min(ℓ, k), the number of allowed monomials.

    >>> ds_bound(n=5, k=2, list_size=1, d=2)
    16
    """
    n, k, low, d = _checked(n, k, list_size, d)
    _require_digits(bound_digits(n, k, low, d)[0])
    return _binomial_sum(n, d, k - low, low)


def natarajan_bound(n: int, k: int, list_size: int, d: int) -> int:
    """An upper bound on the rows of H ⊆ [k]^n with ℓ-Natarajan dimension d (section 1, corrected).

    It is Σ_{i ≤ d} C(n,i) C(k,ℓ+1)^i λ^(n-i) with λ = min(ℓ, k). The paper prints ℓ^(n-d) in every term,
    which gives 2 for the class below, of 3 rows.

    >>> natarajan_bound(n=1, k=3, list_size=2, d=1)
    3
    """
    n, k, low, d = _checked(n, k, list_size, d)
    _require_digits(bound_digits(n, k, low, d)[1])
    return _binomial_sum(n, d, comb(k, low + 1) if d else 0, low)


def bound_digits(n: int, k: int, list_size: int, d: int) -> tuple[float, float]:
    """Quick overestimates of log₁₀ of the DS and Natarajan bounds, to tell which are worth computing."""
    n, k, low, d = _checked(n, k, list_size, d)

    def subsets(total: int, most: int) -> float:
        return min(most * log10(e * total / most), total * log10(2)) if most > 0 else 0

    shared = n * log10(low) + subsets(n, d)
    return shared + d * log10(max(k - low, 1)), shared + d * subsets(k, min(low + 1, k - low - 1))
