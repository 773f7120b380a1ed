import Sauer.Theory.Patterns

/-!
# One size decides the exponential dimension

A subset of a shattered set need not be shattered, but some subset with one coordinate fewer is. This
follows from the Loomis-Whitney inequality, here in its form for sums: if `t` coordinates carry `N`
patterns, their `t` subsets of size `t - 1` carry `t N^((t-1)/t)` or more in all.
-/

namespace Sauer

/-- Young's inequality. -/
theorem young (r y z : Nat) : (r + 1) * y ^ r * z ≤ z ^ (r + 1) + r * y ^ (r + 1) := by
  induction r with
  | zero => simp
  | succ r ih =>
    have rearrange {a b c d : Nat} (ab : a ≤ b) (cd : c ≤ d) : a * d + b * c ≤ a * c + b * d := by
      obtain ⟨_, rfl⟩ := Nat.le.dest ab
      obtain ⟨_, rfl⟩ := Nat.le.dest cd
      grind
    have : y * z ^ (r + 1) + z * y ^ (r + 1) ≤ y * y ^ (r + 1) + z * z ^ (r + 1) := by
      rcases Nat.le_total y z with le | le <;> have := rearrange le (Nat.pow_le_pow_left le (r + 1)) <;> omega
    have := Nat.mul_le_mul_left y ih
    simp only [Nat.pow_succ] at *
    generalize y ^ r = a, z ^ r = b at *
    grind

/-- The arithmetic mean of `M` and `r` copies of `T / r` is at least their geometric mean. -/
theorem mean_inequality {r M T N : Nat} (hr : 0 < r) (given : (r * N) ^ r ≤ M * T ^ r) :
    (r + 1) ^ (r + 1) * N ^ r ≤ (M + T) ^ (r + 1) := by
  have mean := young r ((r + 1) * T) (r * (M + T))
  have := Nat.mul_le_mul_left (r * (r + 1) ^ (r + 1)) given
  refine Nat.le_of_mul_le_mul_left (c := r ^ (r + 1)) ?_ (Nat.pow_pos hr)
  simp only [Nat.mul_pow, Nat.pow_succ] at *
  generalize (r + 1) ^ r = a, r ^ r = b, T ^ r = c, N ^ r = d, (M + T) ^ r = e at *
  grind

/-- A bound on two ratios `x / u` and `y / v` holds for their mediant too. -/
theorem mediant {r M x y u v : Nat} (hr : 0 < r) (one : x ^ r ≤ M * u ^ r) (two : y ^ r ≤ M * v ^ r) :
    (x + y) ^ r ≤ M * (u + v) ^ r := by
  have half {x y u v : Nat} (one : x ^ r ≤ M * u ^ r) (two : y ^ r ≤ M * v ^ r) (order : y * u ≤ x * v) :
      (x + y) ^ r ≤ M * (u + v) ^ r := by
    obtain rfl | hu := u.eq_zero_or_pos
    · obtain rfl : x = 0 := by simp [Nat.zero_pow hr] at one; exact one.1
      simpa using two
    have cross := Nat.pow_le_pow_left (show (x + y) * u ≤ x * (u + v) by grind) r
    have := Nat.mul_le_mul_right ((u + v) ^ r) one
    rw [Nat.mul_pow, Nat.mul_pow] at cross
    exact Nat.le_of_mul_le_mul_right (Nat.le_trans cross (by rwa [Nat.mul_right_comm])) (Nat.pow_pos hu)
  rcases Nat.le_total (y * u) (x * v) with order | order
  · exact half one two order
  · simpa only [Nat.add_comm] using half two one order

/-- The patterns on all the subsets of `S` that lack one coordinate, each with the coordinates `U` added. -/
def shadows (U S : List Nat) (H : List Word) : Nat := (S.map fun i => patternCount (U ++ S.erase i) H).sum

variable {S : List Nat} {H : List Word} {j r : Nat}

/-- Add up a bound for the slices at `j`, none of which has more than `M` patterns. -/
theorem add_slices {M : Nat} (slice : ∀ G, (r + 1) ^ (r + 1) * patternCount S G ^ r ≤ shadows [] S G ^ (r + 1))
    (H : List Word) (small : patternCount S H ≤ M) :
    ((r + 1) * patternCount (j :: S) H) ^ (r + 1) ≤ M * shadows [j] S H ^ (r + 1) := by
  by_cases empty : H = []
  · simp [empty]
  obtain ⟨h, hh⟩ := List.exists_mem_of_ne_nil H empty
  let A := H.filter (entry · j == entry h j)
  let B := H.filter (entry · j != entry h j)
  have inside (test) : patternCount S (H.filter test) ≤ M :=
    Nat.le_trans (patternCount_mono fun g hg => ⟨g, (List.mem_filter.1 hg).1, rfl⟩) small
  have rest := add_slices slice B (inside _)
  have first : ((r + 1) * patternCount S A) ^ (r + 1) ≤ M * shadows [] S A ^ (r + 1) := by
    rw [Nat.mul_pow, Nat.pow_succ (patternCount S A), ← Nat.mul_assoc, Nat.mul_comm M]
    exact Nat.mul_le_mul (slice A) (inside _)
  have below : patternCount (j :: S) H ≤ patternCount S A + patternCount (j :: S) B := by
    have cover := patternCount_le_sum (S := j :: S) (H := H) (parts := [A, B]) (by simp [A, B]; grind)
    have flat := patternCount_le_of_constant (S := j :: S) (H := A) (j := j) (a := entry h j) (by simp [A])
    simp at cover flat
    omega
  have above : shadows [] S A + shadows [j] S B ≤ shadows [j] S H := by
    simp only [shadows, ← sum_add]
    refine sum_le_sum fun i _ => Nat.le_trans ?_ (patternCount_split (j := j) (by simp) (entry h j))
    exact Nat.add_le_add_right (patternCount_le_of_determined (by grind)) _
  refine Nat.le_trans (Nat.pow_le_pow_left ?_ _) (Nat.le_trans (mediant r.succ_pos first rest) ?_)
  · rw [← Nat.mul_add]; exact Nat.mul_le_mul_left _ below
  · exact Nat.mul_le_mul_left _ (Nat.pow_le_pow_left above _)
termination_by H.length
decreasing_by exact List.length_filter_lt_length_iff_exists.2 ⟨h, hh, by simp⟩

theorem shadows_cons (fresh : j ∉ S) : shadows [] (j :: S) H = patternCount S H + shadows [j] S H := by
  simp only [shadows, List.map_cons, List.sum_cons, List.erase_cons_head, List.nil_append]
  rw [List.map_congr_left fun i hi => by rw [List.erase_cons_tail (by grind)]]
  rfl

/-- The Loomis-Whitney inequality, for `r + 2` coordinates. -/
theorem loomis_whitney (nodup : S.Nodup) (size : S.length = r + 2) (H : List Word) :
    (r + 2) ^ (r + 2) * patternCount S H ^ (r + 1) ≤ shadows [] S H ^ (r + 2) := by
  induction r generalizing S H with
  | zero =>
    match S with
    | [i, j] =>
      rw [shadows_cons (by simpa using nodup)]
      refine mean_inequality Nat.one_pos ?_
      let labels (j) := (H.map (project [j])).eraseDups.map (entry · 0)
      have := patternCount_le_prod (S := [i, j]) (H := H) (Y := labels) fun h hh j _ =>
        List.mem_map.2 ⟨_, List.mem_eraseDups.2 (List.mem_map_of_mem hh), rfl⟩
      simpa [shadows, labels, patternCount, Nat.mul_comm] using this
  | succ r ih =>
    match S with
    | j :: S =>
      obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
      rw [shadows_cons fresh]
      exact mean_inequality (Nat.succ_pos _) (add_slices (ih nodup (by simpa using size)) H (Nat.le_refl _))

variable {n ℓ d : Nat}

theorem ExponentialShatters.exists_erase (shatters : ExponentialShatters n ℓ H S) (size : S.length = r + 2) :
    ∃ i ∈ S, ExponentialShatters n ℓ H (S.erase i) := by
  obtain ⟨nodup, range, many⟩ := shatters
  refine Classical.byContradiction fun none => ?_
  have each : ∀ i ∈ S, patternCount ([] ++ S.erase i) H + 1 ≤ (ℓ + 1) ^ (r + 1) := fun i hi =>
    Nat.lt_of_not_le fun enough => none ⟨i, hi, nodup.erase i,
      fun j hj => range j (List.mem_of_mem_erase hj), by simpa [hi, size] using enough⟩
  have few : shadows [] S H < (r + 2) * (ℓ + 1) ^ (r + 1) := by
    have := sum_le_sum each
    rw [sum_add, sum_const, sum_const, size, Nat.mul_comm _ (r + 2), Nat.mul_comm _ (r + 2)] at this
    unfold shadows
    omega
  refine Nat.not_le_of_lt (Nat.pow_lt_pow_left few (Nat.succ_ne_zero (r + 1))) ?_
  refine Nat.le_trans ?_ (loomis_whitney nodup size H)
  rw [Nat.mul_pow, ← Nat.pow_mul, Nat.mul_comm (r + 1), Nat.pow_mul]
  exact Nat.mul_le_mul_left _ (Nat.pow_le_pow_left (size ▸ many :) _)

theorem exponentialAtMost_iff : ExponentialAtMost n ℓ H d ↔ ¬ExponentialAtLeast n ℓ H (d + 1) := by
  refine ⟨fun most ⟨S, hS, size⟩ => by have := most S hS; omega, fun none S hS => ?_⟩
  refine Nat.le_of_not_lt fun large => none ?_
  obtain ⟨extra, size⟩ := Nat.le.dest large
  clear large
  induction extra generalizing S with
  | zero => exact ⟨S, hS, size.symm⟩
  | succ extra ih =>
    obtain ⟨i, hi, smaller⟩ := hS.exists_erase (r := d + extra) (by omega)
    exact ih _ smaller (by simp [hi]; omega)

end Sauer
