import Sauer.Checker.Work
import Sauer.Reader.Shapes

/-!
# The rule of a claim that bounds a measure

A rule reads the claim's `proof` for itself, and is sound whatever that JSON is. So no fault in the reading
of a proof can verify a false claim.
-/

namespace Sauer

variable {α : Type}

/-- Go on with what was read. A malformed proof is rejected, and one past a limit is left undecided. -/
@[inline] def Job.reading (read : Reading α) (next : α → Job) : Job :=
  match read with
  | .ok value => next value
  | .error (.malformed reason) => .check (.error reason)
  | .error (.undecided reason) => .stop reason

theorem Job.of_reading {read : Reading α} {next : α → Job} (ok : (Job.reading read next).Passes) :
    ∃ value, (next value).Passes := by
  unfold reading at ok
  split at ok
  · exact ⟨_, ok⟩
  all_goals simp at ok

/-- Go on only if an amount is within its limit. -/
def limit (name : String) (amount most : Nat) : Job :=
  if amount ≤ most then .spend 0 else .stop s!"past the limit on {name}, which is {most}"

/-- A proof that has no key beyond these. One that names a method is left unread. -/
def Json.plainProof (keys : List String) (proof : Json) : Reading Unit := do
  if let some method ← proof.optionalName "method" then throw (.undecided (outOfScope "proof method" method))
  proof.only "the proof" keys

/-- The check of one kind of claim about a class of labels, and the proof that it is sound. -/
structure Rule {Value : Type} (Holds : (n ℓ : Nat) → List Word → Value → Prop) where
  check (k n : Nat) (rows : Array Row) (ℓ : Nat) (value : Value) (proof : Json) : Job
  sound {k n ℓ : Nat} {rows : Array Row} {value : Value} {proof : Json} :
    IsClass k n (classOf rows) → 0 < ℓ → (check k n rows ℓ value proof).Passes → Holds n ℓ (classOf rows) value

def checkValue (n value : Nat) : Check :=
  require (value ≤ n) s!"the value {value} is above the number of coordinates, {n}"

end Sauer
