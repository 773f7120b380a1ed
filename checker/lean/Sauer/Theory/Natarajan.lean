import Sauer.Theory.PseudoCube

/-! # A cube is a pseudo-cube, so the Natarajan dimension is at most the DS dimension -/

namespace Sauer

variable {n ℓ d j a : Nat} {H : List Word} {S T : List Nat} {Y : Nat → List Nat}

/-- The choice `c`, changed to `a` at `j`. -/
def withLabel (c : Nat → Nat) (j a : Nat) (i : Nat) : Nat := if i = j then a else c i

/-- The rows `H` show every choice of labels from the sides `Y` on the coordinates `S`. -/
def ShowsAll (H : List Word) (S : List Nat) (Y : Nat → List Nat) : Prop :=
  ∀ c : Nat → Nat, (∀ j ∈ S, c j ∈ Y j) → ∃ h ∈ H, ∀ j ∈ S, entry h j = c j

theorem exists_choice (sides : ∀ j ∈ S, (Y j).Nodup ∧ (Y j).length = ℓ + 1) :
    ∃ c : Nat → Nat, ∀ j ∈ S, c j ∈ Y j :=
  ⟨fun j => (Y j).headD 0, fun j hj => by have := (sides j hj).2; cases h : Y j <;> simp_all⟩

theorem ShowsAll.mono (shows : ShowsAll H S Y) (sides : ∀ j ∈ S, (Y j).Nodup ∧ (Y j).length = ℓ + 1)
    (sub : T ⊆ S) : ShowsAll H T Y := by
  intro c hc
  obtain ⟨other, inside⟩ := exists_choice sides
  obtain ⟨h, hh, agree⟩ := shows (fun j => if j ∈ T then c j else other j) (by grind)
  exact ⟨h, hh, fun j hj => by simpa [hj] using agree j (sub hj)⟩

/-- The rows of `H` that lie in the product of the sides. -/
def insideSides (H : List Word) (S : List Nat) (Y : Nat → List Nat) : List Word :=
  H.filter fun h => ∀ j ∈ S, entry h j ∈ Y j

theorem mem_insideSides {h : Word} : h ∈ insideSides H S Y ↔ h ∈ H ∧ ∀ j ∈ S, entry h j ∈ Y j := by
  simp [insideSides]

theorem ShowsAll.inside (shows : ShowsAll H S Y) : ShowsAll (insideSides H S Y) S Y := fun c hc =>
  let ⟨h, hh, agree⟩ := shows c hc
  ⟨h, mem_insideSides.2 ⟨hh, fun j hj => agree j hj ▸ hc j hj⟩, agree⟩

theorem ShowsAll.cube (shows : ShowsAll H S Y) (sides : ∀ j ∈ S, (Y j).Nodup ∧ (Y j).length = ℓ + 1) :
    Cube ℓ S (insideSides H S Y) := by
  obtain ⟨c, hc⟩ := exists_choice sides
  obtain ⟨h, hh, -⟩ := shows.inside c hc
  refine ⟨List.ne_nil_of_mem hh, fun p hp j hj => ?_⟩
  let line := (insideSides H S Y).filter fun q => ∀ i ∈ S, i ≠ j → entry q i = entry p i
  have : Y j ⊆ line.map (entry · j) := fun a ha => by
    have := (mem_insideSides.1 hp).2
    obtain ⟨q, hq, agree⟩ := shows.inside (withLabel (entry p) j a) (by grind [withLabel])
    exact List.mem_map.2 ⟨q, List.mem_filter.2 ⟨hq, by grind [withLabel]⟩, by grind [withLabel]⟩
  obtain ⟨N, sub, labels⟩ := exists_preimage this
  have size := congrArg List.length labels
  exact ⟨N, fun q hq => (List.mem_filter.1 (sub hq)).1, labels ▸ (sides j hj).1,
    by simp [(sides j hj).2] at size; omega, fun q hq => of_decide_eq_true (List.mem_filter.1 (sub hq)).2⟩

theorem NatarajanShatters.mono (shattered : NatarajanShatters n ℓ H S) (nodup : T.Nodup) (sub : T ⊆ S) :
    NatarajanShatters n ℓ H T :=
  let ⟨_, range, Y, sides, shows⟩ := shattered
  ⟨nodup, fun j hj => range j (sub hj), Y, fun j hj => sides j (sub hj), ShowsAll.mono shows sides sub⟩

theorem NatarajanShatters.shatters (shattered : NatarajanShatters n ℓ H S) : Shatters n ℓ H S :=
  let ⟨nodup, range, _, sides, shows⟩ := shattered
  shatters_iff.2 ⟨nodup, range, _, List.filter_sublist.subset, ShowsAll.cube shows sides⟩

theorem DimensionAtMost.natarajan (most : DimensionAtMost n ℓ H d) : NatarajanAtMost n ℓ H d :=
  fun S shattered => most S shattered.shatters

theorem natarajanAtMost_iff : NatarajanAtMost n ℓ H d ↔ ¬NatarajanAtLeast n ℓ H (d + 1) := by
  refine ⟨fun most ⟨S, hS, size⟩ => by have := most S hS; omega, fun none S hS => ?_⟩
  have sub := List.take_sublist (d + 1) S
  exact Nat.le_of_not_lt fun large =>
    none ⟨S.take (d + 1), hS.mono (hS.1.sublist sub) sub.subset, by simp; omega⟩

end Sauer
