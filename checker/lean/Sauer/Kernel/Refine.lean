import Sauer.Kernel.Masks
import Sauer.Theory.Slices

/-! # Discarding rows that no pseudo-cube on the chosen coordinates can use -/

noncomputable section

namespace Sauer.Kernel

variable {H P : List Word} {p : Word} {ℓ M least : Nat} {U V : List Nat}

/-- `M` has at least `count` bits. Each step clears the lowest. -/
def hasBits (count : Nat) : Nat → Bool :=
  count.rec (fun _ => true) fun _ fewer M => Bool.rec (fewer (Nat.land M (Nat.sub M 1))) false (Nat.beq M 0)

theorem testBit_pred {i j : Nat} (lower : M.testBit i) (less : i < j) : (M - 1).testBit j = M.testBit j := by
  induction i generalizing M j with
    obtain ⟨j, rfl⟩ := Nat.exists_eq_add_one.2 (Nat.zero_lt_of_lt less)
  | zero => simp only [Nat.testBit_succ]; congr 1; simp at lower; omega
  | succ i ih =>
    simp only [Nat.testBit_succ] at lower ⊢
    obtain same | borrowed : (M - 1) / 2 = M / 2 ∨ (M - 1) / 2 = M / 2 - 1 := by omega
    · rw [same]
    · rw [borrowed, ih lower (by omega)]

theorem hasBits_of_rows {R : List Word} (nodup : R.Nodup) (holds : ∀ r ∈ R, r ∈ H ∧ Holds H M r)
    (many : least ≤ R.length) : hasBits least M := by
  induction least generalizing M R with
  | zero => rfl
  | succ least ih =>
    obtain ⟨r, hr⟩ := List.exists_mem_of_length_pos (l := R) (by omega)
    show pick (Nat.beq M 0) false (hasBits least (M &&& (M - 1))) = true
    rw [pick_eq, if_neg (by simpa using (holds r hr).2.ne_zero)]
    by_cases lost : ∃ r ∈ R, ¬Holds H (M - 1) r
    · obtain ⟨r, hr, lost⟩ := lost
      refine ih (nodup.erase r) (fun q hq => ?_) (by grind)
      obtain ⟨differs, hq⟩ := nodup.mem_erase_iff.1 hq
      obtain ⟨inR, bitR⟩ := holds r hr
      obtain ⟨inQ, bitQ⟩ := holds q hq
      refine ⟨inQ, holds_and.2 ⟨bitQ, ?_⟩⟩
      obtain below | same | above := Nat.lt_trichotomy (H.idxOf r) (H.idxOf q)
      · exact (testBit_pred bitR below).trans bitQ
      · have := List.getElem_idxOf (List.idxOf_lt_length_of_mem inR)
        simp [same, differs] at this
      · exact absurd ((testBit_pred bitQ above).trans bitR) lost
    · exact ih nodup (by simp only [holds_and]; grind) (by omega)

/-- The union of `found` and the sets `f a`, or nothing once `lives` of those have been empty. -/
def unite (f : Nat → Nat) (parts : Column) : (lives found : Nat) → Nat :=
  parts.rec (fun lives found => pick (Nat.beq lives 0) 0 found) fun a _ rest lives found =>
    Bool.rec (rest lives (Nat.lor found (f a))) (pick (Nat.ble lives 1) 0 (rest (Nat.sub lives 1) found))
      (Nat.beq (f a) 0)

theorem holds_unite {f : Nat → Nat} {parts : Column} {lives found : Nat}
    (alive : parts.length < lives + parts.countP (f · != 0))
    (holds : Holds H found p ∨ ∃ a ∈ parts, Holds H (f a) p) : Holds H (unite f parts lives found) p := by
  induction parts generalizing lives found with
  | nil => show Holds H (pick (Nat.beq lives 0) 0 found) p; simp at *; grind
  | cons a parts ih =>
    show Holds H (pick (Nat.beq (f a) 0) (pick (Nat.ble lives 1) 0 (unite f parts (lives - 1) found))
      (unite f parts lives (found ||| f a))) p
    have := List.countP_le_length (l := parts) (p := (f · != 0))
    simp only [pick_eq, Nat.beq_eq, Nat.ble_eq, List.countP_cons, List.length_cons] at alive ⊢
    split
    · rw [if_neg (by grind)]
      exact ih (by grind) (by grind [Holds.ne_zero])
    · exact ih (by grind) (by simp only [holds_or]; grind)

/-- Split `M` by each column in turn. Discard a cell with fewer than `least` rows, and any set that is
left with at most `ℓ` parts. At the last column those sets are the short lines. -/
def sweep (ℓ least : Nat) (order : List Column) : Nat → Nat :=
  order.rec (fun M => Bool.rec 0 M (hasBits least M)) fun parts _ inner M =>
    Bool.rec (unite (fun a => inner (Nat.land M a)) parts (Nat.sub parts.length ℓ) 0) 0 (Nat.beq M 0)

/-- The set `M` holds all the rows `P` of `H`. -/
def Covers (H : List Word) (M : Nat) (P : List Word) : Prop := ∀ p ∈ P, p ∈ H ∧ Holds H M p

theorem Covers.ne_zero (covers : Covers H M P) (nonempty : P ≠ []) : M ≠ 0 :=
  let ⟨p, hp⟩ := List.exists_mem_of_ne_nil P nonempty
  (covers p hp).2.ne_zero

theorem Covers.sweep (covers : Covers H M P) (cube : Cube ℓ (U ++ V) P) (nodup : (U ++ V).Nodup)
    (small : least ≤ (ℓ + 1) ^ V.length) : Covers H (sweep ℓ least (U.map (column H)) M) P := by
  induction U generalizing M P with
  | nil =>
    obtain ⟨R, sub, distinct, many⟩ := cube.many_rows nodup
    show Covers H (pick (hasBits least M) M 0) P
    rwa [hasBits_of_rows distinct (fun r hr => covers r (sub hr)) (Nat.le_trans small many)]
  | cons j U ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    let f a := Kernel.sweep ℓ least (U.map (column H)) (M &&& a)
    have inner (p) (hp : p ∈ P) : Holds H (f (part H j (entry p j))) p := by
      refine (ih (fun q hq => ?_) (cube.slice_of_mem fresh hp) nodup p (by simpa)).2
      have := covers q
      simp_all [holds_part]
    obtain ⟨labels, apart, long, used⟩ := cube.uses_line (j := j) (by simp)
    have enough := le_countP_column (H := H) (j := j) (test := (f · != 0)) apart fun a ha => by
      obtain ⟨p, hp, rfl⟩ := used a ha
      exact ⟨⟨p, (covers p hp).1, rfl⟩, by simpa using (inner p hp).ne_zero⟩
    show Covers H (pick (Nat.beq M 0) 0 (unite f (column H j) ((column H j).length - ℓ) 0)) P
    rw [pick_eq, if_neg (by simpa using covers.ne_zero cube.1)]
    exact fun p hp => ⟨(covers p hp).1, holds_unite (by omega)
      (.inr ⟨_, List.mem_map_of_mem (mem_labelsAt (covers p hp).1), inner p hp⟩)⟩

/-- Sweep with each of the `waiting` columns last, in turn. -/
def round (ℓ : Nat) (waiting : List Column) : (done : List Column) → Nat → Nat :=
  waiting.rec (fun _ M => M) fun c later rest done M =>
    Bool.rec (rest (done ++ [c]) (sweep ℓ 0 (later ++ (done ++ [c])) M)) 0 (Nat.beq M 0)

theorem Covers.round {W : List Nat} (covers : Covers H M P) (cube : Cube ℓ (U ++ W) P)
    (nodup : (U ++ W).Nodup) : Covers H (round ℓ (U.map (column H)) (W.map (column H)) M) P := by
  induction U generalizing M W with
  | nil => exact covers
  | cons j U ih =>
    have perm : (U ++ (W ++ [j])).Perm (j :: U ++ W) := by grind
    have turned := cube.mono perm.subset
    have distinct := perm.symm.nodup nodup
    have := ih (covers.sweep (least := 0) (U := U ++ (W ++ [j])) (V := []) (by simpa using turned)
      (by simpa using distinct) (by simp)) turned distinct
    show Covers H (pick (Nat.beq M 0) 0 _) P
    rw [pick_eq, if_neg (by simpa using covers.ne_zero cube.1)]
    simp only [List.map_append] at this
    exact this

/-- Apply `step` until nothing changes, at most `fuel` times. -/
def settle (step : Nat → Nat) (fuel : Nat) : Nat → Nat :=
  fuel.rec id fun _ again M => Bool.rec (again (step M)) M (Nat.beq (step M) M)

theorem settle_keeps {step : Nat → Nat} {good : Nat → Prop} (keeps : ∀ M, good M → good (step M))
    (fuel : Nat) (start : good M) : good (settle step fuel M) := by
  induction fuel generalizing M with
  | zero => exact start
  | succ fuel ih =>
    show good (pick (Nat.beq (step M) M) M (settle step fuel (step M)))
    rw [pick_eq]
    grind

/-- What is left of `M` for a pseudo-cube on the `chosen` columns and `needed` more. Every round but
the last takes a row from `M`, so the number `M` is fuel enough. -/
def refine (ℓ needed : Nat) (chosen : List Column) (M : Nat) : Nat :=
  settle (round ℓ chosen []) M (sweep ℓ ((ℓ + 1) ^ needed) chosen M)

theorem Covers.refine (covers : Covers H M P) (cube : Cube ℓ (U ++ V) P) (nodup : (U ++ V).Nodup) :
    Covers H (refine ℓ V.length (U.map (column H)) M) P :=
  settle_keeps (good := (Covers H · P))
    (fun _ covers => covers.round (W := []) (cube.mono (by simp))
      (by simpa using (List.nodup_append.1 nodup).1))
    _ (covers.sweep cube nodup (Nat.le_refl _))

end Sauer.Kernel
