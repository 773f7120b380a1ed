import Std.Data.TreeSet
import Sauer.Checker.Cases
import Sauer.Checker.Rule
import Sauer.Checker.Twins

/-! # The claim `ds-at-most` -/

namespace Sauer

/-- The entries of a node, in order: a bare coordinate, or a coordinate with an inner node. -/
inductive Node
  | done
  | leaf (j : Nat) (rest : Node)
  | branch (j : Nat) (inner rest : Node)

def checkNode (columns : Array Column) (case : Case) (candidates : Std.TreeSet Nat) : Node → Job
  | .done => require (candidates.size ≤ case.needed)
      s!"a node ends with {candidates.size} candidates left, where at most {case.needed} may be"
  | .leaf j rest =>
    (Job.check (require (j ∈ candidates) s!"coordinate {j} is not a candidate") >>
      case.testing columns[j]! fun empty => require empty s!"refining by coordinate {j} is not empty") >>
    checkNode columns case (candidates.erase j) rest
  | .branch j inner rest =>
    let others := candidates.erase j
    (Job.check (require (j ∈ candidates) s!"coordinate {j} is not a candidate") >>
      case.splitting columns[j]! fun cells =>
        Job.check (require (!cells.isEmpty) s!"the tree branches on coordinate {j}, whose refinement is empty") >>
        Job.check (require (0 < case.needed) s!"the tree reaches a pseudo-cube at coordinate {j}") >>
        Job.located (fun _ => s!"under {j}")
          (checkNode columns (.of case.base case.ℓ (case.chosen + 1) (case.needed - 1) cells) others inner)) >>
    checkNode columns case others rest

/-- No pseudo-cube that the cells cover extends by `needed + 1` of the candidates: follow the first
entry that names one of its coordinates. -/
theorem checkNode_sound {case : Case} {candidates : Std.TreeSet Nat} {U V : List Nat} {node : Node}
    {P : List Word} {columns : Array Column} (ok : (checkNode columns case candidates node).Passes)
    (follows : case.Follows columns U P) (cube : Cube case.ℓ (U ++ V) P) (nodup : (U ++ V).Nodup)
    (sub : ∀ j ∈ V, j ∈ candidates) (size : V.length = case.needed + 1) : False := by
  have choose {case : Case} {U V j} (follows : case.Follows columns U P) (cube : Cube case.ℓ (U ++ V) P)
      (nodup : (U ++ V).Nodup) (size : V.length = case.needed + 1) (hj : j ∈ V) :
      Choice case.ℓ case.least j U (V.erase j) P :=
    have perm := ((List.perm_cons_erase hj).append_left U).trans List.perm_middle
    ⟨cube.mono perm.symm.subset, perm.nodup nodup, by simpa [hj, size] using follows.least⟩
  have skip {V : List Nat} {candidates : Std.TreeSet Nat} {j} (sub : ∀ j ∈ V, j ∈ candidates) (hj : j ∉ V) :
      ∀ i ∈ V, i ∈ candidates.erase j := fun i hi =>
    by simpa using ⟨fun same : j = i => hj (same ▸ hi), sub i hi⟩
  induction node generalizing U V case candidates with
    simp only [checkNode, Job.passes_andThen, Job.passes_check, require_ok] at ok
  | done =>
    have := (List.nodup_append.1 nodup).2.1.length_le_of_subset fun j hj => Std.TreeSet.mem_toList.2 (sub j hj)
    rw [Std.TreeSet.length_toList] at this
    omega
  | leaf j rest ih =>
    by_cases hj : j ∈ V
    · simpa using Case.testing_sound follows (choose follows cube nodup size hj) ok.1.2
    · exact ih ok.2 follows cube nodup (skip sub hj) size
  | branch j inner rest inside ih =>
    by_cases hj : j ∈ V
    · have fresh := (List.nodup_append.1 nodup).2.1.not_mem_erase (a := j)
      have choice := choose follows cube nodup size hj
      obtain ⟨cells, covers, passes⟩ := Case.splitting_sound follows choice ok.1.2
      simp only [Job.passes_andThen, Job.passes_check, Job.passes_located, require_ok, follows.chosen] at passes
      exact inside (U := j :: U) passes.2.2 (Case.follows_of covers) choice.cube choice.nodup
        (skip (fun _ hi => sub _ (List.mem_of_mem_erase hi)) fresh) (by simp [Case.of, hj]; omega)
    · exact ih ok.2 follows cube nodup (skip sub hj) size

def checkAtMost (_k n : Nat) (rows : Array Row) (ℓ value : Nat) (tree : Node) : Job :=
  .check (require (0 < ℓ) "the list size is 0") >> Job.spend (100 * rows.size * (n + 1)) >>
  let columns := columnsOf n rows
  let root := Case.of (columns.foldl (max · ·.width) 0) ℓ 0 value #[⟨[], .range rows.size⟩]
  (checkNode columns root (.ofList (withoutTwins columns)) tree).spread

/-- If the tree is accepted, no set of more than `value` coordinates is shattered. -/
theorem checkAtMost_sound {k n ℓ value : Nat} {rows : Array Row} {tree : Node}
    (hH : IsClass k n (classOf rows)) (ok : (checkAtMost k n rows ℓ value tree).Passes) :
    DimensionAtMost n ℓ (classOf rows) value := by
  simp only [checkAtMost, Job.passes_andThen, Job.passes_check, Job.passes_spread, require_ok] at ok
  obtain ⟨hℓ, -, ok⟩ := ok
  refine dimensionAtMost_iff.2 fun ⟨S, shattered, size⟩ => ?_
  obtain ⟨nodup, range, P, sub, cube⟩ := shatters_iff.1 shattered
  obtain ⟨twin, twins⟩ := exists_twin n rows
  obtain ⟨nodup, cube⟩ := cube.map_twins hℓ sub nodup fun j hj => (twins j (range j hj)).2
  refine checkNode_sound (U := []) ok (Case.follows_of (U := []) fun p _ => ⟨_, Array.mem_singleton.2 rfl, rfl, fun q hq _ => ?_⟩)
    cube nodup (List.forall_mem_map.2 fun j hj => by simpa [rootCandidates] using (twins j (range j hj)).1) (by simpa [Case.of])
  obtain ⟨i, hi, rfl⟩ := mem_classOf.1 (sub hq)
  exact ⟨i, Array.mem_range.2 hi, wordAt_columnsOf hH hi⟩

def readNode : (depth : Nat) → Json → Reading Node
  | 0, _ => throw (pastLimit "nesting" nesting)
  | depth + 1, json => do
    (← json.items "a node").foldrM (init := .done) fun entry rest =>
      match entry with
      | .array #[j, inner] => return .branch (← j.integer "a coordinate") (← readNode depth inner) rest
      | j => return .leaf (← j.integer "a coordinate") rest

def dsAtMost : Rule DimensionAtMost where
  check k n rows ℓ value proof := .check (checkValue n value) >>
    Job.reading (do proof.plainProof ["tree"]; readNode nesting (← proof.member "tree")) (checkAtMost k n rows ℓ value)
  sound hH _ ok := (Job.of_reading ok.2).elim fun _ => checkAtMost_sound hH

end Sauer
