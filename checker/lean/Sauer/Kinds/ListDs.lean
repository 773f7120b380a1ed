import Sauer.Checker.AtLeast
import Sauer.Kinds.Refine

/-! # The claims `list-ds-at-least` and `list-ds-at-most` -/

namespace Sauer

variable {k n ℓ value : Nat} {rows : Array ListRow}

/-- Each witness is a row's index, with a pattern that the row realises. -/
def checkListAtLeast (n : Nat) (rows : Array ListRow) (ℓ value : Nat) (coordinates : List Nat)
    (witnesses : List (Nat × Word)) : Job :=
  .check (checkCoordinates n value coordinates) >>
  .spend (witnesses.length * value * (200 + 20 * value + 2 * longest rows)) >> Job.check do
  witnesses |> each fun (i, p) => require
    (i < rows.size ∧ p.length = value ∧ ∀ pair ∈ coordinates.zip p, pair.2 ∈ labelsAt rows[i]! pair.1)
    s!"row {i} does not realise its pattern"
  let patterns := witnesses.map (·.2)
  require (increasing patterns) "the patterns must be strictly increasing"
  checkPseudoCube ℓ coordinates patterns

theorem checkListAtLeast_sound {coordinates : List Nat} {witnesses : List (Nat × Word)}
    (ok : (checkListAtLeast n rows ℓ value coordinates witnesses).Passes) :
    ListDimensionAtLeast n ℓ (predictorsOf rows) value := by
  simp only [checkListAtLeast, Job.passes_andThen, Job.passes_check, bind_ok, require_ok, each_ok] at ok
  obtain ⟨chosen, -, realised, sorted, cube⟩ := ok
  obtain ⟨nodup, range, rfl⟩ := checkCoordinates_sound chosen
  refine ⟨coordinates, ⟨nodup, range, _, List.forall_mem_map.2 fun (i, p) member => ?_,
    checkPseudoCube_sound cube (nodup_of_increasing sorted) (List.forall_mem_map.2 fun w hw =>
      (realised w hw).2.1)⟩, rfl⟩
  obtain ⟨hi, size, inside⟩ := realised _ member
  dsimp only at hi size inside
  refine ⟨rows[i]!.toList, List.mem_map_of_mem (by simp [hi]), fun t ht => ?_⟩
  rw [entry_eq_getElem ht, entry_eq_getElem (size ▸ ht), ← labelsAt_eq]
  exact inside (coordinates[t], p[t]) (List.mem_iff_getElem.2 ⟨t, by simp; omega, List.getElem_zip⟩)

def checkListAtMost (k n : Nat) (rows : Array ListRow) (ℓ value : Nat) (tree : Tree) : Job :=
  walk (Overlapping.cases k rows.size ℓ (max (longest rows) 1)) (Overlapping.root rows) value
    (List.range n) tree

theorem checkListAtMost_sound {tree : Tree} (ok : (checkListAtMost k n rows ℓ value tree).Passes) :
    ListDimensionAtMost n ℓ (predictorsOf rows) value := by
  rintro S ⟨nodup, range, B, realised, cube⟩
  -- Spread each pattern over all `n` coordinates, so that it is the projection of a word.
  let lift (p : Word) : Word := (List.range n).map fun j => entry p (S.idxOf j)
  have lifted (p) (j) (hj : j ∈ S) : entry (lift p) j = entry p (S.idxOf j) := by
    rw [entry_eq_getElem (by simpa [lift] using range j hj)]; simp [lift]
  have back : (B.map lift).map (project S) = B := by
    rw [List.map_map, List.map_congr_left (g := id) fun p hp => ?_, List.map_id]
    refine List.ext_getElem (by simp [(cube.2 p hp).1]) fun t ht ht' => ?_
    simp only [Function.comp, project, List.getElem_map, lifted p _ (List.getElem_mem _), nodup.idxOf_getElem]
    exact entry_eq_getElem ht'
  have sub := List.take_sublist (value + 1) S
  have cube := (Cube.of_pseudoCube (P := B.map lift) nodup (back.symm ▸ cube)).mono sub.subset
  refine Nat.le_of_not_lt fun large => walk_sound
    (Overlapping.cases_sound cube (nodup.sublist sub)) ok (nodup.sublist sub)
    (by simp; omega) (fun j hj => List.mem_range.2 (range j (sub.subset hj)))
    (Overlapping.covers_root (List.forall_mem_map.2 fun p hp => ?_))
  obtain ⟨_, hc, realises⟩ := realised p hp
  obtain ⟨row, member, rfl⟩ := List.mem_map.1 hc
  refine ⟨row, member, fun j hj => ⟨?_, Nat.le_trans (length_le_longest member j) (Nat.le_max_left _ _)⟩⟩
  have place := List.idxOf_lt_length_of_mem (sub.subset hj)
  simpa only [lifted p j (sub.subset hj), labelsAt_eq, entry_eq_getElem place,
    List.getElem_idxOf] using realises _ place

def readWitness : Json → Reading (Nat × Word)
  | .array #[row, pattern] => return (← row.integer "a row", (← pattern.integers "a pattern's labels").toList)
  | _ => malformed "a witness must be [row, pattern]"

/-- The rules that both claims keep, whatever their proof. -/
def checkListStatement (n : Nat) (rows : Array ListRow) (ℓ value : Nat) : Check := do
  checkValue n value
  require (longest rows ≤ ℓ) s!"a list has {longest rows} labels, more than the list size {ℓ}"

def readPatterns (proof : Json) : Reading (List Nat × List (Nat × Word)) := do
  proof.plainProof ["coordinates", "patterns"]
  return (← proof.listAt "coordinates", ← proof.itemsAt "patterns" readWitness)

def listAtLeast (n : Nat) (rows : Array ListRow) (ℓ value : Nat) (proof : Json) : Job :=
  .check (checkListStatement n rows ℓ value) >>
  Job.reading (readPatterns proof) fun (coordinates, witnesses) => checkListAtLeast n rows ℓ value coordinates witnesses

def listAtMost (k n : Nat) (rows : Array ListRow) (ℓ value : Nat) (proof : Json) : Job :=
  .check (checkListStatement n rows ℓ value) >> Job.reading (readTree proof) (checkListAtMost k n rows ℓ value)

theorem listAtLeast_sound {proof : Json} (ok : (listAtLeast n rows ℓ value proof).Passes) :
    ListDimensionAtLeast n ℓ (predictorsOf rows) value := (Job.of_reading ok.2).elim fun _ => checkListAtLeast_sound

theorem listAtMost_sound {proof : Json} (ok : (listAtMost k n rows ℓ value proof).Passes) :
    ListDimensionAtMost n ℓ (predictorsOf rows) value := (Job.of_reading ok.2).elim fun _ => checkListAtMost_sound

end Sauer
