import Std.Tactic.BVDecide.LRAT.Checker
import Sauer.Checker.Work

/-!
# Refutations

Soundness comes from the LRAT checker of Lean's library. It takes more proofs than the format allows and
gives no reason for a failure, so the format's own rules are tried first. Nothing is proved of those.
-/

namespace Sauer

open Std.Sat Std.Tactic.BVDecide

/-- A literal is `2 v` for the variable `v`, and `2 v + 1` for its negation. Hints count from 1. -/
structure Inference where
  clause : Array Nat
  hints : Array Nat

/-- Literals are false in step `t` when they are marked `t + 1`. Gives the marks, or the rule that is broken. -/
def propagate (clauses : Array (Array Nat)) (mark : Nat) (hints : Array Nat) (i : Nat) (marks : Array Nat) :
    Except String (Array Nat) :=
  if inside : i < hints.size then
    let clause := clauses[hints[i] - 1]!
    match clause.findIdx? (marks[·]! != mark) with
    | none => .ok marks
    | some first =>
      if clause.any (marks[·]! != mark) (first + 1) then .error
        s!"hint {hints[i]} has two literals that are not false"
      else propagate clauses mark hints (i + 1) (marks.set! (clause[first]! ^^^ 1) mark)
  else .error "the hints run out before one is false"

/-- `clauses` holds those of the formula, and then those of the steps. -/
def followRules (variables : Nat) (clauses : Array (Array Nat)) (steps : Array Inference) : Check := do
  let mut marks := Array.replicate (2 * variables) 0
  for step in steps, t in [0:steps.size] do
    let known := clauses.size - steps.size + t
    require (increasing (step.clause.toList.map (· / 2)) ∧ step.clause.all (· < 2 * variables))
      s!"step {t}: the variables must be strictly increasing and below {variables}"
    require (step.clause.isEmpty ↔ t + 1 = steps.size) s!"step {t}: the last clause must be empty, and no other"
    require (step.hints.all fun hint => 0 < hint && hint ≤ known)
      s!"step {t}: the hints must be from 1 to {known}"
    marks ← (propagate clauses (t + 1) step.hints 0 (step.clause.foldl (·.set! · (t + 1)) marks)).mapError
      (s!"step {t}: {·}")

def Inference.action (id : Nat) (step : Inference) : LRAT.IntAction :=
  if step.clause.isEmpty then .addEmpty id step.hints else
  .addRup id (step.clause.map fun literal =>
    (if literal % 2 = 0 then 1 else -1) * Int.ofNat (literal / 2 + 1)) step.hints

def checkRefutation (variables : Nat) (formula : CNF Nat) (steps : Array Inference) : Job :=
  let numbered := formula.clauses.map fun clause => (clause.map fun (v, sign) => 2 * v + (!sign).toNat).toArray
  let clauses := numbered ++ steps.map (·.clause)
  .spend (steps.foldl (init := 0) fun units step =>
    step.hints.foldl (fun units hint => units + 50 + 20 * (clauses.getD (hint - 1) #[]).size) (units + 1000)) >>
  .parallel 2 fun
    | 0 => .check (require (0 < steps.size) "there are no steps" >>= fun _ =>
      followRules variables clauses steps)
    | _ => .check <| require (LRAT.check (steps.mapIdx fun t =>
      Inference.action (numbered.size + t + 1)) formula)
      "Lean's LRAT checker refuses the steps"

theorem checkRefutation_sound {variables : Nat} {formula : CNF Nat} {steps : Array Inference}
    (ok : (checkRefutation variables formula steps).Passes) : formula.Unsat :=
  LRAT.check_sound _ _ (require_ok.1 (ok.2 1 (by decide)))

end Sauer
