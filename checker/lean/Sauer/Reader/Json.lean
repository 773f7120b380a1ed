import Std.Data.HashSet
import Sauer.Reader.Limits

/-!
# Strict JSON

Lean's own parser lets repeated keys and any spelling of a number through, and the format does not.
Every loop here is bounded by the size of the file, and recursion by the limit on nesting.
-/

namespace Sauer

/-- Strings are bytes, because an escape may name half a surrogate pair, which `String` cannot hold. -/
inductive Json
  | null
  | boolean
  | number (value : Nat)
  | string (text : ByteArray)
  | array (items : Array Json)
  | object (members : Array (ByteArray × Json))

/-- Text from outside, made safe for a terminal: printable ASCII stands, other bytes are escaped. -/
def escape (text : ByteArray) : String :=
  text.foldl (init := "") fun out byte =>
    if 0x20 ≤ byte ∧ byte < 0x7f ∧ byte ≠ 0x5c then out.push (.ofNat byte.toNat)
    else (out ++ "\\x").push (byte.toNat / 16).digitChar |>.push (byte.toNat % 16).digitChar

def quote (text : ByteArray) : String :=
  s!"\"{escape (text.extract 0 80)}{if text.size > 80 then "..." else ""}\""

namespace Json

/-- The state is the offset of the next byte. -/
abbrev Parser := EStateM Failure Nat

variable (source : ByteArray)

def fail {α : Type} (problem : String) : Parser α := do
  throw (.malformed s!"{problem} at byte {← get}")

/-- A byte as a character. Past the end it is NUL, which JSON allows nowhere. -/
@[inline] def charAt (position : Nat) : Char :=
  if inside : position < source.size then .ofUInt8 source[position] else '\x00'

/-- The first position from here on whose character fails the test. -/
@[specialize] def endOf (test : Char → Bool) (position : Nat) : Nat :=
  if position < source.size ∧ test (charAt source position) then endOf test (position + 1) else position
termination_by source.size - position

@[inline] def peek : Parser Char := charAt source <$> get

@[inline] def advance : Parser Unit := modify (· + 1)

@[inline] def next : Parser Char := do let c ← peek source; advance; return c

@[inline] def accept (c : Char) : Parser Bool := do
  if (← peek source) = c then advance; return true else return false

def expect (text : String) : Parser Unit := do
  for c in text.toList do
    unless ← accept source c do fail s!"not JSON: expected {text}"

@[inline] def skipSpace : Parser Unit := do
  if (← peek source) ≤ ' ' then modify (endOf source Char.isWhitespace)

/-- Most of a file is small numbers, and sharing them spares an allocation for each. -/
def smallNumbers : Array Json := .ofFn (n := 2 ^ 10) fun value => .number value

/-- Every number from `2^53` on is read as `2^53`, which no part of the format accepts. -/
@[inline] def readNumber : Parser Json := do
  let start ← get
  let stop := if charAt source start = '0' then start + 1 else endOf source Char.isDigit (start + 1)
  let value := source.foldl (fun value digit => min (10 * value + (digit.toNat - 48)) tooLarge) 0 start stop
  set stop
  if charAt source stop matches '.' | 'e' | 'E' then fail "a number has a fraction or an exponent"
  else return if small : value < smallNumbers.size then smallNumbers[value] else .number value

def readHex : Parser Nat := do
  let mut value := 0
  for _ in [0:4] do
    let c := (← next source).toLower
    unless c.isDigit ∨ 'a' ≤ c ∧ c ≤ 'f' do fail "not JSON: a bad \\u escape"
    value := 16 * value + (c.toNat - if c.isDigit then 48 else 87)
  return value

/-- The code point that an escape stands for, once its backslash has been read. -/
def readEscape : Parser Nat := do
  match ← next source with
  | '"' => return 0x22 | '\\' => return 0x5c | '/' => return 0x2f
  | 'b' => return 8 | 't' => return 9 | 'n' => return 10 | 'f' => return 12 | 'r' => return 13
  | 'u' =>
    let first ← readHex source
    let after ← get
    if first / 0x400 = 0x36 ∧ (← accept source '\\') ∧ (← accept source 'u') then
      let second ← readHex source
      if second / 0x400 = 0x37 then return 0x10000 + first % 0x400 * 0x400 + second % 0x400
    set after
    return first
  | _ => fail "not JSON: a bad escape"

/-- UTF-8, extended in the usual way to half a surrogate pair. -/
def encode (code : Nat) : List UInt8 :=
  if code.isValidChar then String.utf8EncodeChar (.ofNat code)
  else [0xed, .ofNat (0x80 + code / 64 % 64), .ofNat (0x80 + code % 64)]

def readString : Parser ByteArray := do
  unless ← accept source '"' do fail "not JSON: expected a string"
  let start ← get
  modify (endOf source fun c => ' ' ≤ c && c != '"' && c != '\\')
  let mut text := source.extract start (← get)
  if ← accept source '"' then return text
  for _ in [0:source.size] do
    let c ← next source
    if c = '"' then return text
    if c < ' ' then break
    if c = '\\' then text := (encode (← readEscape source)).foldl .push text
    else text := text.push c.toUInt8
  fail "not JSON: a string is not closed"

/-- At most `room` more items, up to the bracket `close`. -/
@[specialize] def readMore {α : Type} (close : Char) (item : Parser α) (items : Array α) :
    (room : Nat) → Parser (Array α)
  | 0 => fail s!"not JSON: expected {close}"
  | room + 1 => do
    skipSpace source
    let items := items.push (← item)
    skipSpace source
    if ← accept source ',' then readMore close item items room
    else if ← accept source close then return items
    else fail s!"not JSON: expected , or {close}"

/-- The items between an opening bracket, which is the next byte, and `close`. -/
@[inline] def readItems {α : Type} (close : Char) (item : Parser α) : Parser (Array α) := do
  advance
  skipSpace source
  if ← accept source close then return #[] else readMore source close item (.emptyWithCapacity 3) source.size

def requireDistinct (members : Array (ByteArray × Json)) : Parser Unit := do
  -- Most objects have a few keys, and comparing each pair is then quicker than hashing.
  if members.size ≤ 4 ∧ members.size.all fun i _ => i.all fun t _ => members[t].1 != members[i].1 then return
  let mut seen : Std.HashSet ByteArray := {}
  for (key, _) in members do
    if seen.contains key then fail s!"repeated key {quote key} in the object that ends"
    seen := seen.insert key

def readValue (depth : Nat) : Parser Json := do
  skipSpace source
  match ← peek source, depth with
  | '[', 0 | '{', 0 => throw (pastLimit "nesting" nesting)
  | '[', depth + 1 => .array <$> readItems source ']' do
    if (← peek source).isDigit then readNumber source else readValue depth
  | '{', depth + 1 =>
    let members ← readItems source '}' do
      let key ← readString source
      skipSpace source
      unless ← accept source ':' do fail "not JSON: expected :"
      return (key, ← readValue depth)
    requireDistinct members
    return .object members
  | '"', _ => .string <$> readString source
  | 'n', _ => expect source "null"; return .null
  | 't', _ => expect source "true"; return .boolean
  | 'f', _ => expect source "false"; return .boolean
  | '-', _ | '+', _ => fail "a number has a sign"
  | c, _ => if c.isDigit then readNumber source else fail "not JSON: expected a value"

def parse : Reading Json := do
  if source.size > fileBytes then throw (pastLimit "file size in bytes" fileBytes)
  unless source.validateUTF8 do throw (.malformed "not UTF-8")
  let whole : Parser Json := do
    let value ← readValue source nesting
    skipSpace source
    if (← get) < source.size then fail "not JSON: more text follows the value"
    return value
  match whole.run (if source.extract 0 3 == "\uFEFF".toUTF8 then 3 else 0) with
  | .ok value _ => return value
  | .error failure _ => throw failure

end Json

end Sauer
