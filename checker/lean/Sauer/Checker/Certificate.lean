import Sauer.Checker.AtLeast
import Sauer.Checker.AtMost
import Sauer.Checker.Spanning

/-! # A whole certificate and its verdict -/

namespace Sauer

inductive Claim
  | sauer (ℓ degree characteristic : Nat) (steps : List Step)
  | atLeast (ℓ value : Nat) (coordinates witness : List Nat)
  | atMost (ℓ value : Nat) (tree : Node)
  /-- Out of scope, or past a limit. -/
  | undecided (statement : Option Statement) (reason : String)

def Claim.statement : Claim → Option Statement
  | .sauer ℓ d p _ => some (.sauer ℓ d p)
  | .atLeast ℓ value _ _ => some (.atLeast ℓ value)
  | .atMost ℓ value _ => some (.atMost ℓ value)
  | .undecided statement _ => statement

structure Certificate where
  k : Nat
  n : Nat
  rows : Array Row
  claims : List Claim

/-- The claim has a statement, and it is true of the certificate's class. -/
def Certificate.Proves (c : Certificate) (claim : Claim) : Prop :=
  IsClass c.k c.n (classOf c.rows) ∧
    ∃ statement, claim.statement = some statement ∧ statement.Holds c.k c.n (classOf c.rows)

inductive Verdict
  | verified
  | rejected (reason : String)
  | undecided (reason : String)

def Verdict.ofCheck : Check → Verdict
  | .ok () => .verified
  | .error reason => .rejected reason

/-- Run a job with so many units of work. -/
def Verdict.ofJob (units : Nat) (job : Job) : Verdict :=
  match job.run units with
  | .passed _ => .verified
  | .broken reason => .rejected reason
  | .undecided reason => .undecided reason

/-- The worse of two verdicts, and the first if they are as bad. -/
def Verdict.worse : Verdict → Verdict → Verdict
  | .verified, other | .undecided _, other@(.rejected _) => other
  | first, _ => first

def Verdict.exitStatus : Verdict → UInt32
  | .verified => 0
  | .rejected _ => 1
  | .undecided _ => 3

def checkClaim (k n : Nat) (rows : Array Row) (units : Nat) : Claim → Verdict
  | .sauer ℓ d p steps => .ofJob units (checkSauer k n rows ℓ d p steps)
  | .atLeast ℓ value coordinates witness => .ofCheck (checkAtLeast k n rows ℓ value coordinates witness)
  | .atMost ℓ value tree => .ofJob units (checkAtMost k n rows ℓ value tree)
  | .undecided none reason => .undecided reason
  | .undecided (some statement) reason =>
    .worse (.undecided reason) (.ofCheck (checkStatement k n statement))

/-- Each claim with its verdict, unless the class itself breaks a rule. The claims share the `units`
of work equally. -/
def checkCertificate (units : Nat) (c : Certificate) : Except String (List (Claim × Verdict)) :=
  if c.claims.isEmpty then .error "there is no claim" else
    (checkClass c.k c.n c.rows).map fun _ =>
      c.claims.map fun claim => (claim, checkClaim c.k c.n c.rows (units / c.claims.length) claim)

variable {units : Nat}

theorem claims_ne_nil {c : Certificate} {results : List (Claim × Verdict)}
    (ok : checkCertificate units c = .ok results) : c.claims ≠ [] :=
  fun empty => by simp [checkCertificate, empty] at ok

theorem Verdict.ofCheck_verified {check : Check} : ofCheck check = .verified ↔ check = .ok () := by
  cases check <;> simp [ofCheck]

theorem Verdict.ofJob_verified {job : Job} (verified : ofJob units job = .verified) : job.Passes := by
  unfold ofJob at verified
  split at verified
  next passed => exact Job.run_sound passed
  all_goals contradiction

theorem Verdict.worse_verified {a b : Verdict} :
    a.worse b = .verified ↔ a = .verified ∧ b = .verified := by
  cases a <;> cases b <;> simp [worse]

/-- Every claim gets a verdict, and each that is verified holds, whatever the others' verdicts. -/
theorem checkCertificate_sound {c : Certificate} {results : List (Claim × Verdict)}
    (ok : checkCertificate units c = .ok results) :
    results.map (·.1) = c.claims ∧ ∀ claim, (claim, .verified) ∈ results → c.Proves claim := by
  rw [checkCertificate, if_neg (by simpa using claims_ne_nil ok)] at ok
  cases valid : checkClass c.k c.n c.rows <;> simp only [valid, Except.map] at ok <;> cases ok
  have hH := checkClass_sound valid
  refine ⟨by simp [Function.comp_def], fun claim member => ⟨hH, ?_⟩⟩
  have verified : checkClaim c.k c.n c.rows (units / c.claims.length) claim = .verified := by grind
  match claim with
  | .sauer .. => exact ⟨_, rfl, checkSauer_sound hH (Verdict.ofJob_verified verified)⟩
  | .atLeast .. => exact ⟨_, rfl, checkAtLeast_sound (Verdict.ofCheck_verified.1 verified)⟩
  | .atMost .. => exact ⟨_, rfl, checkAtMost_sound hH (Verdict.ofJob_verified verified)⟩
  | .undecided none _ | .undecided (some _) _ => simp [checkClaim, Verdict.worse_verified] at verified

end Sauer
