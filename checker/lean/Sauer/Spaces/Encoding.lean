import Sauer.Checker.Groups
import Sauer.Spaces.Bounds
import Sauer.Spaces.Formula
import Sauer.Spaces.Greatest
import Sauer.Spaces.Subsets

/-! # The formula of the claim `none`, part by part as the format gives it -/

namespace Sauer.Encoding

open Formula

/-- The variables that speak of rows directly. -/
inductive Atom
  | member (slot : Slot)
  | seen (X : Side) (S : List Nat) (p : Word)
  | agrees (S : List Nat) (f A : Word)
  deriving DecidableEq, Hashable

instance : Inhabited Atom := ⟨.member (.H, [])⟩

/-- The lists that are counted. With `sign` false, the list is of negations. -/
inductive Counter
  | rows (sign : Bool)
  | patterns (S : List Nat) (sign : Bool)
  | line (S : List Nat) (i : Nat) (q : Word)
  deriving DecidableEq, Hashable

inductive Variable
  | atom (atom : Atom)
  /-- At least `t` are true of the `length` literals of the counter's list from `start` on. -/
  | count (counter : Counter) (start length t : Nat)
  | all (box : List Atom)
  | carries (S : List Nat)
  | tied (σ : Swap) (i : Nat)
  deriving DecidableEq, Hashable

variable (k n : Nat) (c : Conditions)

def members (X : Side) : List Atom := (words k n).map fun w => .member (X, w)

def line (S : List Nat) (i : Nat) (q : Word) : List Atom :=
  (List.range k).map fun a => .seen .W S ((q.insertIdx i 0).set i a)

def Counter.literals : Counter → List (Atom × Bool)
  | .rows sign => (members k n .H).map (·, sign)
  | .patterns S sign => (words k S.length).map fun p => (.seen .H S p, sign)
  | .line S i q => (Encoding.line k S i q).map (·, true)

/-! ## The gadgets -/

def projection (X : Side) (S : List Nat) : Formula Variable :=
  let above := groups (project S) (words k n)
  forEach (words k S.length) fun p =>
    define (.atom (.seen X S p)) ((above.getD p []).map fun w => .atom (.member (X, w)))

/-- `C(t, M)`: no literal, or one. -/
def enough (counter : Counter) (L : Array (Atom × Bool)) (start length t : Nat) : List (Variable × Bool) :=
  if length < t then [] else if length = 1 then [(.atom L[start]!.1, L[start]!.2)]
    else [(.count counter start length t, true)]

/-- The largest power of `k` below `length`. -/
def block (length : Nat) : Nat := Nat.repeat (fun b => if b * k < length then b * k else b) length.log2 1

def between (first last : Nat) : List Nat := List.range' first (last + 1 - first)

def node (counter : Counter) (L : Array (Atom × Bool)) (target start length : Nat) : Formula Variable :=
  let right := block k length
  let left := length - right
  if _split : 0 < right ∧ right < length then
    (forEach (between (max 1 (target + length - L.size)) (min target length)) fun t =>
      forEach (between (t - 1 - right) (min (t - 1) left)) fun i =>
        clause ((.count counter start length t, false) ::
          (enough counter L start left (i + 1) ++ enough counter L (start + left) right (t - i)))) >>
    node counter L target start left >> node counter L target (start + left) right
  else empty
termination_by length

def totalizer (counter : Counter) (target : Nat) : Formula Variable :=
  let L := (counter.literals k n).toArray
  node k counter L target 0 L.size

def root (counter : Counter) (target : Nat) : List (Variable × Bool) :=
  let L := (counter.literals k n).toArray
  enough counter L 0 L.size target

def atLeast (counter : Counter) (target : Nat) : Formula Variable :=
  totalizer k n counter target >> clause (root k n counter target)

/-- `negations` is the counter of the negations of the list. -/
def atMost (negations : Counter) (most : Nat) : Formula Variable :=
  let size := (negations.literals k n).length
  if most < size then atLeast k n negations (size - most) else empty

/-- 1 where the pattern agrees with the pivot, and 0 elsewhere. -/
def agreement (f p : Word) : Word := List.zipWith (fun a b => if a = b then 1 else 0) p f

def agreements (S : List Nat) : Formula Variable :=
  let patterns := words k S.length
  forEach patterns fun f =>
    let agreeing := groups (agreement f) patterns
    forEach (words 2 S.length) fun A =>
      define (.atom (.agrees S f A)) ((agreeing.getD A []).map fun p => .atom (.seen .H S p))

def cubeBoxes (S : List Nat) : List (List Atom) :=
  (tuples (subsets k (c.ℓ + 1)) S.length).map fun sides => (product sides).map (.seen .H S)

def pivotBoxes (S : List Nat) : List (List Atom) := (words k S.length).map fun f =>
    (words 2 S.length).map (.agrees S f)

def boxes (dimension : Dimension) (S : List Nat) : List (List Atom) :=
  if dimension = .graph then pivotBoxes k S else cubeBoxes k c S

/-- Of the formula without its last part. -/
def mostLiterals : Nat := 2 ^ 22

/-- The clauses that come before the boxes. The boxes are listed all at once, so they are counted first. -/
def beforeBoxes (dimension : Dimension) (S : List Nat) : Formula Variable :=
  if dimension = .graph then agreements k S
  else if mostLiterals < (quickChoose k (min (c.ℓ + 1) (k + 1)) * (c.ℓ + 1)) ^ S.length then tooLong else empty

/-! ## The parts -/

def given (bound : Option Nat) (part : Nat → Formula Variable) : Formula Variable := forEach bound.toList part

/-- Parts 1 to 3. -/
def size : Formula Variable :=
  someOf ((members k n .H).map .atom) >> given c.atMost.size (atMost k n (.rows false)) >>
    given c.atLeast.size (atLeast k n (.rows true))

/-- Part 4: no `s` coordinates are shattered. -/
def unshattered (dimension : Dimension) (s : Nat) : Formula Variable :=
  forEach (subsets n s) fun S => projection k n .H S >>
    match dimension with
    | .ds => empty
    | .exponential => atMost k n (.patterns S false) ((c.ℓ + 1) ^ s - 1)
    | _ => beforeBoxes k c dimension S >> forEach (boxes k c dimension S) fun box => notAllOf (box.map .atom)

def pseudoCube (S : List Nat) : Formula Variable :=
  projection k n .W S >> forEach (List.range S.length) fun i => forEach (words k (S.length - 1)) fun q =>
    totalizer k n (.line S i q) (c.ℓ + 1) >>
    let long := root k n (.line S i q) (c.ℓ + 1)
    forEach (line k S i q) fun x => clause ((.carries S, false) :: (.atom x, false) :: long)

/-- Part 5: some `s` coordinates are shattered. -/
def shattered (s : Nat) : Dimension → Formula Variable
  | .ds =>
    (forEach (words k n) fun w => implies (.atom (.member (.W, w))) (.atom (.member (.H, w)))) >>
    someOf ((members k n .W).map .atom) >> forEach (subsets n s) (pseudoCube k n c) >>
      someOf ((subsets n s).map .carries)
  | .exponential =>
    (forEach (subsets n s) fun S => projection k n .H S >>
      totalizer k n (.patterns S true) ((c.ℓ + 1) ^ S.length)) >>
    clause ((subsets n s).flatMap fun S => root k n (.patterns S true) ((c.ℓ + 1) ^ S.length))
  | dimension =>
    (forEach (subsets n s) fun S => projection k n .H S >> beforeBoxes k c dimension S >>
      forEach (boxes k c dimension S) fun box => forEach box fun x => implies (.all box) (.atom x)) >>
    someOf ((subsets n s).flatMap fun S => (boxes k c dimension S).map .all)

/-- Part 6, for one swap. -/
def ordered (σ : Swap) : Formula Variable :=
  clause [(.tied σ 0, true)] >> forEach (σ.pairs k n c).zipIdx fun (slot, i) =>
    let (a, b) := (Variable.atom (.member slot), Variable.atom (.member (σ.image n slot)))
    clause [(.tied σ i, false), (a, true), (b, false)] >>
    clause [(.tied σ i, false), (a, true), (.tied σ (i + 1), true)] >>
    clause [(.tied σ i, false), (b, false), (.tied σ (i + 1), true)]

/-- A set of coordinates, with a pseudo-cube on it. -/
abbrev Forbidden := List Nat × List Word

def formula (forbidden : List Forbidden) : Formula Variable :=
  size k n c >>
  (forEach Dimension.all fun dimension => given (c.atMost.dimension dimension) fun d =>
    unshattered k n c dimension (d + 1)) >>
  (forEach Dimension.all fun dimension => given (c.atLeast.dimension dimension) fun s =>
    shattered k n c s dimension) >>
  forEach (swaps k n) (ordered k n c) >>
  forEach forbidden fun (S, patterns) => notAllOf (patterns.map fun p => .atom (.seen .H S p))

end Sauer.Encoding
