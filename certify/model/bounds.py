"""Bounds on the size and the DS dimension of a class, in exact integers."""

from collections import Counter
from collections.abc import Iterable
from math import comb, e, log10, prod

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

    Parameters
    ----------
    n
        The number of coordinates.
    k
        The number of labels.
    list_size
        The list size ℓ.
    d
        The ℓ-DS dimension.

    Returns
    -------
    int
        The bound, exactly.

    Raises
    ------
    InputError
        If a parameter is negative or no integer, or the bound has over about 10^8 digits.

    Examples
    --------
    >>> ds_bound(n=5, k=2, list_size=1, d=2)
    16
    """
    n, k, low, d = _checked(n, k, list_size, d)
    _require_digits(bound_digits(n, k, low, d)[0])
    return _binomial_sum(n, d, k - low, low)


def box_bound(sizes: Iterable[int], list_size: int, d: int) -> int:
    """The most rows that a class of ℓ-DS dimension d can have with `sizes[j]` labels at coordinate j.

    It is the sum, over the sets S of at most d coordinates, of Π_{j ∈ S} (k_j-ℓ)₊ Π_{j ∉ S} min(k_j, ℓ).
    Some class in every box attains it (statement I of the results). With equal sizes it is `ds_bound`.

    Parameters
    ----------
    sizes
        The number k_j of labels at each coordinate.
    list_size
        The list size ℓ.
    d
        An upper bound on the ℓ-DS dimension.

    Returns
    -------
    int
        The bound.

    Raises
    ------
    InputError
        If a size or ℓ is below 1, d is below 0, or the bound may have more than 10^8 digits.

    Examples
    --------
    >>> box_bound([2, 2, 10], list_size=1, d=1), ds_bound(n=3, k=10, list_size=1, d=1)
    (12, 28)
    """
    columns = {require_count(k, "an alphabet size", 1): count for k, count in Counter(sizes).items()}
    ell = require_list_size(list_size)
    wide = {k: count for k, count in columns.items() if k > ell}
    n = sum(wide.values())
    d = min(require_count(d, "d"), n)
    narrow_digits = sum(count * log10(k) for k, count in columns.items() if k <= ell)
    _require_digits(narrow_digits + bound_digits(n, max(wide, default=1), ell, d)[0])

    # `highs[i]` is the sum of Π (k_j-ℓ) over the sets of i coordinates. Equal columns are taken together.
    highs = [1]
    for k, count in wide.items():
        before, highs = highs, [0] * min(len(highs) + count, d + 1)
        ways = 1
        for taken in range(min(count, d) + 1):
            for i, earlier in enumerate(before[: d + 1 - taken]):
                highs[i + taken] += earlier * ways
            ways = ways * (count - taken) * (k - ell) // (taken + 1)
    total = 0
    for high in highs:
        total = total * ell + high
    return int(total * ell ** (n - d) * prod(k**count for k, count in columns.items() if k <= ell))


def natarajan_bound(n: int, k: int, list_size: int, d: int) -> int:
    """An upper bound on the rows of H ⊆ [k]^n with ℓ-Natarajan dimension d (section 1, corrected).

    It is Σ_{i ≤ d} C(n,i) C(k,ℓ+1)^i λ^(n-i) with λ = min(ℓ, k). The paper prints ℓ^(n-d) in every term,
    which gives 2 for the class below, of 3 rows.

    Parameters
    ----------
    n
        The number of coordinates.
    k
        The number of labels.
    list_size
        The list size ℓ.
    d
        The ℓ-Natarajan dimension.

    Returns
    -------
    int
        The bound, exactly.

    Raises
    ------
    InputError
        If a parameter is negative or no integer, or the bound has over about 10^8 digits.

    Examples
    --------
    >>> natarajan_bound(n=1, k=3, list_size=2, d=1)
    3
    """
    n, k, low, d = _checked(n, k, list_size, d)
    _require_digits(bound_digits(n, k, low, d)[1])
    return _binomial_sum(n, d, comb(k, low + 1) if d else 0, low)


def gap_factor(list_size: int, k: int) -> int:
    """A number f such that DS ≤ f · Nat for every class with at most k labels at each coordinate.

    This is statement G of the results. Write lg for log₂ rounded up. For ℓ = 1, f = 6 lg lg k + 1.
    Otherwise f = 1 + (ℓ+1) (3 lg lg (⌊k/(ℓ+1)⌋ + 1) + 2 lg K lg (K-ℓ)), where K = min(k, 3ℓ+2).
    It is 1 for k ≤ ℓ+1, where the two dimensions agree.

    Parameters
    ----------
    list_size
        The list size ℓ of both dimensions.
    k
        The most labels at one coordinate.

    Returns
    -------
    int
        The factor.

    Raises
    ------
    InputError
        If ℓ or k is below 1.

    Examples
    --------
    >>> [gap_factor(1, k) for k in (2, 4, 16, 256, 65536)]
    [1, 7, 13, 19, 25]
    """
    ell, k = require_list_size(list_size), require_count(k, "k", 1)

    def lg(x: int) -> int:
        return max(x - 1, 0).bit_length()

    if ell == 1:
        return 6 * lg(lg(k)) + 1
    few = min(k, 3 * ell + 2)
    return 1 + (ell + 1) * (3 * lg(lg(k // (ell + 1) + 1)) + 2 * lg(few) * lg(few - ell))


def bound_digits(n: int, k: int, list_size: int, d: int) -> tuple[float, float]:
    """Quick overestimates of log₁₀ of the DS and Natarajan bounds, to tell which are worth computing."""
    n, k, low, d = _checked(n, k, list_size, d)

    def subsets(total: int, most: int) -> float:
        return min(most * log10(e * total / most), total * log10(2)) if most > 0 else 0

    shared = n * log10(low) + subsets(n, d)
    return shared + d * log10(max(k - low, 1)), shared + d * subsets(k, min(low + 1, k - low - 1))
