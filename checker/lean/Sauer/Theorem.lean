import Sauer.Theory.Extremal
import Sauer.Theory.Peeling

/-! # Theorem 2.1 and its tightness -/

namespace Sauer

variable {k n ℓ d : Nat} {H : List Word}

/-- **Theorem 2.1, spanning.** If the `ℓ`-DS dimension of `H ⊆ [k]^n` is at most `d`, the allowed
monomials span the functions on `H`, over any field in which the labels have distinct values. -/
theorem monomials_span {F : Type} [Lean.Grind.Field F] {ι : Nat → F} (distinct : DistinctLabels ι k)
    (hH : IsClass k n H) (most : DimensionAtMost n ℓ H d) : Spans ι k n ℓ d H :=
  spans_of_needed distinct hH isClass_allowed.1 fun _ size needed => needed.allowed size hH most

theorem distinctLabels_rat : DistinctLabels (fun a : Nat => (a : Rat)) k :=
  fun _ _ _ _ => Rat.natCast_inj.1

/-- **Theorem 2.1.** A class of `ℓ`-DS dimension at most `d` has at most `bound k n ℓ d` members. -/
theorem size_le_bound (hH : IsClass k n H) (most : DimensionAtMost n ℓ H d) :
    H.length ≤ bound k n ℓ d :=
  (monomials_span distinctLabels_rat hH most).length_le hH.1

/-- **Theorem 2.1, as printed.** The paper's `k - ℓ` is meant for `ℓ ≤ k`. -/
theorem size_le_sum (hH : IsClass k n H) (hℓ : ℓ ≤ k) (dimension : HasDimension n ℓ H d) :
    H.length ≤ ((List.range (d + 1)).map fun i => choose n i * (k - ℓ) ^ i * ℓ ^ (n - i)).sum := by
  simpa only [bound, Nat.min_eq_left hℓ] using size_le_bound hH dimension.2

/-- **Tightness.** Example 1 has dimension exactly `d` and meets the bound. When `ℓ ≥ k` no line is
long enough for a pseudo-cube, so only `d = 0` occurs. -/
theorem bound_tight (hk : 0 < k) (hℓ : 0 < ℓ) (hd : d ≤ n) (room : ℓ < k ∨ d = 0) :
    IsClass k n (allowed k n ℓ d) ∧ HasDimension n ℓ (allowed k n ℓ d) d ∧
      (allowed k n ℓ d).length = bound k n ℓ d :=
  ⟨isClass_allowed, ⟨allowed_dimensionAtLeast hk hℓ hd room, allowed_dimensionAtMost⟩,
    length_allowed⟩

end Sauer
