"""The one-inclusion graph: its edges, density, orientations and shifting (section 3.3).

To test a density p/q, each edge must spread a load of |e| - ℓ over its rows, at most 1 on each, with no row
bearing more than p/q in all. This is the network of Lemma 3.19 scaled by q, and SciPy finds its maximum flow.
If the load does not fit, the minimum cut is a denser subclass, whose density is tested next (Dinkelbach's
iteration). One more flow, with the whole number ⌈MD⌉, gives the orientation.

SciPy holds capacities in 32 bits, and an edge of 50,000 rows would overflow the paper's network. So the flow
starts from some orientation and moves only the overloads. No capacity then exceeds the number of cells of the
class, which the size limit keeps smaller. A large graph that is over 64 steps deep goes to `push_relabel`.
"""
