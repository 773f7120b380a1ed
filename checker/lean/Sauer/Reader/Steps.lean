import Sauer.Checker.Spanning
import Sauer.Reader.Shapes

/-! # Reading the steps of a `sauer` proof -/

namespace Sauer

/-- A positive integer in ASCII digits, with no leading zero, given the most digits it may have. -/
def readDigits (text : List UInt8) (most : Nat) (tooLong : Failure) : Reading Nat := do
  demand (text ≠ [] ∧ text.head? ≠ some 48 ∧ text.all fun c => 48 ≤ c ∧ c ≤ 57)
    s!"a coefficient has the bad digits {quote text.toByteArray}"
  if text.length > most then throw tooLong
  return text.foldl (fun value c => 10 * value + (c.toNat - 48)) 0

/-- `size` is the number of elements in the field, and 0 for the rationals. -/
def readCoefficient (size : Nat) (text : ByteArray) : Reading Rat := do
  let bytes := text.toList
  if size ≠ 0 then
    let outside := Failure.malformed "a coefficient is not below the field's size"
    let value ← readDigits bytes 10 outside
    if value < size then return value else throw outside
  let digits (part) := readDigits part coefficientDigits (pastLimit "coefficient digits" coefficientDigits)
  let (sign, bytes) := if bytes.head? = some '-'.toUInt8 then (-1, bytes.tail) else ((1 : Int), bytes)
  let (above, below) := bytes.span (· != '/'.toUInt8)
  let numerator := sign * (← digits above)
  if below.isEmpty then return numerator
  let denominator ← digits below.tail
  let value := mkRat numerator denominator
  demand (1 < denominator ∧ value.den = denominator)
    s!"the coefficient {quote text} is not in lowest terms"
  return value

def readFactor : Json → Reading Factor
  | .array #[j, v] => return ⟨← j.integer "a coordinate", ← v.integer "a label", none⟩
  | .array #[j, v, roots] =>
    return ⟨← j.integer "a coordinate", ← v.integer "a label", (← roots.integers "the roots").toList⟩
  | _ => malformed "a factor must be [j, v] or [j, v, roots]"

def readTerm (size : Nat) : Json → Reading Term
  | .array #[coefficient, .array factors] =>
    return ⟨← readCoefficient size (← coefficient.text "a coefficient"), (← factors.mapM readFactor).toList⟩
  | _ => malformed "a term must be [coefficient, [factor, ...]]"

def Term.bits (k : Nat) (t : Term) : Nat :=
  t.factors.foldl (fun bits f => bits + (f.roots.getD []).length * (k.log2 + 1))
    (t.coefficient.num.natAbs.log2 + t.coefficient.den.log2)

def readStep (k size : Nat) (json : Json) : Reading Step := do
  json.only "a step" ["row", "direction", "terms"]
  let direction ← match ← json.member "direction" with
    | .null => pure none
    | direction => some <$> direction.integer "direction"
  let terms ← (← (← json.member "terms").items "terms").mapM (readTerm size)
  if size = 0 ∧ terms.foldl (· + ·.bits k) 0 > stepBits then
    throw (pastLimit "the bits of one step's coefficients and roots" stepBits)
  return ⟨← json.integerAt "row", direction, terms.toList⟩

end Sauer
