import Sauer.Reader.Digest
import Sauer.Reader.Writing
import Sauer.Verify

/-! # An outcome as text for people, and as JSON for programs. Only ASCII is printed. -/

namespace Sauer

def Verdict.name : Verdict → String
  | .verified => "VERIFIED"
  | .rejected _ => "REJECTED"
  | .undecided _ => "UNDECIDED"

def Verdict.reason : Verdict → String
  | .verified => ""
  | .rejected reason | .undecided reason => reason

def Verdict.explanation (verdict : Verdict) : String :=
  if verdict matches .verified then "" else s!" ({verdict.reason})"

def fraction (p q : Nat) : Json := .ofString (if q = 1 then s!"{p}" else s!"{p}/{q}")

def Description.writeValue {Row : Type} (description : Description Row) (value : Rat) : Json :=
  if description.isWhole ∧ value.den = 1 then .number value.num.toNat else fraction value.num.toNat value.den

def Description.members {Row : Type} (description : Description Row) (ℓ : Nat) (value : Rat) : List (String × Json) :=
  (if description.hasListSize then [("list_size", .number ℓ)] else []) ++ [("value", description.writeValue value)]

def Conditions.members (c : Conditions) : List (String × Json) :=
  let side (rows : Option Nat) (bounds : List Bound) := Json.of <| rows.toList.map ("size", .number ·) ++
    bounds.map fun bound => (bound.key c.ℓ, bound.measure.description.writeValue bound.value)
  [("list_size", .number c.ℓ), ("at_most", side c.mostRows c.atMost), ("at_least", side c.leastRows c.atLeast)]

def Json.ofList {α : Type} (item : α → Json) (items : List α) : Json := .array (items.toArray.map item)

/-- The kind of a statement and its other keys, as a file would have them. They are written from what was
checked, and not copied from the file. -/
def Statement.written : Statement → String × List (String × Json)
  | .sauer ℓ d p =>
    ("sauer", [("list_size", .number ℓ), ("degree", .number d), ("field", .of [("characteristic", .number p)])])
  | .sauerOverExtension ℓ d p modulus =>
    let field := Json.of [("characteristic", .number p), ("modulus", .ofList .number modulus)]
    ("sauer", [("list_size", .number ℓ), ("degree", .number d), ("field", field)])
  | .bound measure side ℓ value => (measure.description.kind side, measure.description.members ℓ value)
  | .listBound measure side ℓ value => (measure.description.kind side, measure.description.members ℓ value)
  | .density ℓ p q outdegree =>
    ("density", [("list_size", .number ℓ), ("value", fraction p q), ("max_outdegree", .number outdegree)])
  | .ofSpace (.noClass c) => ("none", c.members)
  | .ofSpace (.someClass c) => ("some", c.members)
  | .ofSpace (.largest c value) => ("largest", c.members ++ [("value", .number value)])
  | .ofSpace (.smallest c value) => ("smallest", c.members ++ [("value", .number value)])
  | .ofSpace (.census ℓ d classes) =>
    ("census", [("list_size", .number ℓ), ("degree", .number d), ("classes", .ofList (.ofList (.ofList .number)) classes)])

def Statement.toJson (statement : Statement) : Json :=
  .of (("kind", .ofString statement.written.1) :: statement.written.2)

/-- A number, a string or a list of them, without quotes or brackets. -/
def Json.bare : Json → String
  | .string text => escape text
  | .array items => " ".intercalate (items.toList.map render)
  | other => other.render

/-- The phrases for one key of a statement, such as `list size 1` or `at most ds 2`. -/
def phrases : String × Json → List String
  | ("field", field) =>
    match (field.find "characteristic").getD .null, field.find "modulus" with
    | .number 0, none => ["over Q"]
    | p, none => [s!"over GF({p.bare})"]
    | p, some modulus => [s!"over GF({p.bare})[x] modulo {modulus.bare}"]
  | ("classes", .array classes) => [s!"classes {classes.size}"]
  | (key, .object bounds) => bounds.toList.map fun (name, bound) => s!"{key.replace "_" " "} {escape name} {bound.bare}"
  | (key, value) => [s!"{key.replace "_" " "} {value.bare}"]

def Statement.describe (statement : Statement) : String :=
  ", ".intercalate (statement.written.1 :: statement.written.2.flatMap phrases)

def Subject.digest : Subject → String
  | .labels k n rows => classDigest k n rows
  | .lists k n rows => sha256 <| String.toUTF8 <| rows.foldl (init := s!"list-predictors {k} {n}\n") fun text row =>
    text ++ " ".intercalate (row.toList.map fun labels => s!"[{",".intercalate (labels.map toString)}]") ++ "\n"
  | .sets n family => sha256 (family.foldl pushLine s!"sets {n}\n".toUTF8)
  | .space (.power k n) => sha256 s!"space {k} {n}\n".toUTF8
  | .space (.box alphabets allowed required) =>
    let line (name : String) (numbers : List Nat) := " ".intercalate (name :: numbers.map toString) ++ "\n"
    sha256 <| String.toUTF8 <| String.join <|
      line "box" alphabets :: (allowed.getD []).map (line "allowed") ++ required.map (line "required")

def Subject.describe : Subject → String
  | .labels k n rows => s!"rows {rows.size}, coordinates {n}, alphabet size {k}"
  | .lists k n rows => s!"list predictors {rows.size}, coordinates {n}, alphabet size {k}"
  | .sets n family => s!"sets {family.size}, coordinates {n}"
  | .space (.power k n) => s!"all classes, coordinates {n}, alphabet size {k}"
  | .space space@(.box alphabets _ required) =>
    s!"all classes, alphabets {alphabets}, allowed words {(space.allowed.map (toString ·.length)).getD "all"}, required words {required.length}"

def Outcome.report (outcome : Outcome) (path : String) : String := Id.run do
  let mut text := s!"{outcome.verdict.name} {escape path.toUTF8}\n"
  let some c := outcome.certificate | return text ++ s!" {outcome.verdict.explanation}\n"
  text := text ++ s!"  class {c.subject.digest}\n  {c.subject.describe}, claims {c.claims.length}\n"
  for ((claim, verdict), i) in outcome.results.zipIdx do
    let statement := (claim.statement.map (": " ++ ·.describe)).getD ""
    text := text ++ s!"  claim {i} {verdict.name}{statement}{verdict.explanation}\n"
  return text

/-- One line of JSON. If the claims were not reached, there are none, and `reason` says why. -/
def Outcome.reportAsJson (outcome : Outcome) (path : String) : String :=
  let status (verdict : Verdict) : List (String × Json) :=
    [("status", .ofString verdict.name), ("reason", .ofString verdict.reason)]
  let claims := outcome.results.toArray.map fun (claim, verdict) =>
    Json.of (status verdict ++ [("statement", (claim.statement.map (·.toJson)).getD .null)])
  let digest := (outcome.certificate.map (Json.ofString ·.subject.digest)).getD .null
  (Json.of (("path", .ofString path) :: status outcome.verdict ++
    [("class_sha256", digest), ("claims", .array claims)])).render ++ "\n"

end Sauer
