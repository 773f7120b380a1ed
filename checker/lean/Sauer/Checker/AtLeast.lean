import Sauer.Checker.Groups
import Sauer.Checker.Rule

/-! # The claim `ds-at-least`, and the rules that other witnesses share with it -/

namespace Sauer

variable {n ℓ value : Nat} {coordinates : List Nat}

def checkCoordinates (n value : Nat) (coordinates : List Nat) : Check := do
  require (coordinates.length = value) s!"there are {coordinates.length} coordinates, not {value}"
  require (increasing coordinates ∧ ∀ j ∈ coordinates, j < n)
    s!"the coordinates must be strictly increasing and below {n}"

theorem checkCoordinates_sound (ok : checkCoordinates n value coordinates = .ok ()) :
    coordinates.Nodup ∧ (∀ j ∈ coordinates, j < n) ∧ coordinates.length = value := by
  simp only [checkCoordinates, bind_ok, require_ok] at ok
  exact ⟨nodup_of_increasing ok.2.1, ok.2.2, ok.1⟩

def checkPseudoCube (ℓ : Nat) (coordinates : List Nat) (patterns : List Word) : Check := do
  require (patterns ≠ []) "there are no patterns"
  List.range coordinates.length |> each fun i =>
    require ((onLongLines ℓ i patterns).length = patterns.length)
      s!"a pattern has fewer than {ℓ} neighbours in direction {coordinates[i]!}"

theorem checkPseudoCube_sound {B : List Word} (ok : checkPseudoCube ℓ coordinates B = .ok ())
    (apart : B.Nodup) (length : ∀ p ∈ B, p.length = coordinates.length) :
    PseudoCube ℓ coordinates.length B := by
  simp only [checkPseudoCube, bind_ok, require_ok, each_ok, List.mem_range] at ok
  refine ⟨ok.1, fun p hp => ⟨length p hp, fun i hi => ?_⟩⟩
  have all : onLongLines ℓ i B = B := List.filter_sublist.eq_of_length (ok.2 i hi)
  let L := B.filter fun q => line i q == line i p
  have long : ℓ < L.length := (mem_onLongLines.1 (all.symm ▸ hp)).2
  have nodup : L.Nodup := apart.sublist List.filter_sublist
  refine ⟨L.erase p, fun q hq => (List.mem_filter.1 (List.mem_of_mem_erase hq)).1, nodup.erase p,
    by grind, fun q hq => ?_⟩
  obtain ⟨differs, hq⟩ := nodup.mem_erase_iff.1 hq
  obtain ⟨hq, same⟩ := List.mem_filter.1 hq
  have agree := (line_eq_iff (length p hp) (length q hq) hi).1 (eq_of_beq same)
  exact ⟨fun _ => differs (word_ext (by rw [length p hp, length q hq]) (by grind)), agree⟩

def checkAtLeast (n : Nat) (rows : Array Row) (ℓ value : Nat) (coordinates witness : List Nat) : Job :=
  .check (checkCoordinates n value coordinates) >>
  .spend (witness.length * value * (200 + 20 * value)) >> Job.check do
  require (witness ≠ [] ∧ increasing witness ∧ ∀ i ∈ witness, i < rows.size)
    s!"the rows must be one or more, strictly increasing and below {rows.size}"
  let patterns := witness.map fun i => coordinates.map (label rows[i]!)
  require (distinct patterns) "two of the rows have the same projection"
  checkPseudoCube ℓ coordinates patterns

/-- If the witness is accepted, its coordinates are shattered. -/
theorem checkAtLeast_sound {rows : Array Row} {witness : List Nat}
    (ok : (checkAtLeast n rows ℓ value coordinates witness).Passes) :
    DimensionAtLeast n ℓ (classOf rows) value := by
  simp only [checkAtLeast, Job.passes_andThen, Job.passes_check, bind_ok, require_ok] at ok
  obtain ⟨chosen, -, ⟨-, -, inside⟩, apart, cube⟩ := ok
  obtain ⟨nodup, range, size⟩ := checkCoordinates_sound chosen
  refine ⟨coordinates, ⟨nodup, range, _, List.forall_mem_map.2 fun i hi => ?_,
    checkPseudoCube_sound cube (nodup_of_distinct apart) (by simp)⟩, size⟩
  exact List.mem_map.2 ⟨_, mem_classOf.2 ⟨i, inside i hi, rfl⟩, by simp [project]⟩

def readRowsWitness (proof : Json) : Reading (List Nat × List Nat) := do
  proof.plainProof ["coordinates", "rows"]
  return (← proof.listAt "coordinates", ← proof.listAt "rows")

def dsAtLeast : Rule DimensionAtLeast where
  check _ n rows ℓ value proof := .reading (readRowsWitness proof) fun (coordinates, witness) =>
    checkAtLeast n rows ℓ value coordinates witness
  sound _ _ ok := (Job.of_reading ok).elim fun _ => checkAtLeast_sound

end Sauer
