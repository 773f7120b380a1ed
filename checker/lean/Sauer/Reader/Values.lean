import Sauer.Reader.Steps
import Sauer.Spaces.Space

/-! # Reading what both statements and proofs hold: rows, boxes, and the values of measures -/

namespace Sauer

def readRows (json : Json) : Reading (Array Row) := do (← json.items "rows").mapM (·.integers "a row's labels")

/-- A box that has no keys beyond `allowed` and these. -/
def readBox (keys : List String) (json : Json) : Reading Space := do
  json.only "the box" ("kind" :: "alphabets" :: "allowed" :: keys)
  let wordsAt (key : String) := (json.find key).mapM fun rows => do
    let words := classOf (← readRows rows)
    demand (words ≠ []) s!"there are no {key} words"
    return words
  return .box (← json.listAt "alphabets") (← wordsAt "allowed") ((← wordsAt "required").getD [])

/-- A fraction in lowest terms that is not negative, written as a string. -/
def readFraction (json : Json) : Reading Rat := do
  let text ← json.text "value"
  let bad := Failure.malformed s!"the value {quote text} is not a density in lowest terms"
  let value ← if text == "0".toUTF8 then pure 0 else (readCoefficient 0 text).mapError fun _ => bad
  if value < 0 then throw bad
  return value

def Description.readValue {Row : Type} (description : Description Row) (json : Json) : Reading Rat :=
  if description.isWhole then Nat.cast <$> json.integer "value" else readFraction json

end Sauer
