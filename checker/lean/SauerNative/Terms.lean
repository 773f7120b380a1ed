import Lean
import SauerNative.Sound

/-!
# Subjects and statements as terms

Nothing here names a kind of class or claim, so a new kind needs no change. Nothing here is trusted either: it
only writes terms, which the kernel checks and `#check` shows.
-/

namespace SauerNative

open Lean Meta Elab Command

/-- Add to `found` the project's types that a value of the type `name` can hold, each after its parts. -/
partial def typesWithin (env : Environment) (found : Array Name) (name : Name) : Array Name :=
  if found.contains name || name.getRoot != `Sauer then found else
  match env.find? name with
  | some (.inductInfo info) =>
    let parts := info.ctors.toArray.flatMap fun constructor => (env.find? constructor).get!.type.getUsedConstants
    ((parts.filter (· != name)).foldl (typesWithin env) found).push name
  | some (.defnInfo info) => info.value.getUsedConstants.foldl (typesWithin env) found
  | _ => found

def dataTypes (env : Environment) : Array Name :=
  [``Sauer.Subject, ``Sauer.Statement].foldl (typesWithin env) #[]

run_cmd for type in dataTypes (← getEnv) do
  for wanted in [``DecidableEq, ``ToExpr] do
    let known ← liftTermElabM do synthInstance? (← mkAppM wanted #[.const type []])
    if known.isNone then applyDerivingHandlers wanted #[type]

/-- A table with more numbers than this is not written out, since Lean would take long to compile it. -/
def mostNumbersWritten : Nat := 2000

/-- The type of the items of a list or an array. -/
def itemType? (type : Expr) : MetaM (Option Expr) := do
  let type ← whnf type
  return if type.isAppOfArity ``List 1 || type.isAppOfArity ``Array 1 then type.appArg! else none

/-- Whether a literal has more than `limit` numbers. It is walked with a list, as it can be very deep. -/
def hasMoreNumbers (literal : Expr) (limit : Nat) : Bool := Id.run do
  let mut (waiting, count) := ([literal], 0)
  repeat
    let next :: rest := waiting | return false
    if next.nat?.isSome then (waiting, count) := (rest, count + 1) else waiting := next.getAppArgs.toList ++ rest
    if count > limit then break
  return true

def define (name : Name) (value : Expr) : TermElabM Expr := do
  let name := (← getCurrNamespace) ++ name
  addAndCompile <| .defnDecl <| ← mkDefinitionValInferringUnsafe name [] (← inferType value) value
    (.regular (getMaxHeight (← getEnv) value + 1))
  enableRealizationsForConst name
  return .const name []

/-- `literal`, with each table in it, such as the rows of a class, replaced by a definition. That is named by
`stem` and the table's field. `source` is a term that computes `some literal` from the certificate. -/
partial def namingTables (stem field : String) (source : Term) (literal : Expr) : TermElabM Expr := do
  let type ← inferType literal
  if let some row ← itemType? type then
    if (← itemType? row).isNone || literal.isAppOf ``List.nil then return literal
    let name := Name.mkSimple (stem ++ field)
    unless hasMoreNumbers literal mostNumbersWritten do return ← define name literal
    let computed ← Term.elabTermAndSynthesize (← `(Option.getD $source default)) type
    let table ← define name computed
    setIrreducibleAttribute table.constName!
    return table
  let some constructor ← isConstructorApp? literal | return literal
  let fields ← forallTelescope constructor.type fun fields _ => fields.mapM (·.fvarId!.getUserName)
  let arguments ← literal.getAppArgs.mapIdxM fun i argument => do
    if i < constructor.numParams then return argument
    let patterns ← (Array.range fields.size).mapM fun j => if j = i then `(part) else `(_)
    let inner ← `(set_option match.ignoreUnusedAlts true in Option.bind $source fun whole =>
      match whole with | @$(mkCIdent constructor.name):ident $patterns* => some part | _ => none)
    namingTables stem (if constructor.name.getRoot == `Sauer then fields[i]!.toString else field) inner argument
  return mkAppN literal.getAppFn arguments

/-- A proposition about a subject and a statement, in the words of the definitions that give their meaning. -/
partial def unfolded (proposition : Expr) : MetaM Expr := do
  let types := dataTypes (← getEnv)
  let proposition ← whnfCore proposition
  if let some (left, right) := proposition.and? then return mkAnd (← unfolded left) (← unfolded right)
  let dispatches ← proposition.getAppArgs.anyM fun argument =>
    return (← inferType argument).constName?.any types.contains
  if dispatches then
    if let some inner ← unfoldDefinition? proposition then return ← unfolded inner
  unless proposition.getAppFn.constName?.any (·.getRoot == `Sauer) do return proposition
  mkAppN proposition.getAppFn <$> proposition.getAppArgs.mapM fun argument => do
    unless (← inferType argument).isConstOf ``Nat do return argument
    return ((← withTransparency .all (whnf argument)).rawNatLit?.map mkNatLit).getD argument

end SauerNative
