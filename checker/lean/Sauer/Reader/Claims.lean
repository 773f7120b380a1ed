import Sauer.Checker.Certificate
import Sauer.Reader.Steps

/-! # Reading the claims about one class -/

namespace Sauer

def readNode : (depth : Nat) → Json → Reading Node
  | 0, _ => throw (pastLimit "nesting" nesting)
  | depth + 1, json => do
    (← json.items "a node").foldrM (init := .done) fun entry rest =>
      match entry with
      | .array #[j, inner] => return .branch (← j.integer "a coordinate") (← readNode depth inner) rest
      | j => return .leaf (← j.integer "a coordinate") rest

def readTree : (depth : Nat) → Json → Reading Tree
  | 0, _ => throw (pastLimit "nesting" nesting)
  | depth + 1, json => do
    (← json.items "a node").foldrM (init := .done) fun entry rest =>
      match entry with
      | .array #[j, inner] => return .branch (← j.integer "a choice") (← readTree depth inner) rest
      | .object _ => do
        entry.only "an entry" ["coordinate", "labels"]
        return .labelled (← entry.integerAt "coordinate") (← entry.listAt "labels") rest
      | j => return .leaf (← j.integer "a choice") rest

def readWitness : Json → Reading (Nat × Word)
  | .array #[row, pattern] => return (← row.integer "a row", (← pattern.integers "a pattern's labels").toList)
  | _ => malformed "a witness must be [row, pattern]"

def readEdge : Json → Reading Density.Entry
  | .array #[direction, rows, kept, shares] =>
    return ⟨← direction.integer "a direction", (← rows.integers "an edge's rows").toList,
      (← kept.integers "the rows kept").toList, (← shares.integers "the shares").toList⟩
  | _ => malformed "an edge must be [direction, rows, kept, shares]"

/-- The proof of a statement. An unknown method or a limit leaves this claim alone undecided. -/
def readProof (k : Nat) (statement : Statement) (json : Json) : Reading Proof := do
  if let some method ← json.optionalName "method" then return .unread (outOfScope "proof method" method)
  let steps (size : Nat) : Reading Proof := do
    json.only "the proof" ["steps"]
    match json.itemsAt "steps" (readStep k size) with
    | .error (.undecided reason) => return .unread reason
    | result => .steps <$> result
  let witness (keys : List String) : Reading (List Nat) := do
    json.only "the proof" ("coordinates" :: keys)
    json.listAt "coordinates"
  let tree (_ : Unit) : Reading Json := do json.only "the proof" ["tree"]; json.member "tree"
  match statement with
  | .sauer _ _ p => steps p
  | .sauerOverExtension _ _ p modulus => steps (p ^ min (modulus.length - 1) 17)
  | .atLeast .. => return .rows (← witness ["rows"]) (← json.listAt "rows")
  | .natarajanAtLeast .. =>
    return .labels (← witness ["labels"]) (← json.itemsAt "labels" fun side => (·.toList) <$> side.integers "a side's labels")
  | .exponentialAtLeast .. => return .coordinates (← witness [])
  | .graphAtLeast .. => return .pivot (← witness ["pivot"]) (← json.listAt "pivot")
  | .listAtLeast .. => return .patterns (← witness ["patterns"]) (← json.itemsAt "patterns" readWitness)
  | .atMost .. => return .node (← readNode nesting (← tree ()))
  | .natarajanAtMost .. | .exponentialAtMost .. | .graphAtMost .. | .listAtMost .. =>
    return .tree (← readTree nesting (← tree ()))
  | .density .. =>
    json.only "the proof" ["rows", "edges"]
    return .edges (← json.listAt "rows") (← json.itemsAt "edges" readEdge)
  | .noClass .. | .largest .. => return .unread "the claim is about all classes"

def readSauer (json : Json) : Reading Statement := do
  json.only "the claim" ["kind", "list_size", "degree", "field", "proof"]
  let (ℓ, d, field) := (← json.integerAt "list_size", ← json.integerAt "degree", ← json.member "field")
  field.only "the field" ["characteristic", "modulus"]
  let p ← field.integerAt "characteristic"
  if (field.find "modulus").isNone then return .sauer ℓ d p
  return .sauerOverExtension ℓ d p (← field.listAt "modulus")

def readDensity (json : Json) : Reading Statement := do
  json.only "the claim" ["kind", "list_size", "value", "max_outdegree", "proof"]
  let text ← (← json.member "value").text "value"
  let bad := Failure.malformed s!"the value {quote text} is not a density in lowest terms"
  let value ← if text == "0".toUTF8 then pure 0 else (readCoefficient 0 text).mapError fun _ => bad
  if value < 0 then throw bad
  return .density (← json.integerAt "list_size") value.num.toNat value.den (← json.integerAt "max_outdegree")

def readDimension (statement : Nat → Nat → Statement) (json : Json) : Reading Statement := do
  json.only "the claim" ["kind", "list_size", "value", "proof"]
  return statement (← json.integerAt "list_size") (← json.integerAt "value")

def readGraph (statement : Nat → Statement) (json : Json) : Reading Statement := do
  json.only "the claim" ["kind", "value", "proof"]
  return statement (← json.integerAt "value")

/-- The kinds of claim that are known for one kind of class, each with the reader of its statement. -/
abbrev Kinds := List (String × (Json → Reading Statement))

def labelKinds : Kinds := [
  ("sauer", readSauer), ("density", readDensity),
  ("ds-at-least", readDimension .atLeast), ("ds-at-most", readDimension .atMost),
  ("natarajan-at-least", readDimension .natarajanAtLeast), ("natarajan-at-most", readDimension .natarajanAtMost),
  ("exponential-at-least", readDimension .exponentialAtLeast),
  ("exponential-at-most", readDimension .exponentialAtMost),
  ("graph-at-least", readGraph (.graphAtLeast false)), ("graph-at-most", readGraph (.graphAtMost false))]

def listKinds : Kinds := [
  ("list-ds-at-least", readDimension .listAtLeast), ("list-ds-at-most", readDimension .listAtMost),
  ("graph-at-least", readGraph (.graphAtLeast false)), ("graph-at-most", readGraph (.graphAtMost false)),
  ("graph-distinct-at-least", readGraph (.graphAtLeast true)), ("graph-distinct-at-most", readGraph (.graphAtMost true))]

def readClaim (kinds : Kinds) (k : Nat) (json : Json) : Reading Claim := do
  let kind ← json.nameAt "kind"
  let some readStatement := kinds.lookup kind | return .unknown (outOfScope "claim kind" kind)
  let statement ← readStatement json
  return .known statement (← readProof k statement (← json.member "proof"))

end Sauer
