import Sauer.Refutation.Propagation

/-!
# Replaying a refutation

A replay that reaches the empty clause returns the proof that the clauses have no model. Whatever feeds it
steps, from JSON or from a file, therefore needs no theorem of its own.
-/

namespace Sauer.Refutation

abbrev Clause := Array Nat

def Assignment.Satisfies (values : Assignment) (clause : Clause) : Prop := ∃ literal ∈ clause, values.Makes literal

/-- What one leaf of a proof refutes. The leaves share the formula, and each adds clauses of its `own`. -/
structure Problem where
  variables : Nat
  formula : Array Clause
  own : Array Clause

def Problem.Model (problem : Problem) (values : Assignment) : Prop :=
  ∀ clause ∈ problem.formula ++ problem.own, values.Satisfies clause

def Problem.Refuted (problem : Problem) : Prop := ∀ values, ¬problem.Model values

structure Replay (problem : Problem) where
  clauses : Std.HashMap Nat (Implied problem.Model)
  marks : Marks
  /-- The greatest number that a clause has had. -/
  last : Nat
  /-- The memory that the clauses take, in words of 8 bytes. -/
  words : Nat

variable {problem : Problem}

/-- A word for each literal, and twelve for the array and its place in the table. -/
@[inline] def wordsOf (clause : Array UInt32) : Nat := clause.size + 12

/-- Give the clause the number `id`. -/
@[inline] def Replay.store (replay : Replay problem) (id : Nat) (clause : Implied problem.Model) : Replay problem :=
  { replay with clauses := replay.clauses.insert id clause, last := id, words := replay.words + wordsOf clause.literals }

/-- No formula within the limits has a literal beyond 32 bits. If one had, its clause would be left out. -/
def Problem.implied (problem : Problem) (clause : Clause) (member : clause ∈ problem.formula ++ problem.own) :
    Implied problem.Model :=
  if small : clause.all (· < 2 ^ 32) then
    ⟨clause.map (·.toUInt32), fun values model =>
      have ⟨literal, inside, made⟩ := model clause member
      have small : literal < 2 ^ 32 := of_decide_eq_true (Array.all_eq_true'.1 small literal inside)
      ⟨_, Array.mem_map_of_mem inside, by simpa [Nat.mod_eq_of_lt small] using made⟩⟩
  else .absent

/-- The problem's clauses are numbered from 1. Each replay has its own copy of them, since threads that
share an array must take turns at its count of references. -/
def Replay.start (problem : Problem) : Replay problem :=
  (problem.formula ++ problem.own).attach.foldl (init := ⟨{}, .blank (2 * problem.variables), 0, 0⟩)
    fun replay ⟨clause, member⟩ => replay.store (replay.last + 1) (problem.implied clause member)

def Replay.delete (replay : Replay problem) (id : Nat) : Replay problem :=
  match replay.clauses[id]? with
  | none => replay
  | some clause => { replay with words := replay.words - wordsOf clause.literals, clauses := replay.clauses.erase id }

inductive Progress (problem : Problem)
  | refuted (proof : problem.Refuted)
  | continues (replay : Replay problem)
  | broken (reason : String)

/-- Add the clause under the number `id`, if the hints prove it. -/
def Replay.add (replay : Replay problem) (id : Nat) (clause : Array UInt32) (hints : Array Nat) : Progress problem :=
  let ⟨clauses, marks, last, words⟩ := replay
  match derive clauses marks clause hints with
  | .error reason => .broken reason
  | .ok (marks, ⟨holds⟩) =>
    if empty : clause.isEmpty then .refuted fun values model => by
      simpa [Array.isEmpty_iff.1 empty] using holds values model
    else .continues (store ⟨clauses, marks, last, words⟩ id ⟨clause, holds⟩)

/-- A refutation that is a file of its own. -/
structure Part where
  name : String
  problem : Problem

def AllRefuted (parts : List Part) : Prop := ∀ part ∈ parts, part.problem.Refuted

/-- What a look at some parts found. Only a proof can make a finding that accepts them. -/
inductive Finding (statement : Prop)
  | proved (proof : statement)
  | rejected (reason : String)
  | undecided (reason : String)

end Sauer.Refutation
