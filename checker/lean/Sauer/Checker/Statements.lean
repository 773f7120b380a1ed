import Sauer.Checker.PrimeField
import Sauer.Checker.Rules

/-! # The rules that a claim must keep whatever its proof -/

namespace Sauer

def checkField (k p : Nat) : Check := do
  require (p < 2 ^ 31) s!"the characteristic {p} is not below 2^31"
  require (isPrime p) s!"the characteristic {p} is not prime"
  require (k ≤ p) s!"the field has {p} elements, fewer than the {k} labels"

theorem checkField_sound {k p : Nat} (ok : checkField k p = .ok ()) : Prime p ∧ k ≤ p := by
  simp only [checkField, bind_ok, require_ok] at ok
  exact ⟨prime_of_isPrime ok.2.1, ok.2.2⟩

def checkStatement (k n : Nat) : Statement → Check
  | .sauer ℓ d p => do
    require (0 < ℓ) "the list size is 0"
    require (d ≤ n) s!"the degree {d} is above the number of coordinates, {n}"
    if p = 0 then .ok () else checkField k p
  | .sauerOverExtension ℓ d _ _ => do
    require (0 < ℓ) "the list size is 0"
    require (d ≤ n) s!"the degree {d} is above the number of coordinates, {n}"
  | .bound _ _ ℓ _ | .listBound _ _ ℓ _ | .density ℓ .. => require (0 < ℓ) "the list size is 0"
  | .ofSpace _ => .ok ()

end Sauer
