"""Every bound and sample size for one choice of the parameters, as `certify bound` reports them."""

from dataclasses import dataclass
from fractions import Fraction

from certify.learning import sizes
from certify.model.bounds import bound_digits, ds_bound, natarajan_bound

MAX_DIGITS = 20_000  # a bound of this size takes up to a second

# The paper states these with hidden constants and logarithms, so they give no counts.
RATES = {
    "list PAC learning": {
        "Theorem 3.2": "Õ((ℓ d^1.5 + ℓ d log(1/δ)) / ε)",
        "Charikar and Pabbaraju": "Õ(ℓ^6 d^1.5 / ε)",
        "Brukhim et al.": "Õ(ℓ^4 d^5 / ε)",
    },
    "uniform convergence": {
        "Theorem 3.4": "Õ((ℓ d + log(1/δ)) / ε²)",
        "Hanneke et al.": "Õ((ℓ² d + log(1/δ)) / ε²)",
    },
}


@dataclass(frozen=True)
class Setting:
    """Parameters, given or measured. A class that is known adds its number of rows or predictors."""

    n: int | None
    k: int
    list_size: int
    d: int
    natarajan: int | None
    full_lists: bool
    predictors: int | None = None

    def ds_bound(self) -> int | None:
        """None without n, or past MAX_DIGITS."""
        if self.n is None or bound_digits(self.n, self.k, self.list_size, self.d)[0] > MAX_DIGITS:
            return None
        return ds_bound(self.n, self.k, self.list_size, self.d)

    def natarajan_bound(self) -> int | None:
        if self.n is None or self.natarajan is None:
            return None
        parameters = self.n, self.k, self.list_size, self.natarajan
        return None if bound_digits(*parameters)[1] > MAX_DIGITS else natarajan_bound(*parameters)

    def loss_dimension(self) -> int | None:
        return sizes.loss_dimension_bound(self.d, self.list_size, self.k) if self.full_lists else None

    def sample_sizes(self, epsilon: Fraction, delta: Fraction) -> dict[str, int | None]:
        """None where a formula does not apply."""
        # The DS bound counts rows of single labels, and so bounds the number of predictors only for ℓ = 1.
        predictors = self.predictors or (self.ds_bound() if self.list_size == 1 else None)
        V = self.loss_dimension()
        return {
            "algorithm_1": sizes.expected_error_size(self.d, epsilon),
            "algorithm_2": sizes.amplified_size(self.d, epsilon, delta).total,
            "algorithm_2_paper": sizes.paper_amplified_size(
                self.d, self.list_size, self.k, epsilon, delta
            ).total,
            "three_stages": sizes.three_stage_size(self.d, epsilon, delta).total,
            "hoeffding": None if predictors is None else sizes.hoeffding_size(predictors, epsilon, delta),
            "vc": None if V is None else sizes.vc_size(V, epsilon, delta),
        }
