import Sauer.Reader.Claims

/-! # Reading the claims about all classes -/

namespace Sauer

def readRows (json : Json) : Reading (Array Row) := do (← json.items "rows").mapM (·.integers "a row's labels")

/-- One value for each dimension. -/
def forDimensions {α : Type} (read : Dimension → Reading α) : Reading (Dimension → α) := do
  let (a, b, c, d) := (← read .ds, ← read .natarajan, ← read .exponential, ← read .graph)
  return fun | .ds => a | .natarajan => b | .exponential => c | .graph => d

def readBounds (key : String) (claim : Json) : Reading Bounds := do
  let json ← claim.member key
  json.only key ("size" :: Dimension.all.map (·.name))
  let bound (measure : String) := (json.find measure).mapM (·.integer "a bound")
  return ⟨← bound "size", ← forDimensions (bound ·.name)⟩

def readConditions (keys : List String) (claim : Json) : Reading Conditions := do
  claim.only "the claim" (["kind", "list_size", "at_most", "at_least", "proof"] ++ keys)
  return ⟨← claim.integerAt "list_size", ← readBounds "at_most" claim, ← readBounds "at_least" claim⟩

def readForbidden : Json → Reading Encoding.Forbidden
  | .array #[coordinates, patterns] =>
    return ((← coordinates.integers "the coordinates").toList, classOf (← readRows patterns))
  | _ => malformed "an entry of forbidden must be [coordinates, patterns]"

def readInference : Json → Reading Inference
  | .array #[clause, hints] => return ⟨← clause.integers "a clause's literals", ← hints.integers "the hints"⟩
  | _ => malformed "a step must be [clause, hints]"

def readNoneProof (json : Json) : Reading NoneProof := do
  match ← json.optionalName "method" with
  | none =>
    json.only "the proof" ["forbidden", "steps"]
    return .refutation (← json.itemsAt "forbidden" readForbidden) (← json.itemsAt "steps" readInference).toArray
  | some "bounds" => json.only "the proof" ["method"]; return .bounds
  | some method => return .unread (outOfScope "proof method" method)

def readExhibit (c : Conditions) (proof : Json) : Reading Exhibit := do
  let json ← proof.member "conditions"
  let keys (side : String) (bounds : Bounds) :=
    (Dimension.all.filter (bounds.dimension · |>.isSome)).map fun dimension => s!"{dimension.name}-{side}"
  json.only "conditions" (keys "at-most" c.atMost ++ keys "at-least" c.atLeast)
  let proofs (side : String) (bounds : Bounds) := forDimensions fun dimension =>
    if (bounds.dimension dimension).isSome then json.member s!"{dimension.name}-{side}" else pure .null
  return ⟨← readRows (← proof.member "rows"), ← proofs "at-most" c.atMost, ← proofs "at-least" c.atLeast⟩

def readSpaceClaim (json : Json) : Reading Claim := do
  match ← json.nameAt "kind" with
  | "none" =>
    let statement := Statement.noClass (← readConditions [] json)
    return .aboutAll statement none (← readNoneProof (← json.member "proof"))
  | "largest" =>
    let c ← readConditions ["value"] json
    let (statement, proof) := (Statement.largest c (← json.integerAt "value"), ← json.member "proof")
    if let some method ← proof.optionalName "method" then
      return .aboutAll statement none (.unread (outOfScope "proof method" method))
    proof.only "the proof" ["rows", "conditions", "none"]
    return .aboutAll statement (← readExhibit c proof) (← readNoneProof (← proof.member "none"))
  | kind => return .unknown (outOfScope "claim kind" kind)

end Sauer
