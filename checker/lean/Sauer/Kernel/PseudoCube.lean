import Sauer.Kernel.Masks
import Sauer.Theory.PseudoCube

/-! # Lower bounds on the DS dimension, from the rows of a pseudo-cube -/

noncomputable section

namespace Sauer.Kernel

variable {H P : List Word} {p : Word} {n ℓ d M : Nat} {U : List Nat}

/-- Every cell into which the columns split `M` passes the test, or is empty. -/
def everyCell (test : Nat → Bool) (chosen : List Column) : Nat → Bool :=
  chosen.rec test fun parts _ deeper M =>
    every (fun a => Bool.rec (deeper (Nat.land M a)) true (Nat.beq (Nat.land M a) 0)) parts

/-- The cell of `p` passes, and its rows agree with `p`. -/
theorem everyCell_sound {test : Nat → Bool} (ok : everyCell test (U.map (column P)) M) (hp : p ∈ P)
    (holds : Holds P M p) :
    ∃ cell, test (M &&& cell) ∧ ∀ q, Holds P cell q → ∀ i ∈ U, entry q i = entry p i := by
  induction U generalizing M with
  | nil => exact ⟨M, by rwa [Nat.and_self], by simp⟩
  | cons j U ih =>
    let own := part P j (entry p j)
    have inside : Holds P (M &&& own) p := holds_and.2 ⟨holds, holds_part.2 ⟨hp, rfl⟩⟩
    have : pick (Nat.beq (M &&& own) 0) true (everyCell test (U.map (column P)) (M &&& own)) = true :=
      List.all_eq_true.1 ((every_eq ..).symm.trans ok) _ (List.mem_map_of_mem (mem_labelsAt hp))
    obtain ⟨cell, passes, agree⟩ := ih (by simpa [inside.ne_zero] using this) inside
    refine ⟨own &&& cell, by rwa [← Nat.and_assoc], fun q hq => ?_⟩
    exact List.forall_mem_cons.2 ⟨(holds_part.1 (holds_and.1 hq).1).2, agree q (holds_and.1 hq).2⟩

/-- In every direction, each line of `P` on `S` meets more than `ℓ` parts. -/
def longLines (ℓ : Nat) (S : List Nat) (P : List Word) : Bool :=
  S.all fun j => everyCell
    (fun line => Nat.blt ℓ (kept (fun a => Nat.ble 1 (Nat.land line a)) (column P j)).length)
    ((S.filter (· != j)).map (column P)) (allRows P.length)

theorem cube_of_longLines {S : List Nat} (nodup : P.Nodup) (nonempty : P ≠ []) (ok : longLines ℓ S P) :
    Cube ℓ S P := by
  refine ⟨nonempty, fun p hp j hj => ?_⟩
  obtain ⟨cell, long, agree⟩ := everyCell_sound (List.all_eq_true.1 ok j hj) hp (holds_allRows hp)
  let labels := (labelsAt P j).filter fun a => 1 ≤ allRows P.length &&& cell &&& part P j a
  let line := P.filter fun q => ∀ i ∈ S, i ≠ j → entry q i = entry p i
  have : labels ⊆ line.map (entry · j) := fun a ha => by
    have meets := of_decide_eq_true (List.mem_filter.1 ha).2
    rw [Nat.and_assoc, Nat.and_comm] at meets
    obtain ⟨q, hq, holds⟩ := exists_holds nodup (Nat.ne_of_gt meets)
    simp only [holds_and, holds_part] at holds
    exact List.mem_map.2 ⟨q, List.mem_filter.2 ⟨hq, by simpa using agree q holds.1⟩, holds.2.2⟩
  obtain ⟨N, sub, same⟩ := exists_preimage this
  refine ⟨N, fun q hq => (List.mem_filter.1 (sub hq)).1, same ▸ nodup_labelsAt.sublist List.filter_sublist,
    ?_, fun q hq => of_decide_eq_true (List.mem_filter.1 (sub hq)).2⟩
  rw [← List.length_map (entry · j), same]
  have ble (x : Nat) : Nat.ble 1 x = decide (1 ≤ x) := by rw [Bool.eq_iff_iff]; simp
  simpa [column, List.filter_map, labels, Function.comp_def, ble] using long

/-- The rows whose bits are set in `M`. -/
def select (H : List Word) : Nat → List Word :=
  H.rec (fun _ => []) fun h _ rest M => pick (Nat.beq (M % 2) 1) (h :: rest (M / 2)) (rest (M / 2))

theorem select_sublist (H : List Word) (M : Nat) : (select H M).Sublist H := by
  induction H generalizing M with
  | nil => exact .slnil
  | cons h H ih =>
    show (pick _ (h :: select H (M / 2)) (select H (M / 2))).Sublist _
    rw [pick_eq]
    split
    · exact (ih _).cons_cons h
    · exact (ih _).cons h

/-- The set `M` of rows projects to a pseudo-cube on the `d` coordinates `S`. -/
def checkPseudoCube (n ℓ d : Nat) (H : List Word) (S : List Nat) (M : Nat) : Bool :=
  (S.Nodup ∧ S.length = d ∧ ∀ j ∈ S, j < n) && !(select H M).isEmpty && longLines ℓ S (select H M)

theorem dimensionAtLeast {k : Nat} (hH : IsClass k n H) (S : List Nat) (M : Nat)
    (ok : checkPseudoCube n ℓ d H S M) : DimensionAtLeast n ℓ H d := by
  simp only [checkPseudoCube, Bool.and_eq_true, decide_eq_true_eq] at ok
  obtain ⟨⟨⟨nodup, size, range⟩, nonempty⟩, long⟩ := ok
  have sub := select_sublist H M
  exact ⟨S, shatters_iff.2 ⟨nodup, range, _, sub.subset,
    cube_of_longLines (hH.1.sublist sub) (by simpa using nonempty) long⟩, size⟩

end Sauer.Kernel
