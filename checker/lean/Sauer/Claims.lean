import Sauer.SpaceClaims

/-! # What the claims of a certificate say -/

namespace Sauer

def Prime (p : Nat) : Prop := 2 ≤ p ∧ ∀ a, a ∣ p → a = 1 ∨ a = p

/-- The last `r` digits of `a` in base `p`, the lowest first. -/
def digits (p : Nat) : (r a : Nat) → List Nat
  | 0, _ => []
  | r + 1, a => a % p :: digits p r (a / p)

/-- `c₀ + c₁ x + c₂ x² + ⋯` -/
def polynomialAt {F : Type} [Lean.Grind.CommRing F] (x : F) (c : List Nat) : F :=
  c.foldr (fun c rest => OfNat.ofNat c + x * rest) 0

/-- `F` is `GF(p)[x]` modulo a polynomial of degree `r`, and `ι` numbers its `p^r` elements by their
coefficients. -/
def IsExtension {F : Type} [Lean.Grind.Field F] (p : Nat) (modulus : List Nat) (ι : Nat → F) : Prop :=
  let r := modulus.length - 1
  Prime p ∧ (OfNat.ofNat p : F) = 0 ∧ DistinctLabels ι (p ^ r) ∧ (∀ y, ∃ a < p ^ r, ι a = y) ∧
    ∃ x : F, polynomialAt x modulus = 0 ∧ ∀ a, ι a = polynomialAt x (digits p r a)

/-- A claim without its proof. Characteristic 0 stands for the rationals. -/
inductive Statement
  | sauer (ℓ degree characteristic : Nat)
  | sauerOverExtension (ℓ degree characteristic : Nat) (modulus : List Nat)
  | bound (measure : Measure) (side : BoundSide) (ℓ : Nat) (value : Rat)
  | listBound (measure : ListMeasure) (side : BoundSide) (ℓ : Nat) (value : Rat)
  | density (ℓ numerator denominator outdegree : Nat)
  | ofSpace (statement : SpaceStatement)

/-- The meaning of a claim about `H ⊆ [k]^n`. `Fin p` is the integers modulo `p`. -/
def Statement.Holds (k n : Nat) (H : List Word) : Statement → Prop
  | .sauer ℓ d 0 => Spans (fun a : Nat => (a : Rat)) k n ℓ d H ∧ H.length ≤ Sauer.bound k n ℓ d
  | .sauer ℓ d (q + 1) =>
    Prime (q + 1) ∧ k ≤ q + 1 ∧ Spans (Fin.ofNat (q + 1)) k n ℓ d H ∧ H.length ≤ Sauer.bound k n ℓ d
  | .sauerOverExtension ℓ d p modulus => ∃ (F : Type) (_ : Lean.Grind.Field F) (ι : Nat → F),
    IsExtension p modulus ι ∧ k ≤ p ^ (modulus.length - 1) ∧ Spans ι k n ℓ d H ∧ H.length ≤ Sauer.bound k n ℓ d
  | .bound measure side ℓ value => measure.description.Bounded side n ℓ H value
  | .density ℓ p q outdegree => HasMaxDensity n ℓ H ((p : Rat) / q) ∧ HasLeastOutdegree n ℓ H outdegree
  | _ => False

/-- The meaning of a claim about a class of list predictors on `n` coordinates. -/
def Statement.HoldsOfLists (n : Nat) (C : List Predictor) : Statement → Prop
  | .listBound measure side ℓ value => measure.description.Bounded side n ℓ C value
  | _ => False

/-- The meaning of a claim about all the classes in a space. -/
def Statement.HoldsOfSpace (space : Space) : Statement → Prop
  | .ofSpace statement => statement.Holds space
  | _ => False

end Sauer
