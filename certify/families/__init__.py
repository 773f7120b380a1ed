"""Known classes, each built from its rule. `certify make` writes them to files."""

from certify.families.codes import golay, hamming, projective_plane, reed_solomon
from certify.families.gaps import no_repeats, seven_labels
from certify.families.named import hexagon, tic_tac_toe, torus, warmuth
from certify.families.products import cube, power, product
from certify.families.rules import boxes, linear, stumps, trees
from certify.families.seeded import random_class, random_maximal, shuffle_labels
from certify.families.shapes import cycle, extremal, intervals, thresholds

__all__ = [
    "boxes",
    "cube",
    "cycle",
    "extremal",
    "golay",
    "hamming",
    "hexagon",
    "intervals",
    "linear",
    "no_repeats",
    "power",
    "product",
    "projective_plane",
    "random_class",
    "random_maximal",
    "reed_solomon",
    "seven_labels",
    "shuffle_labels",
    "stumps",
    "thresholds",
    "tic_tac_toe",
    "torus",
    "trees",
    "warmuth",
]
