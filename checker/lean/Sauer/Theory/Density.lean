import Sauer.Measures
import Sauer.Theory.Sums

/-! # Fractional orientations bound the density of every subclass -/

namespace Sauer

variable {n ℓ p q t : Nat} {H W : List Word} {w : Nat → Word → Nat}

/-- Each edge shares out `|e| - ℓ` among its rows, at most 1 to each, in units of `1 / q`. The row `h`
gets `w j h` from its edge in direction `j`. -/
def Shares (n ℓ q : Nat) (H : List Word) (w : Nat → Word → Nat) : Prop :=
  (∀ j h, w j h ≤ q) ∧ ∀ j < n, ∀ f, q * ((edge H j f).length - ℓ) ≤ ((edge H j f).map (w j)).sum

def load (n : Nat) (w : Nat → Word → Nat) (h : Word) : Nat := ((List.range n).map (w · h)).sum

theorem Shares.excess_le (shares : Shares n ℓ q H w) (sub : W.Sublist H) (light : ∀ h ∈ W, load n w h ≤ p) :
    q * excess n ℓ W ≤ p * W.length := by
  have lose (j) {small large : List Word} (sub : small.Sublist large) :
      (large.map (w j)).sum + q * small.length ≤ (small.map (w j)).sum + q * large.length := by
    induction sub with
    | slnil => simp
    | cons h _ ih | cons_cons h _ ih =>
      have := shares.1 j h
      simp only [List.map_cons, List.sum_cons, List.length_cons, Nat.mul_succ]
      omega
  rw [← sum_const p, excess, ← sum_mul]
  refine Nat.le_trans ?_ (sum_le_sum light)
  unfold load
  rw [← sum_swap]
  refine sum_le_sum fun j hj => ?_
  rw [← sum_mul]
  refine Nat.le_trans (sum_le_sum fun f _ => ?_) (sum_filter_le (nodup_eraseDups _) (·.eraseIdx j))
  have whole := shares.2 j (List.mem_range.1 hj) f
  have := lose j (sub.filter (·.eraseIdx j == f))
  simp only [edge, Nat.mul_sub] at whole ⊢
  omega

/-- Whole shares are an orientation: an edge keeps the rows that get nothing. -/
theorem Shares.orientation (shares : Shares n ℓ 1 H w) :
    ∃ σ, IsOrientation ℓ H σ ∧ ∀ h ∈ H, outdegree n σ h ≤ load n w h := by
  refine ⟨fun j f => if j < n then (edge H j f).filter (w j · == 0) else [], fun j f => ?_, fun h hh => ?_⟩
  · by_cases hj : j < n <;> simp only [hj, if_true, if_false]
    · have total (e : List Word) : (e.filter (w j · == 0)).length + (e.map (w j)).sum ≤ e.length := by
        have := shares.1 j
        induction e <;> grind
      exact ⟨List.filter_sublist.subset, by have := shares.2 j hj f; have := total (edge H j f); omega⟩
    · simp
  · rw [outdegree, ← sum_indicator]
    refine sum_le_sum fun j hj => ?_
    simp only [List.mem_range.1 hj, if_true, edge, List.mem_filter]
    grind

theorem IsOrientation.shares {σ : Nat → Word → List Word} (orientation : IsOrientation ℓ H σ)
    (nodup : H.Nodup) :
    ∃ w, Shares n ℓ 1 H w ∧ ∀ h, load n w h = outdegree n σ h := by
  refine ⟨fun j h => if decide (h ∉ σ j (h.eraseIdx j)) then 1 else 0, ⟨by grind, fun j _ f => ?_⟩,
    fun _ => sum_indicator _⟩
  have kept : (edge H j f).countP (fun h => ¬decide (h ∉ σ j (h.eraseIdx j))) ≤ ℓ := by
    rw [List.countP_eq_length_filter]
    refine Nat.le_trans (((nodup.sublist List.filter_sublist).sublist List.filter_sublist).length_le_of_subset
      fun h hh => ?_) (orientation j f).2
    simp only [List.mem_filter] at hh
    grind
  have := List.length_eq_countP_add_countP (fun h => decide (h ∉ σ j (h.eraseIdx j))) (l := edge H j f)
  rw [sum_indicator]
  omega

theorem div_le_div {a b : Nat} (hb : 0 < b) (hq : 0 < q) (cross : q * a ≤ p * b) :
    (a : Rat) / b ≤ (p : Rat) / q := by
  rw [← Rat.not_lt, Rat.lt_div_iff (Rat.natCast_pos.2 hb), Rat.div_def, Rat.mul_assoc, Rat.mul_comm _ (b : Rat),
    ← Rat.mul_assoc, ← Rat.div_def, Rat.div_lt_iff (Rat.natCast_pos.2 hq), ← Rat.natCast_mul, ← Rat.natCast_mul,
    Rat.natCast_lt_natCast, Nat.mul_comm a]
  omega

/-- A subclass of density `p / q`, and shares that load no row with more. -/
theorem hasMaxDensity_of_shares (hq : 0 < q) (sub : W.Sublist H) (nonempty : W ≠ [])
    (dense : p * W.length ≤ q * excess n ℓ W) (shares : Shares n ℓ q H w) (light : ∀ h ∈ H, load n w h ≤ p) :
    HasMaxDensity n ℓ H ((p : Rat) / q) := by
  have most (W) (sub : W.Sublist H) (nonempty : W ≠ []) : density n ℓ W ≤ (p : Rat) / q :=
    div_le_div (List.length_pos_iff.2 nonempty) hq (shares.excess_le sub fun h hh => light h (sub.subset hh))
  exact ⟨⟨W, sub, nonempty, Rat.le_antisymm (most W sub nonempty)
    (div_le_div hq (List.length_pos_iff.2 nonempty) (by rwa [Nat.mul_comm, Nat.mul_comm _ q]))⟩, most⟩

/-- A subclass of density above `t - 1`, and whole shares that load no row with more than `t`. -/
theorem hasLeastOutdegree_of_shares (nodup : H.Nodup) (sub : W.Sublist H) (nonempty : W ≠ [])
    (dense : p * W.length ≤ q * excess n ℓ W) (ceiling : t * q < p + q) (shares : Shares n ℓ 1 H w)
    (light : ∀ h ∈ H, load n w h ≤ t) : HasLeastOutdegree n ℓ H t := by
  obtain ⟨σ, orientation, small⟩ := shares.orientation
  refine ⟨⟨σ, orientation, fun h hh => Nat.le_trans (small h hh) (light h hh)⟩, fun σ orientation => ?_⟩
  obtain ⟨h, hh⟩ := List.exists_mem_of_ne_nil W nonempty
  match t with
  | 0 => exact ⟨h, sub.subset hh, Nat.zero_le _⟩
  | t + 1 =>
    refine Classical.byContradiction fun none => ?_
    obtain ⟨w, shares, same⟩ := orientation.shares (n := n) nodup
    have sparse := shares.excess_le (p := t) sub fun h hh =>
      same h ▸ Nat.le_of_not_lt fun large => none ⟨h, sub.subset hh, large⟩
    have : p * W.length ≤ t * q * W.length := by have := Nat.mul_le_mul_left q sparse; grind
    have := Nat.le_of_mul_le_mul_right this (List.length_pos_of_mem hh)
    rw [Nat.succ_mul] at ceiling
    omega

end Sauer
