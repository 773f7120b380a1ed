"""All the code that decides `sauer`, `ds-at-least` and `ds-at-most`, in three layers.

syntax/   bytes to values: strict JSON, the shapes of the format, the class and its digest
compute/  the machinery: arithmetic, sets of rows, cells, caches and the count of work
rules/    the sentences of docs/format.md, one check each. Start at rules/verdict.py.

A layer imports only from those above it.
"""
