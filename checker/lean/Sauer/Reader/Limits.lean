/-! # The two ways reading stops short, and the limits that lead to the second -/

namespace Sauer

inductive Failure
  | malformed (reason : String)
  | undecided (reason : String)

abbrev Reading := Except Failure

/-- The least integer that the format refuses. Inlined, it would be read from text at every use. -/
@[noinline] def tooLarge : Nat := 2 ^ 53

/-- A file takes up to about forty times its size in memory. -/
def fileBytes : Nat := 2 ^ 29

/-- A case tree takes two levels for each coordinate, and going `s` deep needs `2^s` rows. -/
def nesting : Nat := 256

/-- Of a numerator or a denominator. Reading one takes time quadratic in its length. -/
def coefficientDigits : Nat := 4000

/-- Of all the coefficients and roots in one step over the rationals. It bounds the size of every
number that arises in that step. -/
def stepBits : Nat := 2 ^ 20

def pastLimit (name : String) (limit : Nat) : Failure :=
  .undecided s!"past the limit on {name}, which is {limit}"

end Sauer
