"""What a certificate about all classes is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from certify.support.text import counted

Word = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Space:
    """The words that a class may have, and those that it must have. Its claims speak of every such class.

    Attributes
    ----------
    alphabet_size, coordinates
        k and n. With no more than these, the space is [k]^n.
    alphabets
        For a box, the number of labels at each coordinate. Then k is the largest of them.
    allowed
        The only words of the box that a class may have, in lexicographic order, or None for all of them.
    required
        The words that a class must have, in lexicographic order.

    Examples
    --------
    >>> print(Space(3, 2), Space.box([2, 3], required=[(0, 2)]), sep="; ")
    [3]^2; [2] × [3], with 1 required word
    """

    alphabet_size: int
    coordinates: int
    alphabets: tuple[int, ...] | None = None
    allowed: tuple[Word, ...] | None = None
    required: tuple[Word, ...] = ()

    @classmethod
    def box(
        cls,
        alphabets: Sequence[int],
        allowed: Sequence[Sequence[int]] | None = None,
        required: Sequence[Sequence[int]] = (),
    ) -> "Space":
        """The box with so many labels at each coordinate. The words must be in order."""
        words = None if allowed is None else tuple(map(tuple, allowed))
        k = max(alphabets, default=1)
        return cls(k, len(alphabets), tuple(alphabets), words, tuple(map(tuple, required)))

    @classmethod
    def from_json(cls, part: dict[str, Any]) -> "Space":
        """The space of the `class` part of a verified certificate."""
        if part["kind"] == "space":
            return cls(part["alphabet_size"], part["coordinates"])
        return cls.box(part["alphabets"], part.get("allowed"), part.get("required", ()))

    def to_json(self) -> dict[str, Any]:
        """The `class` part of a certificate."""
        if self.alphabets is None:
            return {"kind": "space", "alphabet_size": self.alphabet_size, "coordinates": self.coordinates}
        lists = {"allowed": self.allowed, "required": self.required}
        given = {key: list(map(list, words)) for key, words in lists.items() if words}
        return {"kind": "box", "alphabets": list(self.alphabets)} | given

    @property
    def sides(self) -> tuple[int, ...]:
        """The number of labels at each coordinate, whether or not the space is written as a box."""
        return (self.alphabet_size,) * self.coordinates if self.alphabets is None else self.alphabets

    @cached_property
    def words(self) -> tuple[Word, ...]:
        """Every word that a class may have, in lexicographic order. A large space has too many to ask for."""
        return self.allowed or tuple(product(*map(range, self.sides)))

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "words"}

    def __str__(self) -> str:
        if len(set(self.alphabets or ())) <= 1:
            box = f"[{self.alphabet_size}]^{self.coordinates}"
        else:
            box = " × ".join(f"[{k}]" for k in self.sides)
        lists = ("allowed word", self.allowed), ("required word", self.required)
        counts = " and ".join(counted(len(words), noun) for noun, words in lists if words)
        return f"{box}, with {counts}" if counts else box

    def __repr__(self) -> str:
        if self.alphabets is None:
            return f"Space(alphabet_size={self.alphabet_size}, coordinates={self.coordinates})"
        return f"<Space: the box {self}>"
