import Sauer.Kinds.Density
import Sauer.Kinds.Exponential
import Sauer.Kinds.Extension
import Sauer.Kinds.Graph
import Sauer.Kinds.ListDs
import Sauer.Kinds.Natarajan

/-! # Which check goes with which claim, for classes of labels and of lists -/

namespace Sauer

/-- The proof of a claim about one class, named for the keys that it has in a file. -/
inductive Proof
  | steps (steps : List Step)
  | rows (coordinates witness : List Nat)
  | labels (coordinates : List Nat) (sides : List (List Nat))
  | coordinates (coordinates : List Nat)
  | pivot (coordinates pivot : List Nat)
  | patterns (coordinates : List Nat) (witnesses : List (Nat × Word))
  | node (tree : Node)
  | tree (tree : Tree)
  | edges (subclass : List Nat) (entries : List Density.Entry)
  /-- Its method is unknown, or it is past a limit. -/
  | unread (reason : String)

/-- The reader pairs each statement with a proof of its own shape, or with one that it could not read. -/
def Proof.unchecked : Proof → Job
  | .unread reason => .stop reason
  | _ => .stop "the proof is of another kind of claim"

@[simp] theorem Proof.passes_unchecked {proof : Proof} : ¬proof.unchecked.Passes := by
  unfold unchecked; split <;> simp

def checkOfLists (k n : Nat) (rows : Array ListRow) (statement : Statement) (proof : Proof) : Job :=
  .check (checkStatement k n statement) >>
  .spend (10 * rows.size * (n + 1) * (longest rows + 1)) >>
  .check (match statement with
    | .listAtLeast ℓ _ | .listAtMost ℓ _ =>
      require (longest rows ≤ ℓ) s!"a list has {longest rows} labels, more than the list size {ℓ}"
    | _ => .ok ()) >>
  match statement, proof with
  | .listAtLeast ℓ value, .patterns coordinates witnesses => checkListAtLeast n rows ℓ value coordinates witnesses
  | .listAtMost ℓ value, .tree tree => checkListAtMost k n rows ℓ value tree
  | .graphAtLeast distinct value, .pivot coordinates pivot => Graph.checkAtLeast k n rows distinct value coordinates pivot
  | .graphAtMost distinct value, .tree tree => Graph.checkAtMost n rows distinct value tree
  | _, _ => proof.unchecked

def checkOfLabels (k n : Nat) (rows : Array Row) (statement : Statement) (proof : Proof) : Job :=
  .check (checkStatement k n statement) >>
  .spend (50 * rows.size * (n + 1)) >>
  match statement, proof with
  | .sauer ℓ d p, .steps steps => checkSauer k n rows ℓ d p steps
  | .sauerOverExtension ℓ d p modulus, .steps steps => checkOverExtension k n rows ℓ d modulus (.ok steps) p
  | .sauerOverExtension ℓ d p modulus, .unread reason => checkOverExtension k n rows ℓ d modulus (.error reason) p
  | .atLeast ℓ value, .rows coordinates witness => checkAtLeast n rows ℓ value coordinates witness
  | .atMost ℓ value, .node tree => checkAtMost k n rows ℓ value tree
  | .natarajanAtLeast ℓ value, .labels coordinates sides => checkNatarajanAtLeast k n rows ℓ value coordinates sides
  | .natarajanAtMost ℓ value, .tree tree => checkNatarajanAtMost k n rows ℓ value tree
  | .exponentialAtLeast ℓ value, .coordinates coordinates => Exponential.checkAtLeast n rows ℓ value coordinates
  | .exponentialAtMost ℓ value, .tree tree => Exponential.checkAtMost k n rows ℓ value tree
  | .graphAtLeast distinct value, .pivot coordinates pivot =>
    Graph.checkAtLeast k n (asLists rows) distinct value coordinates pivot
  | .graphAtMost distinct value, .tree tree => Graph.checkAtMost n (asLists rows) distinct value tree
  | .density ℓ p q outdegree, .edges subclass entries => Density.check n rows ℓ p q outdegree subclass entries
  | _, _ => proof.unchecked

variable {k n : Nat} {statement : Statement} {proof : Proof}

theorem checkOfLists_sound {rows : Array ListRow} (ok : (checkOfLists k n rows statement proof).Passes) :
    statement.HoldsOfLists n (predictorsOf rows) := by
  have ok := ok.2.2.2
  dsimp only at ok
  split at ok
  · exact checkListAtLeast_sound ok
  · exact checkListAtMost_sound ok
  · exact Graph.checkAtLeast_sound ok
  · exact Graph.checkAtMost_sound ok
  · exact absurd ok Proof.passes_unchecked

theorem checkOfLabels_sound {rows : Array Row} (hH : IsClass k n (classOf rows))
    (ok : (checkOfLabels k n rows statement proof).Passes) : statement.Holds k n (classOf rows) := by
  simp only [checkOfLabels, Job.passes_andThen, Job.passes_check] at ok
  obtain ⟨stated, -, ok⟩ := ok
  split at ok
  · exact checkSauer_sound hH ok
  · exact checkOverExtension_sound hH (require_ok.1 (bind_ok.1 stated).1) ok
  · exact checkOverExtension_sound hH (require_ok.1 (bind_ok.1 stated).1) ok
  · exact checkAtLeast_sound ok
  · exact checkAtMost_sound hH ok
  · exact checkNatarajanAtLeast_sound ok
  · exact checkNatarajanAtMost_sound hH (require_ok.1 (bind_ok.1 stated).1) ok
  · exact Exponential.checkAtLeast_sound ok
  · exact Exponential.checkAtMost_sound hH ok
  · simpa only [Statement.Holds, predictorsOf_asLists] using Graph.checkAtLeast_sound ok
  · simpa only [Statement.Holds, predictorsOf_asLists] using Graph.checkAtMost_sound ok
  · exact Density.check_sound hH ok
  · exact absurd ok Proof.passes_unchecked

end Sauer
