"""The count of work, which keeps a small file from holding the checker for long."""

from checker.core.syntax.limits import within


class Work:
    """Counts in units of roughly a tenth of a microsecond, so that no verdict depends on a clock."""

    def __init__(self, limit: float) -> None:
        self.done, self.limit = 0, limit

    def spend(self, units: int) -> None:
        self.done += units
        if self.done > self.limit:  # tested here first, since this runs for every cell
            within(self.done, self.limit, "work for a file of this size")
