import Sauer.Checker.Cells
import Sauer.Checker.Statements
import Sauer.Checker.Twins
import Sauer.Checker.Work

/-! # The claim `ds-at-most` -/

namespace Sauer

/-- The entries of a node, in order: a bare coordinate, or a coordinate with an inner node. -/
inductive Node
  | done
  | leaf (j : Nat) (rest : Node)
  | branch (j : Nat) (inner rest : Node)

variable (columns : Array Column) in
/-- `chosen` is `|U|`, and `needed + 1` is `s - |U|`. -/
def checkNode (ℓ chosen needed : Nat) (cells : List Cell) (candidates : List Nat) : Node → Check
  | .done => require (candidates.length ≤ needed)
      s!"a node ends with {candidates.length} candidates left, where at most {needed} may be"
  | .leaf j rest => do
    require (j ∈ candidates) s!"coordinate {j} is not a candidate"
    require (refine columns ℓ chosen needed j cells).isEmpty s!"refining by coordinate {j} is not empty"
    checkNode ℓ chosen needed cells (candidates.erase j) rest
  | .branch j inner rest => do
    require (j ∈ candidates) s!"coordinate {j} is not a candidate"
    let refined := refine columns ℓ chosen needed j cells
    require (!refined.isEmpty) s!"the tree branches on coordinate {j}, whose refinement is empty"
    require (0 < needed) s!"the tree reaches a pseudo-cube at coordinate {j}"
    within s!"under {j}" (checkNode ℓ (chosen + 1) (needed - 1) refined (candidates.erase j) inner)
    checkNode ℓ chosen needed cells (candidates.erase j) rest

/-- No pseudo-cube that the cells cover extends by `needed + 1` of the candidates: follow the first
entry that names one of its coordinates. -/
theorem checkNode_sound {ℓ needed : Nat} {cells : List Cell} {candidates U V : List Nat} {node : Node}
    {P : List Word} {columns : Array Column}
    (ok : checkNode columns ℓ U.length needed cells candidates node = .ok ())
    (covers : Covers columns U P cells) (cube : Cube ℓ (U ++ V) P) (nodup : (U ++ V).Nodup)
    (sub : V ⊆ candidates) (size : V.length = needed + 1) : False := by
  have choose {U V cells needed j} (covers : Covers columns U P cells) (cube : Cube ℓ (U ++ V) P)
      (nodup : (U ++ V).Nodup) (size : V.length = needed + 1) (hj : j ∈ V) :
      Covers columns (j :: U) P (refine columns ℓ U.length needed j cells) ∧
        Cube ℓ (j :: U ++ V.erase j) P ∧ (j :: U ++ V.erase j).Nodup ∧ (V.erase j).length = needed := by
    have perm := ((List.perm_cons_erase hj).append_left U).trans List.perm_middle
    have size : (V.erase j).length = needed := by simp [hj, size]
    have cube := cube.mono perm.symm.subset
    exact ⟨size ▸ covers.refine cube (perm.nodup nodup), cube, perm.nodup nodup, size⟩
  have skip {V candidates : List Nat} {j} (sub : V ⊆ candidates) (hj : j ∉ V) :
      V ⊆ candidates.erase j := fun i hi => (List.mem_erase_of_ne (by grind)).2 (sub hi)
  induction node generalizing U V needed cells candidates with
    simp only [checkNode, bind_ok, require_ok, within_ok] at ok
  | done =>
    have := (List.nodup_append.1 nodup).2.1.length_le_of_subset sub
    omega
  | leaf j rest ih =>
    by_cases hj : j ∈ V
    · obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P cube.1
      obtain ⟨cell, member, -⟩ := (choose covers cube nodup size hj).1 p hp
      simp [List.isEmpty_iff.1 ok.2.1] at member
    · exact ih ok.2.2 covers cube nodup (skip sub hj) size
  | branch j inner rest inside ih =>
    obtain ⟨-, -, room, innerOk, restOk⟩ := ok
    by_cases hj : j ∈ V
    · have fresh := (List.nodup_append.1 nodup).2.1.not_mem_erase (a := j)
      obtain ⟨covers, cube, nodup, size⟩ := choose covers cube nodup size hj
      exact inside (U := j :: U) innerOk covers cube nodup
        (skip (fun _ hi => sub (List.mem_of_mem_erase hi)) fresh) (by omega)
    · exact ih restOk covers cube nodup (skip sub hj) size

def checkAtMost (k n : Nat) (rows : Array Row) (ℓ value : Nat) (tree : Node) : Job :=
  checkStatement k n (.atMost ℓ value) >> Job.spend 0 >>
  checkNode (columnsOf n rows) ℓ 0 value [⟨[], .range rows.size⟩] (rootCandidates n rows) tree

/-- If the tree is accepted, no set of more than `value` coordinates is shattered. -/
theorem checkAtMost_sound {k n ℓ value : Nat} {rows : Array Row} {tree : Node}
    (hH : IsClass k n (classOf rows)) (ok : (checkAtMost k n rows ℓ value tree).Passes) :
    DimensionAtMost n ℓ (classOf rows) value := by
  simp only [checkAtMost, Job.passes_andThen, Job.passes_check, checkStatement, bind_ok, require_ok] at ok
  obtain ⟨⟨hℓ, -⟩, -, ok⟩ := ok
  refine dimensionAtMost_iff.2 fun ⟨S, shattered, size⟩ => ?_
  obtain ⟨nodup, range, P, sub, cube⟩ := shatters_iff.1 shattered
  obtain ⟨twin, twins⟩ := exists_twin n rows
  obtain ⟨nodup, cube⟩ := cube.map_twins hℓ sub nodup fun j hj => (twins j (range j hj)).2
  refine checkNode_sound (U := []) ok (fun p _ => ⟨_, .head _, rfl, fun q hq _ => ?_⟩) cube nodup
    (List.forall_mem_map.2 fun j hj => (twins j (range j hj)).1) (by simpa)
  obtain ⟨i, hi, rfl⟩ := mem_classOf.1 (sub hq)
  exact ⟨i, Array.mem_range.2 hi, wordAt_columnsOf hH hi⟩

end Sauer
