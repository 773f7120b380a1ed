import Sauer.Reader.Claims

/-! # Reading the statements about all classes -/

namespace Sauer

/-- The list size that a key such as `ds@2` names after the `@`, in its one spelling. -/
def readListSize (key text : String) : Reading Nat := do
  let some ℓ := if text.length ≤ 16 then text.toNat? else none | malformed s!"{quote key.toUTF8} names no list size"
  demand (toString ℓ = text ∧ ℓ < tooLarge) s!"{quote key.toUTF8} names no list size"
  return ℓ

/-- One member of `at_most` or `at_least` other than `size`, in a claim whose own list size is `ℓ`. -/
def readBound (ℓ : Nat) (member : ByteArray × Json) : Reading Bound := do
  let key := (String.fromUTF8? member.1).getD ""
  let pieces := key.splitOn "@"
  let some measure := Measure.all.find? (·.description.name == pieces.headD "") | malformed s!"unknown key {quote member.1}"
  let bound := ⟨measure, ← if let [_, own] := pieces then readListSize key own else pure ℓ, ← measure.description.readValue member.2⟩
  demand (Bound.key ℓ bound = key) s!"the key {quote member.1} must be written {Bound.key ℓ bound}"
  demand (bound.value.num < 10 ^ 16 ∧ bound.value.den < 10 ^ 16) s!"the value of {key} has more than 16 digits"
  return bound

/-- The bound on the size, and those on measures in the order that the formula takes them. -/
def readBounds (ℓ : Nat) (key : String) (claim : Json) : Reading (Option Nat × List Bound) := do
  let json@(.object members) ← claim.member key | malformed s!"{key} must be an object"
  let bounds ← (members.toList.filter (·.1 != "size".toUTF8)).mapM (readBound ℓ)
  return (← (json.find "size").mapM (·.integer "a bound on the size"),
    Measure.all.flatMap fun measure => (bounds.filter (·.measure == measure)).mergeSort (·.ℓ ≤ ·.ℓ))

def readConditions (keys : List String) (claim : Json) : Reading Conditions := do
  claim.only "the claim" (["kind", "list_size", "at_most", "at_least", "proof"] ++ keys)
  let ℓ ← claim.integerAt "list_size"
  let ((mostRows, atMost), leastRows, atLeast) := (← readBounds ℓ "at_most" claim, ← readBounds ℓ "at_least" claim)
  return { ℓ, mostRows, leastRows, atMost, atLeast }

def spaceKinds : Kinds := [
  ("none", fun json => return .ofSpace (.noClass (← readConditions [] json))),
  ("some", fun json => return .ofSpace (.someClass (← readConditions [] json))),
  ("largest", fun json => return .ofSpace (.largest (← readConditions ["value"] json) (← json.integerAt "value"))),
  ("smallest", fun json => return .ofSpace (.smallest (← readConditions ["value"] json) (← json.integerAt "value")))]

def readCensus (json : Json) : Reading Statement := do
  json.only "the claim" ["kind", "list_size", "degree", "classes", "proof"]
  let classes ← json.itemsAt "classes" (classOf <$> readRows ·)
  return .ofSpace (.census (← json.integerAt "list_size") (← json.integerAt "degree") classes)

end Sauer
