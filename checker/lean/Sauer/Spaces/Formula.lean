import Sauer.Refutation.Replay

/-! # Formulas over named variables, and their numbering -/

namespace Sauer

open Refutation

/-- Clauses in order. A tiny statement can name a huge formula, so they are made only as they are needed. -/
inductive Formula (α : Type)
  | empty
  | clause (literals : List (α × Bool))
  /-- Written `first >> next`. -/
  | andThen (first : Formula α) (next : Unit → Formula α)
  /-- No clause, but work that counts against the limit as so many literals would. -/
  | effort (literals : Nat)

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

@[simp] theorem holds_effort {literals : Nat} : (effort literals : Formula α).Holds meaning ↔ True := .rfl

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
  clauses : Array Clause := #[]
  /-- How many more literals may be written. -/
  room : Nat

/-- The literal that says that variable number `i` has this value. -/
@[inline] def literalOf (i : Nat) (sign : Bool) : Nat := if sign then 2 * i else 2 * i + 1

theorem makes_literalOf {values : Assignment} {i : Nat} {sign : Bool} :
    values.Makes (literalOf i sign) ↔ values i = sign := by
  have : (2 * i + 1) / 2 = i := by omega
  cases sign <;> simp [Assignment.Makes, literalOf, this]

/-- Number the literals, and put them after `done`. -/
@[specialize] def number (numbers : Std.HashMap α Nat) (done : Clause) : List (α × Bool) → Std.HashMap α Nat × Clause
  | [] => (numbers, done)
  | (name, sign) :: later =>
    match numbers[name]? with
    | some i => number numbers (done.push (literalOf i sign)) later
    | none =>
      let done := done.push (literalOf numbers.size sign)
      number (numbers.insert name numbers.size) done later

@[specialize] def write (written : Written α) : Formula α → Option (Written α)
  | empty => written
  | effort literals => if written.room < literals then none else some { written with room := written.room - literals }
  | andThen first next => match first.write written with
    | none => none
    | some written => (next ()).write written
  | clause literals =>
    let ⟨numbers, clauses, room⟩ := written
    if room < literals.length then none else
    let (numbers, numbered) := number numbers (.emptyWithCapacity literals.length) literals
    some ⟨numbers, clauses.push numbered, room - literals.length⟩

/-- The assignment gives the number of each variable its truth value. -/
def Fits (meaning : α → Prop) (numbers : Std.HashMap α Nat) (values : Assignment) : Prop :=
  ∀ name i, numbers[name]? = some i → (meaning name ↔ values i)

variable {numbers : Std.HashMap α Nat} {done : Clause} {literals : List (α × Bool)} {values : Assignment}

/-- Numbering goes on from an assignment that fits, since the next number is always a fresh one. -/
def Extensible (meaning : α → Prop) (numbers : Std.HashMap α Nat) : Prop :=
  (∀ (name : α) i, numbers[name]? = some i → i < numbers.size) ∧ ∃ values, Fits meaning numbers values

theorem number_extensible (before : Extensible meaning numbers) : Extensible meaning (number numbers done literals).1 := by
  fun_induction number numbers done literals with
  | case1 => exact before
  | case2 _ _ _ _ _ _ _ ih => exact ih before
  | case3 numbers _ name _ _ fresh _ ih =>
    obtain ⟨below, values, fits⟩ := before
    have absent : name ∉ numbers := by simpa using fresh
    obtain ⟨b, means⟩ : ∃ b : Bool, meaning name ↔ b := by by_cases h : meaning name <;> simp [h]
    refine ih ⟨?_, fun i => if i = numbers.size then b else values i, ?_⟩ <;>
      simp only [Fits, Std.HashMap.size_insert, Std.HashMap.getElem?_insert, absent, beq_iff_eq] at fits ⊢ <;>
      clear ih <;> grind

/-- An assignment that fits the numbers afterwards fits those before, and satisfies the clause if it is true. -/
theorem number_sound (fits : Fits meaning (number numbers done literals).1 values) : Fits meaning numbers values ∧
    (values.Satisfies done ∨ (clause literals).Holds meaning → values.Satisfies (number numbers done literals).2) := by
  have step {done : Clause} {name : α} {sign : Bool} {later} {i : Nat} (means : meaning name ↔ values i)
      (holds : values.Satisfies done ∨ (clause ((name, sign) :: later)).Holds meaning) :
      values.Satisfies (done.push (literalOf i sign)) ∨ (clause later).Holds meaning := by
    obtain ⟨literal, member, made⟩ | ⟨literal, _ | ⟨_, member⟩, made⟩ := holds
    · exact .inl ⟨literal, Array.mem_push_of_mem _ member, made⟩
    · exact .inl ⟨_, Array.mem_push_self, makes_literalOf.2 (Bool.eq_iff_iff.2 (means.symm.trans made))⟩
    · exact .inr ⟨literal, member, made⟩
  fun_induction number numbers done literals with
  | case1 => exact ⟨fits, by simp [Holds]⟩
  | case2 _ _ _ _ _ _ found ih =>
    obtain ⟨fits, last⟩ := ih fits
    exact ⟨fits, fun holds => last (step (fits _ _ found) holds)⟩
  | case3 numbers _ name _ _ fresh _ ih =>
    obtain ⟨fits, last⟩ := ih fits
    exact ⟨fun other i found => fits other i (by rw [Std.HashMap.getElem?_insert]; grind),
      fun holds => last (step (fits _ _ (by simp)) holds)⟩

def Written.Satisfied (meaning : α → Prop) (written : Written α) : Prop :=
  Extensible meaning written.numbers ∧
    ∀ values, Fits meaning written.numbers values → ∀ clause ∈ written.clauses, values.Satisfies clause

theorem write_satisfied {formula : Formula α} {before after : Written α} (holds : formula.Holds meaning)
    (wrote : formula.write before = some after) (satisfied : before.Satisfied meaning) :
    after.Satisfied meaning := by
  induction formula generalizing before after with simp only [write] at wrote
  | empty => cases wrote; exact satisfied
  | effort => split at wrote <;> cases wrote; exact satisfied
  | andThen first next one two =>
    split at wrote
    next => contradiction
    next middle => exact two () holds.2 wrote (one holds.1 middle satisfied)
  | clause literals =>
    split at wrote <;> cases wrote
    refine ⟨number_extensible satisfied.1, fun values fits clause member => ?_⟩
    obtain ⟨earlier, last⟩ := number_sound fits
    exact (Array.mem_push.1 member).elim (satisfied.2 values earlier _) (· ▸ last (.inr holds))

/-- A formula that holds under some meaning of its variables is satisfied once they are numbered. -/
theorem exists_assignment {formula : Formula α} {room : Nat} {written : Written α} (holds : formula.Holds meaning)
    (wrote : formula.write { room } = some written) :
    ∃ values, Fits meaning written.numbers values ∧ ∀ clause ∈ written.clauses, values.Satisfies clause :=
  have ⟨⟨_, values, fits⟩, all⟩ := write_satisfied holds wrote ⟨⟨by simp, fun _ => false, by simp [Fits]⟩, by simp⟩
  ⟨values, fits, all values fits⟩

/-- A further clause, over variables that have their numbers. -/
def numbered (numbers : Std.HashMap α Nat) (literals : List (α × Bool)) : Clause :=
  literals.toArray.map fun (name, sign) => literalOf (numbers[name]?.getD 0) sign

theorem satisfies_numbered (fits : Fits meaning numbers values) (known : ∀ literal ∈ literals, literal.1 ∈ numbers)
    (holds : (clause literals).Holds meaning) : values.Satisfies (numbered numbers literals) := by
  obtain ⟨literal, member, made⟩ := holds
  have found := Std.HashMap.getElem?_eq_some_getElem (known literal member)
  refine ⟨_, Array.mem_map_of_mem (List.mem_toArray.2 member), makes_literalOf.2 ?_⟩
  rw [found]
  exact Bool.eq_iff_iff.2 ((fits _ _ found).symm.trans made)

end Formula

end Sauer
