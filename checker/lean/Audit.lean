import Lean
import Main
import Sauer
import Sauer.MeasureExamples

/-!
# The audit

Run `lake env lean Audit.lean` after `lake build`. It fails if a declaration of this project rests on
anything but Lean's three standard axioms, or if compiled code could differ from what was proved.
-/

open Lean Elab Command

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- These are printed. The audit itself covers every declaration. -/
def mainTheorems : List Name := (`Sauer ++ ·) <$> [
  -- The paper's theorem, and the answers to its questions.
  `monomials_span, `size_le_bound, `size_le_sum, `bound_tight, `exists_dimension,
  `Results.noRepeats_dimensions, `Results.factor_needed, `Results.dimension_le_of_natarajan_one,
  `Results.sylvester_le, `Results.dimension_le_log_log, `Results.sevenLabels_dimensions,
  `Results.maximum_projection, `Results.maximum_connected, `Results.dimension_le_pseudoDimension,
  `Results.dimension_le_natarajan_log_log, `Results.dimension_le_natarajan_list,
  `Results.dimension_le_gapFactor, `Results.maximum_slices_connected, `Results.size_le_shattered_sum,
  `Results.shattered_sum_tight, `Results.size_le_box_bound, `Results.box_bound_tight,
  `Results.size_le_box_bound_of_spans,
  -- The program.
  `settle_sound, `settle_claim_sound, `verify_sound, `checkSauer_sound, `checkOverExtension_sound, `checkAtLeast_sound,
  `checkAtMost_sound, `checkNatarajanAtLeast_sound, `checkNatarajanAtMost_sound,
  `Exponential.checkAtLeast_sound, `Exponential.checkAtMost_sound, `Graph.checkAtLeast_sound,
  `Graph.checkAtMost_sound, `Density.check_sound, `checkListAtLeast_sound, `checkListAtMost_sound,
  `Encoding.formula_satisfied, `checkNone_sound, `checkOfSpace_sound,
  `Sets.checkAtLeast_sound, `Sets.checkAtMost_sound,
  `checkDistinct_sound, `checkCensus_sound, `CountEntry.check_sound,
  -- The checks that the kernel runs.
  `Kernel.isClass, `Kernel.dimensionAtLeast, `Kernel.dimensionAtMost, `Kernel.natarajanAtLeast,
  `Kernel.natarajanAtMost,
  -- Examples.
  `hexagon_dimension, `hexagon_not_list_two, `hexagon_natarajan, `corner_dimension, `corner_not_two,
  `corner_spans, `corner_maximum, `scattered_dimensions, `exponential_examples, `corner_density,
  `corner_outdegree, `onePoint_graph, `onePoint_dimension, `corner_meets,
  `corner_teaching, `thresholds_littlestone,
  `slice_examples, `hexagon_gap, `list_gap, `line_sums]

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
    unless (← getEnv).find? name matches some (.thmInfo _) do throwError "{name} is not a theorem"
    IO.println s!"{name}: {(← collectAxioms name).qsort Name.lt |>.toList}"
