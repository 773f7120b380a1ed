"""The limits of this checker. Past one of them its answer is UNDECIDED."""

from checker.core.syntax.errors import Undecided

FILE_BYTES = 2**29  # three times a certificate of a million rows on 60 coordinates
NESTING = 256  # a case tree takes two levels a coordinate, and 2^s rows are needed to go s deep
COEFFICIENT_DIGITS = 4000  # Python refuses to read integers of over 4,300 digits
NUMBER_BITS = 2**16  # of a numerator and its denominator together: four of the longest coefficients
ROW_SET_BITS = 2**33  # of the row sets in one cache or one case: a gibibyte
CELL_ENTRIES = 2**26  # of overlapping cells in one case, where a pattern counts as 64 rows: half a gibibyte
WORK_AT_LEAST = 10**7  # about a second
WORK_PER_BYTE = 10**4  # in step with the file, so that a small one is answered soon


def within(amount: float, limit: float, name: str) -> None:
    if amount > limit:
        raise Undecided(f"past the limit on {name}, which is {limit:,}")


def within_file_size(size: int) -> None:
    within(size, FILE_BYTES, "file size in bytes")
