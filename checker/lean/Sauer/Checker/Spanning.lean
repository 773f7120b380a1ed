import Sauer.Checker.RowSets
import Sauer.Checker.Statements
import Sauer.Checker.Work
import Sauer.Theorem

/-! # The claim `sauer` -/

namespace Sauer

open Lean.Grind (Field)

structure Step where
  row : Nat
  direction : Option Nat
  terms : List Term

section

variable {F : Type} [Field F] [DecidableEq F] (ι : Nat → F) (scalar : Rat → F) (k n ℓ d : Nat)
  (rows : Array Row) (sets : LabelSets)

/-- One step, where `remaining` holds the rows that no earlier step has named. -/
def checkStep (remaining : Nat) (step : Step) : Check := do
  require (step.row < rows.size) s!"rule 1: there are only {rows.size} rows"
  require (remaining.testBit step.row) "rule 1: the row is named twice"
  require (if d = n then step.direction.isNone else step.direction.any (· < n))
    s!"rule 3: the direction must be {if d = n then "null" else s!"a coordinate below {n}"}"
  each (checkTerm k n ℓ d step.direction) step.terms
  require (sumAt ι scalar rows[step.row]! 0 step.terms = 1) "rule 4: Q is not 1 on its own row"
  support sets (flip remaining step.row) step.terms |> eachMember fun i =>
    require (sumAt ι scalar rows[i]! 0 step.terms = 0) s!"rule 4: Q is not 0 on the later row {i}"

def checkSteps (remaining : Nat) : List Step → Check
  | [] => require (remaining = 0) s!"rule 1: no step names row {remaining.log2}"
  | step :: later => do
    within s!"the step for row {step.row}" (checkStep ι scalar k n ℓ d rows sets remaining step)
    checkSteps (flip remaining step.row) later

variable {ι scalar k n ℓ d rows sets}

/-- A triangular system with a unit diagonal is solved from its last row up. -/
theorem checkSteps_sound {remaining : Nat} {steps : List Step} (labels : DistinctLabels ι k)
    (hH : IsClass k n (classOf rows)) (exact : sets.Exact rows)
    (ok : checkSteps ι scalar k n ℓ d rows sets remaining steps = .ok ()) (f : Word → F) :
    ∃ g, Span (AllowedProduct ι k ℓ d (List.range n)) g ∧
      ∀ i < rows.size, remaining.testBit i → g rows[i]!.toList = f rows[i]!.toList := by
  induction steps generalizing remaining with
  | nil => exact ⟨_, .zero, by simp [require_ok.1 ok]⟩
  | cons step later ih =>
    simp only [checkSteps, checkStep, bind_ok, within_ok, require_ok, each_ok] at ok
    obtain ⟨⟨-, -, -, terms, diagonal, zeros⟩, ok⟩ := ok
    obtain ⟨g, span, agree⟩ := ih ok
    obtain ⟨Q, spanQ, value⟩ := sumAt_polynomial (scalar := scalar) labels terms
    let h := rows[step.row]!.toList
    refine ⟨_, spanQ.combine (f h - g h) span, fun i hi member => ?_⟩
    have value := value rows[i]! (hH.2 (mem_classOf.2 ⟨i, hi, rfl⟩)) 0
    rw [Lean.Grind.Semiring.add_zero] at value
    show _ * Q _ + g _ = _
    by_cases same : step.row = i
    · subst same
      rw [← value, diagonal]
      grind only
    · have member : (flip remaining step.row).testBit i := by simp [testBit_flip, member, same]
      have zero : sumAt ι scalar rows[i]! 0 step.terms = 0 := Classical.byContradiction fun nonzero =>
        nonzero <| sumAt_of_vanishes (total := 0) fun t ht => Bool.of_not_eq_false fun alive =>
          nonzero (require_ok.1 (eachMember_sound zeros (support_keeps exact hi member ht alive)))
      rw [← value, zero, agree i hi member]
      grind only

variable (ι scalar k n ℓ d rows) in
def checkSpanning (steps : List Step) : Job :=
  checkSteps ι scalar k n ℓ d rows (labelSets n rows) (2 ^ rows.size - 1) steps

theorem checkSpanning_sound {steps : List Step} (labels : DistinctLabels ι k)
    (hH : IsClass k n (classOf rows)) (hℓ : 0 < ℓ)
    (ok : (checkSpanning ι scalar k n ℓ d rows steps).Passes) :
    Spans ι k n ℓ d (classOf rows) ∧ (classOf rows).length ≤ bound k n ℓ d := by
  suffices spans : Spans ι k n ℓ d (classOf rows) from ⟨spans, spans.length_le hH.1⟩
  refine spans_of_products hH hℓ fun f => ?_
  obtain ⟨g, span, agree⟩ := checkSteps_sound labels hH labelSets_exact ok f
  refine ⟨g, span, fun h hh => ?_⟩
  obtain ⟨i, hi, rfl⟩ := mem_classOf.1 hh
  exact agree i hi (by simp [hi])

end

def checkSauer (k n : Nat) (rows : Array Row) (ℓ d characteristic : Nat) (steps : List Step) :
    Job :=
  Job.check (checkStatement k n (.sauer ℓ d characteristic)) >> match characteristic with
  | 0 => checkSpanning (fun a : Nat => (a : Rat)) id k n ℓ d rows steps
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
