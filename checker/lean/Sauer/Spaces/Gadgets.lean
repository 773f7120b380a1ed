import Sauer.Spaces.Encoding

/-! # The meaning of each variable, under which the clauses of every gadget are true -/

namespace Sauer.Encoding

open Formula

def Atom.value (world : World) : Atom → Bool
  | .member slot => world.bit slot
  | .seen X S p => p ∈ (world X).map (project S)
  | .agrees S f A => A ∈ (world .H).map fun h => agreement f (project S h)

def isTrue (world : World) (literal : Atom × Bool) : Bool := literal.1.value world == literal.2

def trueAmong (world : World) (L : Array (Atom × Bool)) (start length : Nat) : Nat :=
  (List.range' start length).countP fun i => isTrue world L[i]!

def meaning (k n : Nat) (c : Conditions) (world : World) : Variable → Prop
  | .atom atom => atom.value world
  | .count counter start length t => t ≤ trueAmong world (counter.literals k n).toArray start length
  | .all box => ∀ atom ∈ box, atom.value world
  | .carries S => Cube c.ℓ S (world .W)
  | .tied σ i => world.Tied k n c σ i

variable {k n target start length t : Nat} {c : Conditions} {world : World} {counter : Counter} {S : List Nat}
  {X : Side}

theorem value_seen {p : Word} : (Atom.seen X S p).value world ↔ ∃ h ∈ world X, project S h = p := by
  simp [Atom.value]

theorem holds_projection (sub : world X ⊆ words k n) : (projection k n X S).Holds (meaning k n c world) := by
  refine holds_forEach.2 fun p _ => holds_define ⟨fun seen => ?_, ?_⟩
  · obtain ⟨h, hh, rfl⟩ := value_seen.1 seen
    exact ⟨_, List.mem_map_of_mem (a := h) (by simp [getD_groups, sub hh]), decide_eq_true hh⟩
  · rintro ⟨_, member, inside⟩
    obtain ⟨w, above, rfl⟩ := List.mem_map.1 member
    rw [getD_groups] at above
    exact value_seen.2 ⟨w, of_decide_eq_true inside, eq_of_beq (List.mem_filter.1 above).2⟩

theorem holds_enough (some : 0 < t) (many : t ≤ trueAmong world (counter.literals k n).toArray start length) :
    (clause (enough counter (counter.literals k n).toArray start length t)).Holds (meaning k n c world) := by
  have : t ≤ length := Nat.le_trans many
    (by simpa [trueAmong] using List.countP_le_length (l := List.range' start length))
  rw [enough, if_neg (by omega)]
  split
  next one =>
    obtain ⟨i, member, true⟩ := List.countP_pos_iff.1 (Nat.lt_of_lt_of_le some many)
    obtain rfl : i = start := by simpa [one] using member
    exact ⟨_, .head _, Bool.eq_iff_iff.1 (eq_of_beq true)⟩
  next => exact ⟨_, .head _, iff_of_true many rfl⟩

theorem holds_node : (node k counter (counter.literals k n).toArray target start length).Holds
    (meaning k n c world) := by
  induction length using Nat.strongRecOn generalizing start with | _ length ih
  rw [node]
  generalize block k length = right
  split
  next split =>
    refine ⟨holds_forEach.2 fun t ht => holds_forEach.2 fun i hi => ?_, ih _ (by omega), ih _ (by omega)⟩
    simp only [between, List.mem_range'_1] at ht hi
    have sum (L) : trueAmong world L start length =
        trueAmong world L start (length - right) + trueAmong world L (start + (length - right)) right := by
      rw [trueAmong, trueAmong, trueAmong, ← List.countP_append, List.range'_append_1,
        Nat.sub_add_cancel (by omega)]
    have sum := sum (counter.literals k n).toArray
    by_cases whole : t ≤ trueAmong world (counter.literals k n).toArray start length
    · by_cases left : i + 1 ≤ trueAmong world (counter.literals k n).toArray start (length - right)
      · obtain ⟨literal, member, true⟩ := holds_enough (c := c) i.succ_pos left
        exact ⟨literal, .tail _ (List.mem_append_left _ member), true⟩
      · obtain ⟨literal, member, true⟩ := holds_enough (k := k) (n := n) (c := c) (world := world) (counter :=
          counter)
          (t := t - i) (start := start + (length - right)) (length := right) (by omega) (by omega)
        exact ⟨literal, .tail _ (List.mem_append_right _ member), true⟩
    · exact ⟨_, .head _, iff_of_false whole nofun⟩
  next => trivial

theorem holds_totalizer : (totalizer k n counter target).Holds (meaning k n c world) := holds_node

theorem holds_root (some : 0 < target) (many : target ≤ (counter.literals k n).countP (isTrue world)) :
    (clause (root k n counter target)).Holds (meaning k n c world) := by
  refine holds_enough some (Nat.le_trans many (Nat.le_of_eq ?_))
  generalize counter.literals k n = L
  have : L = (List.range' 0 L.toArray.size).map (L.toArray[·]!) := List.ext_getElem (by simp) fun i hi _ =>
    by simp [hi]
  conv => lhs; rw [this, List.countP_map]
  rfl

theorem holds_atLeast (some : 0 < target) (many : target ≤ (counter.literals k n).countP (isTrue world)) :
    (atLeast k n counter target).Holds (meaning k n c world) :=
  ⟨holds_totalizer, holds_root some many⟩

theorem holds_atMost {most : Nat} (few : (counter.literals k n).countP (¬isTrue world ·) ≤ most) :
    (atMost k n counter most).Holds (meaning k n c world) := by
  have := List.length_eq_countP_add_countP (isTrue world) (l := counter.literals k n)
  simp only [atMost]
  split
  · exact holds_atLeast (by omega) (by omega)
  · trivial

theorem holds_agreements (sub : world .H ⊆ words k n) (chosen : Chosen n S) :
    (agreements k S).Holds (meaning k n c world) := by
  refine holds_forEach.2 fun f _ => holds_forEach.2 fun A _ => holds_define ⟨fun agrees => ?_, ?_⟩
  · obtain ⟨h, hh, rfl⟩ := List.mem_map.1 (of_decide_eq_true agrees)
    exact ⟨_, List.mem_map_of_mem (a := project S h) (by simp [getD_groups, project_mem_words (sub hh) chosen]),
      value_seen.2 ⟨h, hh, rfl⟩⟩
  · rintro ⟨_, member, seen⟩
    obtain ⟨p, agreeing, rfl⟩ := List.mem_map.1 member
    obtain ⟨h, hh, rfl⟩ := value_seen.1 seen
    rw [getD_groups] at agreeing
    exact decide_eq_true (List.mem_map.2 ⟨h, hh, eq_of_beq (List.mem_filter.1 agreeing).2⟩)

theorem holds_beforeBoxes {dimension : Dimension} (sub : world .H ⊆ words k n) (chosen : Chosen n S) :
    (beforeBoxes k c dimension S).Holds (meaning k n c world) := by
  unfold beforeBoxes
  split
  · exact holds_agreements sub chosen
  · split <;> trivial

theorem cubeBoxes_iff (hH : IsClass k n (world .H)) (chosen : Chosen n S) :
    Dimension.natarajan.Shows c.ℓ (world .H) S ↔ ∃ box ∈ cubeBoxes k c S, ∀ atom ∈ box, atom.value world := by
  constructor
  · rintro ⟨Y, sides, all⟩
    have sorted (j) : ∃ side, j ∈ S → side ∈ subsets k (c.ℓ + 1) ∧ side.Perm (Y j) := by
      by_cases hj : j ∈ S
      · obtain ⟨f, each⟩ := exists_choice sides
        have inside : Chosen k (Y j) := ⟨(sides j hj).1, fun a ha => by
          obtain ⟨h, hh, agree⟩ := all (withLabel f j a) (by grind [withLabel])
          simpa [agree j hj, withLabel] using hH.entry_lt hh (chosen.2 j hj)⟩
        obtain ⟨side, member, perm⟩ := inside.exists_sorted
        exact ⟨side, fun _ => ⟨(sides j hj).2 ▸ member, perm⟩⟩
      · exact ⟨[], (absurd · hj)⟩
    obtain ⟨Z, sorted⟩ := Classical.skolem.1 sorted
    refine ⟨_, List.mem_map_of_mem (a :=
      S.map Z) (mem_tuples.2 ⟨by simp, List.forall_mem_map.2 fun j hj => (sorted j hj).1⟩),
      List.forall_mem_map.2 fun p member => ?_⟩
    obtain ⟨f, rfl, each⟩ := exists_of_mem_product chosen.1 member
    obtain ⟨h, hh, agree⟩ := all f fun j hj => (sorted j hj).2.subset (each j hj)
    exact value_seen.2 ⟨h, hh, List.map_congr_left agree⟩
  · rintro ⟨_, member, all⟩
    obtain ⟨sides, listed, rfl⟩ := List.mem_map.1 member
    obtain ⟨size, sets⟩ := mem_tuples.1 listed
    obtain ⟨Y, rfl⟩ := exists_eq_map chosen.1 size
    refine ⟨Y, fun j hj => (chosen_of_mem_subsets (sets _ (List.mem_map_of_mem hj))).imp_left (·.1),
      fun f each => ?_⟩
    obtain ⟨h, hh, same⟩ := value_seen.1 (all _ (List.mem_map_of_mem (map_mem_product each)))
    exact ⟨h, hh, List.map_inj_left.1 same⟩

theorem pivotBoxes_iff (hH : IsClass k n (world .H)) (chosen : Chosen n S) :
    Dimension.graph.Shows c.ℓ (world .H) S ↔ ∃ box ∈ pivotBoxes k S, ∀ atom ∈ box, atom.value world := by
  have value (f A : Nat → Nat) : (Atom.agrees S (S.map f) (S.map A)).value world ↔
      ∃ h ∈ world .H, ∀ j ∈ S, (if entry h j = f j then 1 else 0) = A j := by
    simp [Atom.value, agreement, project, List.zipWith_map, List.zipWith_self]
  constructor
  · rintro ⟨p, hp, all⟩
    refine ⟨_, List.mem_map_of_mem (project_mem_words (hH.2 hp) chosen), List.forall_mem_map.2 fun A member =>
      ?_⟩
    obtain ⟨size, bits⟩ := mem_words.1 member
    obtain ⟨A, rfl⟩ := exists_eq_map chosen.1 size
    obtain ⟨h, hh, agree⟩ := all (A · == 1)
    exact (value _ _).2 ⟨h, hh, fun j hj => by
      have := bits _ (List.mem_map_of_mem hj); have := agree j hj; clear value all agree; grind⟩
  · rintro ⟨_, member, all⟩
    obtain ⟨f, word, rfl⟩ := List.mem_map.1 member
    obtain ⟨f, rfl⟩ := exists_eq_map chosen.1 (mem_words.1 word).1
    have all (A : Nat → Bool) : ∃ h ∈ world .H, ∀ j ∈ S, (entry h j = f j ↔ A j) := by
      obtain ⟨h, hh, agree⟩ := (value f fun j => (A j).toNat).1 (all _ (List.mem_map_of_mem
        (mem_words.2 ⟨by simp, List.forall_mem_map.2 fun j _ => Bool.toNat_lt _⟩)))
      exact ⟨h, hh, fun j hj => by have := agree j hj; revert this; cases A j <;> simp⟩
    obtain ⟨p, hp, pivot⟩ := all fun _ => true
    exact ⟨p, hp, fun A => have ⟨h, hh, agree⟩ := all A; ⟨h, hh, fun j hj => (pivot j hj).2 rfl ▸ agree j hj⟩⟩

end Sauer.Encoding
