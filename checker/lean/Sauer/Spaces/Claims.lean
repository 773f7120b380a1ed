import Sauer.Checker.Proofs
import Sauer.Spaces.Refutation
import Sauer.Spaces.Satisfied

/-! # The claims `none` and `largest` -/

namespace Sauer

open Encoding

/-- A proof that no class meets some conditions. -/
inductive NoneProof
  | bounds
  | refutation (forbidden : List Forbidden) (steps : Array Inference)
  | unread (reason : String)

/-- The class that a `largest` claim exhibits, with the proof of each bound on its dimensions. -/
structure Exhibit where
  rows : Array Row
  atMost : Dimension → Json
  atLeast : Dimension → Json

variable {k n : Nat} {c : Conditions} {H : List Word}

def checkForbidden (k n : Nat) (c : Conditions) (entry : Forbidden) : Job :=
  match c.atMost.dimension .ds with
  | none => .check (.error "nothing is forbidden without an upper bound on ds")
  | some d =>
    .check (checkCoordinates n (d + 1) entry.1) >> .spend (entry.2.length * (d + 1) * (200 + 20 * d)) >>
        Job.check do
    require (increasing entry.2 ∧ ∀ p ∈ entry.2, p.length = entry.1.length ∧ ∀ a ∈ p, a < k)
      s!"the patterns must be strictly increasing, each with {d + 1} labels below {k}"
    checkPseudoCube c.ℓ entry.1 entry.2

theorem checkForbidden_sound {entry : Forbidden} (ok : (checkForbidden k n c entry).Passes) :
    IsForbidden n c entry := by
  unfold checkForbidden at ok
  split at ok
  next => simp at ok
  next d bound =>
    simp only [Job.passes_andThen, Job.passes_check, bind_ok, require_ok] at ok
    obtain ⟨chosen, -, ⟨sorted, shaped⟩, cube⟩ := ok
    obtain ⟨nodup, range, size⟩ := checkCoordinates_sound chosen
    exact ⟨⟨nodup, range⟩, checkPseudoCube_sound cube (nodup_of_increasing sorted) fun p hp =>
      (shaped p hp).1, d, bound, by omega⟩

/-- The length of the formula is not known until it is written. So each of these `lengths` is paid for and
tried in turn, with `extra` literals for the last part. -/
def refute (formula : Formula Variable) (extra : Nat) (steps : Array Inference) : (lengths : List Nat) → Job
  | [] => .stop s!"past the limit on the literals of a formula, which is {mostLiterals}"
  | length :: longer => .spend (150 * (length + extra)) >>
    match formula.write { room := length + extra } with
    | none => refute formula extra steps longer
    | some written => checkRefutation written.numbers.size ⟨written.clauses⟩ steps

theorem refute_sound {formula : Formula Variable} {extra : Nat} {steps : Array Inference} {lengths : List Nat}
    {meaning : Variable → Prop} (ok : (refute formula extra steps lengths).Passes) :
    ¬formula.Holds meaning := by
  induction lengths with
  | nil => simp [refute] at ok
  | cons length longer ih =>
    simp only [refute, Job.passes_andThen, Job.passes_spend, true_and] at ok
    split at ok
    next => exact ih ok
    next wrote => exact fun holds => Formula.not_unsat holds wrote (checkRefutation_sound ok)

/-- Of `(n + 1) k^(n+1)`: each of about `n k` swaps looks at every word. -/
def spaceSize : Nat := 2 ^ 22

def checkNone (k n : Nat) (c : Conditions) : NoneProof → Job
  | .unread reason => .stop reason
  | .bounds => .spend 1000000 >> .check (checkBounds k n c)
  | .refutation forbidden steps =>
    let size := (n + 1) * max k 2 ^ min (n + 1) 23
    .located (fun _ => "forbidden") (Job.each (checkForbidden k n c) forbidden) >>
    limit "the size of a space" size spaceSize >> .spend (25 * size) >>
    refute (formula k n c forbidden) (forbidden.map (·.2.length)).sum steps [2 ^ 14, 2 ^ 18, mostLiterals]

/-- If the proof is accepted, no class meets the conditions. -/
theorem checkNone_sound {proof : NoneProof} (hℓ : 0 < c.ℓ) (positive : c.atLeast.size ≠ some 0)
    (ok : (checkNone k n c proof).Passes) : ¬Meets k n c H := by
  match proof with
  | .unread _ => simp [checkNone] at ok
  | .bounds => exact checkBounds_sound hℓ ok.2
  | .refutation forbidden steps =>
    intro meets
    obtain ⟨_, holds⟩ := formula_satisfied meets positive fun entry member =>
      checkForbidden_sound (Job.passes_each.1 (Job.passes_located.1 ok.1) entry member)
    exact refute_sound ok.2.2.2 holds

def Dimension.name (dimension : Dimension) : String := dimension.measure.description.name

def checkExhibit (k n : Nat) (c : Conditions) (value : Nat) (exhibit : Exhibit) : Job :=
  let rows := exhibit.rows
  let side (name : String) (bounds : Bounds) (statement : Nat → Dimension → Statement)
    (proofs : Dimension → Json) : Job :=
    Dimension.all |> Job.each fun dimension => (bounds.dimension dimension).toList |> Job.each fun bound =>
      .located (fun _ => s!"the condition {dimension.name}-{name}")
        (checkOfLabels k n rows (statement bound dimension) (proofs dimension))
  Job.check (do
    checkClass k n rows
    require (rows.size = value) s!"the class has {rows.size} rows, but the value is {value}"
    require (c.atMost.size.all (value ≤ ·) ∧ c.atLeast.size.all (· ≤ value))
      s!"{value} rows are outside the bounds on the size") >>
  side "at-most" c.atMost (Dimension.atMost c.ℓ) exhibit.atMost >>
    side "at-least" c.atLeast (Dimension.atLeast c.ℓ) exhibit.atLeast

theorem checkExhibit_sound {value : Nat} {exhibit : Exhibit} (ok : (checkExhibit k n c value exhibit).Passes) :
    Meets k n c (classOf exhibit.rows) ∧ (classOf exhibit.rows).length = value := by
  simp only [checkExhibit, Job.passes_andThen, Job.passes_check, Job.passes_each, Job.passes_located, bind_ok,
    require_ok,
    Option.mem_toList, Option.all_eq_true, decide_eq_true_eq] at ok
  obtain ⟨⟨valid, rfl, most, least⟩, atMost, atLeast⟩ := ok
  have hH := checkClass_sound valid
  have size : (classOf exhibit.rows).length = exhibit.rows.size := by simp [classOf]
  exact ⟨⟨hH, List.length_pos_iff.1 (size ▸ require_ok.1 (bind_ok.1 valid).1), size ▸ most, size ▸ least,
    fun dimension _ bound => checkOfLabels_sound hH (atMost dimension Dimension.mem_all _ bound),
    fun dimension _ bound => checkOfLabels_sound hH (atLeast dimension Dimension.mem_all _ bound)⟩, size⟩

/-- A `none` claim has no exhibit. Neither has a `largest` claim whose method is unknown. -/
def checkOfSpace (k n : Nat) (statement : Statement) (exhibit : Option Exhibit) (proof : NoneProof) : Job :=
  .check (checkStatement k n statement) >>
  match statement, exhibit, proof with
  | .noClass c, _, proof => checkNone k n c proof
  | .largest c value, some exhibit, proof =>
    checkExhibit k n c value exhibit >> checkNone k n { c with atLeast.size := some (value + 1) } proof
  | _, _, .unread reason => .stop reason
  | _, _, _ => .stop "the proof is of another kind of claim"

theorem checkOfSpace_sound {statement : Statement} {exhibit : Option Exhibit} {proof : NoneProof}
    (ok : (checkOfSpace k n statement exhibit proof).Passes) : statement.HoldsOfSpace k n := by
  simp only [checkOfSpace, Job.passes_andThen, Job.passes_check] at ok
  obtain ⟨stated, ok⟩ := ok
  split at ok
  · simp only [checkStatement, checkConditions, bind_ok, require_ok] at stated
    exact fun _ => checkNone_sound stated.1 stated.2.1.1 ok
  · simp only [checkStatement, checkConditions, bind_ok, require_ok] at stated
    refine ⟨⟨_, checkExhibit_sound ok.1⟩, fun H meets => Nat.le_of_not_lt fun large => ?_⟩
    exact checkNone_sound (H := H) (by exact stated.1.1) (by simp) ok.2 { meets with sizeAtLeast := by simpa }
  · simp at ok
  · simp at ok

end Sauer
