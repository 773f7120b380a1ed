import Sauer.Reader.Decode

/-! # From the bytes of a file to its verdict: the function that the program runs -/

namespace Sauer

structure Outcome where
  verdict : Verdict
  /-- What was read and checked, if the file got that far. -/
  certificate : Option Certificate := none
  results : List (Claim × Verdict) := []

/-- The check stops, undecided, once it has done so many `units` of work. -/
def verify (units : Nat) (bytes : ByteArray) : Outcome :=
  match readCertificate bytes with
  | .error (.malformed reason) => { verdict := .rejected reason }
  | .error (.undecided reason) => { verdict := .undecided reason }
  | .ok certificate =>
    match checkCertificate units certificate with
    | .error reason => { verdict := .rejected reason }
    | .ok results => ⟨results.foldr (·.2.worse ·) .verified, certificate, results⟩

variable {units : Nat} {bytes : ByteArray}

/-- Each claim that is reported as verified holds, even in a file whose other claims are not. The
certificate is the one in the outcome, whose statement the program prints. -/
theorem verify_claim_sound {claim : Claim} (member : (claim, .verified) ∈ (verify units bytes).results) :
    ∃ c, readCertificate bytes = .ok c ∧ (verify units bytes).certificate = some c ∧ c.Proves claim := by
  revert member
  fun_cases verify units bytes with
  | case4 c read results checked =>
    exact fun member => ⟨c, read, rfl, (checkCertificate_sound checked).2 _ member⟩
  | _ => simp

/-- If a file's exit status is 0, the certificate read from it has claims, and every one holds. -/
theorem verify_sound (zero : (verify units bytes).verdict.exitStatus = 0) :
    ∃ c, readCertificate bytes = .ok c ∧ (verify units bytes).certificate = some c ∧
      c.claims ≠ [] ∧ ∀ claim ∈ c.claims, c.Proves claim := by
  have verified : (verify units bytes).verdict = .verified := by
    cases h : (verify units bytes).verdict <;> simp [h, Verdict.exitStatus] at zero ⊢
  clear zero
  fun_cases verify units bytes with
  | case4 c read results checked =>
    simp only [verify, read, checked] at verified
    obtain ⟨claims, sound⟩ := checkCertificate_sound checked
    have all : ∀ result ∈ results, result.2 = .verified := by
      clear checked claims sound
      induction results <;> grind [Verdict.worse_verified]
    refine ⟨c, read, rfl, claims_ne_nil checked,
      claims ▸ List.forall_mem_map.2 fun result member => sound _ ?_⟩
    rwa [← all result member]
  | _ => simp_all [verify]

end Sauer
