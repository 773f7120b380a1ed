import Sauer.Theory.Slices

/-! # The DS dimension is at most the pseudo-dimension -/

namespace Sauer.Results

variable {k n ℓ d e : Nat} {H P : List Word} {S : List Nat} {rank : Nat → Nat → Nat}

/-- The maps `split t` from labels to `{0, 1}` can split one label off every set of labels below `k`. -/
def SplitsOff {T : Type} (k : Nat) (split : T → Nat → Bool) : Prop :=
  ∀ labels ⊆ List.range k, labels ≠ [] → ∃ t, ∃ a ∈ labels, ∀ b ∈ labels, b ≠ a → split t b ≠ split t a

/-- The slice at the label that is split off is shattered, and each of its points has a neighbour on
the other side. -/
theorem splits_shatter {T : Type} [Inhabited T] {split : Nat → T → Nat → Bool} (hH : IsClass k n H)
    (splits : ∀ j < n, SplitsOff k (split j)) (hℓ : 0 < ℓ) (shattered : Shatters n ℓ H S) :
    ∃ t : Nat → T, ∀ side : Nat → Bool, ∃ h ∈ H, ∀ j ∈ S, split j (t j) (entry h j) = side j := by
  obtain ⟨nodup, range, P, sub, cube⟩ := shatters_iff.1 shattered
  suffices ∃ t : Nat → T, ∀ side : Nat → Bool, ∃ h ∈ P, ∀ j ∈ S, split j (t j) (entry h j) = side j from
    this.imp fun _ all side => (all side).imp fun _ h => ⟨sub h.1, h.2⟩
  clear shattered
  induction S generalizing P with
  | nil => exact ⟨default, by simpa using List.exists_mem_of_ne_nil P cube.1⟩
  | cons j S ih =>
    obtain ⟨fresh, distinct⟩ := List.nodup_cons.1 nodup
    obtain ⟨hj, inside⟩ := List.forall_mem_cons.1 range
    obtain ⟨first, _, used, alone⟩ := splits j hj (P.map (entry · j))
      (List.forall_mem_map.2 fun p hp => List.mem_range.2 (hH.entry_lt (sub hp) hj)) (by simpa using cube.1)
    obtain ⟨p, hp, rfl⟩ := List.mem_map.1 used
    obtain ⟨t, all⟩ :=
      ih distinct inside _ (fun _ hq => sub (mem_sliceAt.1 hq).1) (cube.slice_of_mem fresh hp)
    refine ⟨fun i => if i = j then first else t i, fun side => ?_⟩
    obtain ⟨q, hq, sides⟩ := all side
    obtain ⟨hq, label⟩ := mem_sliceAt.1 hq
    clear ih all splits
    by_cases right : split j first (entry p j) = side j
    · exact ⟨q, hq, by grind⟩
    obtain ⟨N, hN, apart, long, agree⟩ := cube.2 q hq j (by simp)
    obtain ⟨r, hr, differs⟩ : ∃ r ∈ N, entry r j ≠ entry p j := Classical.byContradiction fun none => by
      have := apart.length_le_of_subset (l₂ := [entry p j]) (by grind)
      grind
    have other := alone _ (List.mem_map_of_mem (hN hr)) differs
    refine ⟨r, hN hr, List.forall_mem_cons.2 ⟨?_, fun i hi => ?_⟩⟩
    · simpa [Bool.eq_not_of_ne right] using other
    have differ : i ≠ j := by rintro rfl; exact fresh hi
    simpa [differ, agree r hr i (by simp [hi]) differ] using sides i hi

/-- A threshold splits off the greatest label. -/
theorem thresholds_splitOff {place : Nat → Nat} (order : DistinctLabels place k) :
    SplitsOff k fun t a => decide (t ≤ place a) := by
  intro labels sub nonempty
  have filled : labels.map place ≠ [] := by simpa
  obtain ⟨a, ha, greatest⟩ := List.mem_map.1 (List.max_mem filled)
  refine ⟨place a, a, ha, fun b hb differs => ?_⟩
  have below : place b ≤ place a := greatest ▸ List.le_max_of_mem (List.mem_map_of_mem hb)
  have := order b (List.mem_range.1 (sub hb)) a (List.mem_range.1 (sub ha))
  grind

/-- A DS-shattered set is shattered by thresholds, for any order of the labels at each coordinate. -/
theorem pseudoShatters_of_shatters (hH : IsClass k n H) (order : ∀ j < n, DistinctLabels (rank j) k)
    (hℓ : 0 < ℓ) (shattered : Shatters n ℓ H S) : PseudoShatters n rank H S := by
  obtain ⟨t, all⟩ := splits_shatter (split := fun j t a => decide (t ≤ rank j a)) hH
    (fun j hj => thresholds_splitOff (order j hj)) hℓ shattered
  exact ⟨shattered.1, shattered.2.1, t, fun above =>
    (all above).imp fun _ h => ⟨h.1, fun j hj => by simp [← h.2 j hj]⟩⟩

/-- The DS dimension is at most the pseudo-dimension. -/
theorem dimension_le_pseudoDimension (hH : IsClass k n H) (order : ∀ j < n, DistinctLabels (rank j) k)
    (hℓ : 0 < ℓ) (pseudo : HasPseudoDimension n rank H d) : DimensionAtMost n ℓ H d :=
  fun S shattered => pseudo.2 S (pseudoShatters_of_shatters hH order hℓ shattered)

end Sauer.Results
