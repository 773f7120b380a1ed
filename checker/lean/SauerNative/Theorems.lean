import Sauer.Reader.Report
import SauerNative.Terms

/-! # The command that states the claims of a certificate as theorems -/

namespace SauerNative

open Lean Meta Elab Command
open Sauer (Statement Subject)

/-- The proposition, with the meaning of its subject and its statement spelled out. -/
elab "unfolded% " proposition:term:max : term => do
  unfolded (← Term.elabTermAndSynthesize proposition (some (.sort .zero)))

/-- Fail unless `written` is the JSON of the statement, so that a file says what it proves. -/
def requireSays (written : StrLit) (statement : Statement) : CommandElabM Unit := do
  let found := statement.toJson.render
  let same := do return (← Lean.Json.parse written.getString) == (← Lean.Json.parse found)
  unless same matches .ok true do throwErrorAt written "the certificate's claim is {found}"

/--
`theorems_of certificate about "DIGEST" where name : "CLAIM", …` reads the string `certificate`, and adds:

* `subject`, whose digest must be `DIGEST`, and a definition for each table in it, such as `rows`;
* `verified`, which says that the checker accepts the string. It is proved by `native_decide`;
* for each claim in turn, the theorem `name`. `CLAIM` must be the JSON of that claim without its proof.
-/
syntax "theorems_of " ident &" about " str " where " (ident " : " str),+ : command

elab_rules : command
  | `(theorems_of $certificate about $digest where $[$names:ident : $written:str],*) => do
    let .lit (.strVal text) ← liftTermElabM do whnfCore (← unfoldDefinition (← Term.elabTerm certificate none))
      | throwErrorAt certificate "the certificate must be defined as a string literal"
    let some (subject, statements) := unchecked text | throwErrorAt certificate "the checker cannot read this"
    unless subject.digest == digest.getString do throwErrorAt digest "the class's digest is {subject.digest}"
    unless statements.length == names.size do
      throwErrorAt certificate "the checker knows {statements.length} of its claims, and {names.size} are named"
    let pin (name : Name) (stem : String) (source : Term) (literal : Expr) : CommandElabM Ident := do
      discard <| liftTermElabM do define name (← namingTables stem "" source literal)
      return mkIdent name
    let pinned ← pin `subject "" (← `((unchecked $certificate).map Prod.fst)) (toExpr subject)
    let mut says := #[]
    for statement in statements, name in names, json in written, i in [0:names.size] do
      requireSays json statement
      says := says.push <| ← pin (name.getId.appendAfter "_statement") s!"{name.getId}_"
        (← `((unchecked $certificate).bind fun found => found.2[$(quote i)]?)) (toExpr statement)
    let verified := mkIdent `verified
    elabCommand <| ← `(theorem $verified:ident : checked $certificate = some ($pinned, [$says,*]) := by native_decide)
    for statement in says, name in names, i in [0:names.size] do
      elabCommand <| ← `(theorem $name:ident : unfolded% (Subject.Satisfies $statement $pinned) :=
        holds (statement := $statement) $verified $(quote i) rfl)

end SauerNative
