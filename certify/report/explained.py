"""How a report shows the two claims of a measure. The measure's record says where its `Explained` is."""

from collections.abc import Callable
from dataclasses import dataclass

from certify.report.document import Block
from certify.report.subject import Claim, Subject

Explanation = Callable[[Subject, Claim], list[Block]]


@dataclass(frozen=True)
class Explained:
    """`terms` define the measure. `least` and `most` each give a heading and what explains the proof."""

    terms: tuple[str, ...]
    least: tuple[str, Explanation]
    most: tuple[str, Explanation]
    qualifier: str = ""  # follows the measure's title
    repeats_points: bool = False  # in a class of list predictors, where the measure can then pass n
