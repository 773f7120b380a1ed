import Sauer.Reader.Decode

/-!
# From the bytes of a file to its verdict: the functions that the program runs

`examine` checks all that is in the file. The program then replays the parts that the claims owe, and `settle`
joins the two. The theorems hold whatever it found, so they do not rest on how the parts were read.
-/

namespace Sauer

structure Draft where
  /-- Of the file apart from its claims. -/
  verdict : Verdict
  /-- What was read and checked, if the file got that far. -/
  certificate : Option Certificate := none
  heard : List (Heard Claim) := []

/-- The check stops, undecided, once it has done so many `units` of work. -/
def examine (units : Nat) (bytes : ByteArray) : Draft :=
  match readCertificate bytes with
  | .error (.malformed reason) => { verdict := .rejected reason }
  | .error (.undecided reason) => { verdict := .undecided reason }
  | .ok c =>
    match require (!c.claims.isEmpty) "there is no claim" >>= fun _ => c.subject.check with
    | .error reason => { verdict := .rejected reason }
    | .ok _ => ⟨.verified, c, hear (checkClaim c.subject) units c.claims⟩

structure Outcome where
  verdict : Verdict
  certificate : Option Certificate
  results : List (Claim × Verdict)

def Draft.settle (draft : Draft) (findings : Findings draft.heard) : Outcome :=
  let results := findings.verdicts
  ⟨results.foldr (·.2.worse ·) draft.verdict, draft.certificate, results⟩

variable {units : Nat} {bytes : ByteArray}

theorem examine_cases : (examine units bytes).verdict ≠ .verified ∧ (examine units bytes).heard = [] ∨
    ∃ c, readCertificate bytes = .ok c ∧ c.claims ≠ [] ∧ c.subject.check = .ok () ∧
      (examine units bytes).certificate = some c ∧ (examine units bytes).heard = hear (checkClaim c.subject) units c.claims := by
  fun_cases examine units bytes with
  | case4 c read _ checked =>
    have ⟨claims, valid⟩ := bind_ok.1 checked
    exact .inr ⟨c, read, by simpa using claims, valid, rfl, rfl⟩
  | _ => simp

variable {findings : Findings (examine units bytes).heard}

/-- Each claim that is reported as verified holds, even in a file whose other claims are not. The
certificate is the one in the outcome, whose statement the program prints. -/
theorem settle_claim_sound {claim : Claim} (member : (claim, .verified) ∈ ((examine units bytes).settle findings).results) :
    ∃ c, readCertificate bytes = .ok c ∧ ((examine units bytes).settle findings).certificate = some c ∧ c.Proves claim := by
  obtain ⟨owed, member, refuted⟩ := Findings.verdicts_sound member
  obtain ⟨-, none⟩ | ⟨c, read, -, valid, kept, heard⟩ := examine_cases (units := units) (bytes := bytes)
  · simp [none] at member
  · exact ⟨c, read, kept, checkClaim_sound valid (hear_sound (heard ▸ member) refuted)⟩

/-- If a file's exit status is 0, the certificate read from it has claims, and every one holds. -/
theorem settle_sound (zero : ((examine units bytes).settle findings).verdict.exitStatus = 0) :
    ∃ c, readCertificate bytes = .ok c ∧ ((examine units bytes).settle findings).certificate = some c ∧
      c.claims ≠ [] ∧ ∀ claim ∈ c.claims, c.Proves claim := by
  have all (first : Verdict) (results : List (Claim × Verdict)) (zero : (results.foldr (·.2.worse ·) first).exitStatus = 0) :
      first = .verified ∧ ∀ result ∈ results, result.2 = .verified := by
    have verified : results.foldr (·.2.worse ·) first = .verified := by
      cases h : results.foldr (·.2.worse ·) first <;> simp [h, Verdict.exitStatus] at zero ⊢
    clear zero
    induction results <;> grind [Verdict.worse_verified]
  obtain ⟨file, all⟩ := all _ _ zero
  obtain ⟨stopped, -⟩ | ⟨c, read, claims, -, kept, heard⟩ := examine_cases (units := units) (bytes := bytes)
  · exact (stopped file).elim
  refine ⟨c, read, kept, claims, fun claim member => ?_⟩
  rw [← hear_claims (job := checkClaim c.subject) (units := units) (claims := c.claims), ← heard, ← findings.verdicts_claims] at member
  obtain ⟨result, found, rfl⟩ := List.mem_map.1 member
  obtain ⟨other, again, -, proves⟩ := settle_claim_sound (findings := findings) (claim := result.1) (all result found ▸ found)
  cases read.symm.trans again
  exact proves

/-- The verdict on bytes alone. A claim that has parts is left undecided. -/
def verify (units : Nat) (bytes : ByteArray) : Outcome :=
  let draft := examine units bytes
  draft.settle <| Findings.gather (m := Id) (heard := draft.heard) fun
    | [] => .proved nofun
    | _ :: _ => .undecided "the certificate is not in a file, so its parts cannot be found"

theorem verify_sound (zero : (verify units bytes).verdict.exitStatus = 0) :
    ∃ c, readCertificate bytes = .ok c ∧ (verify units bytes).certificate = some c ∧
      c.claims ≠ [] ∧ ∀ claim ∈ c.claims, c.Proves claim := settle_sound zero

end Sauer
