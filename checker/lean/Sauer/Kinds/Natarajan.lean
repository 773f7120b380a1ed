import Sauer.Checker.AtLeast
import Sauer.Checker.AtMost
import Sauer.Kinds.NoCube

/-! # The claims `natarajan-at-least` and `natarajan-at-most` -/

namespace Sauer

variable {k n ℓ value : Nat} {rows : Array Row}

/-- Whether the rows show every choice of labels from the sides. -/
def showsAll (side : Nat → List Nat) (rows : List Row) : List Nat → Bool
  | [] => !rows.isEmpty
  | j :: later =>
    let parts := groups (label · j) rows
    (side j).all fun a => showsAll side (parts.getD a []) later

theorem showsAll_sound {side : Nat → List Nat} {rows : List Row} {S : List Nat} (ok : showsAll side rows S)
    (c : Nat → Nat) (each : ∀ j ∈ S, c j ∈ side j) : ∃ row ∈ rows, ∀ j ∈ S, label row j = c j := by
  induction S generalizing rows with
  | nil => simpa using List.exists_mem_of_ne_nil rows (by simpa [showsAll] using ok)
  | cons j S ih =>
    simp only [showsAll, List.all_eq_true, getD_groups] at ok
    obtain ⟨first, each⟩ := List.forall_mem_cons.1 each
    obtain ⟨row, member, agree⟩ := ih (ok _ first) each
    obtain ⟨member, here⟩ := List.mem_filter.1 member
    exact ⟨row, member, List.forall_mem_cons.2 ⟨eq_of_beq here, agree⟩⟩

def checkNatarajanAtLeast (k n : Nat) (rows : Array Row) (ℓ value : Nat) (coordinates : List Nat)
    (sides : List (List Nat)) : Check := do
  checkCoordinates n value coordinates
  require (sides.length = value) s!"there are {sides.length} sides, not {value}"
  require (value ≤ rows.size.log2) s!"{rows.size} rows are too few for a cube on {value} coordinates"
  let side (j : Nat) := sides[coordinates.idxOf j]!
  require (∀ j ∈ coordinates, increasing (side j) ∧ (side j).length = ℓ + 1 ∧ ∀ a ∈ side j, a < k)
    s!"each side must have {ℓ + 1} labels, strictly increasing and below {k}"
  require (showsAll side rows.toList coordinates) "the class does not show the whole cube"

theorem checkNatarajanAtLeast_sound {coordinates : List Nat} {sides : List (List Nat)}
    (ok : checkNatarajanAtLeast k n rows ℓ value coordinates sides = .ok ()) :
    NatarajanAtLeast n ℓ (classOf rows) value := by
  simp only [checkNatarajanAtLeast, bind_ok, require_ok] at ok
  obtain ⟨chosen, -, -, sized, shows⟩ := ok
  obtain ⟨nodup, range, size⟩ := checkCoordinates_sound chosen
  refine ⟨coordinates, ⟨nodup, range, fun j => sides[coordinates.idxOf j]!,
    fun j hj => ⟨nodup_of_increasing (sized j hj).1, (sized j hj).2.1⟩, fun c each => ?_⟩, size⟩
  obtain ⟨row, member, agree⟩ := showsAll_sound shows c each
  exact ⟨_, List.mem_map_of_mem member, by simpa using agree⟩

/-- Labels close a case that has no cube. Their directions are in the order of choosing. -/
def closeByLabels (case : Case) (labels : List Nat) : Job :=
  match case.chosen with
  | 0 => .check (.error "no coordinate has been chosen")
  | later + 1 => NoCube.check case.ℓ later (case.cells.toList.map (·.pattern.reverse)) labels

/-- A cube is a pseudo-cube, so the cases are those of `ds-at-most`. -/
def checkNatarajanAtMost (n : Nat) (rows : Array Row) (ℓ value : Nat) : Tree → Job := checkPseudoCubes n rows ℓ value closeByLabels

theorem checkNatarajanAtMost_sound {tree : Tree} (hH : IsClass k n (classOf rows)) (hℓ : 0 < ℓ)
    (ok : (checkNatarajanAtMost n rows ℓ value tree).Passes) : NatarajanAtMost n ℓ (classOf rows) value := by
  refine natarajanAtMost_iff.2 fun ⟨S, shatters, size⟩ => ?_
  obtain ⟨P, sub, cube, product⟩ := shatters.exists_product
  obtain ⟨twin, twins⟩ := exists_twin n rows
  have twins (j) (hj : j ∈ S) := twins j (shatters.2.1 j hj)
  obtain ⟨nodup, cube⟩ := cube.map_twins hℓ sub shatters.1 fun j hj => (twins j hj).2
  have product := product.map_twins sub fun j hj => (twins j hj).2
  have candidates : S.map twin ⊆ rootCandidates n rows := List.forall_mem_map.2 fun j hj => (twins j hj).1
  refine checkPseudoCubes_sound hH hℓ sub cube nodup (by simpa) candidates ?_ ok
  rintro case V labels ⟨U, follows, perm, rfl, -⟩
  have depth := follows.chosen
  unfold closeByLabels
  split
  · simp
  refine NoCube.check_sound cube product (W := U.reverse)
    (U.reverse_perm.symm.nodup (List.nodup_append.1 (perm.symm.nodup nodup)).1)
    (fun i hi => perm.subset (List.mem_append_left _ (List.mem_reverse.1 hi))) (by simp; omega) fun q hq => ?_
  obtain ⟨cell, member, pattern, -⟩ := follows.covers q hq
  exact List.mem_map.2 ⟨cell, Array.mem_toList_iff.2 member, by simp [pattern, project]⟩

def readCube (proof : Json) : Reading (List Nat × List (List Nat)) := do
  proof.plainProof ["coordinates", "labels"]
  return (← proof.listAt "coordinates", ← proof.itemsAt "labels" fun side => (·.toList) <$> side.integers "a side's labels")

def natarajanAtLeast : Rule NatarajanAtLeast where
  check k n rows ℓ value proof := .reading (readCube proof) fun (coordinates, sides) =>
    checkNatarajanAtLeast k n rows ℓ value coordinates sides
  sound _ _ ok := (Job.of_reading ok).elim fun _ => checkNatarajanAtLeast_sound

def natarajanAtMost : Rule NatarajanAtMost where
  check _ n rows ℓ value proof :=
    .check (checkValue n value) >> Job.reading (readTree proof) (checkNatarajanAtMost n rows ℓ value)
  sound hH hℓ ok := (Job.of_reading ok.2).elim fun _ => checkNatarajanAtMost_sound hH hℓ

end Sauer
