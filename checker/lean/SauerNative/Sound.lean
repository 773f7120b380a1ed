import Sauer.Verify

/-! # The soundness of the verified checker, in the form that an exported file applies -/

namespace SauerNative

open Sauer

/-- What a certificate is about, and what it says. -/
abbrev Contents := Subject × List Statement

def contents (c : Certificate) : Contents := (c.subject, c.claims.filterMap (·.statement))

/-- The contents of a file, unchecked. -/
def unchecked (text : String) : Option Contents := (readCertificate text.toUTF8).toOption.map contents

/-- The contents of a file, if the checker verifies it. Work is not limited. -/
def checked (text : String) : Option Contents :=
  let outcome := verify (2 ^ 62) text.toUTF8
  if outcome.verdict.exitStatus = 0 then outcome.certificate.map contents else none

theorem holds {text : String} {subject : Subject} {statements : List Statement} {statement : Statement}
    (ok : checked text = some (subject, statements)) (i : Nat) (member : statements[i]? = some statement) :
    subject.Satisfies statement := by
  obtain ⟨zero, same⟩ := Option.ite_none_right_eq_some.1 ok
  obtain ⟨c, -, found, -, proves⟩ := verify_sound zero
  rw [found] at same
  cases same
  obtain ⟨claim, inside, says⟩ := List.mem_filterMap.1 (List.mem_of_getElem? member)
  obtain ⟨_, stated, holds⟩ := proves claim inside
  exact Option.some.inj (stated.symm.trans says) ▸ holds

end SauerNative
