import Sauer.Checker.Evaluation
import Sauer.Checker.Statements
import Sauer.Theorem

/-! # The claim `sauer` -/

namespace Sauer

open Lean.Grind (Field)

structure Step where
  row : Nat
  direction : Option Nat
  terms : List Term
  deriving Inhabited

/-- For each row, the first step that names it, or else the number of steps. -/
def ranksOf (m : Nat) (steps : Array Step) : Array Nat :=
  steps.size.foldRev (fun t _ ranks => ranks.setIfInBounds steps[t].row t) (.replicate m steps.size)

def checkOrder (m : Nat) (steps : Array Step) (ranks : Array Nat) : Check := do
  List.range steps.size |> each fun t => within s!"the step for row {steps[t]!.row}" do
    require (steps[t]!.row < m) s!"rule 1: there are only {m} rows"
    require (label ranks steps[t]!.row = t) "rule 1: the row is named twice"
  List.range m |> each fun i =>
    require (label ranks i < steps.size ∧ steps[label ranks i]!.row = i) s!"rule 1: no step names row {i}"

/-- The steps are checked in runs, in parallel. They are few, as each starts with no supports to reuse. -/
def runLength (steps : Nat) : Nat := max 1000 (steps / 16 + 1)

section

variable {F : Type} [Field F] [DecidableEq F] (ι : Nat → F) (scalar : Rat → F) (bits : F → Nat) (k n ℓ d : Nat)

def checkShape (step : Step) : Check := do
  require (if d = n then step.direction.isNone else step.direction.any (· < n))
    s!"rule 3: the direction must be {if d = n then "null" else s!"a coordinate below {n}"}"
  each (checkTerm k n ℓ d step.direction) step.terms

def checkValues (step : Step) (Q : Values F) : Check := do
  require (Q.getD step.row 0 = 1) "rule 4: Q is not 1 on its own row"
  Q.toList |> each fun (i, value) =>
    require (i = step.row ∨ value = 0) s!"rule 4: Q is not 0 on the later row {i}"

/-- So many steps, from step `t` on. -/
def checkSteps (table : Table) (steps : Array Step) (t : Nat) (supports : Supports) : (count : Nat) → Job
  | 0 => Job.check (.ok ())
  | count + 1 =>
    let step := steps[t]!
    Job.check (within s!"the step for row {step.row}" (checkShape k n ℓ d step)) >>
    evaluating ι scalar bits k table t supports {} step.terms fun supports Q =>
      Job.check (within s!"the step for row {step.row}" (checkValues step Q)) >>
      checkSteps table steps (t + 1) supports count

/-- `bits` measures an element, where the cost of arithmetic depends on that. -/
def checkSpanning (rows : Array Row) (steps : List Step) (bits : F → Nat := fun _ => 0) : Job :=
  Job.spend (100 * rows.size * (n + 1)) >>
  let steps := steps.toArray
  let table := Table.of n rows (ranksOf rows.size steps)
  let length := runLength steps.size
  Job.check (checkOrder rows.size steps table.ranks) >>
  Job.parallel ((steps.size + length - 1) / length) fun run =>
    checkSteps ι scalar bits k n ℓ d table steps (run * length) [] (min length (steps.size - run * length))

variable {rows : Array Row} {ranks : Array Nat} {steps : Array Step}

variable (rows ranks) in
/-- Rules 2 to 4 for step `t`. -/
structure Step.Valid (t : Nat) (step : Step) : Prop where
  terms : ∀ term ∈ step.terms, checkTerm k n ℓ d step.direction term = .ok ()
  values : ∀ i < rows.size, t ≤ label ranks i → sumAt ι scalar rows[i]! 0 step.terms = if i = step.row then 1 else 0

variable {ι scalar bits k n ℓ d}

theorem checkSteps_sound {t count : Nat} {supports : Supports} (known : supports.Hold rows (Later rows ranks t))
    (ok : (checkSteps ι scalar bits k n ℓ d (.of n rows ranks) steps t supports count).Passes) (u : Nat)
    (after : t ≤ u) (before : u < t + count) : steps[u]!.Valid ι scalar k n ℓ d rows ranks u := by
  induction count generalizing t supports with
  | zero => omega
  | succ count ih =>
    obtain ⟨supports, Q, known, values, rest⟩ := evaluating_sound known ok.2
    have shape := ok.1
    simp only [Job.passes_andThen, Job.passes_check, within_ok, checkShape, checkValues, bind_ok, require_ok,
      each_ok] at shape rest
    obtain ⟨⟨diagonal, zeros⟩, rest⟩ := rest
    by_cases same : t = u
    · subst same
      refine ⟨shape.2, fun i hi later => ?_⟩
      rw [← Std.HashMap.getD_empty (a := i) (fallback := (0 : F)), ← values i ⟨hi, later⟩, Std.HashMap.getD_empty]
      split
      next own => exact own ▸ diagonal
      next other =>
        rw [Std.HashMap.getD_eq_getD_getElem?]
        cases found : Q[i]? with
        | none => rfl
        | some value => exact (zeros _ (Std.HashMap.mem_toList_iff_getElem?_eq_some.2 found)).resolve_left other
    · exact ih (known.mono fun i later => ⟨later.1, Nat.le_of_succ_le later.2⟩) rest (by omega) (by omega)

omit [DecidableEq F] in
/-- A triangular system with a unit diagonal is solved from its last row up. -/
theorem exists_interpolant (labels : DistinctLabels ι k) (hH : IsClass k n (classOf rows))
    (order : checkOrder rows.size steps ranks = .ok ())
    (valid : ∀ t < steps.size, steps[t]!.Valid ι scalar k n ℓ d rows ranks t) (f : Word → F) (count : Nat)
    (few : count ≤ steps.size) : ∃ g, Span (AllowedProduct ι k ℓ d (List.range n)) g ∧
      ∀ i < rows.size, steps.size - count ≤ label ranks i → g rows[i]!.toList = f rows[i]!.toList := by
  simp only [checkOrder, bind_ok, each_ok, within_ok, require_ok, List.mem_range] at order
  induction count with
  | zero => exact ⟨_, .zero, fun i hi late => by have := order.2 i hi; omega⟩
  | succ count ih =>
    obtain ⟨g, span, agree⟩ := ih (by omega)
    generalize last : steps.size - (count + 1) = t
    obtain ⟨terms, values⟩ := valid t (by omega)
    obtain ⟨Q, spanQ, value⟩ := sumAt_polynomial (scalar := scalar) labels terms
    let h := rows[steps[t]!.row]!.toList
    refine ⟨_, spanQ.combine (f h - g h) span, fun i hi later => ?_⟩
    have value := value rows[i]! (hH.2 (mem_classOf.2 ⟨i, hi, rfl⟩)) 0
    rw [Lean.Grind.Semiring.add_zero, values i hi later] at value
    show _ * Q _ + g _ = _
    rw [← value]
    split
    next own =>
      simp only [h, ← own]
      grind only
    next other =>
      have : label ranks i ≠ t := fun same => other (same ▸ (order.2 i hi).2.symm)
      rw [agree i hi (by omega)]
      grind only

theorem checkSpanning_sound {steps : List Step} (labels : DistinctLabels ι k)
    (hH : IsClass k n (classOf rows)) (hℓ : 0 < ℓ)
    (ok : (checkSpanning ι scalar k n ℓ d rows steps bits).Passes) :
    Spans ι k n ℓ d (classOf rows) ∧ (classOf rows).length ≤ bound k n ℓ d := by
  suffices spans : Spans ι k n ℓ d (classOf rows) from ⟨spans, spans.length_le hH.1⟩
  refine spans_of_products hH hℓ fun f => ?_
  simp only [checkSpanning, Job.passes_andThen, Job.passes_check, Job.passes_parallel] at ok
  obtain ⟨-, order, ok⟩ := ok
  generalize steps.toArray = steps at order ok
  have positive : 0 < runLength steps.size := by unfold runLength; omega
  generalize runLength steps.size = length at positive ok
  have valid (t) (ht : t < steps.size) := by
    have start := Nat.div_mul_le_self t length
    have stop := Nat.lt_div_mul_add (a := t) positive
    exact checkSteps_sound (supports := []) trivial
      (ok (t / length) ((Nat.lt_div_iff_mul_lt positive).2 (by omega))) t start (by omega)
  obtain ⟨g, span, agree⟩ := exists_interpolant labels hH order valid f _ (Nat.le_refl _)
  refine ⟨g, span, fun h hh => ?_⟩
  obtain ⟨i, hi, rfl⟩ := mem_classOf.1 hh
  exact agree i hi (by simp)

end

def checkSauer (k n : Nat) (rows : Array Row) (ℓ d characteristic : Nat) (steps : List Step) :
    Job :=
  Job.check (checkStatement k n (.sauer ℓ d characteristic)) >> match characteristic with
  | 0 => checkSpanning (fun a : Nat => (a : Rat)) id k n ℓ d rows steps fun x => x.num.natAbs.log2 + x.den.log2
  | q + 1 =>
    match ok : checkField k (q + 1) with
    | .error message => Job.check (.error message)
    | .ok () =>
      letI := primeField (checkField_sound ok).1
      checkSpanning (Fin.ofNat (q + 1)) (Fin.ofNat _ ·.num.toNat) k n ℓ d rows steps

/-- If the steps are accepted, the allowed monomials span over the stated field, and the size bound
holds. -/
theorem checkSauer_sound {k n ℓ d characteristic : Nat} {rows : Array Row} {steps : List Step}
    (hH : IsClass k n (classOf rows)) (ok : (checkSauer k n rows ℓ d characteristic steps).Passes) :
    (Statement.sauer ℓ d characteristic).Holds k n (classOf rows) := by
  simp only [checkSauer, Job.passes_andThen, Job.passes_check, checkStatement, bind_ok, require_ok] at ok
  obtain ⟨⟨hℓ, -⟩, ok⟩ := ok
  split at ok
  · exact checkSpanning_sound distinctLabels_rat hH hℓ ok
  split at ok
  next => simp at ok
  next field =>
    obtain ⟨prime, room⟩ := checkField_sound field
    letI := primeField prime
    exact ⟨prime, room, checkSpanning_sound (distinctLabels_fin room) hH hℓ ok⟩

end Sauer
