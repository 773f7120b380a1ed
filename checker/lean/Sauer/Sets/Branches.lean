import Sauer.Checker.AtMost
import Sauer.Sets.Cells

/-! # The claim `ds-at-most` by the method `branches`. In a node, `needed + 1` is `s - |U|`. -/

namespace Sauer.Sets

variable {sets : Family}

/-- Drop the candidates that fail a test, and go on with the rest. Once too few are left, no test matters. -/
def sieve (needed : Nat) (next : List (Point sets) → Job) (candidates : List (Point sets)) : List (Test sets) → Job
  | [] => next candidates
  | test :: tests =>
    if candidates.length ≤ needed then next candidates else
      .spend (candidates.foldl (· + test.price ·) 0) >> sieve needed next (candidates.filter test.passes) tests

theorem sieve_sound {needed : Nat} {next : List (Point sets) → Job} {candidates : List (Point sets)} {tests : List (Test sets)}
    (ok : (sieve needed next candidates tests).Passes) :
    ∃ left, (next left).Passes ∧ ∀ p ∈ candidates, (∀ test ∈ tests, test.passes p) → p ∈ left := by
  fun_induction sieve needed next candidates tests with
  | case1 | case2 => exact ⟨_, ok, fun _ member _ => member⟩
  | case3 _ _ _ _ ih =>
    obtain ⟨left, ok, kept⟩ := ih ok.2
    exact ⟨left, ok, fun p member passes =>
      kept p (List.mem_filter.2 ⟨member, passes _ (.head _)⟩) fun test later => passes test (.tail _ later)⟩

/-- The place of the first entry that names each point. -/
def places (found : Std.HashMap Nat Nat) : Node → Std.HashMap Nat Nat
  | .branch j _ rest => places (found.insertIfNew j found.size) rest
  | _ => found

/-- The candidates in the order of a node's entries, so that each entry takes the first that is left. -/
def arranged (candidates : List (Point sets)) (node : Node) : List (Point sets) :=
  let places := places {} node
  ((candidates.map fun p => (places.getD p.index places.size, p)).mergeSort (·.1 ≤ ·.1)).map (·.2)

/-- Keep the candidates that survive. If they are too few the node must be empty; if not, go through its entries. -/
def checkNode (cells : Cells sets) (needed : Nat) (candidates : List (Point sets)) (node : Node)
    (entries : List (Point sets) → Job) : Job :=
  let next (left : List (Point sets)) : Job :=
    if left.length ≤ needed then .check (require (node matches .done) "too few points survive, but the tree goes on")
    else .spend (300 * left.length) >> entries (arranged left node)
  sieve needed next candidates (cells.tests (2 ^ min needed 64))

/-- The price of dividing the cells by a point, and of preparing the tests. -/
def divisionPrice (cells : Cells sets) (p : Point sets) : Nat :=
  if cells.chosen.isEmpty then (p.rows.map fun u => 50 * (sets.getD u #[]).size).sum
  else 10 * cells.chosen.length * p.size + (cells.listed.map (300 + 30 * ·.length)).sum

def checkEntries (cells : Cells sets) (needed : Nat) (left : List (Point sets)) : Node → Job
  | .done => .check <| require (left.length ≤ needed)
      s!"a node ends with {left.length} candidates left, where at most {needed} may be"
  | .leaf j _ => .check (.error s!"the entry {j} has no inner node")
  | .branch j inner rest =>
    match left with
    | [] => .check (.error s!"{j} is not a candidate")
    | p :: left =>
      (.located (fun _ => s!"under {j}") <|
        .check (require (p.index = j) s!"{j} is not a candidate") >>
        .check (require (0 < needed) "the tree reaches a shattered set") >>
        .spend (divisionPrice cells p) >>
        let divided := cells.divided p
        checkNode divided (needed - 1) left inner fun left => checkEntries divided (needed - 1) left inner) >>
      checkEntries cells needed left rest

/-- No `needed + 1` of the candidates are shattered in every cell. -/
def RulesOut (cells : Cells sets) (needed : Nat) (candidates : List (Point sets)) : Prop :=
  ∀ T, cells.Carry T → T.length = needed + 1 → ¬T ⊆ candidates.map (·.index)

variable {cells : Cells sets} {needed : Nat} {candidates : List (Point sets)} {node : Node}

theorem rulesOut_of_few (few : candidates.length ≤ needed) : RulesOut cells needed candidates := fun T c size sub => by
  have := c.nodup.length_le_of_subset sub
  simp at this; omega

theorem checkNode_sound {entries : List (Point sets) → Job} (ok : (checkNode cells needed candidates node entries).Passes)
    (sound : ∀ left, (entries left).Passes → RulesOut cells needed left) : RulesOut cells needed candidates := by
  obtain ⟨left, ok, kept⟩ := sieve_sound ok
  intro T c size sub
  have survive : T ⊆ left.map (·.index) := fun j hj => by
    obtain ⟨p, member, rfl⟩ := List.mem_map.1 (sub hj)
    exact List.mem_map_of_mem (kept p member (c.survives hj (Nat.pow_le_pow_right (by omega) (by omega))))
  split at ok
  next few => exact rulesOut_of_few few T c size survive
  next => exact sound _ ok.2 T c size (survive.trans (List.map_subset _ fun p member => by simpa [arranged] using member))

theorem checkEntries_sound (ok : (checkEntries cells needed candidates node).Passes) : RulesOut cells needed candidates := by
  induction node generalizing cells needed candidates with
  | done => exact rulesOut_of_few (require_ok.1 ok)
  | leaf => simp [checkEntries] at ok
  | branch j inner rest below beside =>
    obtain _ | ⟨p, left⟩ := candidates
    · simp [checkEntries] at ok
    simp only [checkEntries, Job.passes_andThen, Job.passes_located, Job.passes_check, require_ok] at ok
    obtain ⟨⟨-, positive, -, inside⟩, after⟩ := ok
    intro T c size sub
    by_cases member : p.index ∈ T
    · refine checkNode_sound inside (fun _ => below) _ (c.divided member) (by grind) fun i hi => ?_
      obtain ⟨other, hi⟩ := c.nodup.mem_erase_iff.1 hi
      exact (List.mem_cons.1 (sub hi)).resolve_left other
    · exact beside after T c size fun i hi => (List.mem_cons.1 (sub hi)).resolve_left fun same : i = p.index => member (same ▸ hi)

/-- The root's entries are checked in parallel. -/
def checkAtMost (sets : Family) (ℓ value : Nat) (tree : Node) : Job :=
  .spend (sets.foldl (· + 100 + 500 * ·.size) 0) >>
  let root : Cells sets := ⟨[], [], List.range sets.size⟩
  checkNode root value (if ℓ = 1 then (columnsOf sets).firstPoints else []) tree fun left => (checkEntries root value left tree).spread

/-- If the tree is accepted, no more than `value` points are shattered. -/
theorem checkAtMost_sound {n ℓ value : Nat} {tree : Node} (positive : 0 < ℓ) (ok : (checkAtMost sets ℓ value tree).Passes) :
    DimensionAtMost n ℓ (tableOf n sets) value := by
  refine dimensionAtMost_iff.2 fun ⟨T, shattered, size⟩ => ?_
  obtain ⟨_, member⟩ := List.exists_mem_of_length_pos (l := T) (by omega)
  obtain ⟨rfl, carries⟩ := carries_of_shatters shattered positive member
  simp only [checkAtMost, Job.passes_andThen, if_true] at ok
  generalize columnsOf sets = columns at ok
  have (j : Nat) : ∃ i, (∀ u, holds sets u i = holds sets u j) ∧ (j ∈ T → i ∈ columns.firstPoints.map (·.index)) := by
    by_cases hj : j ∈ T
    · obtain ⟨u, -, agrees⟩ := carries fun _ => true
      obtain ⟨p, first, same⟩ := columns.exists_twin (agrees j hj)
      exact ⟨p.index, same, fun _ => List.mem_map_of_mem first⟩
    · exact ⟨j, fun _ => rfl, fun h => (hj h).elim⟩
  obtain ⟨twin, twins⟩ := Classical.axiomOfChoice this
  obtain ⟨carries, nodup⟩ := carries.twins shattered.1 fun j => (twins j).1
  exact checkNode_sound ok.2 (fun _ ok => checkEntries_sound (Job.passes_spread.1 ok)) (T.map twin)
    ⟨nodup, by simp, carries.mono fun u => by simp [isFree]⟩ (by simpa) (List.forall_mem_map.2 fun j => (twins j).2)

end Sauer.Sets
