import Sauer.Theorem
import Sauer.Theory.Weights

/-! # A sharper Theorem 2.1: only shattered sets count, and each coordinate has its own alphabet -/

namespace Sauer.Results

variable {k n ℓ d : Nat} {sizes S : List Nat} {H : List Word} {family : List Nat → Bool}

/-- A class whose labels at coordinate `j` are below `kⱼ` fits the box. -/
theorem fits_of_below (size : sizes.length = n) (below : ∀ h ∈ H, ∀ j < n, entry h j < entry sizes j) :
    Box.Fits n sizes H :=
  ⟨size, fun j hj => length_columnLabels_le fun h hh => below h hh j hj⟩

/-- **Statement I.** A class with at most `kⱼ` labels at coordinate `j` has at most
`Σ_S Π_{j ∈ S} (kⱼ - ℓ)₊ Π_{j ∉ S} min(kⱼ, ℓ)` rows, where `S` runs over the sets that it shatters. -/
theorem size_le_shattered_sum (hH : IsClass k n H) (fits : Box.Fits n sizes H) :
    H.length ≤ Box.shatteredSum sizes ℓ H := by
  obtain ⟨rfl, few⟩ := fits
  rw [Box.shatteredSum, ← Box.countP_points, List.countP_eq_length_filter]
  refine length_le_of_spanning _ _ H hH.1 <| spans_of_needed (ℓ := ℓ) distinctLabels_rat hH
    (Box.nodup_points.sublist List.filter_sublist) fun e size needed => List.mem_filter.2 ⟨?_, ?_⟩
  · exact Box.mem_points.2 ⟨size, fun j hj => Nat.lt_of_lt_of_le (needed.degree j) (few j hj)⟩
  · simpa using needed.shattered

/-- **Theorem 2.1 for a box.** `Box.quickBound` computes the right side. -/
theorem size_le_box_bound (hH : IsClass k n H) (fits : Box.Fits n sizes H) (most : DimensionAtMost n ℓ H d) :
    H.length ≤ Box.bound sizes ℓ d :=
  Nat.le_trans (size_le_shattered_sum (ℓ := ℓ) hH fits) <|
    Box.sumOver_mono fun S => by simpa [fits.1] using most S

/-- The points of the box whose set of high coordinates belongs to `family`. Example 1 is the case of the
sets of at most `d` coordinates. -/
def highOn (sizes : List Nat) (ℓ : Nat) (family : List Nat → Bool) : List Word :=
  (Box.points sizes).filter fun e => family (highCoordinates ℓ e)

theorem highOn_isClass : IsClass sizes.sum sizes.length (highOn sizes ℓ family) :=
  ⟨Box.nodup_points.sublist List.filter_sublist, fun e he =>
    have ⟨size, below⟩ := Box.mem_points.1 (List.mem_filter.1 he).1
    mem_words_iff_entry.2 ⟨size, fun j hj => Nat.lt_of_lt_of_le (below j hj) <| by
      simpa [entry_eq_getElem hj] using le_sum_of_mem (f := id) (List.getElem_mem hj)⟩⟩

theorem highOn_fits : Box.Fits sizes.length sizes (highOn sizes ℓ family) :=
  fits_of_below rfl fun _ hh => (Box.mem_points.1 (List.mem_filter.1 hh).1).2

theorem length_highOn : (highOn sizes ℓ family).length = Box.sumOver sizes ℓ family := by
  rw [← Box.countP_points, List.countP_eq_length_filter, highOn]

/-- A family of sets that holds all subsets of its members. -/
def Hereditary (family : List Nat → Bool) : Prop := ∀ S T, S.Nodup → S ⊆ T → family T → family S

theorem highOn_shatters (hereditary : Hereditary family)
    (shattered : Shatters sizes.length ℓ (highOn sizes ℓ family) S) : family S := by
  obtain ⟨nodup, range, P, sub, cube⟩ := shatters_iff.1 shattered
  obtain ⟨p, hp, high⟩ := cube.exists_high S (by simp)
  obtain ⟨point, member⟩ := List.mem_filter.1 (sub hp)
  refine hereditary _ _ nodup (fun j hj => ?_) member
  exact mem_highCoordinates.2 ⟨(Box.mem_points.1 point).1 ▸ range j hj, high j hj⟩

theorem highOn_meets (hereditary : Hereditary family) :
    (highOn sizes ℓ family).length = Box.shatteredSum sizes ℓ (highOn sizes ℓ family) := by
  refine Nat.le_antisymm (size_le_shattered_sum highOn_isClass highOn_fits) ?_
  rw [length_highOn]
  exact Box.sumOver_mono fun S => by simpa using highOn_shatters hereditary

/-- **Statement I is tight** in every box, for every hereditary family: some class of the box shatters only
sets of the family, and its size is both the sum over the family and the sum over its shattered sets. -/
theorem shattered_sum_tight (sizes : List Nat) (ℓ : Nat) (hereditary : Hereditary family) :
    ∃ H ⊆ Box.points sizes, H.Nodup ∧ (∀ S, Shatters sizes.length ℓ H S → family S) ∧
      H.length = Box.sumOver sizes ℓ family ∧ H.length = Box.shatteredSum sizes ℓ H :=
  ⟨highOn sizes ℓ family, List.filter_sublist.subset, highOn_isClass.1, fun _ => highOn_shatters hereditary,
    length_highOn, highOn_meets hereditary⟩

/-- **Theorem 2.1 is tight for every box.** -/
theorem box_bound_tight (sizes : List Nat) (ℓ d : Nat) :
    ∃ H ⊆ Box.points sizes, H.Nodup ∧ DimensionAtMost sizes.length ℓ H d ∧
      H.length = Box.bound sizes ℓ d := by
  obtain ⟨H, sub, nodup, small, size, -⟩ := shattered_sum_tight (family := (·.length ≤ d)) sizes ℓ
    fun S T nodup sub => by have := nodup.length_le_of_subset sub; grind
  exact ⟨H, sub, nodup, fun S shattered => of_decide_eq_true (small S shattered), size⟩

end Sauer.Results
