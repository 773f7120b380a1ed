"""Combinatorial arguments, carried out on a given class so that a report can show them."""
