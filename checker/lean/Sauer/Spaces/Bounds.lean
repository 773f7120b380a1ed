import Sauer.Checker.Rules
import Sauer.Spaces.Dimensions
import Sauer.Theorem

/-! # The method `bounds`: the conditions leave some measure no value -/

namespace Sauer

variable {k n ℓ d s : Nat} {c : Conditions} {H : List Word} {dimension : Dimension}

/-- `choose`, in `i` steps. -/
def quickChoose (n : Nat) : Nat → Nat
  | 0 => 1
  | i + 1 => quickChoose n i * (n - i) / (i + 1)

theorem quickChoose_eq {i : Nat} : quickChoose n i = choose n i := by
  have step (n i : Nat) : choose n (i + 1) * (i + 1) + choose n i * i = choose n i * n := by
    induction n generalizing i with
    | zero => cases i <;> simp [choose]
    | succ n ih =>
      cases i with
      | zero => have := ih 0; simp [choose] at this ⊢; omega
      | succ i => have := ih i; have := ih (i + 1); clear ih; simp only [choose]; grind only
  induction i with
  | zero => cases n <;> rfl
  | succ i ih => rw [quickChoose, ih, Nat.mul_sub, ← step, Nat.add_sub_cancel, Nat.mul_div_cancel _ i.succ_pos]

/-- The most rows at DS dimension `d`, or nothing where that is `2^54` or more, and so above any floor. -/
def mostRows (k n ℓ d : Nat) : Option Nat :=
  let low := min ℓ k
  if k = 1 then some 1 else if 54 ≤ d ∨ low ≠ 1 ∧ 54 ≤ n then none else
  some ((List.range (d + 1)).map fun i => quickChoose n i * (k - low) ^ i * if low = 1 then 1 else low ^
    (n - i)).sum

theorem length_le_mostRows {most : Nat} (hH : IsClass k n H) (small : DimensionAtMost n ℓ H d)
    (found : mostRows k n ℓ d = some most) : H.length ≤ most := by
  simp only [mostRows] at found
  split at found
  next one =>
    cases found
    refine hH.1.length_le_of_subset (l₂ := [List.replicate n 0]) fun h hh => ?_
    simpa [List.eq_replicate_iff, one] using mem_words.1 (hH.2 hh)
  split at found <;> cases found
  refine Nat.le_trans (size_le_bound hH small) (sum_le_sum fun i _ => ?_)
  split <;> simp [quickChoose_eq, *]

namespace Conditions

def ceiling (n : Nat) (c : Conditions) (dimension : Dimension) : Nat := (c.atMost.dimension dimension).getD n

def dsCeiling (k n : Nat) (c : Conditions) : Nat :=
  min (min (c.ceiling n .ds) (if k ≤ c.ℓ + 1 then c.ceiling n .natarajan else c.ceiling n .ds))
    (min (c.ceiling n .exponential) (c.ceiling n .graph))

def floor (c : Conditions) (dimension : Dimension) : Nat := (c.atLeast.dimension dimension).getD 0

end Conditions

def checkBounds (k n : Nat) (c : Conditions) : Check :=
  let least := c.atLeast.size.getD 1
  require ((∃ dimension ∈ Dimension.all, c.ceiling n dimension < c.floor dimension) ∨
      c.dsCeiling k n < c.floor .ds ∨ c.dsCeiling k n < c.floor .natarajan ∨
      c.atMost.size.any (· < least) ∨ (mostRows k n c.ℓ (c.dsCeiling k n)).any (· < least))
    s!"no floor is above its ceiling: the bounds leave room for {least} rows"

theorem checkBounds_sound (hℓ : 0 < c.ℓ) (ok : checkBounds k n c = .ok ()) : ¬Meets k n c H := fun meets => by
  have below {dimension s} (reaches : dimension.Reaches n c.ℓ H s) : s ≤ c.ceiling n dimension := by
    cases bound : c.atMost.dimension dimension <;> simp only [Conditions.ceiling, bound, Option.getD]
    · exact have ⟨_, chosen, _, size⟩ := reaches; size ▸ chosen.length_le
    · exact meets.le reaches bound
  have dsBelow {s} (reaches : Dimension.ds.Reaches n c.ℓ H s) : s ≤ c.dsCeiling k n := by
    have := below reaches
    have := below reaches.exponential
    have := below (reaches.graph hℓ)
    have := fun few => below (reaches.exponential.natarajan meets.isClass few)
    unfold Conditions.dsCeiling
    split <;> omega
  have above {dimension t} (crossed : t < c.floor dimension) : dimension.Reaches n c.ℓ H
      (c.floor dimension) := by
    cases bound : c.atLeast.dimension dimension <;> simp only [Conditions.floor, bound,
      Option.getD] at crossed ⊢
    · omega
    · exact meets.reaches bound
  have rows : c.atLeast.size.getD 1 ≤ H.length := by
    cases bound : c.atLeast.size
    · exact List.length_pos_iff.2 meets.nonempty
    · exact meets.sizeAtLeast _ bound
  simp only [checkBounds, require_ok, Option.any_eq_true, decide_eq_true_eq] at ok
  obtain ⟨_, -, crossed⟩ | crossed | crossed | ⟨most, bound, crossed⟩ | ⟨most, bound, crossed⟩ := ok
  · exact Nat.not_le_of_lt crossed (below (above crossed))
  · exact Nat.not_le_of_lt crossed (dsBelow (above crossed))
  · exact Nat.not_le_of_lt crossed (dsBelow (above crossed).ds)
  · have := meets.sizeAtMost _ bound; omega
  · have := length_le_mostRows meets.isClass
      ((Dimension.atMost_iff (dimension := .ds) meets.isClass).2 fun _ => dsBelow) bound
    omega

end Sauer
