import Sauer.Checker.AtLeast

/-! # The kind of class `sets`: the class that it stands for, its rules, and `ds-at-least` -/

namespace Sauer.Sets

/-- Each set is the list of its points. -/
abbrev Family := Array (Array Nat)

/-- The word with the label 1 at the points of a set, and 0 at the other coordinates below `n`. -/
def indicator (n : Nat) (set : Array Nat) : Word := (List.range n).map fun j => if j ∈ set then 1 else 0

/-- The class that a family stands for. The program never computes it. -/
def tableOf (n : Nat) (sets : Family) : List Word := sets.toList.map (indicator n)

def holds (sets : Family) (u j : Nat) : Bool := j ∈ sets.getD u #[]

variable {n ℓ value u j : Nat} {sets : Family}

theorem entry_indicator {set : Array Nat} (hj : j < n) : entry (indicator n set) j = if j ∈ set then 1 else 0 := by
  simp [entry, indicator, hj]

theorem entry_row (hj : j < n) : entry (indicator n (sets.getD u #[])) j = (holds sets u j).toNat := by
  rw [entry_indicator hj, holds]
  split <;> simp only [*] <;> rfl

theorem mem_tableOf {h : Word} : h ∈ tableOf n sets ↔ ∃ u < sets.size, indicator n (sets.getD u #[]) = h := by
  simp only [tableOf, List.mem_map, Array.mem_toList_iff, Array.mem_iff_getElem]
  constructor
  · rintro ⟨_, ⟨u, hu, rfl⟩, rfl⟩; exact ⟨u, hu, by simp [hu]⟩
  · rintro ⟨u, hu, rfl⟩; exact ⟨_, ⟨u, hu, rfl⟩, by simp [hu]⟩

def checkFamily (n : Nat) (sets : Family) : Check := do
  require (0 < sets.size) "there are no sets"
  sets.toList |> each fun set =>
    require (increasing set.toList ∧ ∀ j ∈ set.toList, j < n)
      s!"the points of each set must be strictly increasing and below {n}"
  require (increasing sets.toList) "the sets are not in strictly increasing order"

theorem pairwise_of_increasing {xs : List Nat} (h : increasing xs) : xs.Pairwise (· < ·) := by
  induction xs with
  | nil => exact .nil
  | cons x xs ih => cases xs <;> grind [increasing, List.pairwise_cons]

theorem checkFamily_sound (ok : checkFamily n sets = .ok ()) : IsClass 2 n (tableOf n sets) := by
  simp only [checkFamily, bind_ok, require_ok, each_ok] at ok
  obtain ⟨-, valid, sorted⟩ := ok
  refine ⟨List.pairwise_map.2 ((nodup_of_increasing sorted).imp_of_mem ?_), List.forall_mem_map.2 fun set _ => ?_⟩
  · intro a b ha hb differ same
    obtain ⟨⟨sortedA, belowA⟩, sortedB, belowB⟩ := And.intro (valid a ha) (valid b hb)
    have members (j : Nat) : j ∈ a.toList ↔ j ∈ b.toList := by
      by_cases hj : j < n
      · have := congrArg (entry · j) same
        simp only [entry_indicator hj] at this
        grind
      · exact ⟨fun h => (hj (belowA j h)).elim, fun h => (hj (belowB j h)).elim⟩
    have perm := (List.perm_ext_iff_of_nodup (nodup_of_increasing sortedA) (nodup_of_increasing sortedB)).2 members
    exact differ (Array.toList_inj.1 (perm.eq_of_pairwise (le := (· < ·)) (by omega)
      (pairwise_of_increasing sortedA) (pairwise_of_increasing sortedB)))
  · exact mem_words_iff_entry.2 ⟨by simp [indicator], fun j hj => by rw [entry_indicator hj]; split <;> omega⟩

def checkAtLeast (n : Nat) (sets : Family) (ℓ value : Nat) (coordinates witness : List Nat) : Job :=
  .check (checkCoordinates n value coordinates) >>
  .check (require (witness ≠ [] ∧ increasing witness ∧ ∀ u ∈ witness, u < sets.size)
    s!"the rows must be one or more, strictly increasing and below {sets.size}") >>
  .spend (witness.map fun u => value * (200 + 20 * value + (sets.getD u #[]).size)).sum >> Job.check do
  let patterns := witness.map fun u => coordinates.map fun j => (holds sets u j).toNat
  require (distinct patterns) "two of the rows have the same projection"
  checkPseudoCube ℓ coordinates patterns

/-- If the witness is accepted, its coordinates are shattered. -/
theorem checkAtLeast_sound {coordinates witness : List Nat}
    (ok : (checkAtLeast n sets ℓ value coordinates witness).Passes) : DimensionAtLeast n ℓ (tableOf n sets) value := by
  simp only [checkAtLeast, Job.passes_andThen, Job.passes_check, bind_ok, require_ok] at ok
  obtain ⟨chosen, ⟨-, -, inside⟩, -, apart, cube⟩ := ok
  obtain ⟨nodup, range, size⟩ := checkCoordinates_sound chosen
  refine ⟨coordinates, ⟨nodup, range, _, List.forall_mem_map.2 fun u hu => ?_,
    checkPseudoCube_sound cube (nodup_of_distinct apart) (by simp)⟩, size⟩
  exact List.mem_map.2 ⟨_, mem_tableOf.2 ⟨u, inside u hu, rfl⟩,
    List.map_congr_left fun j hj => entry_row (range j hj)⟩

end Sauer.Sets
