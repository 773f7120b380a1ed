import Sauer.Checker.Certificate

/-! # Reading the statements about one class. A proof is read by the rule that checks it. -/

namespace Sauer

def readSauer (json : Json) : Reading Statement := do
  json.only "the claim" ["kind", "list_size", "degree", "field", "proof"]
  let (ℓ, d, field) := (← json.integerAt "list_size", ← json.integerAt "degree", ← json.member "field")
  field.only "the field" ["characteristic", "modulus"]
  let p ← field.integerAt "characteristic"
  if (field.find "modulus").isNone then return .sauer ℓ d p
  return .sauerOverExtension ℓ d p (← field.listAt "modulus")

def readDensity (json : Json) : Reading Statement := do
  json.only "the claim" ["kind", "list_size", "value", "max_outdegree", "proof"]
  let value ← readFraction (← json.member "value")
  return .density (← json.integerAt "list_size") value.num.toNat value.den (← json.integerAt "max_outdegree")

variable {Row : Type}

/-- The kinds of claim that are known for one kind of class, each with the reader of its statement. -/
abbrev Kinds := List (String × (Json → Reading Statement))

/-- The two claims that bound a measure. One that has no list size is given the list size 1. -/
def Description.kinds (description : Description Row) (statement : BoundSide → Nat → Rat → Statement) : Kinds :=
  [BoundSide.atLeast, .atMost].map fun side => (description.kind side, fun json => do
    json.only "the claim" (["kind", "value", "proof"] ++ if description.hasListSize then ["list_size"] else [])
    let ℓ ← if description.hasListSize then json.integerAt "list_size" else pure 1
    return statement side ℓ (← description.readValue (← json.member "value")))

def labelKinds : Kinds := [("sauer", readSauer), ("density", readDensity)] ++
  Measure.all.flatMap fun measure => measure.description.kinds (.bound measure)

def listKinds : Kinds := ListMeasure.all.flatMap fun measure => measure.description.kinds (.listBound measure)

def setKinds : Kinds := Measure.ds.description.kinds (.bound .ds)

def readClaim (kinds : Kinds) (json : Json) : Reading Claim := do
  let kind ← json.nameAt "kind"
  let some readStatement := kinds.lookup kind | return .unknown (outOfScope "claim kind" kind)
  return .known (← readStatement json) (← json.member "proof")

end Sauer
