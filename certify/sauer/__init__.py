"""The peeling order and the polynomials Q of a `sauer` claim.

The paper's induction needs an exact indicator in each of up to 2^n projections, and for ℓ ≥ 2 an expanded
polynomial has about ℓ^n monomials. So polynomials stay factored, and the induction is used only where a
simpler way fails.

1. `separators` gives each row one product that is 1 on it and 0 on all later rows. If at most d of its
   factors have degree ℓ or more, that is its Q.
2. `rewriting` lowers any other product by the paper's step, which gives sums of terms. Warmuth's class needs
   them, and so do many maximal classes. Random classes almost never do.
3. If peeling sticks, what is left is a pseudo-cube on more than d coordinates, and d is raised. That is why
   this claim never waits for the exact dimension.
"""
