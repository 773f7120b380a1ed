import Sauer.Measures
import Sauer.Theory.Embedding
import Sauer.Theory.Slices
import Sauer.Theory.Sums

/-! # What a class needs for a deep mistake tree, and where such trees come from -/

namespace Sauer

variable {n ℓ d low : Nat} {G H W : List Word} {S : List Nat}

theorem Embedding.littlestoneAtLeast (e : Embedding n G H) (tree : LittlestoneAtLeast n ℓ G d) :
    LittlestoneAtLeast n ℓ H d := by
  induction d generalizing G H with
  | zero => exact have ⟨g, member⟩ := List.exists_mem_of_ne_nil G tree; List.ne_nil_of_mem (e.image_mem g member)
  | succ d ih =>
    obtain ⟨j, hj, labels, apart, count, subtrees⟩ := tree
    refine ⟨e.place j, e.place_lt j hj, labels.map (e.rename j),
      List.pairwise_map.2 (apart.imp (mt (e.rename_inj j hj _ _).1)), by simpa,
      List.forall_mem_map.2 fun a ha => ih { e with image_mem := fun g hg => ?_, entry_image := ?_ } (subtrees a ha)⟩
    · obtain ⟨row, shown⟩ := mem_sliceAt.1 hg
      exact mem_sliceAt.2 ⟨e.image_mem g row, shown ▸ e.entry_image g row j hj⟩
    · exact fun g hg => e.entry_image g (mem_sliceAt.1 hg).1

namespace LittlestoneAtLeast

theorem of_le (tree : LittlestoneAtLeast n ℓ H d) (le : low ≤ d) : LittlestoneAtLeast n ℓ H low := by
  induction le with
  | refl => exact tree
  | step _ ih =>
    obtain ⟨j, -, labels, -, count, subtrees⟩ := tree
    obtain ⟨a, ha⟩ := List.exists_mem_of_length_eq_add_one count
    exact ih ((Embedding.ofSubset List.filter_sublist.subset).littlestoneAtLeast (subtrees a ha))

/-- Different leaves need different rows. -/
theorem many_rows (tree : LittlestoneAtLeast n ℓ H d) : (ℓ + 1) ^ d ≤ H.length := by
  induction d generalizing H with
  | zero => exact List.length_pos_iff.2 tree
  | succ d ih =>
    obtain ⟨j, -, labels, apart, count, subtrees⟩ := tree
    have large := sum_le_sum fun a ha => ih (subtrees a ha)
    have total := sum_filter_le (xs := H) (f := fun _ => 1) apart (entry · j)
    simp only [sum_const, Nat.one_mul, count, ← Nat.pow_succ] at large total
    exact Nat.le_trans large total

/-- The coordinates along a path are distinct, and the class shows more than `ℓ` labels at each. -/
theorem many_coordinates (tree : LittlestoneAtLeast n ℓ H d) (hℓ : 0 < ℓ) :
    ∃ S : List Nat, S.Nodup ∧ S.length = d ∧ ∀ j ∈ S, j < n ∧ UsesLabels H j (ℓ + 1) := by
  induction d generalizing H with
  | zero => exact ⟨[], by simp⟩
  | succ d ih =>
    obtain ⟨j, hj, labels, apart, count, subtrees⟩ := tree
    obtain ⟨a, ha⟩ := List.exists_mem_of_length_eq_add_one count
    obtain ⟨S, nodup, size, split⟩ := ih (subtrees a ha)
    refine ⟨j :: S, List.nodup_cons.2 ⟨fun again => ?_, nodup⟩, by simpa, List.forall_mem_cons.2 ⟨⟨hj, ?_⟩, ?_⟩⟩
    · obtain ⟨others, distinct, many, shown⟩ := (split j again).2
      have := distinct.length_le_of_subset (l₂ := [a]) fun b hb => by grind
      grind
    · refine ⟨labels, apart, by omega, fun b hb => ?_⟩
      obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil _ ((subtrees b hb).of_le (Nat.zero_le d))
      exact ⟨p, mem_sliceAt.1 hp⟩
    · intro i hi
      obtain ⟨range, others, distinct, many, shown⟩ := split i hi
      exact ⟨range, others, distinct, many, by grind⟩

end LittlestoneAtLeast

theorem littlestoneAtMost_iff : LittlestoneAtMost n ℓ H d ↔ ¬LittlestoneAtLeast n ℓ H (d + 1) :=
  ⟨fun most tree => Nat.not_succ_le_self d (most _ tree), fun none _ tree => Nat.le_of_not_lt (none ∘ tree.of_le)⟩

theorem littlestoneAtMost_self (hℓ : 0 < ℓ) : LittlestoneAtMost n ℓ H n := fun _ tree => by
  obtain ⟨S, nodup, rfl, split⟩ := tree.many_coordinates hℓ
  simpa using nodup.length_le_of_subset fun j hj => List.mem_range.2 (split j hj).1

/-- The slices of a pseudo-cube give a tree. -/
theorem Cube.littlestoneAtLeast (cube : Cube ℓ S H) (nodup : S.Nodup) (range : ∀ j ∈ S, j < n) :
    LittlestoneAtLeast n ℓ H S.length := by
  induction S generalizing H with
  | nil => exact cube.1
  | cons j T ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    obtain ⟨hj, range⟩ := List.forall_mem_cons.1 range
    obtain ⟨labels, apart, long, used⟩ := cube.uses_line (j := j) (.head _)
    refine ⟨j, hj, labels.take (ℓ + 1), apart.sublist (List.take_sublist ..), List.length_take_of_le long, fun a ha => ?_⟩
    obtain ⟨p, hp, rfl⟩ := used a (List.mem_of_mem_take ha)
    exact ih (cube.slice_of_mem fresh hp) nodup range

/-- The `ℓ`-DS dimension is at most the `ℓ`-Littlestone dimension. -/
theorem LittlestoneAtMost.dimension (most : LittlestoneAtMost n ℓ H d) : DimensionAtMost n ℓ H d := fun _ shatters =>
  have ⟨nodup, range, _, sub, cube⟩ := shatters_iff.1 shatters
  most _ ((Embedding.ofSubset sub).littlestoneAtLeast (cube.littlestoneAtLeast nodup range))

end Sauer
