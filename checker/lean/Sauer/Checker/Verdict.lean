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

open Refutation

/-- A claim with its verdict so far. If that is `verified`, the claim holds once the parts that it owes do. -/
structure Heard (α : Type) where
  claim : α
  verdict : Verdict
  owed : List Part := []

variable {α : Type} {job : α → Job} {units : Nat} {claims : List α}

/-- A claim may use all the `units` of work that are left. One that fails is charged half of them, so the later
ones are still heard, and the total is at most doubled. -/
def hear (job : α → Job) (units : Nat) : List α → List (Heard α)
  | [] => []
  | claim :: later =>
    match (job claim).run units [] with
    | .passed left owed => ⟨claim, .verified, owed.reverse⟩ :: hear job left later
    | .broken reason => { claim, verdict := .rejected reason } :: hear job (units / 2) later
    | .undecided reason => { claim, verdict := .undecided reason } :: hear job (units / 2) later

/-- For each claim, what was found of the parts that it owes. -/
inductive Findings : List (Heard α) → Type
  | nil : Findings []
  | cons {heard : Heard α} {later : List (Heard α)} : Finding (AllRefuted heard.owed) → Findings later → Findings (heard :: later)

def Findings.gather {m : Type → Type} [Monad m] (find : (parts : List Part) → m (Finding (AllRefuted parts))) :
    (heard : List (Heard α)) → m (Findings heard)
  | [] => pure .nil
  | first :: later => return .cons (← find first.owed) (← gather find later)

def Refutation.Finding.verdict {statement : Prop} : Finding statement → Verdict
  | .proved _ => .verified
  | .rejected reason => .rejected reason
  | .undecided reason => .undecided reason

/-- Each claim with its final verdict. -/
def Findings.verdicts : {heard : List (Heard α)} → Findings heard → List (α × Verdict)
  | [], .nil => []
  | first :: _, .cons finding later => (first.claim, first.verdict.worse finding.verdict) :: later.verdicts

theorem Findings.verdicts_claims {heard : List (Heard α)} (findings : Findings heard) :
    findings.verdicts.map (·.1) = heard.map (·.claim) := by
  induction findings <;> simp [verdicts, *]

theorem Findings.verdicts_sound {heard : List (Heard α)} {findings : Findings heard} {claim : α}
    (member : (claim, .verified) ∈ findings.verdicts) : ∃ owed, ⟨claim, .verified, owed⟩ ∈ heard ∧ AllRefuted owed := by
  induction findings with
  | nil => contradiction
  | @cons first _ finding _ ih =>
    obtain same | later := List.mem_cons.1 member
    · obtain ⟨rfl, worse⟩ := Prod.mk.inj same
      obtain ⟨own, parts⟩ := Verdict.worse_verified.1 worse.symm
      obtain proof | _ | _ := finding <;> cases parts
      exact ⟨_, own ▸ .head _, proof⟩
    · exact have ⟨owed, member, refuted⟩ := ih later; ⟨owed, .tail _ member, refuted⟩

theorem hear_claims : (hear job units claims).map (·.claim) = claims := by
  fun_induction hear <;> simp [*]

theorem hear_sound {claim : α} {owed : List Part} (member : ⟨claim, .verified, owed⟩ ∈ hear job units claims)
    (refuted : AllRefuted owed) : (job claim).Passes := by
  fun_induction hear job units claims with
  | case2 _ _ _ _ _ passed ih =>
    obtain same | later := List.mem_cons.1 member
    · cases same; exact (Job.run_sound passed).2 fun part inside => refuted part (List.mem_reverse.2 inside)
    · exact ih later
  | _ => simp_all

end Sauer
