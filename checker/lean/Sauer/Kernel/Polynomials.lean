import Sauer.Kernel.Masks
import Sauer.Theory.Products

/-! # Spanning, from a triangular family of polynomials with integer coefficients -/

noncomputable section

namespace Sauer.Kernel

open Lean.Grind (Field IsCharP)

attribute [local instance] Lean.Grind.Ring.intCast Lean.Grind.Semiring.natCast

/-- A coefficient, and for some coordinates `j` the roots `a` of the factors `x_j - a`. -/
abbrev Term := Int × List (Nat × List Nat)

variable {F : Type} [Field F] {H : List Word} {h : Word} {k n ℓ d p : Nat}

/-- The row as the digits of a number in base `k`, where any entry can be read in one step. -/
def pack (k : Nat) (h : Word) : Nat := h.rec 0 fun a _ rest => Nat.add a (Nat.mul k rest)

def digit (k row j : Nat) : Nat := Nat.mod (Nat.div row (Nat.pow k j)) k

theorem digit_pack (labels : ∀ a ∈ h, a < k) (j : Nat) : digit k (pack k h) j = entry h j := by
  show pack k h / k ^ j % k = _
  induction h generalizing j with
  | nil => show 0 / _ % _ = _; simp [entry]
  | cons a h ih =>
    obtain ⟨small, labels⟩ := List.forall_mem_cons.1 labels
    show (a + k * pack k h) / _ % _ = _
    cases j with
    | zero => simp [entry, Nat.mod_eq_of_lt small]
    | succ j =>
      rw [Nat.pow_succ', ← Nat.div_div_eq_div_mul, Nat.add_mul_div_left _ _ (by omega),
        Nat.div_eq_of_lt small, Nat.zero_add]
      exact ih labels j

def factorsAt (x : Nat → Nat) (factors : List (Nat × List Nat)) : Int :=
  (factors.map fun f => (f.2.map fun (a : Nat) => (x f.1 : Int) - a).prod).prod

/-- No factor has a root at `x`. Most terms fail this quick test on most rows. -/
def noRoot (x : Nat → Nat) (factors : List (Nat × List Nat)) : Bool :=
  every (fun f => every (fun a => Bool.rec true false (Nat.beq (x f.1) a)) f.2) factors

theorem factorsAt_eq_zero {x : Nat → Nat} {factors : List (Nat × List Nat)}
    (root : noRoot x factors = false) : factorsAt x factors = 0 := by
  have zero {xs : List Int} (member : 0 ∈ xs) : xs.prod = 0 := by induction xs <;> grind
  replace root : every (fun f => every (fun a => pick (Nat.beq (x f.1) a) false true) f.2) factors = false :=
    root
  obtain ⟨j, roots, member, root⟩ : ∃ j roots, (j, roots) ∈ factors ∧ x j ∈ roots := by simpa using root
  exact zero (List.mem_map.2 ⟨_, member, zero (List.mem_map.2 ⟨_, root, by simp⟩)⟩)

/-- The polynomial is 0 at `x`, modulo `p`. -/
def vanishes (p : Nat) (Q : List Term) (x : Nat → Nat) : Bool :=
  (kept (fun t => noRoot x t.2) Q).rec true fun t rest _ =>
    ((t :: rest).map fun t : Term => t.1 * factorsAt x t.2).sum % (p : Int) = 0

/-- The label `a` as an element of `F`. -/
abbrev numeral (a : Nat) : F := OfNat.ofNat a

def productOf (factors : List (Nat × List Nat)) (h : Word) : F :=
  (factors.map fun f => rootProduct numeral f.2 (entry h f.1)).prod

def polynomialOf (Q : List Term) (h : Word) : F := (Q.map fun t => (t.1 : F) * productOf t.2 h).sum

theorem cast_factorsAt (factors : List (Nat × List Nat)) :
    (factorsAt (entry h) factors : F) = productOf factors h := by
  have prod (xs : List Int) : ((xs.prod : Int) : F) = (xs.map fun x : Int => (x : F)).prod := by
    induction xs <;> simp [Lean.Grind.Ring.intCast_one, Lean.Grind.Ring.intCast_mul, *]
  simp only [factorsAt, productOf, rootProduct, prod, List.map_map, Function.comp_def, numeral,
    Lean.Grind.Ring.intCast_sub, Lean.Grind.Ring.intCast_natCast, Lean.Grind.Semiring.ofNat_eq_natCast]

theorem vanishes_iff [IsCharP F p] (Q : List Term) : vanishes p Q (entry h) ↔ (polynomialOf Q h : F) = 0 := by
  let value (Q : List Term) := (Q.map fun t => t.1 * factorsAt (entry h) t.2).sum
  have cast : (value (Q.filter fun t => noRoot (entry h) t.2) : F) = polynomialOf Q h := by
    induction Q with
    | nil => exact Lean.Grind.Ring.intCast_zero
    | cons t Q ih =>
      show _ = (t.1 : F) * productOf t.2 h + polynomialOf Q h
      rw [← ih, ← cast_factorsAt, ← Lean.Grind.Ring.intCast_mul, ← Lean.Grind.Ring.intCast_add]
      cases root : noRoot (entry h) t.2 <;> simp [value, root, factorsAt_eq_zero]
  rw [← cast, IsCharP.intCast_eq_zero_iff p, vanishes, kept_eq]
  cases Q.filter fun t => noRoot (entry h) t.2
  · exact iff_of_true rfl (by simp [value])
  · exact decide_eq_true_iff

/-- One factor for each of some coordinates, of degree below `k`, and at most `d` of them high. -/
def isAllowed (k n ℓ d : Nat) (t : Term) : Bool :=
  (t.2.map (·.1)).Nodup ∧ (∀ f ∈ t.2, f.1 < n ∧ f.2.length < k) ∧ (t.2.filter (ℓ ≤ ·.2.length)).length ≤ d

theorem span_polynomialOf {Q : List Term} (ok : ∀ t ∈ Q, isAllowed k n ℓ d t) :
    Span (AllowedProduct (numeral (F := F)) k ℓ d (List.range n)) (polynomialOf Q) := by
  have product (factors : List (Nat × List Nat)) (nodup : (factors.map (·.1)).Nodup)
      (low : ∀ f ∈ factors, f.2.length < k) : Product (numeral (F := F)) k ℓ (factors.map (·.1))
        ((factors.filter (ℓ ≤ ·.2.length)).map (·.1)) (productOf factors) := by
    induction factors with
    | nil => exact .one
    | cons f factors ih =>
      obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
      obtain ⟨here, low⟩ := List.forall_mem_cons.1 low
      have := (ih nodup low).mul f.1 f.2 fresh here
      by_cases high : ℓ ≤ f.2.length <;> simpa [high] using! this
  induction Q with
  | nil => exact .zero
  | cons t Q ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 ok
    obtain ⟨nodup, range, few⟩ := of_decide_eq_true first
    exact (ih rest).step (t.1 : F) ⟨_, _, product t.2 nodup fun f hf => (range f hf).2,
      List.forall_mem_map.2 fun f hf => List.mem_range.2 (range f hf).1, by simpa using few⟩

/-- Each step takes one of the packed `rows` away. Its polynomial vanishes on the rest, and not on that one. -/
def triangular (k n ℓ d p : Nat) (steps : List (Nat × List Term)) : (rows : List Nat) → Bool :=
  steps.rec List.isEmpty fun step _ rest rows =>
    let later := kept (fun row => Bool.rec true false (Nat.beq row step.1)) rows
    pick (every (isAllowed k n ℓ d) step.2 && !vanishes p step.2 (digit k step.1) &&
      every (fun row => vanishes p step.2 (digit k row)) later) (rest later) false

theorem triangular_sound [IsCharP F p] {steps : List (Nat × List Term)} {rows : List Nat} (hH : IsClass k n H)
    (ok : triangular k n ℓ d p steps rows) (f : Word → F) :
    ∃ g, Span (AllowedProduct numeral k ℓ d (List.range n)) g ∧ ∀ h ∈ H, pack k h ∈ rows → g h = f h := by
  have digits (h) (hh : h ∈ H) : digit k (pack k h) = entry h := funext (digit_pack (mem_words.1 (hH.2 hh)).2)
  induction steps generalizing rows with
  | nil => exact ⟨_, .zero, by simp [List.isEmpty_iff.1 ok]⟩
  | cons step steps ih =>
    obtain ⟨own, Q⟩ := step
    let later := kept (fun row => pick (Nat.beq row own) false true) rows
    have mem (row) : row ∈ later ↔ row ∈ rows ∧ row ≠ own := by simp [later]
    replace ok : pick (every (isAllowed k n ℓ d) Q && !vanishes p Q (digit k own) &&
      every (fun row => vanishes p Q (digit k row)) later) (triangular k n ℓ d p steps later) false = true := ok
    obtain ⟨⟨⟨allowed, diagonal⟩, zeros⟩, rest⟩ :
        (((∀ t ∈ Q, isAllowed k n ℓ d t) ∧ ¬vanishes p Q (digit k own)) ∧
          ∀ row ∈ later, vanishes p Q (digit k row)) ∧ triangular k n ℓ d p steps later := by simpa using ok
    obtain ⟨g, span, agree⟩ := ih rest
    by_cases isRow : ∃ r ∈ H, pack k r = own
    · obtain ⟨r, hr, rfl⟩ := isRow
      rw [digits r hr, vanishes_iff (F := F)] at diagonal
      refine ⟨_, (span_polynomialOf allowed).combine ((f r - g r) * (polynomialOf Q r)⁻¹) span,
        fun h hh left => ?_⟩
      by_cases same : pack k h = pack k r
      · obtain rfl : h = r := word_ext ((mem_words.1 (hH.2 hh)).1.trans (mem_words.1 (hH.2 hr)).1.symm)
          (congrFun (by rw [← digits h hh, same, digits r hr]))
        have := Field.mul_inv_cancel diagonal
        grind only
      · have zero := (vanishes_iff (F := F) Q).1 (digits h hh ▸ zeros _ ((mem _).2 ⟨left, same⟩))
        have := agree h hh ((mem _).2 ⟨left, same⟩)
        grind only
    · exact ⟨g, span, fun h hh left => agree h hh ((mem _).2 ⟨left, fun same => isRow ⟨h, hh, same⟩⟩)⟩

/-- The allowed monomials span over every field of characteristic `p`, which may be 0. -/
theorem spans [IsCharP F p] (hH : IsClass k n H) (steps : List (Nat × List Term))
    (ok : (0 < ℓ && triangular k n ℓ d p steps (mapped (pack k) H)) = true) :
    Spans (fun a => (OfNat.ofNat a : F)) k n ℓ d H := by
  simp only [Bool.and_eq_true, decide_eq_true_eq, mapped_eq] at ok
  refine spans_of_products hH ok.1 fun f => ?_
  obtain ⟨g, span, agree⟩ := triangular_sound hH ok.2 f
  exact ⟨g, span, fun h hh => agree h hh (List.mem_map_of_mem hh)⟩

end Sauer.Kernel
