import Sauer.Measures
import Sauer.Theory.Natarajan
import Sauer.Theory.Slices
import Sauer.Theory.Sums

/-! # Counting the patterns of a class on a set of coordinates -/

namespace Sauer

variable {S T : List Nat} {H G X : List Word} {j : Nat}

theorem patternCount_le (sub : ∀ h ∈ H, project S h ∈ X) : patternCount S H ≤ X.length :=
  (nodup_eraseDups _).length_le_of_subset fun p hp => by
    obtain ⟨h, hh, rfl⟩ := List.mem_map.1 (List.mem_eraseDups.1 hp)
    exact sub h hh

theorem le_patternCount (nodup : X.Nodup) (sub : X ⊆ H.map (project S)) : X.length ≤ patternCount S H :=
  nodup.length_le_of_subset fun _ hp => List.mem_eraseDups.2 (sub hp)

/-- One row for each pattern. -/
theorem exists_representatives (S : List Nat) (H : List Word) : ∃ R ⊆ H, R.length = patternCount S H ∧
    (R.map (project S)).Nodup ∧ ∀ h ∈ H, ∃ r ∈ R, project S r = project S h := by
  obtain ⟨R, sub, image⟩ := exists_preimage (f := project S) (xs := H) fun _ => List.mem_eraseDups.1
  refine ⟨R, sub, by simp [patternCount, ← image], image ▸ nodup_eraseDups _, fun h hh => ?_⟩
  exact List.mem_map.1 (image ▸ List.mem_eraseDups.2 (List.mem_map_of_mem hh))

theorem patternCount_le_length : patternCount S H ≤ H.length := by
  simpa using patternCount_le (S := S) (H := H) fun _ => List.mem_map_of_mem

@[simp] theorem patternCount_nil : patternCount S [] = 0 := rfl

theorem patternCount_mono (shown : ∀ h ∈ H, ∃ g ∈ G, project S g = project S h) :
    patternCount S H ≤ patternCount S G :=
  patternCount_le fun h hh => List.mem_eraseDups.2 (List.mem_map.2 (shown h hh))

/-- Coordinates that determine others carry at least as many patterns. -/
theorem patternCount_le_of_determined
    (determined : ∀ p ∈ H, ∀ q ∈ H, (∀ j ∈ T, entry p j = entry q j) → ∀ j ∈ S, entry p j = entry q j) :
    patternCount S H ≤ patternCount T H := by
  obtain ⟨R, sub, size, -, all⟩ := exists_representatives T H
  rw [← size, ← List.length_map (project S)]
  refine patternCount_le fun h hh => ?_
  obtain ⟨r, hr, same⟩ := all h hh
  exact List.mem_map.2 ⟨r, hr, project_eq_iff.2 (determined r (sub hr) h hh (project_eq_iff.1 same))⟩

theorem patternCount_le_of_constant {a : Nat} (constant : ∀ h ∈ H, entry h j = a) :
    patternCount S H ≤ patternCount (S.erase j) H :=
  patternCount_le_of_determined fun p hp q hq agree i hi => by
    by_cases same : i = j
    · rw [same, constant p hp, constant q hq]
    · exact agree i ((List.mem_erase_of_ne same).2 hi)

theorem patternCount_le_sum {parts : List (List Word)} (cover : ∀ h ∈ H, ∃ part ∈ parts, h ∈ part) :
    patternCount S H ≤ (parts.map (patternCount S)).sum := by
  have := patternCount_le (S := S) (H := H) (X := parts.flatMap fun part => (part.map (project S)).eraseDups)
    fun h hh => have ⟨part, member, inside⟩ := cover h hh
      List.mem_flatMap.2 ⟨part, member, List.mem_eraseDups.2 (List.mem_map_of_mem inside)⟩
  rwa [List.length_flatMap] at this

/-- Rows that differ at one of the coordinates show different patterns. -/
theorem patternCount_split (hj : j ∈ S) (a : Nat) :
    patternCount S (H.filter (entry · j == a)) + patternCount S (H.filter (entry · j != a)) ≤
      patternCount S H := by
  rw [patternCount, patternCount, ← List.length_append]
  refine le_patternCount (List.nodup_append.2 ⟨nodup_eraseDups _, nodup_eraseDups _, ?_⟩) fun p => ?_
  · simp only [List.mem_eraseDups, List.forall_mem_map, List.mem_filter]
    exact fun p hp q hq same => by have := project_eq_iff.1 same j hj; grind
  · simp only [List.mem_append, List.mem_eraseDups, List.mem_map, List.mem_filter]
    grind

/-- A pseudo-cube on `s` coordinates has `(ℓ+1)^s` patterns or more. -/
theorem Cube.many_patterns {ℓ : Nat} (cube : Cube ℓ S H) (nodup : S.Nodup) :
    (ℓ + 1) ^ S.length ≤ patternCount S H := by
  obtain ⟨R, sub, size, -, all⟩ := exists_representatives S H
  have image : (R.map (project S)) ⊆ H.map (project S) := List.map_subset _ sub
  obtain ⟨nonempty, lines⟩ := cube.pseudoCube nodup
  have back := List.forall_mem_map.2 fun h hh => List.mem_map.2 (all h hh)
  have small : PseudoCube ℓ S.length (R.map (project S)) := by
    refine ⟨fun empty => nonempty (List.subset_nil.1 (empty ▸ back)), fun p hp =>
      ⟨(lines p (image hp)).1, fun j hj => ?_⟩⟩
    obtain ⟨N, inside, rest⟩ := (lines p (image hp)).2 j hj
    exact ⟨N, fun q hq => back q (inside hq), rest⟩
  obtain ⟨Q, inside, apart, many⟩ := (Cube.of_pseudoCube nodup small).many_rows nodup
  exact size ▸ Nat.le_trans many (apart.length_le_of_subset inside)

/-- Every way to take one label from each side. -/
def product : List (List Nat) → List Word
  | [] => [[]]
  | side :: sides => side.flatMap fun a => (product sides).map (a :: ·)

theorem length_product {sides : List (List Nat)} : (product sides).length = (sides.map (·.length)).prod := by
  induction sides <;> simp [product, sum_const, Nat.mul_comm, *]

theorem map_mem_product {Y : Nat → List Nat} {c : Nat → Nat} (each : ∀ j ∈ S, c j ∈ Y j) :
    S.map c ∈ product (S.map Y) := by
  induction S <;> simp_all [product]

theorem patternCount_le_prod {Y : Nat → List Nat} (shown : ∀ h ∈ H, ∀ j ∈ S, entry h j ∈ Y j) :
    patternCount S H ≤ (S.map fun j => (Y j).length).prod := by
  simpa [length_product, Function.comp_def] using
    patternCount_le (S := S) fun h hh => map_mem_product (shown h hh)

/-- With at most `ℓ + 1` labels at each coordinate, `(ℓ+1)^|S|` patterns are a whole cube. -/
theorem ExponentialShatters.natarajan {n ℓ : Nat} (shatters : ExponentialShatters n ℓ H S)
    (few : ∀ j < n, ∃ labels : List Nat, labels.length ≤ ℓ + 1 ∧ ∀ h ∈ H, entry h j ∈ labels) :
    NatarajanShatters n ℓ H S := by
  obtain ⟨nodup, range, many⟩ := shatters
  have sides (j) : ∃ side : List Nat, j ∈ S → side.Nodup ∧ side.length = ℓ + 1 ∧ ∀ h ∈ H, entry h j ∈ side := by
    by_cases hj : j ∈ S
    · obtain ⟨labels, short, shown⟩ := few j (range j hj)
      obtain ⟨side, nodup, sub, -, size⟩ := exists_between (List.nodup_range (n := labels.sum + ℓ + 1))
        (fun a ha => by have := le_sum_of_mem (f := id) ha; simp at this ⊢; omega) short (by simp)
      exact ⟨side, fun _ => ⟨nodup, size, fun h hh => sub (shown h hh)⟩⟩
    · exact ⟨[], by simp [hj]⟩
  obtain ⟨Y, sides⟩ := Classical.skolem.1 sides
  refine ⟨nodup, range, Y, by grind, fun c each => Classical.byContradiction fun missing => ?_⟩
  have size : (product (S.map Y)).length = (ℓ + 1) ^ S.length := by
    rw [length_product, List.map_map, Function.comp_def,
      List.map_congr_left (g := fun _ => ℓ + 1) fun j hj => (sides j hj).2.1, List.map_const',
        List.prod_replicate_nat]
  have inside := map_mem_product each
  have := patternCount_le (S := S) (H := H) (X := (product (S.map Y)).erase (S.map c)) fun h hh =>
    (List.mem_erase_of_ne fun same => missing ⟨h, hh, List.map_inj_left.1 same⟩).2
      (map_mem_product fun j hj => (sides j hj).2.2 h hh)
  have := List.length_pos_of_mem inside
  grind

end Sauer
