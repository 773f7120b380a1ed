import Std.Data.HashMap
import Std.Sat.CNF.Basic

/-! # Formulas over named variables, and their numbering -/

namespace Sauer

open Std.Sat

/-- Clauses in order. A tiny statement can name a huge formula, so they are made only as they are needed. -/
inductive Formula (α : Type)
  | empty
  | clause (literals : List (α × Bool))
  /-- Written `first >> next`. -/
  | andThen (first : Formula α) (next : Unit → Formula α)
  /-- Stands for clauses that are known to be past the limit. -/
  | tooLong

namespace Formula

variable {α β : Type} {meaning : α → Prop}

instance : AndThen (Formula α) := ⟨andThen⟩

def forEach (items : List β) (part : β → Formula α) : Formula α :=
  match items with
  | [] => empty
  | x :: later => part x >> forEach later part

/-- Every clause is true when the variables have this meaning. -/
def Holds (meaning : α → Prop) : Formula α → Prop
  | clause literals => ∃ literal ∈ literals, (meaning literal.1 ↔ literal.2)
  | andThen first next => first.Holds meaning ∧ (next ()).Holds meaning
  | _ => True

@[simp] theorem holds_empty : (empty : Formula α).Holds meaning ↔ True := .rfl

theorem holds_clause {literals : List (α × Bool)} :
    (clause literals).Holds meaning ↔ ∃ literal ∈ literals, (meaning literal.1 ↔ literal.2) := .rfl

@[simp] theorem holds_andThen {first : Formula α} {next : Unit → Formula α} :
    (HAndThen.hAndThen first next : Formula α).Holds meaning ↔ first.Holds meaning ∧
    (next ()).Holds meaning := .rfl

@[simp] theorem holds_forEach {items : List β} {part : β → Formula α} :
    (forEach items part).Holds meaning ↔ ∀ x ∈ items, (part x).Holds meaning := by
  induction items <;> simp [forEach, *]

/-- One of the variables is true. -/
def someOf (names : List α) : Formula α := clause (names.map (·, true))

/-- Not all of the variables are true. -/
def notAllOf (names : List α) : Formula α := clause (names.map (·, false))

def implies (a b : α) : Formula α := clause [(a, false), (b, true)]

/-- `v` is the disjunction of the variables. -/
def define (v : α) (names : List α) : Formula α :=
  clause ((v, false) :: names.map (·, true)) >> forEach names fun x => clause [(v, true), (x, false)]

variable {names : List α} {a b : α}

theorem holds_someOf : (someOf names).Holds meaning ↔ ∃ x ∈ names, meaning x := by simp [someOf, Holds]

theorem holds_notAllOf : (notAllOf names).Holds meaning ↔ ¬∀ x ∈ names, meaning x := by simp [notAllOf, Holds]

theorem holds_implies : (implies a b).Holds meaning ↔ (meaning a → meaning b) := by
  simp [implies, Holds]; grind

theorem holds_define (means : meaning a ↔ ∃ x ∈ names, meaning x) : (define a names).Holds meaning := by
  simp only [define, holds_andThen, holds_forEach, holds_clause]
  by_cases h : meaning a
  · obtain ⟨x, member, _⟩ := means.1 h
    exact ⟨⟨(x, true), by simpa, by simpa⟩, fun _ _ => ⟨_, .head _, by simpa⟩⟩
  · exact ⟨⟨_, .head _, by simpa⟩, fun x _ => ⟨(x, false), by simp, by simp; grind⟩⟩

variable [BEq α] [Hashable α] [LawfulBEq α]

/-- The clauses written so far, with the variables numbered in the order of first appearance. -/
structure Written (α : Type) [BEq α] [Hashable α] where
  numbers : Std.HashMap α Nat := {}
  clauses : Array (CNF.Clause Nat) := #[]
  /-- How many more literals may be written. -/
  room : Nat

/-- Number the literals, and put them before `done` in reverse. -/
@[specialize] def number (numbers : Std.HashMap α Nat) (done : CNF.Clause Nat) :
    List (α × Bool) → Std.HashMap α Nat × CNF.Clause Nat
  | [] => (numbers, done)
  | (name, sign) :: later =>
    match numbers[name]? with
    | some i => number numbers ((i, sign) :: done) later
    | none => number (numbers.insert name numbers.size) ((numbers.size, sign) :: done) later

@[specialize] def write (written : Written α) : Formula α → Option (Written α)
  | empty => written
  | tooLong => none
  | andThen first next => match first.write written with
    | none => none
    | some written => (next ()).write written
  | clause literals =>
    let ⟨numbers, clauses, room⟩ := written
    if room < literals.length then none else
    let (numbers, numbered) := number numbers [] literals
    some ⟨numbers, clauses.push numbered, room - literals.length⟩

/-- The list has, at the number of each variable, its truth value. -/
def Values (meaning : α → Prop) (numbers : Std.HashMap α Nat) (values : List Bool) : Prop :=
  values.length = numbers.size ∧ ∀ name i, numbers[name]? = some i → ∃ b : Bool, values[i]? = some b ∧
    (meaning name ↔ b)

def Makes (values : List Bool) (clause : CNF.Clause Nat) : Prop :=
  ∃ literal ∈ clause, values[literal.1]? = some literal.2

theorem Makes.append {values : List Bool} {clause : CNF.Clause Nat} (makes : Makes values clause)
    (more : List Bool) :
    Makes (values ++ more) clause :=
  have ⟨literal, member, _⟩ := makes
  ⟨literal, member, by grind⟩

theorem number_sound {numbers : Std.HashMap α Nat} {done : CNF.Clause Nat} {literals : List (α × Bool)}
    {values : List Bool} (fits : Values meaning numbers values)
    (holds : Makes values done ∨ (clause literals).Holds meaning) :
    ∃ more, Values meaning (number numbers done literals).1 (values ++ more) ∧
      Makes (values ++ more) (number numbers done literals).2 := by
  have step {values : List Bool} {done : CNF.Clause Nat} {name : α} {sign : Bool} {later} {i : Nat}
      (value : ∃ b : Bool, values[i]? = some b ∧ (meaning name ↔ b))
      (holds : Makes values done ∨ (clause ((name, sign) :: later)).Holds meaning) :
      Makes values ((i, sign) :: done) ∨ (clause later).Holds meaning := by
    obtain ⟨b, value, means⟩ := value
    obtain ⟨literal, member, true⟩ | ⟨literal, _ | ⟨_, member⟩, true⟩ := holds
    · exact .inl ⟨literal, .tail _ member, true⟩
    · exact .inl ⟨_, .head _, value.trans (congrArg some (Bool.eq_iff_iff.2 (means.symm.trans true)))⟩
    · exact .inr ⟨literal, member, true⟩
  fun_induction number numbers done literals generalizing values with
  | case1 => exact ⟨[], by simpa, by simpa [Holds] using holds⟩
  | case2 numbers done name sign later i found ih => exact ih fits (step (fits.2 _ _ found) holds)
  | case3 numbers done name sign later fresh ih =>
    obtain ⟨b, means⟩ : ∃ b : Bool, meaning name ↔ b := by by_cases h : meaning name <;> simp [h]
    have longer : Values meaning (numbers.insert name numbers.size) (values ++ [b]) := by
      have absent : name ∉ numbers := by simpa using fresh
      refine ⟨by simp [Std.HashMap.size_insert, absent, fits.1], fun other t found => ?_⟩
      rw [Std.HashMap.getElem?_insert] at found
      split at found
      next same => cases found; exact ⟨b, by simp [← fits.1], eq_of_beq same ▸ means⟩
      next => exact have ⟨c, _, means⟩ := fits.2 _ _ found; ⟨c, by grind, means⟩
    obtain ⟨more, result⟩ := ih longer
      (step (longer.2 name numbers.size (by simp)) (holds.imp_left (·.append _)))
    exact ⟨b :: more, by simpa using result⟩

def Written.Satisfied (meaning : α → Prop) (written : Written α) : Prop :=
  ∃ values, Values meaning written.numbers values ∧ ∀ clause ∈ written.clauses, Makes values clause

theorem write_satisfied {formula : Formula α} {before after : Written α} (holds : formula.Holds meaning)
    (wrote : formula.write before = some after) (satisfied : before.Satisfied meaning) :
    after.Satisfied meaning := by
  induction formula generalizing before after with simp only [write] at wrote
  | empty => cases wrote; exact satisfied
  | tooLong => contradiction
  | andThen first next one two =>
    split at wrote
    next => contradiction
    next middle => exact two () holds.2 wrote (one holds.1 middle satisfied)
  | clause literals =>
    split at wrote <;> cases wrote
    obtain ⟨values, fits, all⟩ := satisfied
    obtain ⟨more, fits, last⟩ := number_sound (done := []) fits (.inr holds)
    exact ⟨_, fits, fun clause member => (Array.mem_push.1 member).elim (fun h => (all _ h).append _)
      (· ▸ last)⟩

/-- A formula that holds under some meaning of its variables is satisfiable once they are numbered. -/
theorem not_unsat {formula : Formula α} {room : Nat} {written : Written α} (holds : formula.Holds meaning)
    (wrote : formula.write { room } = some written) : ¬CNF.Unsat ⟨written.clauses⟩ := fun unsat => by
  obtain ⟨values, -, all⟩ := write_satisfied holds wrote ⟨[], ⟨by simp, by simp⟩, by simp⟩
  refine Bool.false_ne_true ((unsat (values[·]?.getD false)).symm.trans
    (Array.all_eq_true'.2 fun clause member => ?_))
  obtain ⟨literal, member, value⟩ := all clause member
  exact List.any_eq_true.2 ⟨literal, member, by simp [value]⟩

end Formula

end Sauer
