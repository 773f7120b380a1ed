import Sauer.Checker.Work
import Sauer.Results.LogLog
import Sauer.Results.NatarajanOne
import Sauer.Results.ShatteredSum
import Sauer.Spaces.Conditions
import Sauer.Spaces.Subsets
import Sauer.Theorem

/-! # The method `bounds`: known inequalities leave the size, or some measure, no value -/

namespace Sauer

variable {k n ℓ d : Nat} {space : Space} {c : Conditions} {H : List Word}

/-! ## The most rows at a DS dimension -/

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

/-- The bound of Theorem 2.1, or nothing where that is `2^54` or more, and so above any floor. -/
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

/-- The same for any space, by statement I. -/
def Space.mostRows (ℓ d : Nat) : Space → Option Nat
  | .power k n => Sauer.mostRows k n ℓ d
  | .box alphabets .. =>
    if 54 ≤ alphabets.countP (1 < ·) ∧ (54 ≤ d ∨ 1 < ℓ) then none else some (Box.quickBound alphabets ℓ d)

theorem Meets.length_le_mostRows {most : Nat} (meets : Meets space c H) (valid : space.Valid)
    (small : DimensionAtMost space.n ℓ H d) (found : space.mostRows ℓ d = some most) : H.length ≤ most := by
  have hH := meets.isClass valid
  cases space with
  | power => exact Sauer.length_le_mostRows hH small found
  | box alphabets =>
    simp only [Space.mostRows, Box.quickBound_eq] at found
    split at found <;> cases found
    exact Results.size_le_box_bound hH
      ⟨rfl, fun j hj => length_columnLabels_le fun h hh => (valid.inside h (meets.allowed hh)).2 j hj⟩ small

/-! ## Ceilings -/

def Bound.speaksOf (bound : Bound) (ℓ : Nat) : Bool := bound.ℓ = ℓ ∨ ¬bound.measure.description.hasListSize

theorem Bound.Holds.at {bound : Bound} {side : BoundSide} (holds : bound.Holds side n H) (speaks : bound.speaksOf ℓ) :
    bound.measure.description.Bounded side n ℓ H bound.value :=
  (of_decide_eq_true speaks).elim (· ▸ holds) (Measure.without_list_size · ℓ holds)

def IsCeiling (n ℓ : Nat) (H : List Word) (measure : Measure) (value : Rat) : Prop :=
  0 ≤ value ∧ measure.description.Bounded .atMost n ℓ H value

def lowest (first : Rat) (others : List Rat) : Rat := others.foldl (fun low x => if x < low then x else low) first

theorem lowest_cases {motive : Rat → Prop} {first : Rat} {others : List Rat} (one : motive first)
    (all : ∀ x ∈ others, motive x) : motive (lowest first others) := by
  induction others generalizing first with
  | nil => exact one
  | cons x others ih =>
    obtain ⟨head, tail⟩ := List.forall_mem_cons.1 all
    exact ih (first := if x < first then x else first) (by split <;> assumption) tail

def statedCeiling (n : Nat) (c : Conditions) (ℓ : Nat) (measure : Measure) : Rat :=
  lowest n ((c.atMost.filter fun bound => bound.measure = measure ∧ bound.speaksOf ℓ).map (·.value))

/-- What statements G and B make of the DS dimension, given a Natarajan dimension of at most `d`. -/
def dsGivenNatarajan (ℓ k d : Nat) : List Nat := Results.gapFactor ℓ k * d :: if d ≤ 1 then [k - ℓ] else []

/-- The ceiling of a measure, by chains of so many `links` in the order among the measures. -/
def ceiling (space : Space) (c : Conditions) (ℓ : Nat) : (links : Nat) → Measure → Rat
  | 0, measure => lowest (statedCeiling space.n c ℓ measure) <| if measure ≠ .ds then [] else
    (dsGivenNatarajan ℓ space.k (statedCeiling space.n c ℓ .natarajan).floor.toNat).map Nat.cast
  | links + 1, measure =>
    lowest (ceiling space c ℓ 0 measure) ((Measure.all.filter (measure ∈ ·.above)).map (ceiling space c ℓ links))

theorem Meets.isCeiling (meets : Meets space c H) (valid : space.Valid) (stated : c.Valid) (hℓ : 0 < ℓ) (links : Nat)
    (measure : Measure) : IsCeiling space.n ℓ H measure (ceiling space c ℓ links measure) := by
  have hH := meets.isClass valid
  have given (measure : Measure) : IsCeiling space.n ℓ H measure (statedCeiling space.n c ℓ measure) := by
    refine lowest_cases ⟨Rat.natCast_nonneg, measure.laws.atMost_coordinates hH meets.nonempty hℓ⟩
      (List.forall_mem_map.2 fun bound member => ?_)
    obtain ⟨listed, rfl, speaks⟩ := (List.mem_filter.1 member).imp_right of_decide_eq_true
    exact ⟨stated.atMost bound listed, (meets.atMost bound listed).at speaks⟩
  have start (measure : Measure) : IsCeiling space.n ℓ H measure (ceiling space c ℓ 0 measure) := by
    rw [ceiling]
    refine lowest_cases (given measure) ?_
    split
    · simp
    next same =>
    obtain rfl : measure = .ds := Decidable.of_not_not same
    have most : NatarajanAtMost space.n ℓ H _ := (given .natarajan).2
    refine List.forall_mem_map.2 fun d member => ⟨Rat.natCast_nonneg, show DimensionAtMost space.n ℓ H d from ?_⟩
    simp only [dsGivenNatarajan, List.mem_cons, List.mem_ite_nil_right, List.not_mem_nil, or_false] at member
    obtain rfl | ⟨one, rfl⟩ := member
    · exact Results.dimension_le_gapFactor hH.few_labels most
    · exact Results.dimension_le_of_natarajan_one hH fun S shatters => Nat.le_trans (most S shatters) one
  induction links generalizing measure with
  | zero => exact start measure
  | succ links ih =>
    rw [ceiling]
    exact lowest_cases (start measure) <| List.forall_mem_map.2 fun upper member =>
      ⟨(ih upper).1, Measure.below (of_decide_eq_true (List.mem_filter.1 member).2) hH meets.nonempty hℓ (ih upper).2⟩

/-! ## The method -/

def crossedAt (space : Space) (c : Conditions) (rows ℓ : Nat) : Bool :=
  let ceiling := ceiling space c ℓ Measure.all.length
  c.atLeast.any (fun bound => bound.speaksOf ℓ && ceiling bound.measure < bound.value) ||
    (space.mostRows ℓ (ceiling .ds).floor.toNat).any (· < rows)

def checkBounds (space : Space) (c : Conditions) : Job :=
  let rows := max c.floor space.required.length
  let listSizes := c.ℓ :: (c.atMost ++ c.atLeast).map (·.ℓ)
  let terms := match space with | .power .. => 0 | .box alphabets .. => alphabets.length * min alphabets.length 54
  .spend (listSizes.length * (100000 + 2000 * listSizes.length + 200 * terms)) >>
  .check (require (c.mostRows.any (· < rows) ∨ space.allowed.any (·.length < rows) ∨
      ∃ ℓ ∈ listSizes, 0 < ℓ ∧ crossedAt space c rows ℓ)
    s!"no floor is above its ceiling: the bounds leave room for {rows} rows")

theorem checkBounds_sound (valid : space.Valid) (stated : c.Valid) (ok : (checkBounds space c).Passes) :
    ¬Meets space c H := fun meets => by
  have floor := meets.floor_le
  have required := valid.required.length_le_of_subset meets.required
  have ok := require_ok.1 ok.2
  simp only [crossedAt, Bool.or_eq_true, Bool.and_eq_true, List.any_eq_true, Option.any_eq_true, decide_eq_true_eq] at ok
  obtain ⟨most, bound, crossed⟩ | ⟨allowed, listed, crossed⟩ | ⟨ℓ, -, hℓ, crossed⟩ := ok
  · have := meets.mostRows _ bound; omega
  · have words : space.words = allowed := by cases space <;> cases listed; rfl
    have := meets.nodup.length_le_of_subset (words ▸ meets.allowed); omega
  have ceilings := meets.isCeiling valid stated hℓ Measure.all.length
  obtain ⟨bound, member, speaks, crossed⟩ | ⟨most, found, crossed⟩ := crossed
  · exact Rat.not_le.2 crossed <| bound.measure.laws.consistent (meets.isClass valid) meets.nonempty (ceilings _).1
      ((meets.atLeast bound member).at speaks) (ceilings _).2
  · have := meets.length_le_mostRows valid (ceilings .ds).2 found; omega

end Sauer
