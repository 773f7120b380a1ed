import Sauer.Reader.Json

/-! # Writing JSON, in ASCII -/

namespace Sauer.Json

def ofString (text : String) : Json := .string text.toUTF8

def of (members : List (String × Json)) : Json := .object (members.toArray.map fun (key, value) => (key.toUTF8, value))

/-- One UTF-16 code unit as an escape. -/
def renderUnit (unit : Nat) : String :=
  "\\u" ++ .ofList ([4096, 256, 16, 1].map fun place => (unit / place % 16).digitChar)

def renderChar (c : Char) : String :=
  if ' ' ≤ c ∧ c ≤ '~' ∧ c ≠ '"' ∧ c ≠ '\\' then c.toString
  else if c.toNat < 0x10000 then renderUnit c.toNat
  else renderUnit (0xd800 + (c.toNat - 0x10000) / 1024) ++ renderUnit (0xdc00 + c.toNat % 1024)

def renderText (text : ByteArray) : String :=
  "\"" ++ String.join (((String.fromUTF8? text).getD (escape text)).toList.map renderChar) ++ "\""

/-- What lies deeper than `depth` is written as `null`. No report comes near the limit on nesting. -/
def renderTo : (depth : Nat) → Json → String
  | _, .number value => toString value
  | _, .string text => renderText text
  | depth + 1, .array items => "[" ++ ", ".intercalate (items.toList.map (renderTo depth)) ++ "]"
  | depth + 1, .object members =>
    "{" ++ ", ".intercalate (members.toList.map fun (key, value) => renderText key ++ ": " ++ renderTo depth value) ++ "}"
  | _, _ => "null"

def render (json : Json) : String := renderTo nesting json

end Sauer.Json
