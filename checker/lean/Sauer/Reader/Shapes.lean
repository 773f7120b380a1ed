import Sauer.Reader.Json

/-! # The shapes that the format is made of. `what` names the part, for messages. -/

namespace Sauer

@[macro_inline] def demand (condition : Prop) [Decidable condition] (message : String) :
    Reading Unit :=
  if condition then .ok () else .error (.malformed message)

def malformed {α : Type} (message : String) : Reading α := .error (.malformed message)

def outOfScope (what name : String) : String := s!"out of scope: the {what} {quote name.toUTF8}"

namespace Json

def integer (what : String) : Json → Reading Nat
  | .number value => do demand (value < tooLarge) s!"{what} is above 2^53-1"; return value
  | _ => malformed s!"{what} must be an integer"

def text (what : String) : Json → Reading ByteArray
  | .string text => return text
  | _ => malformed s!"{what} must be a string"

def items (what : String) : Json → Reading (Array Json)
  | .array items => return items
  | _ => malformed s!"{what} must be a list"

def integers (what : String) (json : Json) : Reading (Array Nat) := do
  let items ← json.items what
  let values := items.map fun | .number value => value | _ => tooLarge
  -- The slower way only finds the message.
  if values.all (· < tooLarge) then return values else items.mapM (integer ("each of " ++ what))

def find (key : String) : Json → Option Json
  | .object members => (members.find? (·.1 == key.toUTF8)).map (·.2)
  | _ => none

def member (key : String) (json : Json) : Reading Json :=
  match json.find key with
  | some value => return value
  | none => malformed s!"expected an object with the key \"{key}\""

def integerAt (key : String) (json : Json) : Reading Nat := do (← json.member key).integer key

def listAt (key : String) (json : Json) : Reading (List Nat) := do
  return (← (← json.member key).integers s!"the {key}").toList

/-- The items of a list, each read in the same way. -/
@[inline] def itemsAt {α : Type} (key : String) (read : Json → Reading α) (json : Json) : Reading (List α) := do
  return (← (← (← json.member key).items key).mapM read).toList

/-- A string that names one of a few things. Bytes that are not UTF-8 name nothing. -/
def nameAt (key : String) (json : Json) : Reading String := do
  return (String.fromUTF8? (← (← json.member key).text key)).getD "\uFFFD"

def optionalName (key : String) (json : Json) : Reading (Option String) := (json.find key).mapM fun _ => json.nameAt key

/-- An object with no key beyond these. A missing key is noticed when it is asked for. -/
def only (what : String) (keys : List String) : Json → Reading Unit
  | .object members => members.forM fun (key, _) =>
    demand (keys.any (·.toUTF8 == key)) s!"{what} has the unknown key {quote key}"
  | _ => malformed s!"{what} must be an object"

end Json

end Sauer
