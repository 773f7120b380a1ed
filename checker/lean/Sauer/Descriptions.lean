import Sauer.Measures

/-!
# The one description of each measure

A measure has two claims, `NAME-at-least` and `NAME-at-most`. Its description says what they mean.
`Checker/Measures.lean` says how they are checked.
-/

namespace Sauer

/-- The measures of a class of labels. -/
inductive Measure
  | ds | natarajan | exponential | graph | teaching | recursiveTeaching | littlestone | density
  deriving DecidableEq

def Measure.all : List Measure :=
  [.ds, .natarajan, .exponential, .graph, .teaching, .recursiveTeaching, .littlestone, .density]

/-- The measures of a class of list predictors. -/
inductive ListMeasure
  | ds | graph | graphDistinct

def ListMeasure.all : List ListMeasure := [.ds, .graph, .graphDistinct]

inductive BoundSide
  | atLeast | atMost
  deriving DecidableEq

def BoundSide.name : BoundSide → String
  | .atLeast => "at-least"
  | .atMost => "at-most"

/-- A measure of classes whose rows have the type `Row`. -/
structure Description (Row : Type) where
  name : String
  /-- If not, the claims have no `list_size`, and their meaning does not depend on `ℓ`. -/
  hasListSize : Bool
  /-- If not, the `value` of a claim is a fraction, written as a string. -/
  isWhole : Bool
  /-- The measure of the class, on `n` coordinates and at list size `ℓ`, is at least or at most a value. -/
  Bounded : BoundSide → (n ℓ : Nat) → List Row → Rat → Prop

/-- A measure whose values are natural numbers. -/
def Description.whole {Row : Type} (name : String) (hasListSize : Bool)
    (AtLeast AtMost : (n ℓ : Nat) → List Row → Nat → Prop) : Description Row where
  name; hasListSize
  isWhole := true
  Bounded
    | .atLeast, n, ℓ, H, value => AtLeast n ℓ H value.ceil.toNat
    | .atMost, n, ℓ, H, value => AtMost n ℓ H value.floor.toNat

def Measure.description : Measure → Description Word
  | .ds => .whole "ds" true DimensionAtLeast DimensionAtMost
  | .natarajan => .whole "natarajan" true NatarajanAtLeast NatarajanAtMost
  | .exponential => .whole "exponential" true ExponentialAtLeast ExponentialAtMost
  | .graph => .whole "graph" false
    (fun _ _ H => GraphAtLeast false (H.map singletons)) (fun _ _ H => GraphAtMost false (H.map singletons))
  | .teaching => .whole "teaching" false (fun n _ => TeachingAtLeast n) (fun n _ => TeachingAtMost n)
  | .recursiveTeaching =>
    .whole "recursive-teaching" false (fun n _ => RecursiveTeachingAtLeast n) (fun n _ => RecursiveTeachingAtMost n)
  | .littlestone => .whole "littlestone" true LittlestoneAtLeast LittlestoneAtMost
  | .density => ⟨"density", true, false, fun | .atLeast => DensityAtLeast | .atMost => DensityAtMost⟩

/-- The order among the measures: those that never exceed this one, at any list size. -/
def Measure.above : Measure → List Measure
  | .ds => [.natarajan]
  | .exponential | .graph | .littlestone => [.ds]
  | .natarajan | .teaching | .recursiveTeaching | .density => []

def ListMeasure.description : ListMeasure → Description Predictor
  | .ds => .whole "list-ds" true ListDimensionAtLeast ListDimensionAtMost
  | .graph => .whole "graph" false (fun _ _ => GraphAtLeast false) (fun _ _ => GraphAtMost false)
  | .graphDistinct => .whole "graph-distinct" false (fun _ _ => GraphAtLeast true) (fun _ _ => GraphAtMost true)

/-- The `kind` of the claim that bounds the measure from one side. -/
def Description.kind {Row : Type} (description : Description Row) (side : BoundSide) : String :=
  s!"{description.name}-{side.name}"

end Sauer
