import Sauer.Definitions

/-!
# Definitions for classes in which each coordinate has its own alphabet

`sizes` is the list `k₀, …, kₙ₋₁` of the alphabets' sizes.
-/

namespace Sauer

/-- The labels that the rows of `H` use at coordinate `j`, each once. -/
def columnLabels (H : List Word) (j : Nat) : List Nat := (H.map (entry · j)).eraseDups

namespace Box

/-- The box `[k₀] × ⋯ × [kₙ₋₁]`. -/
def points : (sizes : List Nat) → List Word
  | [] => [[]]
  | k :: sizes => (List.range k).flatMap fun a => (points sizes).map (a :: ·)

/-- `H` has `n` coordinates and uses at most `kⱼ` labels at coordinate `j`. They may be any labels. -/
def Fits (n : Nat) (sizes : List Nat) (H : List Word) : Prop :=
  sizes.length = n ∧ ∀ j < n, (columnLabels H j).length ≤ entry sizes j

/-- The `2^n` subsets of `[n]`, each in increasing order. -/
def coordinateSets : Nat → List (List Nat)
  | 0 => [[]]
  | n + 1 =>
    let later := (coordinateSets n).map (·.map (· + 1))
    later ++ later.map (0 :: ·)

/-- `Π_{j ∈ S} (kⱼ - ℓ)₊ · Π_{j ∉ S} min(kⱼ, ℓ)`. -/
def weight (sizes : List Nat) (ℓ : Nat) (S : List Nat) : Nat :=
  (sizes.mapIdx fun j k => if j ∈ S then k - ℓ else min ℓ k).prod

/-- The sum of the weights of the sets of coordinates that pass `test`. -/
def sumOver (sizes : List Nat) (ℓ : Nat) (test : List Nat → Bool) : Nat :=
  (((coordinateSets sizes.length).filter test).map (weight sizes ℓ)).sum

open Classical in
/-- The sum of the weights of the sets that `H` shatters. The empty set is one, if `H` has a row. -/
noncomputable def shatteredSum (sizes : List Nat) (ℓ : Nat) (H : List Word) : Nat :=
  sumOver sizes ℓ fun S => Shatters sizes.length ℓ H S

/-- The sum of the weights of the sets of at most `d` coordinates: the bound of Theorem 2.1 for a box. -/
def bound (sizes : List Nat) (ℓ d : Nat) : Nat := sumOver sizes ℓ (·.length ≤ d)

end Box

end Sauer
