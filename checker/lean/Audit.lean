import Lean
import Main
import Sauer

/-!
# The audit

Run `lake env lean Audit.lean` after `lake build`. It fails if a declaration of this project rests on
anything but Lean's three standard axioms, or if compiled code could differ from what was proved.
-/

open Lean Elab Command

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

def mainTheorems : List Name := [
  ``Sauer.monomials_span, ``Sauer.size_le_bound, ``Sauer.size_le_sum, ``Sauer.bound_tight,
  ``Sauer.exists_dimension, ``Sauer.checkSauer_sound, ``Sauer.checkAtLeast_sound,
  ``Sauer.checkAtMost_sound, ``Sauer.verify_claim_sound, ``Sauer.verify_sound,
  ``Sauer.hexagon_dimension, ``Sauer.hexagon_not_list_two, ``Sauer.corner_dimension,
  ``Sauer.corner_not_two, ``Sauer.corner_spans]

/-- Comments are searched too, which is cruder than parsing and harder to get wrong. -/
def forbiddenWords : List String := [
  "sorry", "admit", "axiom", "native_decide", "native", "bv_decide", "unsafe", "implemented_by",
  "extern", "export", "csimp", "partial", "partial_fixpoint", "opaque", "set_option", "_unsafe_rec",
  -- These could make a statement read as one thing and mean another.
  "notation", "infix", "infixl", "infixr", "prefix", "postfix", "macro", "macro_rules", "syntax"]

def auditSources : CommandElabM Unit := do
  let imported := (← getEnv).header.moduleNames
  let sources := (← System.FilePath.walkDir "Sauer").filter (·.extension == some "lean")
  for path in sources.push "Main.lean" |>.push "Sauer.lean" do
    unless imported.contains ((path.withExtension "").components.foldl .str .anonymous) do
      logError m!"{path} is not imported by the audit"
    let words := (← IO.FS.readFile path).split (fun c : Char => !c.isAlphanum && c != '_')
    for word in words.toStringList do
      if forbiddenWords.contains word then logError m!"{path} holds the word {word}"

/-- Without Lean's own compiler in reach, no source can run code that goes around the kernel. -/
def auditImports (module : Name) (data : ModuleData) : CommandElabM Unit := do
  for used in data.imports do
    unless [`Init, `Std, `Sauer].contains used.module.getRoot do
      logError m!"{module} imports {used.module}"

def auditDeclarations : CommandElabM Unit := do
  let env ← getEnv
  for module in env.header.moduleNames, data in env.header.moduleData do
    unless module.getRoot == `Sauer || module == `Main do continue
    auditImports module data
    for info in data.constants do
      -- The compiler runs `f._unsafe_rec` in place of `f`. Lean makes that copy of each recursive
      -- definition, and marks it partial. One that a source declares is not so marked.
      let copy := (Compiler.isUnsafeRecName? info.name).isSome
      if copy && info.isPartial then continue
      if copy || info.isUnsafe || info.isPartial || info matches .opaqueInfo _ || isExtern env info.name ||
          (Compiler.getImplementedBy? env info.name).isSome || hasInitAttr env info.name then
        logError m!"{info.name} may run code that the kernel has not seen"
      for used in ← collectAxioms info.name do
        unless standardAxioms.contains used do logError m!"{info.name} depends on {used}"

run_cmd do
  auditSources
  auditDeclarations
  for name in mainTheorems do
    IO.println s!"{name}: {(← collectAxioms name).qsort Name.lt |>.toList}"
