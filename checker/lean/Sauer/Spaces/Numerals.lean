import Sauer.Spaces.Counts
import Sauer.Spaces.Variables

/-! # The gadgets `sum`, `tally` and `between`, and with them the counts of slices -/

namespace Sauer.Encoding

open Formula

/-- A list of variables, of which number `i` is true when some number is above `i`. -/
structure Numeral where
  size : Nat
  digit : Nat → Variable

/-- The literal that the number is above `i`, unless it cannot be. -/
def Numeral.above (U : Numeral) (i : Nat) : List (Variable × Bool) := if i < U.size then [(U.digit i, true)] else []

/-- The literal that the number is below `i`, unless it cannot be. -/
def Numeral.below (U : Numeral) (i : Nat) : List (Variable × Bool) := if 0 < i then [(U.digit (i - 1), false)] else []

/-- `U` is the sum of `A` and `B`. -/
def sum (A B U : Numeral) : Formula Variable :=
  forEach (List.range (A.size + 1)) fun i => forEach (List.range (B.size + 1)) fun j =>
    (if i + j < U.size then clause ((U.digit (i + j), false) :: (A.above i ++ B.above j)) else empty) >>
    if 0 < i + j then clause ((U.digit (min (i + j) U.size - 1), true) :: (A.below i ++ B.below j)) else empty

def between (U : Numeral) (least most : Nat) : Formula Variable :=
  (if 0 < least then clause (U.above (least - 1)) else empty) >>
  if most < U.size then clause [(U.digit most, false)] else empty

/-- The tally of `length` literals from `start` on. They are all positive. -/
def tallied (counter : Counter) (L : Array (Atom × Bool)) (top start length : Nat) : Numeral :=
  ⟨min top length, fun i => if length = 1 then .atom L[start]!.1 else .count counter start length (i + 1)⟩

def tally (counter : Counter) (L : Array (Atom × Bool)) (top start length : Nat) : Formula Variable :=
  if length ≤ 1 then empty else
  let left := length / 2
  tally counter L top start left >> tally counter L top (start + left) (length - left) >>
  sum (tallied counter L top start left) (tallied counter L top (start + left) (length - left))
    (tallied counter L top start length)
termination_by length

/-- The size of the slice with the label `a`, cut at its most. -/
def sliceSize (space : Space) (counts : Counts) (a : Nat) : Numeral :=
  let L := (Counter.slice counts.j a).literals space
  tallied (.slice counts.j a) L.toArray (label counts.most a) 0 L.length

/-- Add the slices with the `left` labels from `a` on to the `total` of those before, and bound the result. -/
def addSlices (space : Space) (counts : Counts) (total : Numeral) (a : Nat) : (left : Nat) → Formula Variable
  | 0 => between total counts.N counts.T
  | left + 1 =>
    let slice := sliceSize space counts a
    let next : Numeral := ⟨min (counts.T + 1) (total.size + slice.size), .total counts.j (a + 1)⟩
    sum total slice next >> addSlices space counts next (a + 1) left

/-- Part 3, for one coordinate. -/
def countSlices (space : Space) (counts : Counts) : Formula Variable :=
  (forEach (List.range counts.k) fun a =>
    let L := (Counter.slice counts.j a).literals space
    let (least, most) := (label counts.least a, label counts.most a)
    tally (.slice counts.j a) L.toArray (most + 1) 0 L.length >>
    between (tallied (.slice counts.j a) L.toArray (most + 1) 0 L.length) least most) >>
  addSlices space counts (sliceSize space counts 0) 1 (counts.k - 1)

/-! ## They are true -/

structure Numeral.Is (means : Variable → Prop) (U : Numeral) (x : Nat) : Prop where
  le : x ≤ U.size
  digit : ∀ i < U.size, means (U.digit i) ↔ i < x

variable {means : Variable → Prop} {A B U : Numeral} {x y i : Nat}

theorem Numeral.Is.above (is : U.Is means x) (large : i < x) : (clause (U.above i)).Holds means :=
  have inside := Nat.lt_of_lt_of_le large is.le
  ⟨(U.digit i, true), by simp [Numeral.above, inside], by simpa [is.digit i inside]⟩

theorem Numeral.Is.below (is : U.Is means x) (small : x < i) (inside : i ≤ U.size) : (clause (U.below i)).Holds means :=
  ⟨(U.digit (i - 1), false), by simp [Numeral.below]; omega, by simp [is.digit (i - 1) (by omega)]; omega⟩

theorem holds_sum (first : A.Is means x) (second : B.Is means y) (both : U.Is means (x + y)) : (sum A B U).Holds means := by
  have either {head : Variable × Bool} {P Q} (one : (means head.1 ↔ head.2) ∨ (clause P).Holds means ∨ (clause Q).Holds means) :
      (clause (head :: (P ++ Q))).Holds means := by
    simpa only [holds_clause, List.mem_cons, List.mem_append, or_and_right, exists_or, exists_eq_left] using one
  have := both.le
  refine holds_forEach.2 fun i hi => holds_forEach.2 fun j hj => holds_andThen.2 ⟨?_, ?_⟩ <;>
    rw [List.mem_range] at hi hj <;> split <;> try trivial
  next inside =>
    obtain small | large | large : x + y ≤ i + j ∨ i < x ∨ j < y := by omega
    · exact either (.inl (by simpa [both.digit _ inside]))
    · exact either (.inr (.inl (first.above large)))
    · exact either (.inr (.inr (second.above large)))
  next =>
    obtain large | small | small : i + j ≤ x + y ∨ x < i ∨ y < j := by omega
    · exact either (.inl (iff_of_true ((both.digit _ (by omega)).2 (by omega)) rfl))
    · exact either (.inr (.inl (first.below small (by omega))))
    · exact either (.inr (.inr (second.below small (by omega))))

theorem holds_between {least most : Nat} (is : U.Is means x) (range : least ≤ x ∧ x ≤ most) :
    (between U least most).Holds means := by
  refine holds_andThen.2 ⟨?_, ?_⟩ <;> split <;> try trivial
  · exact is.above (by omega)
  next inside => exact ⟨_, .head _, by simpa [is.digit _ inside] using range.2⟩

variable {space : Space} {c : Conditions} {swaps : List (Symmetry space.n)} {world : World} {counts : Counts}
  {j a top start length : Nat}

theorem is_tallied (inside : start + length ≤ ((Counter.slice j a).literals space).length)
    (few : trueAmong world ((Counter.slice j a).literals space).toArray start length ≤ top) :
    (tallied (.slice j a) ((Counter.slice j a).literals space).toArray top start length).Is (meaning space c swaps world)
      (trueAmong world ((Counter.slice j a).literals space).toArray start length) := by
  refine ⟨Nat.le_min.2 ⟨few, trueAmong_le⟩, fun i hi => ?_⟩
  simp only [tallied] at hi ⊢
  split
  case isFalse => exact .rfl
  next one =>
  obtain rfl : i = 0 := by omega
  have positive : ((Counter.slice j a).literals space).toArray[start]!.2 = true := by
    rw [getElem!_pos _ _ (by rw [List.size_toArray]; omega)]; simp [Counter.literals]
  rw [one, trueAmong_one, isTrue, positive, meaning]
  cases Atom.value _ _ <;> simp

theorem holds_tally (inside : start + length ≤ ((Counter.slice j a).literals space).length)
    (few : trueAmong world ((Counter.slice j a).literals space).toArray start length ≤ top) :
    (tally (.slice j a) ((Counter.slice j a).literals space).toArray top start length).Holds (meaning space c swaps world) := by
  induction length using Nat.strongRecOn generalizing start with | _ length ih
  rw [tally]
  split
  · trivial
  have split := trueAmong_add (world := world) (L := ((Counter.slice j a).literals space).toArray) (start := start)
    (left := length / 2) (right := length - length / 2)
  rw [Nat.add_sub_cancel' (Nat.div_le_self ..)] at split
  exact ⟨ih _ (by omega) (by omega) (by omega), ih _ (by omega) (by omega) (by omega),
    holds_sum (is_tallied (by omega) (by omega)) (is_tallied (by omega) (by omega)) (split ▸ is_tallied inside few)⟩

theorem holds_countSlices (valid : space.Valid) (meets : Meets space c (world .H)) (hold : counts.Hold (world .H)) :
    (countSlices space counts).Holds (meaning space c swaps world) := by
  have size (a) : trueAmong world ((Counter.slice counts.j a).literals space).toArray 0
      ((Counter.slice counts.j a).literals space).length = (world .H).countP (entry · counts.j == a) := by
    rw [trueAmong_whole, Counter.literals, List.countP_map, List.countP_eq_length_filter (l := world .H),
      ← countP_mem (meets.nodup.sublist List.filter_sublist) (valid.nodup.sublist List.filter_sublist)
        (List.filter_subset _ meets.allowed)]
    exact List.countP_congr fun w hw => by simp [isTrue, value_member, (List.mem_filter.1 hw).2]
  have slice {a top} (few : (world .H).countP (entry · counts.j == a) ≤ top) :=
    size a ▸ is_tallied (c := c) (swaps := swaps) (top := top) (Nat.le_of_eq (Nat.zero_add _)) (size a ▸ few)
  have totals (left) : ∀ a total, a + left = counts.k →
      Numeral.Is (meaning space c swaps world) total ((world .H).countP (entry · counts.j < a)) →
      (addSlices space counts total a left).Holds (meaning space c swaps world) := by
    induction left with
    | zero =>
      rintro a total (rfl : a = counts.k) is
      rw [List.countP_eq_length.2 fun h hh => decide_eq_true (hold.labels h hh)] at is
      exact holds_between is hold.size
    | succ left ih =>
      intro a total all is
      have slice : (sliceSize space counts a).Is _ _ := slice (hold.slices a (by omega)).2
      have next : Numeral.Is (meaning space c swaps world)
          ⟨min (counts.T + 1) (total.size + (sliceSize space counts a).size), .total counts.j (a + 1)⟩
          ((world .H).countP (entry · counts.j < a + 1)) :=
        ⟨Nat.le_min.2 ⟨Nat.le_succ_of_le (Nat.le_trans List.countP_le_length hold.size.2),
          countP_below_succ ▸ Nat.add_le_add is.le slice.le⟩, fun _ _ => .rfl⟩
      exact ⟨holds_sum is slice (countP_below_succ ▸ next), ih _ _ (by omega) next⟩
  have some : 0 < counts.k := have ⟨h, hh⟩ := List.exists_mem_of_ne_nil _ meets.nonempty; Nat.zero_lt_of_lt (hold.labels h hh)
  refine ⟨holds_forEach.2 fun a ha => ?_, totals _ _ _ (by omega) ?_⟩
  · have range := hold.slices a (List.mem_range.1 ha)
    exact ⟨holds_tally (by omega) (size a ▸ Nat.le_succ_of_le range.2), holds_between (slice (Nat.le_succ_of_le range.2)) range⟩
  · rw [countP_below_succ (a := 0), List.countP_eq_zero.2 (by simp), Nat.zero_add]
    exact slice (hold.slices 0 some).2

end Sauer.Encoding
