import Sauer.Checker.Work

/-! # A refutation whose steps are in the certificate -/

namespace Sauer.Refutation

/-- Hints count from 1. -/
structure Inference where
  clause : Array Nat
  hints : Array Nat

variable {problem : Problem} {steps : Array Inference}

/-- The rules on how step `t` is written, when `known` clauses come before it. -/
def Inference.checkShape (step : Inference) (variables known : Nat) (isLast : Bool) : Check := do
  require (increasing (step.clause.toList.map (· / 2)) ∧ step.clause.all (· < 2 * variables))
    s!"the variables must be strictly increasing and below {variables}"
  require (step.clause.isEmpty = isLast) "the last clause must be empty, and no other"
  require (step.hints.all fun hint => 0 < hint && hint ≤ known) s!"the hints must be from 1 to {known}"

def replaySteps (steps : Array Inference) (t : Nat) (replay : Replay problem) : Except String (PLift problem.Refuted) :=
  if inside : t < steps.size then
    match steps[t].checkShape problem.variables replay.last (t + 1 == steps.size) with
    | .error reason => .error s!"step {t}: {reason}"
    | .ok _ =>
      match replay.add (replay.last + 1) (steps[t].clause.map (·.toUInt32)) steps[t].hints with
      | .refuted proof => .ok ⟨proof⟩
      | .continues replay => replaySteps steps (t + 1) replay
      | .broken reason => .error s!"step {t}: {reason}"
  else .error "there are no steps"

def checkSteps (problem : Problem) (steps : Array Inference) : Job :=
  let lengths := (problem.formula ++ problem.own).map (·.size) ++ steps.map (·.clause.size)
  .spend (lengths.foldl (· + 200 + 20 * ·) 0) >>
  .spend (steps.foldl (fun units step => step.hints.foldl (fun units hint =>
    units + 30 + 5 * lengths.getD (hint - 1) 0) units) 0) >>
  .check (discard (replaySteps steps 0 (.start problem)))

theorem checkSteps_sound (ok : (checkSteps problem steps).Passes) : problem.Refuted := by
  have ok : discard (replaySteps steps 0 (.start problem)) = .ok () := ok.2.2
  cases result : replaySteps steps 0 (.start problem) with
  | ok proof => exact proof.down
  | error => rw [result] at ok; contradiction

end Sauer.Refutation
