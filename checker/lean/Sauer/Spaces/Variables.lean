import Sauer.Checker.Groups
import Sauer.Spaces.Formula
import Sauer.Spaces.Greatest
import Sauer.Spaces.Subsets

/-! # The variables of the formula, and what each means -/

namespace Sauer.Encoding

/-- The variables that speak of rows directly. -/
inductive Atom
  | member (slot : Slot)
  | seen (X : SetName) (S : List Nat) (p : Word)
  | agrees (S : List Nat) (f A : Word)
  deriving DecidableEq, Hashable

instance : Inhabited Atom := ⟨.member (.H, [])⟩

/-- The uses of a gadget that counts. With `sign` false, it counts negations. -/
inductive Counter
  | rows (sign : Bool)
  | slice (j a : Nat)
  /-- Bounds at two list sizes can count the same patterns, and each has variables of its own. -/
  | patterns (ℓ : Nat) (S : List Nat) (sign : Bool)
  /-- The line in direction `i` whose name is `q`. -/
  | line (X : SetName) (S : List Nat) (i : Nat) (q : Word)
  deriving DecidableEq, Hashable

inductive Variable
  | atom (atom : Atom)
  /-- At least `t` are true of the `length` literals of the counter's list from `start` on. -/
  | count (counter : Counter) (start length t : Nat)
  /-- More than `i` rows have a label below `a` at `j`. -/
  | total (j a i : Nat)
  | all (way : List Atom)
  | carries (X : SetName) (ℓ : Nat) (S : List Nat)
  | hard (s : Nat) (w : Word)
  | tied (swap i : Nat)
  deriving DecidableEq, Hashable

def sortedKeys (groups : Std.HashMap Word (List Word)) : List Word := groups.keys.mergeSort fun p q => !q < p

variable (space : Space)

/-- The patterns that the words of the space show on `S`, in order. -/
def shown (S : List Nat) : List Word := sortedKeys (groups (project S) space.words)

def members (X : SetName) : List Atom := space.words.map fun w => .member (X, w)

def Counter.literals : Counter → List (Atom × Bool)
  | .rows sign => space.words.map fun w => (.member (.H, w), sign)
  | .slice j a => (space.words.filter (entry · j == a)).map fun w => (.member (.H, w), true)
  | .patterns _ S sign => (shown space S).map fun p => (.seen .H S p, sign)
  | .line X S i q => ((shown space S).filter (Sauer.line i · == q)).map fun p => (.seen X S p, true)

/-- 1 where the pattern agrees with the pivot, and 0 elsewhere. -/
def agreement (f p : Word) : Word := List.zipWith (fun a b => if a = b then 1 else 0) p f

def Atom.value (world : World) : Atom → Bool
  | .member slot => world.bit slot
  | .seen X S p => p ∈ (world X).map (project S)
  | .agrees S f A => A ∈ (world .H).map fun h => agreement f (project S h)

def isTrue (world : World) (literal : Atom × Bool) : Bool := literal.1.value world == literal.2

def trueAmong (world : World) (L : Array (Atom × Bool)) (start length : Nat) : Nat :=
  (List.range' start length).countP fun i => isTrue world L[i]!

def meaning (c : Conditions) (swaps : List (Symmetry space.n)) (world : World) : Variable → Prop
  | .atom atom => atom.value world
  | .count counter start length t => t ≤ trueAmong world (counter.literals space).toArray start length
  | .total j a i => i < (world .H).countP (entry · j < a)
  | .all way => ∀ atom ∈ way, atom.value world
  | .carries X ℓ S => Cube ℓ S (world X)
  | .hard s w => w ∈ world .H ∧ Untaught space.n s (world .H) w
  | .tied swap i => ∀ σ, swaps[swap]? = some σ → world.Tied space c σ i

variable {space} {world : World} {X : SetName} {S : List Nat} {p w : Word} {start left right : Nat}
  {L : Array (Atom × Bool)}

theorem value_member : (Atom.member (X, w)).value world ↔ w ∈ world X := decide_eq_true_iff

theorem value_seen : (Atom.seen X S p).value world ↔ ∃ h ∈ world X, project S h = p := by simp [Atom.value]

theorem mem_sortedKeys {key : Word → Word} {xs : List Word} : p ∈ sortedKeys (groups key xs) ↔ ∃ x ∈ xs, key x = p := by
  rw [sortedKeys, List.mem_mergeSort, Std.HashMap.mem_keys]
  induction xs with
  | nil => simp [groups]
  | cons x xs ih =>
    simp only [groups, List.foldr_cons, Std.HashMap.mem_alter] at ih ⊢
    by_cases same : key x = p <;> simp [same, ih]

theorem mem_shown : p ∈ shown space S ↔ ∃ w ∈ space.words, project S w = p := mem_sortedKeys

theorem nodup_shown : (shown space S).Nodup := (List.mergeSort_perm _ _).symm.nodup Std.HashMap.nodup_keys

theorem trueAmong_le : trueAmong world L start left ≤ left := by
  simpa [trueAmong] using List.countP_le_length (l := List.range' start left)

theorem trueAmong_one : trueAmong world L start 1 = (isTrue world L[start]!).toNat := by
  cases h : isTrue world L[start]! <;> simp [trueAmong, h]

theorem trueAmong_add :
    trueAmong world L start (left + right) = trueAmong world L start left + trueAmong world L (start + left) right := by
  rw [trueAmong, trueAmong, trueAmong, ← List.countP_append, List.range'_append_1]

theorem trueAmong_whole {L : List (Atom × Bool)} : trueAmong world L.toArray 0 L.length = L.countP (isTrue world) := by
  have : L = (List.range' 0 L.length).map (L.toArray[·]!) := List.ext_getElem (by simp) fun i hi _ => by simp [hi]
  conv => rhs; rw [this, List.countP_map]
  rfl

end Sauer.Encoding
