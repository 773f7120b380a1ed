import Sauer.Claims
import Sauer.Examples
import Sauer.Theorem
import Sauer.Theory.Density
import Sauer.Theory.Littlestone
import Sauer.Theory.Patterns

/-! # Examples for `Measures.lean` and `Claims.lean`: each notion holds of some class and fails of another -/

namespace Sauer

/-- Four rows carry four patterns, though they hold no square. The corner has too few. -/
theorem exponential_examples :
    ExponentialAtLeast 2 1 [[0, 0], [1, 1], [2, 2], [3, 3]] 2 ∧ ExponentialAtMost 2 1 corner 1 := by
  refine ⟨⟨[0, 1], by unfold ExponentialShatters; decide, rfl⟩, fun S shatters =>
    Nat.le_of_not_lt fun large => ?_⟩
  exact absurd (Nat.le_trans (Nat.pow_le_pow_right Nat.two_pos large)
    (Nat.le_trans shatters.2.2 patternCount_le_length))
    (by decide)

/-- The corner is a path of two edges on three rows. -/
theorem corner_density : HasMaxDensity 2 1 corner (2 / 3) := by
  refine ⟨⟨corner, .refl _, by decide, rfl⟩, fun W sub nonempty => ?_⟩
  refine div_le_div (p := 2) (q := 3) (List.length_pos_iff.2 nonempty) (by decide) ?_
  simp only [corner, List.sublist_cons_iff, List.sublist_nil] at sub
  rcases sub with ((rfl | ⟨_, rfl, rfl⟩) | ⟨_, rfl, rfl | ⟨_, rfl, rfl⟩⟩) |
    ⟨_, rfl, (rfl | ⟨_, rfl, rfl⟩) | ⟨_, rfl, rfl | ⟨_, rfl, rfl⟩⟩⟩ <;> decide

/-- An edge of two rows must leave one out, and no row need be left out twice. -/
theorem corner_outdegree : HasLeastOutdegree 2 1 corner 1 := by
  refine ⟨⟨fun j f => (edge corner j f).take 1, fun _ _ => ⟨List.take_subset _ _, List.length_take_le _ _⟩,
    by decide⟩,
    fun σ orientation => Classical.byContradiction fun none => ?_⟩
  have kept (h) (hh : h ∈ corner) : h ∈ σ 0 (h.eraseIdx 0) := Classical.byContradiction fun out =>
    none ⟨h, hh, List.countP_pos_iff.2 ⟨0, by decide, decide_eq_true out⟩⟩
  have both : [[0, 0], [1, 0]] ⊆ σ 0 [0] := by simpa using ⟨kept [0, 0] (by decide), kept [1, 0] (by decide)⟩
  exact absurd (Nat.le_trans (List.Nodup.length_le_of_subset (by decide) both) (orientation 0 [0]).2)
    (by decide)

/-- Four predictors on a single coordinate. -/
def onePoint : List Predictor := [[[0, 1]], [[0, 2]], [[1, 2]], [[2, 3]]]

theorem onePoint_isListClass : IsListClass 4 1 onePoint := by unfold IsListClass; decide

/-- The labels 0 and 1 are shattered, but only by taking the coordinate twice. -/
theorem onePoint_graph : GraphAtLeast false onePoint 2 ∧ GraphAtMost true onePoint 1 := by
  refine ⟨⟨[(0, 0), (0, 1)], ⟨by decide, nofun, fun inside => ?_⟩, rfl⟩, fun S ⟨_, apart, all⟩ => ?_⟩
  · simp only [List.forall_mem_cons, List.not_mem_nil, false_imp_iff, implies_true]
    cases inside (0, 0) <;> cases inside (0, 1) <;> decide
  · obtain ⟨c, member, held⟩ := all fun _ => true
    have length := (onePoint_isListClass.2 c member).1
    simpa using (apart rfl).length_le_of_subset (l₂ := [0]) (List.forall_mem_map.2 fun pair inside => by
      have := (held pair inside).2 rfl
      grind [listAt])

/-- Together the predictors realise a line of three labels. The first alone does not. -/
theorem onePoint_dimension : ListDimensionAtLeast 1 2 onePoint 1 ∧ ¬ListShatters 1 2 [[[0, 1]]] [0] := by
  constructor
  · have cube : Cube 2 [0] [[0], [1], [2]] :=
      ⟨by decide, fun _ _ j hj => ⟨_, fun _ => id, by simp_all [entry], by decide, by simp_all⟩⟩
    exact ⟨[0], ⟨by decide, by decide, _, by unfold Realises; decide, cube.pseudoCube (by decide)⟩, rfl⟩
  · rintro ⟨-, -, B, realised, nonempty, cube⟩
    have two : B ⊆ [[0], [1]] := fun p hp => by
      obtain ⟨a, rfl⟩ := List.length_eq_one_iff.1 (cube p hp).1
      simpa [Realises, listAt, entry] using realised _ hp
    obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil B nonempty
    obtain ⟨N, sub, apart, long, near⟩ := (cube p hp).2 0 (by decide)
    have := (List.nodup_cons.2 ⟨fun again => (near p again).1 rfl, apart⟩).length_le_of_subset
      fun _ member => two (List.cons_subset.2 ⟨hp, sub⟩ member)
    simp at this
    omega

/-- The row `00` of the corner needs both coordinates to be taught, but the rows can be taught in turn with one. -/
theorem corner_teaching : TeachingAtLeast 2 corner 2 ∧ RecursiveTeachingAtMost 2 corner 1 := by
  constructor
  · refine ⟨[0, 0], by decide, fun S ⟨_, range, only⟩ => ?_⟩
    have first := only [1, 0] (by decide)
    have second := only [0, 1] (by decide)
    match S with
    | [] => simp at first
    | [0] | [1] => simp [entry] at first second
    | [_ + 2] => simp at range; omega
    | _ :: _ :: _ => simp
  · intro W sub nonempty
    have rows : ∀ v ∈ W, v = [0, 0] ∨ v = [0, 1] ∨ v = [1, 0] := fun v hv => by simpa [corner] using sub hv
    obtain ⟨w, member⟩ := List.exists_mem_of_ne_nil W nonempty
    by_cases right : [0, 1] ∈ W
    · exact ⟨_, right, [1], ⟨by decide, by decide, fun v hv => by rcases rows v hv with rfl | rfl | rfl <;> decide⟩, by decide⟩
    · refine ⟨w, member, [0], ⟨by decide, by decide, fun v hv => ?_⟩, by decide⟩
      rcases rows v hv with rfl | rfl | rfl <;> rcases rows w member with rfl | rfl | rfl <;> first | decide | contradiction

/-- Four thresholds can be searched by halving, in two steps and no more. -/
theorem thresholds_littlestone : LittlestoneAtLeast 3 1 [[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]] 2 ∧
    LittlestoneAtMost 3 1 [[0, 0, 0], [0, 0, 1], [0, 1, 1], [1, 1, 1]] 2 := by
  refine ⟨⟨1, by decide, [0, 1], by decide, rfl, ?_⟩, littlestoneAtMost_iff.2 fun tree => absurd tree.many_rows (by decide)⟩
  simp only [List.forall_mem_cons, List.not_mem_nil, false_imp_iff, implies_true, and_true]
  exact ⟨⟨2, by decide, [0, 1], by decide, rfl, by unfold LittlestoneAtLeast; decide⟩,
    ⟨0, by decide, [0, 1], by decide, rfl, by unfold LittlestoneAtLeast; decide⟩⟩

/-- DS dimension at most 1, and so many rows or more. -/
def dimensionOne (rows : Nat) : Conditions := { ℓ := 1, atMost := [⟨.ds, 1, 1⟩], leastRows := some rows }

/-- In `[2]^2` the corner meets the conditions for three rows, and nothing does for four. -/
theorem corner_meets : Meets (.power 2 2) (dimensionOne 3) corner ∧ ∀ H, ¬Meets (.power 2 2) (dimensionOne 4) H := by
  refine ⟨⟨corner_isClass.1, by decide, corner_isClass.2, nofun, nofun, by rintro _ ⟨⟩; decide,
    List.forall_mem_singleton.2 corner_dimension.2, nofun⟩, fun H meets => ?_⟩
  have small : DimensionAtMost 2 1 H 1 := meets.atMost _ (.head _)
  exact absurd (Nat.le_trans (meets.leastRows 4 rfl) (size_le_bound (k := 2) ⟨meets.nodup, meets.allowed⟩ small)) (by decide)

/-- In base 3 the number 7 stands for `1 + 2x`. -/
example : polynomialAt (10 : Int) (digits 3 2 7) = 21 := by decide

end Sauer
