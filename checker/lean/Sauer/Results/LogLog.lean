import Sauer.Theory.Rounds

/-! # The DS dimension is at most the Natarajan dimension times a double logarithm of the alphabet -/

namespace Sauer

variable {k n ℓ d r b q K : Nat} {H : List Word}

/-- For `ℓ = 1`, a round from `M²` labels to `M` costs 6. -/
theorem gap_squares (r : Nat) : Gap 1 (2 ^ 2 ^ r) (6 * r + 1) := by
  induction r with
  | zero => exact gap_one
  | succ r ih =>
    obtain ⟨x, size⟩ := Nat.le.dest (Nat.one_lt_two_pow (Nat.ne_of_gt r.two_pow_pos))
    rw [Nat.pow_succ, Nat.pow_mul, Nat.pow_two]
    rw [← size] at ih ⊢
    refine (ih.round (c := 6) (by omega) (by grind) ?_).mono (Nat.le_refl _) (by omega)
    have pairs := Binomial.two_mul_choose_two ((2 + x) * (2 + x))
    have expand : (2 + x + 1) ^ 6 + 32 * ((2 + x) * (2 + x)) =
        32 * ((2 + x) * (2 + x) * ((2 + x) * (2 + x))) +
        (x ^ 6 + 18 * x ^ 5 + 103 * x ^ 4 + 284 * x ^ 3 + 479 * x ^ 2 + 562 * x + 345) := by grind only
    simp only [Nat.succ_eq_add_one, Nat.reduceAdd]
    omega

/-- Up to `3ℓ + 2` labels, a round halves the number of labels beyond `ℓ`, and costs `2(ℓ+1) log₂ K`. -/
theorem gap_halves (small : K ≤ 3 * ℓ + 2) (bits : K ≤ 2 ^ b) (excess : K ≤ ℓ + 2 ^ q) :
    Gap ℓ K (1 + (ℓ + 1) * (2 * b) * q) := by
  induction q generalizing K with
  | zero => exact gap_one.mono excess (by omega)
  | succ q ih =>
    by_cases done : K ≤ ℓ + 1
    · exact gap_one.mono done (by omega)
    obtain ⟨m, half⟩ : ∃ m, m = (K - ℓ + 1) / 2 := ⟨_, rfl⟩
    rw [Nat.mul_succ, ← Nat.add_assoc]
    refine (ih (K := ℓ + m) (by omega) (by omega) (by omega)).round (by omega) (by omega) ?_
    have sides : choose K (ℓ + 1) ≤ (2 ^ m) ^ (2 * b) := calc
      _ ≤ K ^ (K - (ℓ + 1)) := Binomial.le_pow_sub ..
      _ ≤ K ^ (2 * m) := Nat.pow_le_pow_right (by omega) (by omega)
      _ ≤ (2 ^ b) ^ (2 * m) := Nat.pow_le_pow_left bits _
      _ = _ := by rw [← Nat.pow_mul, ← Nat.pow_mul]; congr 1; ac_rfl
    refine Nat.le_trans (Nat.mul_le_mul_right _ sides) ?_
    rw [Nat.pow_mul (ℓ + 1), Nat.pow_mul (ℓ + m + 1), ← Nat.mul_pow, Nat.add_right_comm ℓ m]
    exact Nat.pow_le_pow_left (Binomial.two_pow_le (by omega) (by omega)) _

/-- For `R ≥ 3`, a round from fewer than `R²(ℓ+1)` labels to fewer than `R(ℓ+1)` costs `3(ℓ+1)`. -/
theorem Gap.square {R f : Nat} (gap : Gap ℓ (R * (ℓ + 1) - 1) f) (hR : 3 ≤ R) :
    Gap ℓ (R * R * (ℓ + 1)) (f + 3 * (ℓ + 1)) := by
  have large := Nat.mul_le_mul_right (ℓ + 1) hR
  have larger := Nat.mul_le_mul_right (ℓ + 1) (Nat.le_mul_self R)
  refine gap.round (by omega) (by omega) ?_
  rw [Nat.sub_add_cancel (by omega), Nat.mul_pow, Nat.pow_mul R]
  refine Nat.mul_le_mul_right _ (Nat.le_trans (Binomial.le_three_mul_pow (Nat.mul_pos ?_ ?_) _) ?_)
  · omega
  · omega
  · exact Nat.pow_le_pow_left (Nat.le_trans (Nat.mul_le_mul_right _ hR) (by grind only)) _

theorem gap_rounds (squares : k < 3 ^ 2 ^ r * (ℓ + 1)) (bits : min k (3 * ℓ + 2) ≤ 2 ^ b)
    (excess : min k (3 * ℓ + 2) ≤ ℓ + 2 ^ q) : Gap ℓ k (1 + (ℓ + 1) * (3 * r + 2 * b * q)) := by
  by_cases small : k ≤ 3 * ℓ + 2
  · exact (gap_halves (b := b) (q := q) small (by omega) (by omega)).mono (Nat.le_refl _) (by grind only)
  refine Gap.mono (K := 3 ^ 2 ^ r * (ℓ + 1) - 1) ?_ (by omega) (Nat.le_refl _)
  clear squares
  induction r with
  | zero =>
    exact (gap_halves (b := b) (q := q) (Nat.le_refl _) (by omega) (by omega)).mono (by omega) (by grind only)
  | succ r ih =>
    rw [Nat.pow_succ, Nat.pow_mul, Nat.pow_two]
    exact (ih.square (Nat.le_self_pow (Nat.ne_of_gt r.two_pow_pos) 3)).mono (by omega) (by grind only)

theorem Gap.dimensionAtMost {f : Nat} (gap : Gap ℓ k f) (few : ∀ j < n, (columnLabels H j).length ≤ k)
    (most : NatarajanAtMost n ℓ H d) : DimensionAtMost n ℓ H (f * d) := fun S shattered =>
  have ⟨nodup, range, P, sub, cube⟩ := shatters_iff.1 shattered
  gap S P d nodup cube (fun j hj => Nat.le_trans (length_columnLabels_mono sub) (few j (range j hj))) <|
    CubesAtMost.mono (S := S) (fun U inside apart Y sides shows =>
      most U ⟨apart, fun j hj => range j (inside hj), Y, sides, shows⟩) (by simp) sub

theorem IsClass.few_labels (hH : IsClass k n H) : ∀ j < n, (columnLabels H j).length ≤ k :=
  fun _ hj => length_columnLabels_le fun _ hh => hH.entry_lt hh hj

namespace Results

/-- **Statement G.** For `ℓ = 1` and `k ≤ 2^(2^r)`, `DS ≤ (6r + 1) · Nat`. -/
theorem dimension_le_natarajan_log_log (hH : IsClass k n H) (hk : k ≤ 2 ^ 2 ^ r)
    (most : NatarajanAtMost n 1 H d) : DimensionAtMost n 1 H ((6 * r + 1) * d) :=
  ((gap_squares r).mono hk (Nat.le_refl _)).dimensionAtMost hH.few_labels most

/-- **Statement G for every `ℓ`.** For `k < 3^(2^r) (ℓ+1)` and `3ℓ + 2 ≤ 2^b`,
`DS ≤ (1 + (ℓ+1)(3r + 2b²)) · Nat`. That is `O(ℓ · Nat · (1 + log log k + log² ℓ))`. -/
theorem dimension_le_natarajan_list (hH : IsClass k n H) (hk : k < 3 ^ 2 ^ r * (ℓ + 1))
    (hℓ : 3 * ℓ + 2 ≤ 2 ^ b) (most : NatarajanAtMost n ℓ H d) :
    DimensionAtMost n ℓ H ((1 + (ℓ + 1) * (3 * r + 2 * b * b)) * d) :=
  (gap_rounds hk (by omega) (by omega)).dimensionAtMost hH.few_labels most

/-- `⌈log₂ x⌉`, and 0 for `x = 0`. -/
def ceilLog (x : Nat) : Nat := if x ≤ 1 then 0 else (x - 1).log2 + 1

theorem le_two_pow_ceilLog (x : Nat) : x ≤ 2 ^ ceilLog x := by
  have := (x - 1).lt_log2_self
  unfold ceilLog
  split <;> omega

theorem le_tower (x : Nat) : x ≤ 2 ^ 2 ^ ceilLog (ceilLog x) :=
  Nat.le_trans (le_two_pow_ceilLog x) (Nat.pow_le_pow_right (by decide) (le_two_pow_ceilLog _))

/-- A number `f` with `DS ≤ f · Nat` for all classes over `k` labels. It is 1 for `k ≤ ℓ + 1`. -/
def gapFactor (ℓ k : Nat) : Nat :=
  if ℓ = 1 then 6 * ceilLog (ceilLog k) + 1 else
  let K := min k (3 * ℓ + 2)
  1 + (ℓ + 1) * (3 * ceilLog (ceilLog (k / (ℓ + 1) + 1)) + 2 * ceilLog K * ceilLog (K - ℓ))

/-- Statement G as a bound to compute with. The labels of a column may be any `k`, and `IsClass.few_labels`
gives the hypothesis for a class in `[k]^n`. -/
theorem dimension_le_gapFactor (few : ∀ j < n, (columnLabels H j).length ≤ k)
    (most : NatarajanAtMost n ℓ H d) : DimensionAtMost n ℓ H (gapFactor ℓ k * d) := by
  refine Gap.dimensionAtMost ?_ few most
  unfold gapFactor
  split
  next one => exact one ▸ (gap_squares _).mono (le_tower k) (Nat.le_refl _)
  refine gap_rounds ((Nat.div_lt_iff_lt_mul ℓ.succ_pos).1 ?_) (le_two_pow_ceilLog _) ?_
  · exact Nat.le_trans (le_tower _) (Nat.pow_le_pow_left (by decide) _)
  · have := le_two_pow_ceilLog (min k (3 * ℓ + 2) - ℓ)
    omega

end Results

end Sauer
