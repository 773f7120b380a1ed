"""Questions about all the classes in a space. This file imports nothing, so that a solver starts quickly.

For the largest class, each stage asks for one more row until that is refuted.

1. Known inequalities settle some questions outright, and known classes give the search its start.
2. CaDiCaL has a brief run. Under a bound that has no clauses, such as an upper one on the DS dimension, each
   obstacle that turns up in a candidate is forbidden, and the solver goes on.
3. It looks among the classes that a cyclic shift of the labels or the coordinates leaves unchanged. Extremal
   classes often are, and it finds them far sooner there.
4. Lemmas bound the smaller boxes, and so the slices of a class.
5. It has a full run. If that fails, a bisection finds a bound that is quick to prove.
6. The question is split on the variables that the solver's lemmas mentioned most, and so is each case that
   outlasts a full run. The cases run in parallel, and their proofs are trimmed to the steps that are used.
"""
