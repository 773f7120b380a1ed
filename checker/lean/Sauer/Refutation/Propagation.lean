import Std.Data.HashMap

/-!
# One step of a refutation, by unit propagation

The literal `2 v` is the variable `v`, and `2 v + 1` is its negation. Everything here is relative to a set of
assignments, the `models`. A clause is stored together with the proof that every model satisfies it. So no
theorem needs to say how clauses are stored, found or deleted.
-/

namespace Sauer.Refutation

abbrev Assignment := Nat → Bool

def Assignment.Makes (values : Assignment) (literal : Nat) : Prop := values (literal / 2) = (literal % 2 == 0)

theorem Assignment.makes_negation {values : Assignment} {literal : UInt32} :
    values.Makes (literal ^^^ 1).toNat ↔ ¬values.Makes literal.toNat := by
  have sign : (literal.toNat ^^^ 1) % 2 = (literal.toNat + 1) % 2 := by
    have := Nat.xor_mod_two_eq_one (a := literal.toNat) (b := 1)
    omega
  simp only [Makes, UInt32.toNat_xor, UInt32.toNat_one, Nat.xor_div_two, Nat.reduceDiv, Nat.xor_zero]
  cases values (literal.toNat / 2) <;> simp [sign] <;> omega

def Implies (models : Assignment → Prop) (clause : Array UInt32) : Prop :=
  ∀ values, models values → ∃ literal ∈ clause, values.Makes literal.toNat

/-- A clause that every model satisfies. In the compiled program it is just the array. -/
structure Implied (models : Assignment → Prop) where
  literals : Array UInt32
  holds : Implies models literals

variable {models : Assignment → Prop} {values : Assignment} {marks : ByteArray} {stamp : UInt8}

/-- Stands for a clause that is not there. Its two literals are never marked, so no step can use it. -/
def Implied.absent : Implied models := ⟨#[0xFFFFFFFE, 0xFFFFFFFE ^^^ 1], fun values _ =>
  (Classical.em (values.Makes (0xFFFFFFFE : UInt32).toNat)).elim (⟨_, by simp, ·⟩)
    fun no => ⟨_, by simp, Assignment.makes_negation.2 no⟩⟩

/-! ## Marks

There is a byte for each literal, and a literal is false in a step if its byte is the stamp of that step.
So the next step clears every mark by taking the next stamp. -/

@[inline] def markOf (marks : ByteArray) (literal : UInt32) : UInt8 := marks.get! literal.toNat

@[inline] def mark (stamp : UInt8) (marks : ByteArray) (literal : UInt32) : ByteArray :=
  marks.set! literal.toNat stamp

theorem markOf_mark (literal other : UInt32) : markOf (mark stamp marks literal) other = markOf marks other ∨
    other = literal ∧ markOf (mark stamp marks literal) other = stamp := by
  simp only [markOf, mark, ByteArray.get!, ByteArray.set!, ← UInt32.toNat_inj]
  grind

def NoneAbove (stamp : UInt8) (marks : ByteArray) : Prop := ∀ literal, markOf marks literal ≤ stamp

def MarkedAreFalse (values : Assignment) (stamp : UInt8) (marks : ByteArray) : Prop :=
  ∀ literal, markOf marks literal = stamp → ¬values.Makes literal.toNat

theorem NoneAbove.mark (low : NoneAbove stamp marks) (literal : UInt32) :
    NoneAbove stamp (mark stamp marks literal) := fun other => by
  obtain same | ⟨-, same⟩ := markOf_mark (stamp := stamp) (marks := marks) literal other <;> rw [same]
  · exact low other
  · exact UInt8.le_refl _

theorem MarkedAreFalse.mark {literal : UInt32} (right : MarkedAreFalse values stamp marks)
    (isFalse : ¬values.Makes literal.toNat) : MarkedAreFalse values stamp (mark stamp marks literal) :=
  fun other marked => (markOf_mark literal other).elim (fun same => right other (same ▸ marked)) (·.1 ▸ isFalse)

def blank (size : Nat) : ByteArray := ⟨.replicate size 0⟩

theorem markOf_blank {size : Nat} {literal : UInt32} : markOf (blank size) literal = 0 := by
  simp only [markOf, blank, ByteArray.get!]
  by_cases inside : literal.toNat < size <;> simp [inside]; rfl

/-! ## Propagation -/

/-- The two answers of `unmarked` that are no literal. -/
@[inline] def noLiteral : UInt64 := 0x100000000
@[inline] def severalLiterals : UInt64 := 0x100000001

/-- The one literal of the clause that is not marked, or else `noLiteral` or `severalLiterals`. -/
@[inline] def unmarked (stamp : UInt8) (marks : ByteArray) (clause : Array UInt32) : UInt64 :=
  clause.foldl (init := noLiteral) fun found literal =>
    if markOf marks literal = stamp then found else if found = noLiteral then literal.toUInt64 else severalLiterals

theorem unmarked_sound {clause : Array UInt32} {literal : UInt32} (member : literal ∈ clause)
    (free : markOf marks literal ≠ stamp) :
    unmarked stamp marks clause = literal.toUInt64 ∨ unmarked stamp marks clause = severalLiterals := by
  have small : literal.toUInt64 ≠ noLiteral := by
    have := literal.toNat_lt; simp [noLiteral, ← UInt64.toNat_inj]; omega
  have apart : severalLiterals ≠ noLiteral := by decide
  rw [unmarked, ← Array.foldl_toList, List.foldl_eq_foldr_reverse]
  rw [← Array.mem_toList_iff, ← List.mem_reverse] at member
  generalize clause.toList.reverse = literals at member
  induction literals <;> grind

/-- Take the hints from number `i` on, until one is false. Gives the marks, or the rule that is broken. -/
def propagate (clauses : @& Std.HashMap Nat (Implied models)) (stamp : UInt8) (hints : @& Array Nat) (i : Nat)
    (marks : ByteArray) : Except String ByteArray :=
  if inside : i < hints.size then
    let found := unmarked stamp marks (clauses.getD hints[i] .absent).literals
    if found = noLiteral then .ok marks
    else if found ≠ severalLiterals then propagate clauses stamp hints (i + 1) (mark stamp marks (found.toUInt32 ^^^ 1))
    else if clauses.contains hints[i] then .error s!"hint {hints[i]} has two literals that are not false"
    else .error s!"hint {hints[i]} is no clause, or one that was deleted"
  else .error "the hints run out before one is false"

variable {clauses : Std.HashMap Nat (Implied models)} {hints : Array Nat} {i : Nat} {after : ByteArray}

theorem propagate_noneAbove (ok : propagate clauses stamp hints i marks = .ok after) (low : NoneAbove stamp marks) :
    NoneAbove stamp after := by
  fun_induction propagate clauses stamp hints i marks with
  | case1 => cases ok; exact low
  | case2 _ _ _ _ _ _ ih => exact ih ok (low.mark _)
  | _ => contradiction

/-- If propagation reaches a false clause, then no model makes all the marked literals false. -/
theorem propagate_sound (ok : propagate clauses stamp hints i marks = .ok after) (model : models values) :
    ¬MarkedAreFalse values stamp marks := fun right => by
  have forced {marks} (right : MarkedAreFalse values stamp marks) (clause : Implied models) :=
    have ⟨literal, member, made⟩ := clause.holds values model
    (⟨literal, made, unmarked_sound member fun marked => right _ marked made⟩ : ∃ literal : UInt32,
      values.Makes literal.toNat ∧ (unmarked stamp marks clause.literals = literal.toUInt64 ∨
        unmarked stamp marks clause.literals = severalLiterals))
  fun_induction propagate clauses stamp hints i marks with
  | case1 i marks _ found none =>
    obtain ⟨literal, -, same | same⟩ := forced right (clauses.getD hints[i] .absent)
    · have := literal.toNat_lt
      have wrong := same.symm.trans none
      simp [noLiteral, ← UInt64.toNat_inj] at wrong; omega
    · exact absurd (same.symm.trans none) (by decide)
  | case2 i marks _ found _ one ih =>
    obtain ⟨literal, made, same⟩ := forced right (clauses.getD hints[i] .absent)
    have same : found = literal.toUInt64 := same.resolve_right one
    exact ih ok (right.mark (by rw [same, UInt32.toUInt32_toUInt64, Assignment.makes_negation]; exact (· made)))
  | _ => contradiction

/-- The marks between two steps, with the stamp of the last. -/
structure Marks where
  bytes : ByteArray
  stamp : UInt8
  low : NoneAbove stamp bytes

def Marks.blank (size : Nat) : Marks := ⟨Refutation.blank size, 0, fun _ => by simp [markOf_blank]⟩

/-- Marks whose stamp has a successor. -/
@[inline] def Marks.renew (marks : Marks) : { marks : Marks // marks.stamp ≠ 255 } :=
  if last : marks.stamp = 255 then ⟨.blank marks.bytes.size, by simp [blank]⟩ else ⟨marks, last⟩

/-- Make every literal of the clause false, and propagate along the hints. -/
def derive (clauses : @& Std.HashMap Nat (Implied models)) (marks : Marks) (clause : Array UInt32)
    (hints : @& Array Nat) : Except String (Marks × PLift (Implies models clause)) :=
  let ⟨⟨bytes, last, low⟩, room⟩ := marks.renew
  have below (literal) : markOf bytes literal < last + 1 := by have := low literal; grind
  match ok : propagate clauses (last + 1) hints 0 (clause.foldl (mark (last + 1)) bytes) with
  | .error reason => .error reason
  | .ok after =>
    have low : NoneAbove (last + 1) after := propagate_noneAbove ok <|
      Array.foldl_induction (fun _ => NoneAbove _) (fun literal => UInt8.le_of_lt (below literal))
        fun _ _ low => low.mark _
    have holds : Implies models clause := fun values model => Classical.byContradiction fun none =>
      propagate_sound ok model <| Array.foldl_induction (fun _ => MarkedAreFalse values _)
        (fun literal marked => absurd marked (UInt8.ne_of_lt (below literal)))
        fun i _ right => right.mark fun made => none ⟨clause[i], by simp, made⟩
    .ok (⟨after, last + 1, low⟩, ⟨holds⟩)

end Sauer.Refutation
