/-! # Sets of labels as bits: bit `a` of a mask stands for the label `a` -/

namespace Sauer

/-- The labels below `width` that pass the test, with the bits of `above` on top of them. -/
@[specialize] def maskOf (test : Nat → Bool) : (width : Nat) → (above : Nat := 0) → Nat
  | 0, above => above
  | a + 1, above => maskOf test a (above + above + (test a).toNat)

theorem testBit_maskOf {test : Nat → Bool} {width above a : Nat} :
    (maskOf test width above).testBit a = if a < width then test a else above.testBit (a - width) := by
  induction width generalizing above with
  | zero => simp [maskOf]
  | succ width ih =>
    rw [maskOf, ih]
    rcases Nat.lt_trichotomy a width with h | rfl | h
    · simp [h, Nat.lt_succ_of_lt h]
    · cases test a <;> simp <;> omega
    · rw [if_neg (by omega), if_neg (by omega), show a - width = a - (width + 1) + 1 by omega, Nat.testBit_succ]
      congr 1
      have := (test width).toNat_le
      omega

/-- `total`, plus the number of labels below `width` in the mask. -/
def countBits (mask : Nat) : (width total : Nat) → Nat
  | 0, total => total
  | a + 1, total => countBits mask a (total + (mask >>> a &&& 1))

theorem countBits_eq {mask width total : Nat} :
    countBits mask width total = total + ((List.range width).filter mask.testBit).length := by
  induction width generalizing total with
  | zero => simp [countBits]
  | succ a ih =>
    have : mask >>> a &&& 1 = (mask.testBit a).toNat := by
      simp [Nat.toNat_testBit, Nat.shiftRight_eq_div_pow]
    rw [countBits, ih, this, List.range_succ]
    cases h : mask.testBit a <;> simp [h] <;> omega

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
