import Sauer.Checker.Proofs
import Sauer.Sets.Branches

/-! # Which check goes with which claim, for a family of sets -/

namespace Sauer

/-- The proof of `ds-at-most`, and whether its sets are merged. It must name its method. -/
def readBranches (proof : Json) : Reading (Bool × Tree) :=
  return ((← proof.nameAt "method") == "merged-branches", ← readTree proof ["branches", "merged-branches"])

def checkOfSets (n : Nat) (sets : Sets.Family) (statement : Statement) (proof : Json) : Job :=
  .check (checkStatement 2 n statement) >>
  match statement with
  | .bound .ds .atLeast ℓ value => .reading (readRowsWitness proof) fun (coordinates, witness) =>
    Sets.checkAtLeast n sets ℓ value.ceil.toNat coordinates witness
  | .bound .ds .atMost ℓ value => .check (checkValue n value.floor.toNat) >>
    Job.reading (readBranches proof) fun (merging, tree) => Sets.checkAtMost sets ℓ value.floor.toNat merging tree
  | _ => ofAnotherClass

theorem checkOfSets_sound {n : Nat} {sets : Sets.Family} {statement : Statement} {proof : Json}
    (ok : (checkOfSets n sets statement proof).Passes) : statement.Holds 2 n (Sets.tableOf n sets) := by
  simp only [checkOfSets, Job.passes_andThen, Job.passes_check] at ok
  obtain ⟨stated, ok⟩ := ok
  split at ok
  · exact (Job.of_reading ok).elim fun _ => Sets.checkAtLeast_sound
  · exact (Job.of_reading ok.2).elim fun _ => Sets.checkAtMost_sound (require_ok.1 stated)
  · exact ok.elim

end Sauer
