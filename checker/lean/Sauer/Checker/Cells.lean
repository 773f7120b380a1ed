import Sauer.Checker.Columns
import Sauer.Checker.Core

/-! # Cells and `refine`, which never loses a pattern of a pseudo-cube -/

namespace Sauer

/-- A pattern on the chosen coordinates, the latest first, with the indices of the rows that show it. -/
structure Cell where
  pattern : Word
  rows : Array Nat
  deriving Inhabited

/-- The rule as the format words it, for a column with any labels. It follows `chosen` coordinates,
and a part needs `least` rows. -/
def refine (ℓ chosen least : Nat) (column : Column) (cells : Array Cell) : Array Cell :=
  let large := cells.toList.flatMap fun cell =>
    (groups (label column.labels) cell.rows.toList).toList.filterMap fun (a, rows) =>
      if least ≤ rows.length then some (Cell.mk (a :: cell.pattern) rows.toArray) else none
  let kept := Std.HashSet.ofList (core ℓ (chosen + 1) (large.map (·.pattern)))
  (large.filter (kept.contains ·.pattern)).toArray

variable {α : Type} {ℓ j least : Nat} {U V : List Nat} {P : List Word} {p : Word} {cell : Cell}
  {cells : Array Cell} {columns : Array Column}

theorem mul_le_length_of_parts {labels : List Nat} {size : Nat} (key : α → Nat) (nodup : labels.Nodup)
    (R : List α) (parts : ∀ a ∈ labels, size ≤ (R.filter (key · == a)).length) :
    labels.length * size ≤ R.length := by
  induction labels generalizing R with
  | nil => simp
  | cons a labels ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    obtain ⟨first, parts⟩ := List.forall_mem_cons.1 parts
    have rest := ih nodup (R.filter (key · != a)) fun b hb => by
      rw [List.filter_filter, List.filter_congr (q := (key · == b)) (by grind)]
      exact parts b hb
    have total := (List.filter_append_perm (key · == a) R).length_eq
    simp only [List.length_append, bne] at total rest
    rw [List.length_cons, Nat.succ_mul]
    omega

/-- Above a pattern on `U`, a pseudo-cube on `U ++ V` shows at least `(ℓ+1)^|V|` patterns on `V`. -/
theorem Cube.fibre_size (cube : Cube ℓ (U ++ V) P) (nodup : (U ++ V).Nodup) (hp : p ∈ P)
    (shown : α → Nat → Nat) (R : List α)
    (fibre : ∀ q ∈ P, project U q = project U p → ∃ r ∈ R, ∀ j ∈ V, shown r j = entry q j) :
    (ℓ + 1) ^ V.length ≤ R.length := by
  induction V generalizing U p R with
  | nil => exact have ⟨_, member, _⟩ := fibre p hp rfl; List.length_pos_of_mem member
  | cons j V ih =>
    obtain ⟨N, hN, apart, long, agree⟩ := cube.2 p hp j (by simp)
    have moved := List.perm_middle.nodup nodup
    refine Nat.le_trans ?_ (mul_le_length_of_parts (size := (ℓ + 1) ^ V.length) (shown · j) apart R ?_)
    · rw [List.length_cons, Nat.pow_succ', List.length_map]
      exact Nat.mul_le_mul_right _ long
    refine List.forall_mem_map.2 fun q hq => ?_
    refine ih (U := j :: U) (cube.mono List.perm_middle.symm.subset) moved (hN hq) _ fun r hr same => ?_
    obtain ⟨here, same⟩ := List.cons.inj same
    have : project U q = project U p := project_eq_iff.2 fun i hi =>
      agree q hq i (by simp [hi]) (by rintro rfl; simp [hi] at moved)
    obtain ⟨x, hx, shows⟩ := fibre r hr (same.trans this)
    exact ⟨x, List.mem_filter.2 ⟨hx, by simp [shows, here]⟩, fun i hi => shows i (.tail _ hi)⟩

/-- The cell has the pattern of `p` on `U`, and all the rows of `P` above it. -/
def Cell.Holds (columns : Array Column) (U : List Nat) (P : List Word) (p : Word) (cell : Cell) : Prop :=
  cell.pattern = project U p ∧ ∀ q ∈ P, project U q = project U p → ∃ i ∈ cell.rows, wordAt columns i = q

def Covers (columns : Array Column) (U : List Nat) (P : List Word) (cells : Array Cell) : Prop :=
  ∀ p ∈ P, ∃ cell ∈ cells, cell.Holds columns U P p

theorem Cell.Holds.part (holds : cell.Holds columns U P p) {rows : Array Nat}
    (part : rows.toList = cell.rows.toList.filter (label columns[j]!.labels · == entry p j)) :
    Holds columns (j :: U) P p ⟨entry p j :: cell.pattern, rows⟩ := by
  refine ⟨congrArg _ holds.1, fun q hq same => ?_⟩
  obtain ⟨here, same⟩ := List.cons.inj same
  obtain ⟨i, hi, rfl⟩ := holds.2 q hq same
  rw [entry_wordAt] at here
  exact ⟨i, Array.mem_toList_iff.1 (part ▸ List.mem_filter.2 ⟨Array.mem_toList_iff.2 hi, beq_iff_eq.2 here⟩), rfl⟩

/-- The next choice is `j`, on the way to the pseudo-cube `P` on `U`, `j` and `V`. -/
structure Choice (ℓ least j : Nat) (U V : List Nat) (P : List Word) : Prop where
  cube : Cube ℓ (j :: U ++ V) P
  nodup : (j :: U ++ V).Nodup
  enough : least ≤ (ℓ + 1) ^ V.length

theorem Choice.large (choice : Choice ℓ least j U V P) (hp : p ∈ P) (holds : cell.Holds columns U P p) :
    least ≤ (cell.rows.toList.filter (label columns[j]!.labels · == entry p j)).length := by
  refine Nat.le_trans choice.enough <|
    choice.cube.fibre_size choice.nodup hp (fun i => entry (wordAt columns i)) _ fun q hq same => ?_
  obtain ⟨i, hi, rfl⟩ := (holds.part (j := j) (rows := ⟨_⟩) rfl).2 q hq same
  exact ⟨i, Array.mem_toList_iff.2 hi, fun _ _ => rfl⟩

theorem Covers.refine (covers : Covers columns U P cells) (choice : Choice ℓ least j U V P) :
    Covers columns (j :: U) P (refine ℓ U.length least columns[j]! cells) := by
  simp only [Sauer.refine]
  generalize split : List.flatMap _ cells.toList = large
  have held (p) (hp : p ∈ P) : ∃ cell ∈ large, cell.Holds columns (j :: U) P p := by
    obtain ⟨cell, member, holds⟩ := covers p hp
    refine ⟨_, split ▸ List.mem_flatMap.2 ⟨cell, Array.mem_toList_iff.2 member, ?_⟩, holds.part (rows := ⟨_⟩) rfl⟩
    obtain ⟨i, hi, rfl⟩ := holds.2 p hp rfl
    refine List.mem_filterMap.2 ⟨(_, _), mem_toList_groups (Array.mem_toList_iff.2 hi), ?_⟩
    rw [← entry_wordAt]
    exact if_pos (choice.large hp holds)
  intro p hp
  obtain ⟨cell, member, holds⟩ := held p hp
  refine ⟨cell, List.mem_toArray.2 (List.mem_filter.2 ⟨member, ?_⟩), holds⟩
  rw [Std.HashSet.contains_ofList, List.contains_iff_mem, holds.1]
  refine (choice.cube.mono (List.subset_append_left _ _)).mem_core (List.nodup_append.1 choice.nodup).1 ?_ p hp
  exact fun q hq => have ⟨cell, member, holds⟩ := held q hq; List.mem_map.2 ⟨cell, member, holds.1⟩

/-- A pseudo-cube on `U` has `(ℓ+1)^|U|` patterns, so if there are no more cells, each holds one. -/
theorem Covers.all_needed (covers : Covers columns U P cells) (cube : Cube ℓ U P) (nodup : U.Nodup)
    (few : cells.size ≤ (ℓ + 1) ^ U.length) (member : cell ∈ cells) : ∃ p ∈ P, cell.Holds columns U P p := by
  classical
  obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P cube.1
  have := Cube.fibre_size (U := []) cube nodup hp (fun cell : Cell => (entry cell.pattern <| U.idxOf ·))
    (cells.toList.filter fun cell => ∃ p ∈ P, cell.Holds columns U P p) fun q hq _ => by
      obtain ⟨cell, member, holds⟩ := covers q hq
      refine ⟨cell, List.mem_filter.2 ⟨Array.mem_toList_iff.2 member, decide_eq_true ⟨q, hq, holds⟩⟩, fun j hj => ?_⟩
      rw [holds.1, entry_project (List.idxOf_lt_length_of_mem hj), List.getElem_idxOf]
  have all := List.length_filter_eq_length_iff.1 (Nat.le_antisymm (List.length_filter_le _ _) (Nat.le_trans few this))
  exact of_decide_eq_true (all cell (Array.mem_toList_iff.2 member))

end Sauer
