import Sauer.Checker.Verdict
import Sauer.Sets.Claims
import Sauer.Spaces.Claims

/-! # A whole certificate. A kind of class is one case of `Subject`, here and in the reader. -/

namespace Sauer

/-- What a certificate is about. -/
inductive Subject
  | labels (k n : Nat) (rows : Array Row)
  | lists (k n : Nat) (rows : Array ListRow)
  | sets (n : Nat) (sets : Sets.Family)
  | space (space : Space)

inductive Claim
  | known (statement : Statement) (proof : Json)
  | unknown (reason : String)

structure Certificate where
  subject : Subject
  claims : List Claim

def Claim.statement : Claim → Option Statement
  | .known statement _ => some statement
  | .unknown _ => none

/-- The subject is well formed, and the statement is true of it. -/
def Subject.Satisfies (statement : Statement) : Subject → Prop
  | .labels k n rows => IsClass k n (classOf rows) ∧ statement.Holds k n (classOf rows)
  | .lists k n rows => IsListClass k n (predictorsOf rows) ∧ statement.HoldsOfLists n (predictorsOf rows)
  | .sets n family => IsClass 2 n (Sets.tableOf n family) ∧ statement.Holds 2 n (Sets.tableOf n family)
  | .space all => statement.HoldsOfSpace all

/-- The claim has a statement, and it is true of the certificate's class. -/
def Certificate.Proves (c : Certificate) (claim : Claim) : Prop :=
  ∃ statement, claim.statement = some statement ∧ c.subject.Satisfies statement

def Subject.check : Subject → Check
  | .labels k n rows => checkClass k n rows
  | .lists k n rows => checkListClass k n rows
  | .sets n family => Sets.checkFamily n family
  | .space all => all.check

def checkClaim : Subject → Claim → Job
  | .labels k n rows, .known statement proof => checkOfLabels k n rows statement proof
  | .lists k n rows, .known statement proof => checkOfLists k n rows statement proof
  | .sets n family, .known statement proof => checkOfSets n family statement proof
  | .space space, .known (.ofSpace statement) proof => checkOfSpace space proof statement
  | _, .unknown reason => .stop reason
  | _, _ => ofAnotherClass

theorem checkClaim_sound {c : Certificate} {claim : Claim} (valid : c.subject.check = .ok ())
    (ok : (checkClaim c.subject claim).Passes) : c.Proves claim := by
  obtain ⟨subject, _⟩ := c
  unfold checkClaim at ok
  dsimp only at ok
  split at ok
  · exact ⟨_, rfl, checkClass_sound valid, checkOfLabels_sound (checkClass_sound valid) ok⟩
  · exact ⟨_, rfl, checkListClass_sound valid, checkOfLists_sound ok⟩
  · exact ⟨_, rfl, Sets.checkFamily_sound valid, checkOfSets_sound ok⟩
  · exact ⟨_, rfl, checkOfSpace_sound (Space.check_sound valid) ok⟩
  all_goals exact ok.elim

end Sauer
