import Sauer.Checker.Work

/-! # Verdicts, and how the claims of a file share its work -/

namespace Sauer

inductive Verdict
  | verified
  | rejected (reason : String)
  | undecided (reason : String)

/-- The worse of two verdicts, and the first if they are as bad. -/
def Verdict.worse : Verdict → Verdict → Verdict
  | .verified, other | .undecided _, other@(.rejected _) => other
  | first, _ => first

def Verdict.exitStatus : Verdict → UInt32
  | .verified => 0
  | .rejected _ => 1
  | .undecided _ => 3

theorem Verdict.worse_verified {a b : Verdict} :
    a.worse b = .verified ↔ a = .verified ∧ b = .verified := by
  cases a <;> cases b <;> simp [worse]

variable {α : Type} {job : α → Job} {units : Nat} {claims : List α}

/-- Each claim with its verdict. A claim may use all the `units` of work that are left. One that fails is
charged half of them, so the later ones are still heard, and the total is at most doubled. -/
def verdicts (job : α → Job) (units : Nat) : List α → List (α × Verdict)
  | [] => []
  | claim :: later =>
    match (job claim).run units with
    | .passed left => (claim, .verified) :: verdicts job left later
    | .broken reason => (claim, .rejected reason) :: verdicts job (units / 2) later
    | .undecided reason => (claim, .undecided reason) :: verdicts job (units / 2) later

theorem verdicts_claims : (verdicts job units claims).map (·.1) = claims := by
  fun_induction verdicts <;> simp [*]

theorem verdicts_sound {claim : α} (member : (claim, .verified) ∈ verdicts job units claims) :
    (job claim).Passes := by
  fun_induction verdicts job units claims with
  | case2 _ _ _ _ passed ih =>
    obtain same | later := List.mem_cons.1 member
    · cases same; exact Job.run_sound passed
    · exact ih later
  | _ => simp_all

end Sauer
