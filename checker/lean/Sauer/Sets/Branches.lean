import Sauer.Checker.Walk
import Sauer.Sets.Cells

/-! # The claim `ds-at-most` for a family of sets, by the methods `branches` and `merged-branches` -/

namespace Sauer.Sets

variable {sets : Family}

/-- Drop the candidates that fail a test, and go on with the rest. Once too few are left, no test matters. -/
def sieve (needed : Nat) (next : List Nat → Job) (candidates : List (Point sets)) : List (Test sets) → Job
  | [] => next (candidates.map (·.index))
  | test :: tests =>
    if candidates.length ≤ needed then next (candidates.map (·.index)) else
      .spend (candidates.foldl (· + test.price ·) 0) >> sieve needed next (candidates.filter test.passes) tests

theorem sieve_sound {needed : Nat} {next : List Nat → Job} {candidates : List (Point sets)} {tests : List (Test sets)}
    (ok : (sieve needed next candidates tests).Passes) :
    ∃ left, (next left).Passes ∧ ∀ p ∈ candidates, (∀ test ∈ tests, test.passes p) → p.index ∈ left := by
  fun_induction sieve needed next candidates tests with
  | case1 | case2 => exact ⟨_, ok, fun _ member _ => List.mem_map_of_mem member⟩
  | case3 _ _ _ _ ih =>
    obtain ⟨left, ok, kept⟩ := ih ok.2
    exact ⟨left, ok, fun p member passes =>
      kept p (List.mem_filter.2 ⟨member, passes _ (.head _)⟩) fun test later => passes test (.tail _ later)⟩

/-- The sets of a cell, less its `least - 1` largest. A point that `least` of them hold is in one of these, so a
hub that holds every point need not be read. -/
def withoutHubs (sets : Family) (least : Nat) (cell : List Nat) : List (Array Nat) :=
  ((cell.map (sets.getD · #[])).mergeSort (·.size ≥ ·.size)).drop (least - 1)

theorem mem_withoutHubs {least j : Nat} {cell : List Nat} (positive : 0 < least) (many : least ≤ (cell.filter (holds sets · j)).length) :
    ∃ set ∈ withoutHubs sets least cell, j ∈ set := by
  have count : least ≤ ((cell.map (sets.getD · #[])).mergeSort (·.size ≥ ·.size)).countP (j ∈ ·) := by
    rwa [(List.mergeSort_perm _ _).countP_eq, List.countP_map, List.countP_eq_length_filter]
  unfold withoutHubs
  generalize List.mergeSort _ _ = sorted at count
  rw [← List.take_append_drop (least - 1) sorted, List.countP_append] at count
  have few := Nat.le_trans (List.countP_le_length (p := (j ∈ ·))) (List.length_take_le (least - 1) sorted)
  simpa using List.countP_pos_iff.1 (show 0 < (sorted.drop (least - 1)).countP (j ∈ ·) by omega)

/-- Go on with the candidates that are worth a test. After the first choice, those are the points near it. -/
def withNear (cells : Cells sets) (least : Nat) (left : Candidates) (next : List Nat → Job) : Job :=
  match cells.chosen, cells.listed with
  | [_], cell :: _ =>
    let read := withoutHubs sets least cell
    .spend (read.foldl (· + 100 + 60 * ·.size) 0) >>
      next ((Std.HashSet.ofList (read.flatMap (·.toList))).toList.filter left.contains)
  | _, _ => .spend (50 * left.size) >> next left.toList

theorem withNear_sound {cells : Cells sets} {least : Nat} {left : Candidates} {next : List Nat → Job} {V : List Nat}
    (carry : cells.Carry V) (enough : 0 < least ∧ least ≤ 2 ^ (V.length - 1)) (sub : ∀ j ∈ V, j ∈ left)
    (ok : (withNear cells least left next).Passes) : ∃ near, V ⊆ near ∧ (next near).Passes := by
  unfold withNear at ok
  split at ok
  case h_2 => exact ⟨_, fun j hj => Std.TreeSet.mem_toList.2 (sub j hj), ok.2⟩
  next cell _ _ listed =>
  refine ⟨_, fun j hj => List.mem_filter.2 ⟨Std.HashSet.mem_toList.2 ?_, sub j hj⟩, ok.2⟩
  have large := ((carry.listed cell (by simp [listed])).part carry.nodup hj true).large (carry.nodup.erase j)
  have found := mem_withoutHubs (sets := sets) (cell := cell) (j := j) enough.1 (Nat.le_trans enough.2 (by simpa [hj] using large))
  simpa using found

/-- The sieve is exact, so a candidate that has passed it is open. -/
def cases (point : (j : Nat) → { p : Point sets // p.index = j }) : Cases (Cells sets) where
  enter cells needed _ :=
    let least := 2 ^ min needed 64
    { refine j next :=
        .spend (10 * (cells.chosen.length + 1) * (point j).1.size + (cells.listed.map (300 + 30 * ·.length)).sum) >>
          next (cells.divided (point j))
      closed _ next := .spend 0 >> next false
      sieve left next := withNear cells least left fun near => sieve needed next (near.map (point ·)) (cells.tests least) }

theorem cases_sound {point : (j : Nat) → { p : Point sets // p.index = j }} : (cases point).Sound Cells.Carry where
  close _ := by simp [cases, noLabels]
  keeps {cells V needed _} carry _ size _ := by
    have small : 2 ^ min needed 64 ≤ 2 ^ (V.length - 1) := Nat.pow_le_pow_right (by omega) (by omega)
    refine ⟨fun j hj _ ok => ⟨_, ?_, ok.2⟩, fun _ _ _ ok => ok.2, fun ok => ⟨_, ok.2⟩, fun sub ok => ?_⟩
    · simpa only [(point j).2] using carry.divided (p := point j) ((point j).2.symm ▸ hj)
    dsimp only [cases] at ok
    obtain ⟨near, inside, ok⟩ := withNear_sound carry ⟨Nat.two_pow_pos _, small⟩ sub ok
    obtain ⟨left, ok, kept⟩ := sieve_sound ok
    exact ⟨left, fun j hj => (point j).2 ▸
      kept _ (List.mem_map_of_mem (inside hj)) (carry.survives (p := point j) ((point j).2.symm ▸ hj) small), ok⟩

def rootCells (sets : Family) : Cells sets := ⟨[], [], List.range sets.size⟩

def payForColumns (sets : Family) : Job := .spend (sets.foldl (· + 100 + 500 * ·.size) 0)

def checkTree (sets : Family) (ℓ value : Nat) (tree : Tree) : Job :=
  payForColumns sets >>
  let columns := columnsOf sets
  let first := if ℓ = 1 then columns.firstPoints else []
  let table := Std.HashMap.ofList (first.map fun p => (p.index, p))
  let point (j : Nat) : { p : Point sets // p.index = j } := match table[j]? with
    | some p => if same : p.index = j then ⟨p, same⟩ else ⟨columns.point j, rfl⟩
    | none => ⟨columns.point j, rfl⟩
  walk (cases point) (rootCells sets) value (first.map (·.index)) tree

variable {T : List Nat} {n ℓ value : Nat} {tree : Tree}

/-- A shattered set can be taken among the first candidates. -/
theorem Carries.first (carries : Carries sets (List.range sets.size) T) (nodup : T.Nodup) (columns : Columns sets) :
    ∃ V, V.length = T.length ∧ V ⊆ columns.firstPoints.map (·.index) ∧ (rootCells sets).Carry V := by
  have (j : Nat) : ∃ i, (∀ u, holds sets u i = holds sets u j) ∧ (j ∈ T → i ∈ columns.firstPoints.map (·.index)) := by
    by_cases hj : j ∈ T
    · obtain ⟨u, -, agrees⟩ := carries fun _ => true
      obtain ⟨p, first, same⟩ := columns.exists_twin (agrees j hj)
      exact ⟨p.index, same, fun _ => List.mem_map_of_mem first⟩
    · exact ⟨j, fun _ => rfl, fun h => (hj h).elim⟩
  obtain ⟨twin, twins⟩ := Classical.axiomOfChoice this
  obtain ⟨carries, nodup⟩ := carries.twins nodup fun j => (twins j).1
  exact ⟨T.map twin, by simp, List.forall_mem_map.2 fun j => (twins j).2, nodup, nofun, carries.mono fun u => by simp [isFree, rootCells]⟩

theorem checkTree_sound (ok : (checkTree sets 1 value tree).Passes) (nodup : T.Nodup) (size : T.length = value + 1) :
    ¬Carries sets (List.range sets.size) T := fun carries =>
  have ⟨_, same, first, carry⟩ := carries.first nodup (columnsOf sets)
  walk_sound cases_sound ok.2 carry.nodup (same.trans size) first carry

/-- Each set is cut down to the points that survive at the root, and equal results count as one set. -/
def merged (sets : Family) (value : Nat) : Family :=
  let tests := (rootCells sets).tests (2 ^ min value 64)
  let kept := Std.HashSet.ofList (((columnsOf sets).firstPoints.filter fun p => tests.all (·.passes p)).map (·.index))
  (Std.HashSet.ofList (sets.toList.map (·.filter kept.contains))).toList.toArray

theorem Carries.merged (carries : Carries sets (List.range sets.size) T) (nodup : T.Nodup) (size : T.length = value + 1) :
    ∃ V : List Nat, V.Nodup ∧ V.length = value + 1 ∧ Carries (merged sets value) (List.range (merged sets value).size) V := by
  obtain ⟨V, same, first, carry⟩ := carries.first nodup (columnsOf sets)
  refine ⟨V, carry.nodup, same.trans size, fun side => ?_⟩
  obtain ⟨u, hu, agrees⟩ := carry.free side
  have hu : u < sets.size := List.mem_range.1 (List.mem_filter.1 hu).1
  obtain ⟨set, member, cut⟩ : ∃ set ∈ Sets.merged sets value, ∀ j ∈ V, (j ∈ set ↔ j ∈ sets[u]) := by
    refine ⟨_, List.mem_toArray.2 (Std.HashSet.mem_toList.2 (Std.HashSet.mem_ofList.2 (List.contains_iff_mem.2
      (List.mem_map_of_mem (a := sets[u]) (by simp))))), fun j hj => Array.mem_filter.trans (and_iff_left ?_)⟩
    obtain ⟨p, listed, rfl⟩ := List.mem_map.1 (first hj)
    rw [Std.HashSet.contains_ofList, List.contains_iff_mem]
    exact List.mem_map_of_mem (List.mem_filter.2 ⟨listed, List.all_eq_true.2
      (carry.survives hj (Nat.pow_le_pow_right (by omega) (by omega)))⟩)
  obtain ⟨v, hv, rfl⟩ := Array.mem_iff_getElem.1 member
  exact ⟨v, List.mem_range.2 hv, fun j hj => agrees j hj ▸ by simp [holds, hu, hv, cut j hj]⟩

def checkAtMost (sets : Family) (ℓ value : Nat) (merging : Bool) (tree : Tree) : Job :=
  if merging then payForColumns sets >> checkTree (merged sets value) ℓ value tree else checkTree sets ℓ value tree

/-- If the tree is accepted, no more than `value` points are shattered. -/
theorem checkAtMost_sound {merging : Bool} (positive : 0 < ℓ) (ok : (checkAtMost sets ℓ value merging tree).Passes) :
    DimensionAtMost n ℓ (tableOf n sets) value := by
  refine dimensionAtMost_iff.2 fun ⟨T, shattered, size⟩ => ?_
  obtain ⟨_, member⟩ := List.exists_mem_of_length_pos (l := T) (by omega)
  obtain ⟨rfl, carries⟩ := carries_of_shatters shattered positive member
  cases merging
  · exact checkTree_sound ok shattered.1 size carries
  · obtain ⟨V, nodup, size, carries⟩ := carries.merged shattered.1 size
    exact checkTree_sound ok.2 nodup size carries

end Sauer.Sets
