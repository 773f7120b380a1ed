import Sauer.Reader.Spaces

/-! # From JSON to a certificate. Only shapes and spellings are judged here. -/

namespace Sauer

def checkNames (k n : Nat) (names : Json) : Reading Unit := do
  names.only "names" ["coordinates", "labels"]
  demand (!names matches .object #[]) "names must not be empty"
  let perCoordinate (key : String) : Reading (Array Json) := do
    let some json := names.find key | return #[]
    let entries ← json.items "names"
    demand (entries.size = n) s!"the names of {key} need {n} entries, not {entries.size}"
    return entries
  for name in ← perCoordinate "coordinates" do discard (name.text "a name")
  for labels in ← perCoordinate "labels" do
    let texts ← (← labels.items "the names of labels").mapM (·.text "a name")
    demand (texts.size ≤ k) s!"{texts.size} labels have names, but there are only {k}"

/-- `k` and `n`, of a class that has these further keys. -/
def readSizes (keys : List String) (json : Json) : Reading (Nat × Nat) := do
  json.only "the class" ("alphabet_size" :: "coordinates" :: keys)
  let (k, n) := (← json.integerAt "alphabet_size", ← json.integerAt "coordinates")
  demand (0 < k) "the alphabet is empty"
  if let some names := json.find "names" then checkNames k n names
  return (k, n)

/-- The class, and how to read a claim about it. -/
def readSubject (json : Json) : Reading (Subject × (Json → Reading Claim)) := do
  match ← json.optionalName "kind" with
  | none =>
    let (k, n) ← readSizes ["rows", "names"] json
    return (.labels k n (← readRows (← json.member "rows")), readClaim labelKinds)
  | some "list-predictors" =>
    let (k, n) ← readSizes ["kind", "rows", "names"] json
    let rows ← (← (← json.member "rows").items "rows").mapM fun row => do
      (← row.items "a row").mapM fun labels => (·.toList) <$> labels.integers "a list's labels"
    return (.lists k n rows, readClaim listKinds)
  | some "sets" =>
    json.only "the class" ["kind", "coordinates", "sets", "names"]
    let n ← json.integerAt "coordinates"
    if let some names := json.find "names" then names.only "names" ["coordinates"]; checkNames 2 n names
    return (.sets n (← (← (← json.member "sets").items "sets").mapM (·.integers "a set's points")), readClaim setKinds)
  | some "space" =>
    let (k, n) ← readSizes ["kind"] json
    return (.space (.power k n), readClaim (("census", readCensus) :: spaceKinds))
  | some "box" => return (.space (← readBox ["required"] json), readClaim spaceKinds)
  | some kind => throw (.undecided (outOfScope "class kind" kind))

def readCertificate (bytes : ByteArray) : Reading Certificate := do
  let file ← Json.parse bytes
  demand ((← (← file.member "format").text "format") == "ds-certificate".toUTF8)
    "the format is not ds-certificate"
  let version ← file.integerAt "version"
  demand (0 < version) "the version is 0"
  if version ≠ 1 then throw (.undecided s!"out of scope: version {version}")
  file.only "the file" ["format", "version", "class", "claims", "note"]
  if let some note := file.find "note" then discard (note.text "note")
  let claims ← (← file.member "claims").items "claims"
  demand (0 < claims.size) "there is no claim"
  let (subject, readClaim) ← readSubject (← file.member "class")
  let claims ← claims.mapIdxM fun i claim =>
    (readClaim claim).mapError fun
      | .malformed reason => .malformed s!"claim {i}: {reason}"
      | other => other
  return ⟨subject, claims.toList⟩

end Sauer
