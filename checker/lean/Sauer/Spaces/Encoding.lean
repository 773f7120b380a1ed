import Sauer.Spaces.Gadgets
import Sauer.Spaces.Numerals
import Sauer.Spaces.Totalizer

/-! # The formula, part by part as the format gives it -/

namespace Sauer.Encoding

open Formula

variable (space : Space) (c : Conditions)

def nonempty (X : SetName) : Formula Variable := someOf ((members space X).map .atom)

/-- Part 1. -/
def inSpace : Formula Variable :=
  nonempty space .H >> forEach space.required fun w => clause [(.atom (.member (.H, w)), true)]

/-- Part 2. -/
def size : Formula Variable :=
  forEach c.mostRows.toList (atMost space (.rows false)) >> forEach c.leastRows.toList (atLeast space (.rows true))

def inNoWay (ways : Ways) (S : List Nat) : Formula Variable :=
  ways.before S >> forEach (ways.ways S) fun way => notAllOf (way.map .atom)

/-- Part 4: no `s` coordinates are shattered. -/
def unshattered (ℓ s : Nat) (dimension : Dimension) : Formula Variable :=
  forSets space s fun S => projection space .H S >>
    match dimension with
    | .ds => empty
    | .natarajan => inNoWay (cubes space ℓ) S
    | .exponential => atMost space (.patterns ℓ S false) ((ℓ + 1) ^ s - 1)
    | .graph => inNoWay (pivots space) S

def upperBound (bound : Bound) : Formula Variable :=
  match bound.measure.encoded with
  | .dimension dimension => unshattered space bound.ℓ (bound.most + 1) dimension
  | .teaching | .recursiveTeaching | .noClauses => empty

def isWitness (W : SetName) : Formula Variable :=
  (forEach space.words fun w => implies (.atom (.member (W, w))) (.atom (.member (.H, w)))) >> nonempty space W

def pseudoCube (ℓ : Nat) (W : SetName) (S : List Nat) : Formula Variable :=
  let patterns := shown space S
  projection space W S >> forEach (List.range S.length) fun i =>
    let lines := groups (line i) patterns
    forEach (sortedKeys lines) fun q =>
      let L := (lines.getD q []).map fun p => (.seen W S p, true)
      totalizer (.line W S i q) L (ℓ + 1) >>
      let long := root (.line W S i q) L (ℓ + 1)
      forEach L fun x => clause ((.carries W ℓ S, false) :: (.atom x.1, false) :: long)

def inSomeWay (ways : Ways) (s : Nat) : Formula Variable :=
  (forSets space s fun S => projection space .H S >> ways.before S >>
    forEach (ways.ways S) fun way => forEach way fun x => implies (.all way) (.atom x)) >>
  someOf ((subsets space.n s).flatMap fun S => (ways.ways S).map .all)

/-- Part 5: the measure is at least `s`. `W` names the bound's witness, if it has one. -/
def lowerBound (ℓ s : Nat) (W : SetName) : Encoded → Formula Variable
  | .dimension .ds =>
    isWitness space W >> forSets space s (pseudoCube space ℓ W) >> someOf ((subsets space.n s).map (.carries W ℓ))
  | .dimension .natarajan => inSomeWay space (cubes space ℓ) s
  | .dimension .graph => inSomeWay space (pivots space) s
  | .dimension .exponential =>
    let patterns S := (Counter.patterns ℓ S true).literals space
    (forSets space s fun S => projection space .H S >> totalizer (.patterns ℓ S true) (patterns S) ((ℓ + 1) ^ S.length)) >>
    clause ((subsets space.n s).flatMap fun S => root (.patterns ℓ S true) (patterns S) ((ℓ + 1) ^ S.length))
  | .teaching =>
    (forEach space.words fun w => implies (.hard s w) (.atom (.member (.H, w)))) >>
    forSets space (min (s - 1) space.n) (rivals space (.hard s) .H) >> someOf (space.words.map (.hard s))
  | .recursiveTeaching =>
    isWitness space W >> forSets space (min (s - 1) space.n) (rivals space (fun w => .atom (.member (W, w))) W)
  | .noClauses => empty

/-- Part 6, for the swap that has this `place` in the list. -/
def ordered (σ : Symmetry space.n) (place : Nat) : Formula Variable :=
  clause [(.tied place 0, true)] >> forEach (pairs space c σ).zipIdx fun (slot, i) =>
    let (a, b) := (Variable.atom (.member slot), Variable.atom (.member (slot.image σ)))
    clause [(.tied place i, false), (a, true), (b, false)] >>
    clause [(.tied place i, false), (a, true), (.tied place (i + 1), true)] >>
    clause [(.tied place i, false), (b, false), (.tied place (i + 1), true)]

/-- Parts 1 to 6. -/
def formula (counts : List Counts) (swaps : List (Symmetry space.n)) : Formula Variable :=
  inSpace space >>
  (if counts.isEmpty then size space c else forEach counts (countSlices space)) >>
  forEach c.atMost (upperBound space) >>
  (forEach c.atLeast.zipIdx fun (bound, i) => lowerBound space bound.ℓ bound.least (.W i) bound.measure.encoded) >>
  forEach swaps.zipIdx fun (σ, place) => ordered space c σ place

end Sauer.Encoding
