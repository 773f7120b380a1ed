/-! # Sets of labels as bits: bit `a` of a mask stands for the label `a` -/

namespace Sauer

/-- The labels below `width` that pass the test, with the bits of `above` on top of them. -/
@[specialize] def maskOf (test : Nat → Bool) : (width : Nat) → (above : Nat := 0) → Nat
  | 0, above => above
  | a + 1, above => maskOf test a (above + above + if test a then 1 else 0)

theorem testBit_maskOf {test : Nat → Bool} {width above a : Nat} :
    (maskOf test width above).testBit a = if a < width then test a else above.testBit (a - width) := by
  induction width generalizing above with
  | zero => simp [maskOf]
  | succ width ih =>
    rw [maskOf, ih]
    rcases Nat.lt_trichotomy a width with h | rfl | h
    · simp [h, Nat.lt_succ_of_lt h]
    · cases test a <;> simp <;> omega
    · rw [if_neg (c := a < width) (by omega), if_neg (c := a < width + 1) (by omega),
        show a - width = a - (width + 1) + 1 by omega, Nat.testBit_succ]
      congr 1
      split <;> omega

/-- Whether the mask has more than `ℓ` labels. Each step clears the lowest. -/
def hasMoreThan (mask : Nat) : (ℓ : Nat) → Bool
  | 0 => mask != 0
  | ℓ + 1 => mask != 0 && hasMoreThan (mask &&& (mask - 1)) ℓ

theorem exists_lowest (mask : Nat) : ∃ lowest, ∀ a ≠ lowest, mask.testBit a → (mask - 1).testBit a := by
  induction mask using Nat.strongRecOn with | _ mask ih =>
  by_cases zero : mask = 0
  · exact ⟨0, by simp [zero]⟩
  by_cases odd : mask % 2 = 1
  · refine ⟨0, fun | a + 1, _ => ?_⟩
    simp [Nat.testBit_succ, show (mask - 1) / 2 = mask / 2 by omega]
  · obtain ⟨lowest, others⟩ := ih (mask / 2) (by omega)
    refine ⟨lowest + 1, fun | 0, _ => by simp [odd] | a + 1, _ => ?_⟩
    simpa [Nat.testBit_succ, show (mask - 1) / 2 = mask / 2 - 1 by omega] using others a (by omega)

theorem hasMoreThan_of_labels {mask ℓ : Nat} {labels : List Nat} (nodup : labels.Nodup) (long : ℓ < labels.length)
    (inside : ∀ a ∈ labels, mask.testBit a) : hasMoreThan mask ℓ := by
  induction ℓ generalizing mask labels with
    (obtain ⟨a, member⟩ := List.exists_mem_of_length_pos (Nat.zero_lt_of_lt long)
     have nonzero : mask ≠ 0 := fun zero => by simpa [zero] using inside a member)
  | zero => simpa [hasMoreThan]
  | succ ℓ ih =>
    obtain ⟨lowest, others⟩ := exists_lowest mask
    refine Bool.and_eq_true_iff.2 ⟨by simpa, ih (nodup.erase lowest) (by grind) fun a member => ?_⟩
    obtain ⟨other, member⟩ := nodup.mem_erase_iff.1 member
    rw [Nat.testBit_and, inside a member, others a other (inside a member), Bool.and_self]

/-- The labels in at least two of the listed masks, given those seen `once` and `twice` so far. -/
def inTwo (masks : Array Nat) (once twice : Nat) : List Nat → Nat
  | [] => twice
  | c :: rest => inTwo masks (once ||| masks.getD c 0) (twice ||| once &&& masks.getD c 0) rest

/-- The labels in more than `ℓ` of the listed masks. -/
def inMoreThan (ℓ width : Nat) (masks : Array Nat) (listed : List Nat) : Nat :=
  if ℓ = 1 then inTwo masks 0 0 listed
  else maskOf (fun a => ℓ < listed.countP fun c => (masks.getD c 0).testBit a) width

theorem testBit_inMoreThan {ℓ width a : Nat} {masks : Array Nat} {listed : List Nat} (small : a < width)
    (many : ℓ < listed.countP fun c => (masks.getD c 0).testBit a) :
    (inMoreThan ℓ width masks listed).testBit a := by
  have two (listed : List Nat) (once twice : Nat)
      (many : twice.testBit a ∨ 1 < (once.testBit a).toNat + listed.countP fun c => (masks.getD c 0).testBit a) :
      (inTwo masks once twice listed).testBit a := by
    induction listed generalizing once twice with
    | nil => cases h : once.testBit a <;> simp_all [inTwo]
    | cons c rest ih =>
      refine ih _ _ ?_
      simp only [List.countP_cons, Nat.testBit_or, Nat.testBit_and] at many ⊢
      generalize List.countP _ rest = count at many ⊢
      revert many
      cases once.testBit a <;> cases twice.testBit a <;> cases (masks.getD c 0).testBit a <;> simp <;> omega
  unfold inMoreThan
  split
  · exact two _ _ _ (.inr (by omega))
  · rw [testBit_maskOf, if_pos small]
    exact decide_eq_true many

end Sauer
