import Sauer.Spaces.Variables

/-! # The gadgets `counter`, `at_least` and `at_most` -/

namespace Sauer.Encoding

open Formula

/-- `C(t, M)`: no literal, or one. -/
def enough (counter : Counter) (L : Array (Atom × Bool)) (start length t : Nat) : List (Variable × Bool) :=
  if length < t then [] else if length = 1 then [(.atom L[start]!.1, L[start]!.2)]
    else [(.count counter start length t, true)]

/-- The word or pattern that a counted variable speaks of. -/
def Atom.word : Atom → Word
  | .member (_, w) | .seen _ _ w | .agrees _ w _ => w

/-- How many of the literals have the last one's label, at the first place where their words differ. -/
def lastBlock (L : Array (Atom × Bool)) (start length : Nat) : Nat :=
  let last := L[start + length - 1]!.1.word
  let place := (L[start]!.1.word.zip last).findIdx fun (a, b) => a != b
  let label := entry last place
  L.foldl (fun found literal => if entry literal.1.word place = label then found + 1 else found) 0 start (start + length)

def fromTo (first last : Nat) : List Nat := List.range' first (last + 1 - first)

def node (counter : Counter) (L : Array (Atom × Bool)) (target start length : Nat) : Formula Variable :=
  let right := if length ≤ 1 then 0 else lastBlock L start length
  let left := length - right
  if _split : 0 < right ∧ right < length then
    (forEach (fromTo (max 1 (target + length - L.size)) (min target length)) fun t =>
      forEach (fromTo (t - 1 - right) (min (t - 1) left)) fun i =>
        clause ((.count counter start length t, false) ::
          (enough counter L start left (i + 1) ++ enough counter L (start + left) right (t - i)))) >>
    node counter L target start left >> node counter L target (start + left) right
  else empty
termination_by length
decreasing_by all_goals simp only [right] at _split; grind

/-- `L` is the list of the counter's literals. -/
def totalizer (counter : Counter) (L : List (Atom × Bool)) (target : Nat) : Formula Variable :=
  node counter L.toArray target 0 L.length

def root (counter : Counter) (L : List (Atom × Bool)) (target : Nat) : List (Variable × Bool) :=
  enough counter L.toArray 0 L.length target

def atLeast (space : Space) (counter : Counter) (target : Nat) : Formula Variable :=
  let L := counter.literals space
  totalizer counter L target >> clause (root counter L target)

/-- `negations` is the counter of the negations of the list. -/
def atMost (space : Space) (negations : Counter) (most : Nat) : Formula Variable :=
  let size := (negations.literals space).length
  if most < size then atLeast space negations (size - most) else empty

variable {space : Space} {target start length t : Nat} {c : Conditions} {swaps : List (Symmetry space.n)}
  {world : World} {counter : Counter}

theorem holds_enough (some : 0 < t) (many : t ≤ trueAmong world (counter.literals space).toArray start length) :
    (clause (enough counter (counter.literals space).toArray start length t)).Holds (meaning space c swaps world) := by
  rw [enough, if_neg (Nat.not_lt.2 (Nat.le_trans many trueAmong_le))]
  split
  next one =>
    obtain ⟨i, member, true⟩ := List.countP_pos_iff.1 (Nat.lt_of_lt_of_le some many)
    obtain rfl : i = start := by simpa [one] using member
    exact ⟨_, .head _, Bool.eq_iff_iff.1 (eq_of_beq true)⟩
  next => exact ⟨_, .head _, iff_of_true many rfl⟩

theorem holds_node :
    (node counter (counter.literals space).toArray target start length).Holds (meaning space c swaps world) := by
  induction length using Nat.strongRecOn generalizing start with | _ length ih
  rw [node]
  generalize (if length ≤ 1 then 0 else lastBlock _ start length) = right
  split
  next split =>
    refine ⟨holds_forEach.2 fun t ht => holds_forEach.2 fun i hi => ?_, ih _ (by omega), ih _ (by omega)⟩
    simp only [fromTo, List.mem_range'_1] at ht hi
    have sum := trueAmong_add (world := world) (L := (counter.literals space).toArray) (start := start)
      (left := length - right) (right := right)
    rw [Nat.sub_add_cancel (by omega)] at sum
    by_cases whole : t ≤ trueAmong world (counter.literals space).toArray start length
    · by_cases left : i + 1 ≤ trueAmong world (counter.literals space).toArray start (length - right)
      · obtain ⟨literal, member, true⟩ := holds_enough (c := c) (swaps := swaps) i.succ_pos left
        exact ⟨literal, .tail _ (List.mem_append_left _ member), true⟩
      · obtain ⟨literal, member, true⟩ := holds_enough (c := c) (swaps := swaps) (world := world) (counter := counter)
          (t := t - i) (start := start + (length - right)) (length := right) (by omega) (by omega)
        exact ⟨literal, .tail _ (List.mem_append_right _ member), true⟩
    · exact ⟨_, .head _, iff_of_false whole nofun⟩
  next => trivial

theorem holds_totalizer : (totalizer counter (counter.literals space) target).Holds (meaning space c swaps world) :=
  holds_node

theorem holds_root (some : 0 < target) (many : target ≤ (counter.literals space).countP (isTrue world)) :
    (clause (root counter (counter.literals space) target)).Holds (meaning space c swaps world) :=
  holds_enough some (trueAmong_whole ▸ many)

theorem holds_atLeast (some : 0 < target) (many : target ≤ (counter.literals space).countP (isTrue world)) :
    (atLeast space counter target).Holds (meaning space c swaps world) :=
  ⟨holds_totalizer, holds_root some many⟩

theorem holds_atMost {most : Nat} (few : (counter.literals space).countP (¬isTrue world ·) ≤ most) :
    (atMost space counter most).Holds (meaning space c swaps world) := by
  have := List.length_eq_countP_add_countP (isTrue world) (l := counter.literals space)
  simp only [atMost]
  split
  · exact holds_atLeast (by omega) (by omega)
  · trivial

end Sauer.Encoding
