import Sauer.Kernel.Sizes
import Sauer.Results.LogLog
import Sauer.Results.Maximum
import Sauer.Results.NatarajanOne
import Sauer.Results.NoRepeats
import Sauer.Results.ShatteredSum
import Sauer.Results.Thresholds

/-! # Examples which show that no definition is vacuous -/

namespace Sauer

/-- The pseudo-cube of the paper's section 2. -/
def hexagon : List Word := [[1, 2], [3, 2], [3, 4], [5, 4], [5, 6], [1, 6]]

def corner : List Word := [[0, 0], [0, 1], [1, 0]]

theorem hexagon_isClass : IsClass 7 2 hexagon := by unfold IsClass; decide

theorem corner_isClass : IsClass 2 2 corner := by unfold IsClass; decide

theorem hexagon_dimension : HasDimension 2 1 hexagon 2 := by
  have near : ∀ p ∈ hexagon, ∀ j ∈ [0, 1], ∃ q ∈ hexagon,
      entry p j ≠ entry q j ∧ ∀ i ∈ [0, 1], i ≠ j → entry q i = entry p i := by decide
  have cube : Cube 1 [0, 1] hexagon := ⟨by decide, fun p hp j hj => by
    obtain ⟨q, hq, differs, agree⟩ := near p hp j hj
    exact ⟨[p, q], by simp [*], by simpa, by simp, by simpa using agree⟩⟩
  have least : Shatters 2 1 hexagon [0, 1] :=
    shatters_iff.2 ⟨by decide, by decide, _, fun _ => id, cube⟩
  obtain ⟨d, small, -, most⟩ := exists_dimension (n := 2) (ℓ := 1) cube.1
  exact ⟨⟨_, least, rfl⟩, fun S hS => Nat.le_trans (most S hS) small⟩

/-- The list size matters: the hexagon's lines have two points, too few for a 3-pseudo-cube. -/
theorem hexagon_not_list_two : ¬PseudoCube 2 2 hexagon := fun cube => by
  obtain ⟨N, sub, nodup, long, near⟩ := (cube.2 [1, 2] (by decide)).2 0 (by decide)
  have only : ∀ q ∈ hexagon, entry q 0 ≠ 1 → entry q 1 = 2 → q ∈ [[3, 2]] := by decide
  have := nodup.length_le_of_subset fun q hq =>
    only q (sub hq) (near q hq).1 ((near q hq).2 1 (by decide))
  exact absurd (Nat.le_trans long this) (by decide)

/-- The corner is Example 1 for `k = n = 2` and `ℓ = d = 1`. -/
theorem corner_dimension : HasDimension 2 1 corner 1 :=
  (bound_tight (k := 2) (n := 2) (ℓ := 1) (d := 1) (by decide) (by decide) (by decide) (by decide)).2.1

theorem corner_not_two : ¬HasDimension 2 1 corner 2 :=
  fun two => dimensionAtMost_iff.1 corner_dimension.2 two.1

/-- `1`, `x` and `y` span the functions on the corner, and `1` alone does not. -/
theorem corner_spans : Spans (fun a : Nat => (a : Rat)) 2 2 1 1 corner ∧
    ¬Spans (fun a : Nat => (a : Rat)) 2 2 1 0 corner :=
  ⟨monomials_span distinctLabels_rat corner_isClass corner_dimension.2,
    fun spans => absurd (spans.length_le corner_isClass.1) (by decide)⟩

/-- The hexagon is a pseudo-cube that holds no cube. -/
theorem hexagon_natarajan : HasNatarajan 2 1 hexagon 1 :=
  ⟨Kernel.natarajanAtLeast hexagon_isClass [0] [[1, 3]] (by decide +kernel),
    Kernel.natarajanAtMost Kernel.hasColumns_columns (by decide +kernel)⟩

theorem square_natarajan : HasNatarajan 2 1 (words 2 2) 2 :=
  ⟨Kernel.natarajanAtLeast (k := 2) ⟨nodup_words, fun _ => id⟩ [0, 1] [[0, 1], [0, 1]] (by decide +kernel),
    dimensionAtMost_self.natarajan⟩

theorem corner_maximum : IsMaximum 2 2 1 1 corner := ⟨corner_isClass, corner_dimension.2, by decide⟩

/-- Two rows that differ at two coordinates are not linked without a third row. -/
theorem not_linked {p q : Word} (i j : Nat) (far : i ≠ j ∧ entry q i ≠ entry p i ∧ entry q j ≠ entry p j) :
    ¬Results.Linked [p, q] p q := by
  suffices ∀ r, Results.Linked [p, q] p r → r = p from fun linked => far.2.1 (by rw [this q linked])
  intro r linked
  induction linked with
  | here => rfl
  | step t _ member near ih => have := near.2 i; have := near.2 j; grind

/-- Two opposite corners are too few rows to be maximum, and they are not connected. -/
theorem diagonal_not_maximum :
    ¬IsMaximum 2 2 1 1 [[0, 0], [1, 1]] ∧ ¬Results.Linked [[0, 0], [1, 1]] [0, 0] [1, 1] :=
  ⟨fun maximum => absurd maximum.2.2 (by decide), not_linked 0 1 (by decide)⟩

/-- A path whose two ends, and no other rows, have the label 0 at the first coordinate. -/
def detour : List Word := [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1], [0, 1, 1]]

/-- Statement H says more than that the class is connected: the ends of `detour` are linked, but not within
their slice. In the maximum class of Example 1 they are. -/
theorem slice_examples : Results.Linked detour [0, 0, 0] [0, 1, 1] ∧
    ¬Results.Linked (detour.filter (project [0] · = [0])) [0, 0, 0] [0, 1, 1] ∧
    Results.Linked ((allowed 2 3 1 2).filter (project [0] · = [0])) [0, 0, 0] [0, 1, 1] := by
  have step {q} (linked : Results.Linked detour [0, 0, 0] q) (j a)
      (ok : q.set j a ∈ detour ∧ j < q.length ∧ a ≠ entry q j := by decide) :=
    linked.step j ok.1 (by simp +contextual [Neighbour, entry_set ok.2.1, ok.2.2])
  exact ⟨step (step (step (step .here 0 1) 1 1) 2 1) 0 0, not_linked 1 2 (by decide),
    Results.maximum_slices_connected (S := [0]) (p := [0, 0, 0])
      ⟨isClass_allowed, allowed_dimensionAtMost, length_allowed⟩ (by decide) (by decide) rfl⟩

/-- Statement G applies to the hexagon with `r = 2`. With `r = 0` its conclusion is false, so the bound on the
labels is needed. -/
theorem hexagon_gap : DimensionAtMost 2 1 hexagon 13 ∧ ¬DimensionAtMost 2 1 hexagon 1 :=
  ⟨Results.dimension_le_natarajan_log_log (r := 2) hexagon_isClass (by decide) hexagon_natarajan.2,
    fun most => dimensionAtMost_iff.1 most hexagon_dimension.1⟩

/-- For `ℓ = 2` and eight labels, statement G says that `DS > 55` forces `Nat > 1`. -/
theorem list_gap {n : Nat} {H : List Word} (hH : IsClass 8 n H) (large : DimensionAtLeast n 2 H 56) :
    ¬NatarajanAtMost n 2 H 1 := fun most =>
  dimensionAtMost_iff.1
    (Results.dimension_le_natarajan_list (r := 0) (b := 3) hH (by decide) (by decide) most) large

/-- The hypotheses of `list_gap` can be met: Example 1 has any DS dimension. -/
example : ¬NatarajanAtMost 56 2 (allowed 8 56 2 56) 1 :=
  list_gap isClass_allowed (allowed_dimensionAtLeast (by decide) (by decide) (by decide) (by decide))

example : [2, 3, 4, 5, 16, 17, 256, 2 ^ 16].map (Results.gapFactor 1) = [1, 7, 7, 13, 13, 19, 19, 25] ∧
    [3, 4, 5, 100].map (Results.gapFactor 2) = [1, 13, 37, 82] := by decide +kernel

/-- Statement I is sharper than Theorem 2.1 on both counts. For a line of three rows in `[3] × [2]` its sum is
3, the bound for that box is 4, and the bound for `[3]^2` is 5. -/
theorem line_sums : Box.shatteredSum [3, 2] 1 [[0, 0], [1, 0], [2, 0]] = 3 ∧
    Box.bound [3, 2] 1 1 = 4 ∧ bound 3 2 1 1 = 5 :=
  ⟨(Results.highOn_meets (sizes := [3, 2]) (ℓ := 1) (family := (·.all (· == 0)))
      fun S T _ sub => by grind).symm,
    by decide, by decide⟩

/-- No two rows share a label. -/
def scattered : List Word := [[0, 0], [1, 2], [2, 1], [3, 3]]

/-- The pseudo-dimension can be larger than the DS dimension. -/
theorem scattered_dimensions :
    DimensionAtMost 2 1 scattered 1 ∧ HasPseudoDimension 2 (fun _ a => a) scattered 2 := by
  refine ⟨Kernel.dimensionAtMost Kernel.hasColumns_columns (by decide +kernel),
    ⟨[0, 1], ⟨by decide, by decide, fun _ => 2, fun above => ?_⟩, rfl⟩, fun S hS => ?_⟩
  · simp only [List.forall_mem_cons]
    cases above 0 <;> cases above 1 <;> simp [scattered, entry]
  · simpa using hS.1.length_le_of_subset (l₂ := List.range 2) fun j hj => List.mem_range.2 (hS.2.1 j hj)

/-- The order matters: once the labels 1 and 2 change places at one coordinate, the rows form a chain. -/
theorem scattered_reordered :
    ¬PseudoShatters 2 (fun j a => if j = 0 then a else [0, 2, 1, 3].getD a 0) scattered [0, 1] := by
  rintro ⟨-, -, t, all⟩
  have first := all (· == 0)
  have second := all (· == 1)
  simp [scattered, entry] at first second
  omega

/-- The kernel's checks can fail. -/
example : Kernel.checkAtMost 1 1 6 (fun _ _ => true) (Kernel.columns 2 hexagon) = false ∧
    Kernel.checkPseudoCube 2 1 2 corner [0, 1] 0b111 = false ∧
    Kernel.checkCube 2 1 2 hexagon [0, 1] [[1, 3], [2, 4]] = false ∧
    Kernel.checkClass 2 1 [[0], [0]] = false := by decide +kernel

/-- `x² y³` at `(5, 2)`. -/
example : monomial (fun a : Nat => (a : Int)) [2, 3] [5, 2] = 200 := by decide

/-- Section 2.2 of the paper: `ℓ (2k - ℓ)` for `n = 2` and `d = 1`. -/
example : bound 5 2 2 1 = 2 * (2 * 5 - 2) := by decide

/-- The Sauer-Shelah-Perles lemma for `n = 5` and `d = 2`. -/
example : bound 2 5 1 2 = 1 + 5 + 10 := by decide

end Sauer
