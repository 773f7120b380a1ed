"""Finding the point or the label of a class that a user's text means."""

from collections.abc import Sequence

from certify.labels.cells import Key, label_key, shown
from certify.labels.numbering import is_below
from certify.model.classes import HypothesisClass, SetFamily
from certify.support.errors import InputError

_INDEXES: dict[int, tuple[Sequence[str], dict[Key, list[int]]]] = {}


def find_point(H: HypothesisClass | SetFamily, text: str) -> int | None:
    """The coordinate with this name, or with this index if the class has no names; None if there is none."""
    if not H.coordinate_names:
        return _integer_below(label_key(text), H.coordinates)
    found = _places(H.coordinate_names, text)
    if len(found) > 1:
        raise InputError(f"{len(found)} points of the class have the name {shown(text)}")
    return found[0] if found else None


def find_label(H: HypothesisClass | SetFamily, j: int, text: str) -> int | None:
    """The label at coordinate j that the text spells; None if the alphabet has no such label there."""
    key = label_key(text)
    if isinstance(H, SetFamily) or not H.label_names:
        return _integer_below(key, H.alphabet_size)
    if found := _places(H.label_names[j], text):
        return found[0]
    # Past the names come only integers that --alphabet-size kept, and those occur in the class.
    label = _integer_below(key, H.alphabet_size)
    kept = label is not None and label >= len(H.label_names[j]) and label in H.rows[:, j]
    return label if kept else None


def _integer_below(key: Key, limit: int) -> int | None:
    return int(key) if is_below(key, limit) else None


def _places(names: Sequence[str], text: str) -> list[int]:
    """Where the text is among the names: as it is spelled, or else by its value."""
    if id(names) not in _INDEXES:  # by identity, since hashing all the names would cost as much as a search
        if len(_INDEXES) >= 64:
            _INDEXES.clear()
        index: dict[Key, list[int]] = {}
        for place, name in enumerate(names):
            index.setdefault(label_key(name), []).append(place)
        _INDEXES[id(names)] = names, index  # holding the names keeps their id from being reused
    found = _INDEXES[id(names)][1].get(label_key(text), [])
    return [place for place in found if names[place] == text.strip()] or found
