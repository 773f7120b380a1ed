"""The search, compiled with numba. It gives exactly the plain engine's results.

`walk` is the search. `binary`, `general`, `cubes` and `exponential` are the ways to hold its cells. Each has
`workspace`, which makes the arrays of one task from what all tasks share, and these kernels:

sieve
    Lists, in their order, the candidates of a node that may survive, and returns how many there are.
refine
    The promise of a listed candidate, or EMPTY if it does not survive after all.
confirm
    As `Rule.confirms`: 1, 0 or GIVEN_UP.
descend
    Chooses a coordinate.
cells
    How many cells a node has, for the count of steps.
"""
