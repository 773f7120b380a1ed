import Sauer.Boxes
import Sauer.Descriptions
import Sauer.Symmetries

/-! # What the claims about all the classes in a space say -/

namespace Sauer

inductive Space
  /-- `[k]^n`. -/
  | power (k n : Nat)
  /-- A box, with the words that a class may hold, if not all, and those that it must hold. -/
  | box (alphabets : List Nat) (allowed : Option (List Word)) (required : List Word)

def Space.n : Space → Nat
  | .power _ n => n
  | .box alphabets .. => alphabets.length

/-- The words of the space. -/
def Space.words : Space → List Word
  | .power k n => Sauer.words k n
  | .box alphabets none _ => Box.points alphabets
  | .box _ (some allowed) _ => allowed

def Space.required : Space → List Word
  | .power .. => []
  | .box _ _ required => required

/-- A bound on a measure at the list size `ℓ`, from a side that the context gives. -/
structure Bound where
  measure : Measure
  ℓ : Nat
  value : Rat
  deriving DecidableEq

def Bound.Holds (bound : Bound) (side : BoundSide) (n : Nat) (H : List Word) : Prop :=
  bound.measure.description.Bounded side n bound.ℓ H bound.value

/-- Bounds on the number of rows and on measures. `ℓ` is the claim's own list size, which a file leaves out
of the name of a bound. Each bound here has its list size in full. -/
structure Conditions where
  ℓ : Nat
  mostRows : Option Nat := none
  leastRows : Option Nat := none
  atMost : List Bound := []
  atLeast : List Bound := []

/-- `H` is a class in the space, and obeys every bound. -/
structure Meets (space : Space) (c : Conditions) (H : List Word) : Prop where
  nodup : H.Nodup
  nonempty : H ≠ []
  allowed : H ⊆ space.words
  required : space.required ⊆ H
  mostRows : ∀ most, c.mostRows = some most → H.length ≤ most
  leastRows : ∀ least, c.leastRows = some least → least ≤ H.length
  atMost : ∀ bound ∈ c.atMost, bound.Holds .atMost space.n H
  atLeast : ∀ bound ∈ c.atLeast, bound.Holds .atLeast space.n H

/-- The classes are maximum, no two are isomorphic, and every maximum class is isomorphic to one of them. -/
structure IsCensus (k n ℓ d : Nat) (classes : List (List Word)) : Prop where
  maximum : ∀ H ∈ classes, IsMaximum k n ℓ d H
  distinct : classes.Pairwise fun G H => ¬Isomorphic n G H
  complete : ∀ H, IsMaximum k n ℓ d H → ∃ G ∈ classes, Isomorphic n G H

inductive SpaceStatement
  | noClass (conditions : Conditions)
  | someClass (conditions : Conditions)
  | largest (conditions : Conditions) (value : Nat)
  | smallest (conditions : Conditions) (value : Nat)
  | census (ℓ degree : Nat) (classes : List (List Word))

def SpaceStatement.Holds (space : Space) : SpaceStatement → Prop
  | .noClass c => ∀ H, ¬Meets space c H
  | .someClass c => ∃ H, Meets space c H
  | .largest c value => (∃ H, Meets space c H ∧ H.length = value) ∧ ∀ H, Meets space c H → H.length ≤ value
  | .smallest c value => (∃ H, Meets space c H ∧ H.length = value) ∧ ∀ H, Meets space c H → value ≤ H.length
  | .census ℓ d classes => ∃ k n, space = .power k n ∧ IsCensus k n ℓ d classes

end Sauer
