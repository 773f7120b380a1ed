import Sauer.Theory.Natarajan

/-! # The factor `ℓ` between the Natarajan and DS dimensions is needed -/

namespace Sauer.Results

variable {k ℓ s d : Nat} {h : Word}

/-- The `d`-th power of the words of length `s` over `[k]` with no repeated label: the coordinates come
in `d` blocks of `s`, and no label occurs twice in a block. -/
def noRepeats (k s d : Nat) : List Word :=
  (words k (d * s)).filter fun h => ∀ i < d * s, ∀ j < d * s, i / s = j / s → entry h i = entry h j → i = j

theorem mem_noRepeats : h ∈ noRepeats k s d ↔ (h.length = d * s ∧ ∀ j < d * s, entry h j < k) ∧
    ∀ i < d * s, ∀ j < d * s, i / s = j / s → entry h i = entry h j → i = j := by
  simp only [noRepeats, List.mem_filter, mem_words_iff_entry, decide_eq_true_eq]

theorem mem_noRepeats_one : h ∈ noRepeats k s 1 ↔ h ∈ words k s ∧ h.Nodup := by
  simp only [mem_noRepeats, mem_words_iff_entry, Nat.one_mul]
  refine and_congr_right fun ⟨size, _⟩ => ?_
  subst size
  refine ⟨fun apart => List.pairwise_iff_getElem.2 fun i j hi hj less same => ?_, fun nodup i hi j hj _ => ?_⟩
  · have := apart i hi j hj (by rw [Nat.div_eq_of_lt hi, Nat.div_eq_of_lt hj])
    grind [entry_eq_getElem]
  · simp [entry_eq_getElem hi, entry_eq_getElem hj, List.getElem_inj nodup]

/-- Any labels up to `ℓ` can open the blocks, since `ℓ + 1, ℓ + 2, …` fill the other places. -/
theorem exists_opening (hs : 0 < s) (c : Nat → Nat) (small : ∀ b < d, c (b * s) ≤ ℓ) :
    ∃ h ∈ noRepeats (ℓ + s) s d, ∀ b < d, entry h (b * s) = c (b * s) := by
  let label i := if i % s = 0 then c (i / s * s) else ℓ + i % s
  have entries (i) (hi : i < d * s) : entry ((List.range (d * s)).map label) i = label i := by
    simp [entry, hi]
  have low (i) (hi : i < d * s) := small (i / s) ((Nat.div_lt_iff_lt_mul hs).2 hi)
  refine ⟨(List.range (d * s)).map label, mem_noRepeats.2 ⟨⟨by simp, fun j hj => ?_⟩, ?_⟩, fun b hb => ?_⟩
  · have := Nat.mod_lt j hs
    have := low j hj
    simp only [entries j hj, label]
    split <;> omega
  · intro i hi j hj block same
    have := low i hi
    have := low j hj
    simp only [entries i hi, entries j hj, label] at same
    have place : i % s = j % s := by split at same <;> split at same <;> omega
    rw [← Nat.div_add_mod i s, block, place, Nat.div_add_mod]
  · simp [entries _ (Nat.mul_lt_mul_of_pos_right hb hs), label, Nat.mul_div_cancel _ hs]

/-- The rest of a block takes `s - 1` labels, and leaves `ℓ + 1`. -/
theorem noRepeats_cube (hs : 0 < s) : Cube ℓ (List.range (d * s)) (noRepeats (ℓ + s) s d) := by
  obtain ⟨h, hh, -⟩ := exists_opening (d := d) (ℓ := ℓ) hs (fun _ => 0) (by simp)
  refine ⟨List.ne_nil_of_mem hh, fun p hp j hj => ?_⟩
  obtain ⟨⟨size, labels⟩, apart⟩ := mem_noRepeats.1 hp
  have inside : j < p.length := size ▸ List.mem_range.1 hj
  let taken := ((List.range s).erase (j % s)).map fun t => entry p (s * (j / s) + t)
  have isTaken (i) (block : i / s = j / s) (differs : i ≠ j) : entry p i ∈ taken := by
    refine List.mem_map.2 ⟨i % s, (List.mem_erase_of_ne fun place => differs ?_).2 ?_, ?_⟩
    · rw [← Nat.div_add_mod i s, block, place, Nat.div_add_mod]
    · exact List.mem_range.2 (Nat.mod_lt i hs)
    · rw [← block, Nat.div_add_mod]
  have few : taken.length = s - 1 := by simp [taken, Nat.mod_lt j hs]
  clear_value taken
  let free := (List.range (ℓ + s)).filter (· ∉ taken)
  have many := (List.nodup_range (n := ℓ + s)).length_le_of_subset (l₂ := free ++ taken) (by grind)
  refine ⟨free.map (p.set j), List.forall_mem_map.2 fun a ha => ?_, ?_, ?_, ?_⟩
  · obtain ⟨small, unused⟩ : a < ℓ + s ∧ a ∉ taken := by simpa [free] using ha
    simp only [mem_noRepeats, entry_set inside, List.length_set]
    refine ⟨⟨size, fun i hi => by split <;> simp [*]⟩, fun i hi t ht block same => ?_⟩
    by_cases hi' : i = j <;> by_cases ht' : t = j <;> simp only [hi', ht', if_true, if_false] at same block
    · rw [hi', ht']
    · exact absurd (same ▸ isTaken t block.symm ht') unused
    · exact absurd (same ▸ isTaken i block hi') unused
    · exact apart i hi t ht block same
  · simpa [Function.comp_def, entry_set inside] using List.nodup_range.sublist List.filter_sublist
  · simp only [List.length_range, List.length_append, List.length_map] at many ⊢
    omega
  · simp +contextual [entry_set inside]

theorem noRepeats_natarajanAtLeast (hs : 0 < s) : NatarajanAtLeast (d * s) ℓ (noRepeats (ℓ + s) s d) d := by
  refine ⟨(List.range d).map (· * s),
    ⟨?_, ?_, fun _ => List.range (ℓ + 1), by simp [List.nodup_range], ?_⟩, by simp⟩
  · exact List.pairwise_map.2
      (List.nodup_range.imp fun differ same => differ (Nat.eq_of_mul_eq_mul_right hs same))
  · exact List.forall_mem_map.2 fun b hb => Nat.mul_lt_mul_of_pos_right (List.mem_range.1 hb) hs
  · simpa only [List.forall_mem_map, List.mem_range, Nat.lt_succ_iff] using
      exists_opening (d := d) (ℓ := ℓ) hs

/-- Two sides of a cube share a label, so they lie in different blocks. -/
theorem noRepeats_natarajanAtMost (hs : 0 < s) (small : k ≤ 2 * ℓ + 1) :
    NatarajanAtMost (d * s) ℓ (noRepeats k s d) d := by
  intro S ⟨nodup, range, Y, sides, (shows : ShowsAll _ S Y)⟩
  have labels (j) (hj : j ∈ S) (a) (ha : a ∈ Y j) : a < k := by
    obtain ⟨h, hh, agree⟩ := shows.mono sides (T := [j]) (by simpa) (fun _ => a) (by simpa)
    exact agree j (by simp) ▸ (mem_noRepeats.1 hh).1.2 j (range j hj)
  have blocks : (S.map (· / s)).Nodup := List.pairwise_map.2 <|
      nodup.imp_of_mem fun {i j} hi hj differ block => by
    have both : (Y i ++ Y j).Nodup := List.nodup_append.2 ⟨(sides i hi).1, (sides j hj).1, by
      rintro a inI _ inJ rfl
      obtain ⟨h, hh, agree⟩ := shows.mono sides (T := [i, j]) (by simp [*]) (fun _ => a) (by simp [*])
      exact differ ((mem_noRepeats.1 hh).2 i (range i hi) j (range j hj) block (by simp [agree]))⟩
    have := both.length_le_of_subset (l₂ := List.range k) fun a ha =>
      List.mem_range.2 ((List.mem_append.1 ha).elim (labels i hi a) (labels j hj a))
    simp only [List.length_append, (sides i hi).2, (sides j hj).2, List.length_range] at this
    omega
  simpa using blocks.length_le_of_subset (l₂ := List.range d) <| List.forall_mem_map.2 fun j hj =>
    List.mem_range.2 ((Nat.div_lt_iff_lt_mul hs).2 (range j hj))

/-- For `ℓ < k ≤ 2ℓ + 1`, a class over `[k]` has `ℓ`-Natarajan dimension `d` and
`ℓ`-DS dimension `d (k - ℓ)`. -/
theorem noRepeats_dimensions (large : ℓ < k) (small : k ≤ 2 * ℓ + 1) (d : Nat) :
    IsClass k (d * (k - ℓ)) (noRepeats k (k - ℓ) d) ∧
      HasNatarajan (d * (k - ℓ)) ℓ (noRepeats k (k - ℓ) d) d ∧
      HasDimension (d * (k - ℓ)) ℓ (noRepeats k (k - ℓ) d) (d * (k - ℓ)) := by
  obtain ⟨s, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_lt large)
  have hs : 0 < s := by omega
  rw [Nat.add_sub_cancel_left]
  exact ⟨⟨nodup_words.sublist List.filter_sublist, List.filter_sublist.subset⟩,
    ⟨noRepeats_natarajanAtLeast hs, noRepeats_natarajanAtMost hs small⟩,
    ⟨_, shatters_iff.2 ⟨List.nodup_range, by simp, _, fun _ => id, noRepeats_cube hs⟩, by simp⟩,
    dimensionAtMost_self⟩

/-- With `2ℓ + 1` labels, the DS dimension can be `ℓ + 1` times the Natarajan dimension. -/
theorem factor_needed (ℓ d : Nat) :
    ∃ n H, IsClass (2 * ℓ + 1) n H ∧ HasNatarajan n ℓ H d ∧ HasDimension n ℓ H (d * (ℓ + 1)) := by
  have := noRepeats_dimensions (ℓ := ℓ) (k := 2 * ℓ + 1) (by omega) (by omega) d
  rw [show 2 * ℓ + 1 - ℓ = ℓ + 1 by omega] at this
  exact ⟨_, _, this⟩

end Sauer.Results
