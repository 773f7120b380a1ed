"""Dimensions: one case search, with one pruning rule for each kind of shattered set.

For s = 1, 2, … the search chooses coordinates one at a time, by the rule that the checker has for the claim.
It either reaches s of them, which are a witness, or its trace is the case tree. It takes the cases with the
smallest cell first, as they end soonest. Witnesses lie at the other end, so a hunt runs beside it: one greedy
dive, and then ever wider passes over the cases with the largest smallest cell.

The teaching and Littlestone dimensions are not about shattered sets, and have searches of their own.
"""
