"""Finding the point or the label of a class that a user's text means."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from certify.labels.cells import Key, label_key, shown
from certify.model.classes import HypothesisClass, SetFamily
from certify.support.errors import InputError


def find_point(H: HypothesisClass | SetFamily, text: str) -> int | None:
    """The coordinate with this name, or with this index if the class has no names; None if there is none.

    >>> H = HypothesisClass.from_labels([[0, 1]], 2, ["fins", "legs"])
    >>> find_point(H, " legs"), find_point(H, "1"), find_point(HypothesisClass.from_labels([[0, 1]]), "1.0")
    (1, None, 1)
    """
    if not H.coordinate_names:
        return _integer_below(label_key(text), H.coordinates)
    found = _places(H, None).get(label_key(text), [])
    if len(found) > 1:
        found = [j for j in found if H.coordinate_names[j] == text.strip()] or found
    if len(found) > 1:
        raise InputError(f"{len(found)} points of the class have the name {shown(text)}")
    return found[0] if found else None


def find_label(H: HypothesisClass | SetFamily, j: int, text: str) -> int | None:
    """The label at coordinate j that the text spells; None if the alphabet has no such label there.

    >>> H = HypothesisClass.from_labels([[0, 1]], 2, None, [["5", "7"], ["cat", "dog"]])
    >>> find_label(H, 0, "7.0"), find_label(H, 1, "dog"), find_label(H, 1, "1")
    (1, 1, None)
    """
    key = label_key(text)
    if isinstance(H, SetFamily) or not H.label_names:
        return _integer_below(key, H.alphabet_size)
    if found := _places(H, j).get(key):
        return found[0]
    # Past the names come only integers that --alphabet-size kept, and those occur in the class.
    label = _integer_below(key, H.alphabet_size)
    kept = label is not None and label >= len(H.label_names[j]) and label in H.rows[:, j]
    return label if kept else None


def _integer_below(key: Key, limit: int) -> int | None:
    return int(key) if isinstance(key, Decimal) and 0 <= key < limit and key == int(key) else None


@lru_cache(64)
def _places(H: HypothesisClass, j: int | None) -> dict[Key, list[int]]:
    names: Sequence[str] = (H.coordinate_names if j is None else H.label_names and H.label_names[j]) or ()
    places: dict[Key, list[int]] = {}
    for place, name in enumerate(names):
        places.setdefault(label_key(name), []).append(place)
    return places
