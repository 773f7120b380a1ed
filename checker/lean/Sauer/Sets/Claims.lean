import Sauer.Checker.Proofs
import Sauer.Sets.Branches

/-! # Which check goes with which claim, for a family of sets -/

namespace Sauer

def checkOfSets (n : Nat) (sets : Sets.Family) (statement : Statement) (proof : Proof) : Job :=
  .check (checkStatement 2 n statement) >>
  match statement, proof with
  | .atLeast ℓ value, .rows coordinates witness => Sets.checkAtLeast n sets ℓ value coordinates witness
  | .atMost ℓ value, .node tree => Sets.checkAtMost sets ℓ value tree
  | _, _ => proof.unchecked

theorem checkOfSets_sound {n : Nat} {sets : Sets.Family} {statement : Statement} {proof : Proof}
    (ok : (checkOfSets n sets statement proof).Passes) : statement.Holds 2 n (Sets.tableOf n sets) := by
  simp only [checkOfSets, Job.passes_andThen, Job.passes_check] at ok
  obtain ⟨stated, ok⟩ := ok
  split at ok
  · exact Sets.checkAtLeast_sound ok
  · exact Sets.checkAtMost_sound (require_ok.1 (bind_ok.1 stated).1) ok
  · exact absurd ok Proof.passes_unchecked

end Sauer
