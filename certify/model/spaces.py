"""What a certificate about all classes is about."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Space:
    """[k]^n, with `alphabet_size` k and n `coordinates`. Its claims speak of every class within it."""

    alphabet_size: int
    coordinates: int

    def to_json(self) -> dict[str, Any]:
        """The `class` part of a certificate."""
        return {"kind": "space", "alphabet_size": self.alphabet_size, "coordinates": self.coordinates}
