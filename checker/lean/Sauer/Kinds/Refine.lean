import Sauer.Checker.Core
import Sauer.Checker.Walk
import Sauer.Kinds.Lists
import Sauer.Theory.Sums

/-! # Refinement for cells that may overlap, which never loses a pattern of a pseudo-cube -/

namespace Sauer.Overlapping

/-- A pattern on the chosen coordinates, the latest first, with the rows that realise it. -/
structure Cell where
  pattern : Word
  rows : List ListRow

structure Case where
  depth : Nat
  cells : List Cell

/-- The fewest rows, with lists of up to `w` labels, that can realise a pseudo-cube on so many
coordinates; or `cap`, if that is less. -/
def fewestRows (ℓ w cap : Nat) : Nat → Nat
  | 0 => 1
  | r + 1 => min cap (((ℓ + 1) * fewestRows ℓ w cap r + w - 1) / w)

def refine (ℓ least j : Nat) (case : Case) : Option Case :=
  let large := case.cells.flatMap fun cell =>
    (scatter (labelsAt · j) cell.rows).toList.filterMap fun (a, rows) =>
      if least ≤ rows.length then some (Cell.mk (a :: cell.pattern) rows) else none
  let kept := Std.HashSet.ofList (core ℓ (case.depth + 1) (large.map (·.pattern)))
  let cells := large.filter (kept.contains ·.pattern)
  if cells.isEmpty then none else some ⟨case.depth + 1, cells⟩

/-- Of the rows in all the parts of one refinement: about 2 GB. -/
def cellRows : Nat := 2 ^ 26

/-- The cases for `m` rows over `k` labels, with lists of up to `w` labels. -/
def cases (k m ℓ w : Nat) : Cases Case where
  enter case needed _ :=
    let least := fewestRows ℓ w (m + 1) needed
    let pay (j : Nat) : Job :=
      let (rows, entries) := case.cells.foldl (init := (0, 0)) fun (rows, entries) cell =>
        (rows + cell.rows.length, cell.rows.foldl (fun total row => total + (labelsAt row j).length) entries)
      let parts := min (k * case.cells.length) (entries / least)
      limit "the size of the cells in one case" (entries + 8 * parts) cellRows >>
      .spend (500 + 20 * needed + 10 * rows + 60 * entries + 400 * parts * (case.depth + 1))
    .of pay (refine ℓ least · case)

def root (rows : Array ListRow) : Case := ⟨0, [⟨[], rows.toList⟩]⟩

variable {ℓ w j : Nat} {T U V : List Nat} {P : List Word} {case : Case}

/-- The label `a` is in the row's list at `j`, which is not too long. -/
def Offers (w : Nat) (row : ListRow) (j a : Nat) : Prop := a ∈ labelsAt row j ∧ (labelsAt row j).length ≤ w

instance {row : ListRow} {a : Nat} : Decidable (Offers w row j a) := inferInstanceAs (Decidable (_ ∧ _))

/-- Each row offers at most `w` of the labels. -/
theorem sum_offers_le {labels : List Nat} (nodup : labels.Nodup) (R : List ListRow) :
    (labels.map fun a => (R.filter (Offers w · j a)).length).sum ≤ w * R.length := by
  simp only [← List.countP_eq_length_filter, ← sum_indicator]
  rw [sum_swap, ← sum_const]
  refine sum_le_sum fun row _ => ?_
  rw [sum_indicator, List.countP_eq_length_filter]
  by_cases short : (labelsAt row j).length ≤ w
  · exact Nat.le_trans ((nodup.sublist List.filter_sublist).length_le_of_subset
      fun a ha => (of_decide_eq_true (List.mem_filter.1 ha).2).1) short
  · simp [Offers, short, List.filter_eq_nil_iff.2]

/-- It takes `fewestRows` to realise the part of a pseudo-cube that lies above a pattern on `U`. -/
theorem fewestRows_le {cap : Nat} (cube : Cube ℓ T P) (nodup : (U ++ V).Nodup) (sub : U ++ V ⊆ T) {p : Word}
    (hp : p ∈ P) (R : List ListRow)
    (fibre : ∀ q ∈ P, project U q = project U p → ∃ row ∈ R, ∀ j ∈ T, Offers w row j (entry q j)) :
    fewestRows ℓ w cap V.length ≤ R.length := by
  induction V generalizing U p R with
  | nil => exact have ⟨_, member, _⟩ := fibre p hp rfl; List.length_pos_of_mem member
  | cons j V ih =>
    have hj : j ∈ T := sub (by simp)
    obtain ⟨N, hN, apart, long, agree⟩ := cube.2 p hp j hj
    have moved := List.perm_middle.nodup nodup
    have each : ∀ a ∈ N.map (entry · j), fewestRows ℓ w cap V.length ≤ (R.filter (Offers w · j a)).length := by
      refine List.forall_mem_map.2 fun q hq => ?_
      refine ih (U := j :: U) moved (fun _ h => sub (List.perm_middle.symm.subset h)) (hN hq) _
        fun r hr same => ?_
      obtain ⟨here, same⟩ := List.cons.inj same
      have : project U q = project U p := project_eq_iff.2 fun i hi =>
        agree q hq i (sub (by simp [hi])) (by rintro rfl; simp [hi] at moved)
      obtain ⟨row, member, offers⟩ := fibre r hr (same.trans this)
      exact ⟨row, List.mem_filter.2 ⟨member, decide_eq_true (here ▸ offers j hj)⟩, offers⟩
    have total := Nat.le_trans (sum_le_sum each) (sum_offers_le apart R)
    rw [sum_const, List.length_map, Nat.mul_comm] at total
    have := Nat.le_trans (Nat.mul_le_mul_right _ long) total
    refine Nat.le_trans (Nat.min_le_right _ _) ?_
    obtain rfl | hw := w.eq_zero_or_pos
    · simp
    · exact Nat.le_of_lt_succ (Nat.div_lt_of_lt_mul
        (by rw [Nat.mul_succ]; simp only [Nat.succ_eq_add_one] at this; omega))

/-- The choices `U` so far and those in `V` make up `T`. Each pattern of `P` on `U` has a cell, whose
rows realise all of `P` above it. -/
def Covers (w : Nat) (T : List Nat) (P : List Word) (case : Case) (V : List Nat) : Prop :=
  ∃ U : List Nat, U.length = case.depth ∧ (U ++ V).Perm T ∧ ∀ p ∈ P, ∃ cell ∈ case.cells,
    cell.pattern = project U p ∧
    ∀ q ∈ P, project U q = project U p → ∃ row ∈ cell.rows, ∀ j ∈ T, Offers w row j (entry q j)

theorem covers_root {rows : Array ListRow} (realised : ∀ q ∈ P, ∃ row ∈ rows.toList, ∀ j ∈ T,
    Offers w row j (entry q j)) :
    Covers w T P (root rows) T :=
  ⟨[], rfl, .rfl, fun _ _ => ⟨_, .head _, rfl, fun q hq _ => realised q hq⟩⟩

theorem Covers.refine {cap : Nat} (covers : Covers w T P case V) (cube : Cube ℓ T P) (nodup : T.Nodup)
    (hj : j ∈ V) :
    ∃ next, refine ℓ (fewestRows ℓ w cap (V.erase j).length) j case = some next ∧
    Covers w T P next (V.erase j) := by
  obtain ⟨U, depth, perm, covers⟩ := covers
  have perm : (j :: U ++ V.erase j).Perm T :=
    (((List.perm_cons_erase hj).append_left U).trans List.perm_middle).symm.trans perm
  have nodup := perm.symm.nodup nodup
  have hT : j ∈ T := perm.subset (by simp)
  unfold Overlapping.refine
  extract_lets large kept cells
  let Serves (p : Word) (cell : Cell) := cell.pattern = project (j :: U) p ∧
    ∀ q ∈ P, project (j :: U) q = project (j :: U) p → ∃ row ∈ cell.rows, ∀ j ∈ T, Offers w row j (entry q j)
  have split (p) (hp : p ∈ P) : ∃ cell ∈ large, Serves p cell := by
    obtain ⟨cell, member, pattern, fibre⟩ := covers p hp
    have serves : Serves p ⟨entry p j :: cell.pattern, (scatter (labelsAt · j) cell.rows).getD
        (entry p j) []⟩ := by
      refine ⟨by rw [pattern]; rfl, fun q hq same => ?_⟩
      obtain ⟨here, same⟩ := List.cons.inj same
      obtain ⟨row, inside, offers⟩ := fibre q hq same
      exact ⟨row, mem_scatter.2 ⟨inside, here ▸ (offers j hT).1⟩, offers⟩
    obtain ⟨_, inside, -⟩ := serves.2 p hp rfl
    exact ⟨_, List.mem_flatMap.2 ⟨cell, member, List.mem_filterMap.2 ⟨_, mem_toList_of_mem_getD inside,
      if_pos (fewestRows_le cube nodup perm.subset hp _ serves.2)⟩⟩, serves⟩
  have all (p) (hp : p ∈ P) : ∃ cell ∈ cells, Serves p cell := by
    obtain ⟨cell, member, serves⟩ := split p hp
    refine ⟨cell, List.mem_filter.2 ⟨member, ?_⟩, serves⟩
    rw [Std.HashSet.contains_ofList, List.contains_iff_mem, serves.1, ← depth]
    refine (cube.mono fun _ h => perm.subset (List.mem_append_left _ h)).mem_core
      (List.nodup_append.1 nodup).1 ?_ p hp
    exact fun q hq => have ⟨cell, member, serves⟩ := split q hq; List.mem_map.2 ⟨cell, member, serves.1⟩
  obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P cube.1
  obtain ⟨_, member, -⟩ := all p hp
  exact ⟨_, if_neg (by simpa using List.ne_nil_of_mem member), j :: U, by simpa, perm, all⟩

theorem cases_sound {k m : Nat} (cube : Cube ℓ T P) (nodup : T.Nodup) : (cases k m ℓ w).Sound (Covers w T P) where
  close _ := by simp [cases, noLabels]
  keeps covers _ size _ := Refiner.of_keeps fun _ hj => by
    simpa only [List.length_erase_of_mem hj, size, Nat.add_sub_cancel] using covers.refine (cap := m + 1) cube nodup hj

end Sauer.Overlapping
