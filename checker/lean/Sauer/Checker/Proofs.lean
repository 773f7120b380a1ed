import Sauer.Checker.Measures
import Sauer.Kinds.Extension
import Sauer.Reader.Steps

/-! # Which check goes with which claim, for classes of labels and of lists -/

namespace Sauer

def ofAnotherClass : Job := .stop "the claim is about another kind of class"

def checkOfLists (k n : Nat) (rows : Array ListRow) (statement : Statement) (proof : Json) : Job :=
  .check (checkStatement k n statement) >>
  .spend (10 * rows.size * (n + 1) * (longest rows + 1)) >>
  match statement with
  | .listBound measure side ℓ value => measure.check k n rows ℓ value side proof
  | _ => ofAnotherClass

/-- The steps of a `sauer` proof over a field of so many elements, which is 0 for the rationals. -/
def readSteps (k size : Nat) (proof : Json) : Reading (List Step) := do
  proof.plainProof ["steps"]
  proof.itemsAt "steps" (readStep k size)

def checkOfLabels (k n : Nat) (rows : Array Row) (statement : Statement) (proof : Json) : Job :=
  .check (checkStatement k n statement) >>
  .spend (50 * rows.size * (n + 1)) >>
  match statement with
  | .bound measure side ℓ value => (measure.rules side).check k n rows ℓ value proof
  | .sauer ℓ d p => .reading (readSteps k p proof) (checkSauer k n rows ℓ d p)
  | .sauerOverExtension ℓ d p modulus =>
    checkOverExtension k n rows ℓ d modulus (readSteps k (p ^ min (modulus.length - 1) 17) proof) p
  | .density ℓ p q outdegree => .reading (Density.readProof proof) fun (subclass, entries) =>
    Density.check n rows ℓ p q outdegree subclass entries
  | _ => ofAnotherClass

variable {k n : Nat} {statement : Statement} {proof : Json}

theorem checkOfLists_sound {rows : Array ListRow} (ok : (checkOfLists k n rows statement proof).Passes) :
    statement.HoldsOfLists n (predictorsOf rows) := by
  have ok := ok.2.2
  dsimp only at ok
  split at ok
  · exact ListMeasure.check_sound _ _ ok
  · exact ok.elim

theorem checkOfLabels_sound {rows : Array Row} (hH : IsClass k n (classOf rows))
    (ok : (checkOfLabels k n rows statement proof).Passes) : statement.Holds k n (classOf rows) := by
  simp only [checkOfLabels, Job.passes_andThen, Job.passes_check] at ok
  obtain ⟨stated, -, ok⟩ := ok
  split at ok
  · exact (Measure.rules _ _).sound hH (by simpa [checkStatement] using stated) ok
  · exact (Job.of_reading ok).elim fun _ => checkSauer_sound hH
  · exact checkOverExtension_sound hH (require_ok.1 (bind_ok.1 stated).1) ok
  · exact (Job.of_reading ok).elim fun _ => Density.check_sound hH
  · exact ok.elim

end Sauer
