import Std.Data.HashSet
import Std.Data.TreeSet
import Sauer.Checker.Rule

/-!
# The walk of a case tree

A tree proves that no `s` choices are shattered. Each kind of claim supplies its cases and its way to refine
them. In a node, `needed + 1` is `s - |U|`.
-/

namespace Sauer

/-- The entries of a node, in order. `labelled` is the third form of entry in `natarajan-at-most`. -/
inductive Node
  | done
  | leaf (j : Nat) (rest : Node)
  | branch (j : Nat) (inner rest : Node)
  | labelled (j : Nat) (labels : List Nat) (rest : Node)

structure Tree where
  /-- If not, the method is `branches`: the checker finds the closed choices for itself. -/
  hasLeaves : Bool
  root : Node

abbrev Candidates := Std.TreeSet Nat

/-- How one node treats its candidates. Each function pays for its work, and goes on with what it found. -/
structure Refiner (Case : Type) where
  /-- The case that follows the choice `j`, or nothing if `j` is closed. -/
  refine : Nat → (Option Case → Job) → Job
  /-- Only whether `j` is closed, which may take less work. -/
  closed : Nat → (Bool → Job) → Job := fun j next => refine j (next ·.isNone)
  /-- The candidates, less any that are quickly seen to be closed. -/
  sieve : Candidates → (List Nat → Job) → Job := fun left next => next left.toList

def noLabels (_ : List Nat) : Job := .check (.error "an entry has labels, which this claim does not allow")

/-- What a kind of claim adds to the walk. -/
structure Cases (Case : Type) where
  /-- The price of `enter`, given the number of candidates. -/
  price : Case → Nat → Nat := fun _ _ => 0
  enter : Case → (needed : Nat) → Candidates → Refiner Case
  close : Case → (labels : List Nat) → Job := fun _ => noLabels

variable {Case : Type} (cases : Cases Case) (hasLeaves : Bool)

def Node.named (found : Std.HashSet Nat) : Node → Std.HashSet Nat
  | .done => found
  | .leaf j rest | .branch j _ rest | .labelled j _ rest => rest.named (found.insert j)

/-- Go on with the candidates that are not closed. One that an entry names is kept untested, since that entry
fails if it is closed. -/
def survivors (refiner : Refiner Case) (named : Std.HashSet Nat) (next : Candidates → Job) (kept : Candidates) : List Nat → Job
  | [] => next kept
  | j :: later =>
    if named.contains j then survivors refiner named next (kept.insert j) later
    else refiner.closed j fun closed => survivors refiner named next (if closed then kept else kept.insert j) later

/-- Prepare a node, and go through its `entries`. In a tree without leaves the closed candidates are dropped
first, and the node must be empty if too few are left. -/
def walkNode (case : Case) (needed : Nat) (left : Candidates) (node : Node) (entries : Refiner Case → Candidates → Job) : Job :=
  .spend (cases.price case left.size) >>
  let refiner := cases.enter case needed left
  let ends : Job := require (node matches .done) "too few candidates survive, but the tree goes on"
  if hasLeaves then entries refiner left else
    refiner.sieve left fun sifted =>
      if sifted.length ≤ needed then ends else .spend (200 * sifted.length) >>
        survivors refiner (node.named {}) (fun left => if left.size ≤ needed then ends else entries refiner left) {} sifted

def walkEntries (refiner : Refiner Case) (needed : Nat) (left : Candidates) : Node → Job
  | .done => require (left.size ≤ needed) s!"a node ends with {left.size} candidates left, where at most {needed} may be"
  | .leaf j rest =>
    (Job.check (require (hasLeaves ∧ j ∈ left) s!"{j} is not a candidate, or is a leaf in a tree of branches") >>
      refiner.closed j fun closed => require closed s!"refining by {j} is not empty") >>
    walkEntries refiner needed (left.erase j) rest
  | .branch j inner rest =>
    let others := left.erase j
    (Job.check (require (j ∈ left) s!"{j} is not a candidate") >> refiner.refine j fun
      | none => .check (.error s!"the tree branches on {j}, whose refinement is empty")
      | some case => .check (require (0 < needed) s!"the tree branches on {j}, which makes a set of the full size") >>
        Job.located (fun _ => s!"under {j}")
          (walkNode cases hasLeaves case (needed - 1) others inner fun refiner left => walkEntries refiner (needed - 1) left inner)) >>
    walkEntries refiner needed others rest
  | .labelled j labels rest =>
    (Job.check (require (j ∈ left) s!"{j} is not a candidate") >> refiner.refine j fun
      | none => .check (.error s!"the tree gives labels for {j}, whose refinement is empty")
      | some case => .located (fun _ => s!"at {j}") (cases.close case labels)) >>
    walkEntries refiner needed (left.erase j) rest

/-- Check that no `value + 1` of the candidates are shattered. The root's entries are checked in parallel. -/
def walk (root : Case) (value : Nat) (candidates : List Nat) (tree : Tree) : Job :=
  .spend (200 * candidates.length) >> walkNode cases tree.hasLeaves root value (.ofList candidates) tree.root fun refiner left =>
    (walkEntries cases tree.hasLeaves refiner value left tree.root).spread

/-- `Open case V` is to say that the choices made, with those in `V`, are shattered, and that `case` has lost
nothing of this. The refiner closes no member of `V`. -/
structure Refiner.Keeps (refiner : Refiner Case) (Open : Case → List Nat → Prop) (V : List Nat) : Prop where
  refine : ∀ j ∈ V, ∀ {next}, (refiner.refine j next).Passes → ∃ case, Open case (V.erase j) ∧ (next (some case)).Passes
  closed : ∀ j ∈ V, ∀ {next}, (refiner.closed j next).Passes → (next false).Passes
  /-- Whatever is asked, the answer is used. -/
  answers : ∀ {j next}, (refiner.closed j next).Passes → ∃ closed, (next closed).Passes
  sieve : ∀ {left next}, (∀ j ∈ V, j ∈ left) → (refiner.sieve left next).Passes → ∃ sifted, V ⊆ sifted ∧ (next sifted).Passes

structure Cases.Sound (Open : Case → List Nat → Prop) : Prop where
  keeps : ∀ {case V needed left}, Open case V → V.Nodup → V.length = needed + 1 → (∀ i ∈ V, i ∈ left) →
    (cases.enter case needed left).Keeps Open V
  close : ∀ {case V labels}, Open case V → ¬(cases.close case labels).Passes

/-- The refiner for a function, which is paid for before each call. -/
def Refiner.of (pay : Nat → Job) (refine : Nat → Option Case) : Refiner Case where
  refine j next := pay j >> next (refine j)

variable {cases hasLeaves} {Open : Case → List Nat → Prop} {V : List Nat} {needed : Nat} {left : Candidates} {node : Node}

theorem Refiner.of_keeps {pay : Nat → Job} {refine : Nat → Option Case}
    (alive : ∀ j ∈ V, ∃ case, refine j = some case ∧ Open case (V.erase j)) : (of pay refine).Keeps Open V where
  refine j hj _ ok := have ⟨case, found, stays⟩ := alive j hj; ⟨case, stays, found ▸ ok.2⟩
  closed j hj next ok := have ⟨_, found, _⟩ := alive j hj; by simpa [found] using ok.2
  answers ok := ⟨_, ok.2⟩
  sieve sub ok := ⟨_, fun j hj => Std.TreeSet.mem_toList.2 (sub j hj), ok⟩

theorem needed_lt_size (nodup : V.Nodup) (size : V.length = needed + 1) (sub : ∀ i ∈ V, i ∈ left) : needed < left.size := by
  have := nodup.length_le_of_subset fun i hi => Std.TreeSet.mem_toList.2 (sub i hi)
  rw [Std.TreeSet.length_toList] at this
  omega

theorem survivors_sound {refiner : Refiner Case} {named : Std.HashSet Nat} {next : Candidates → Job} {sifted : List Nat}
    (keeps : refiner.Keeps Open V) (sub : ∀ i ∈ V, i ∈ left ∨ i ∈ sifted) (ok : (survivors refiner named next left sifted).Passes) :
    ∃ kept : Candidates, (∀ i ∈ V, i ∈ kept) ∧ (next kept).Passes := by
  induction sifted generalizing left with
  | nil => exact ⟨left, by simpa using sub, ok⟩
  | cons j later ih =>
    have kept : ∀ i ∈ V, i ∈ left.insert j ∨ i ∈ later := fun i hi => by have := sub i hi; simp at this ⊢; grind
    rw [survivors] at ok
    split at ok
    · exact ih kept ok
    by_cases hj : j ∈ V
    · exact ih kept (keeps.closed j hj ok)
    obtain ⟨_ | _, ok⟩ := keeps.answers ok
    · exact ih kept ok
    · exact ih (left := left) (by grind) ok

theorem walkNode_sound {case : Case} {entries : Refiner Case → Candidates → Job} (sound : cases.Sound Open) (stays : Open case V)
    (nodup : V.Nodup) (size : V.length = needed + 1) (sub : ∀ i ∈ V, i ∈ left)
    (ok : (walkNode cases hasLeaves case needed left node entries).Passes) :
    ∃ (refiner : Refiner Case) (kept : Candidates), refiner.Keeps Open V ∧ (∀ i ∈ V, i ∈ kept) ∧ (entries refiner kept).Passes := by
  have keeps := sound.keeps stays nodup size sub
  have ok := ok.2
  dsimp only at ok
  cases hasLeaves
  case true => exact ⟨_, _, keeps, sub, ok⟩
  obtain ⟨sifted, inside, ok⟩ := keeps.sieve sub ok
  rw [if_neg (by have := nodup.length_le_of_subset inside; omega)] at ok
  obtain ⟨kept, sub, ok⟩ := survivors_sound keeps (fun _ hi => .inr (inside hi)) ok.2
  rw [if_neg (Nat.not_le.2 (needed_lt_size nodup size sub))] at ok
  exact ⟨_, _, keeps, sub, ok⟩

/-- Follow the first entry that names a member of `V`. -/
theorem walkEntries_sound (sound : cases.Sound Open) {refiner : Refiner Case} (keeps : refiner.Keeps Open V) (nodup : V.Nodup)
    (size : V.length = needed + 1) (sub : ∀ i ∈ V, i ∈ left) (ok : (walkEntries cases hasLeaves refiner needed left node).Passes) :
    False := by
  have skip {V : List Nat} {left : Candidates} {j} (sub : ∀ i ∈ V, i ∈ left) (hj : j ∉ V) :
      ∀ i ∈ V, i ∈ left.erase j := fun i hi => by simp [sub i hi]; grind
  induction node generalizing V needed refiner left with
  | done => exact Nat.not_le.2 (needed_lt_size nodup size sub) (require_ok.1 ok)
  | leaf j rest ih => exact ih keeps nodup size (skip sub fun hj => by simpa using keeps.closed j hj ok.1.2) ok.2
  | labelled j labels rest ih =>
    exact ih keeps nodup size (skip sub fun hj => have ⟨_, stays, ok⟩ := keeps.refine j hj ok.1.2; sound.close stays ok) ok.2
  | branch j inner rest inside ih =>
    refine ih keeps nodup size (skip sub fun hj => ?_) ok.2
    obtain ⟨case, stays, positive, ok⟩ := keeps.refine j hj ok.1.2
    have size : (V.erase j).length = needed - 1 + 1 := by have := require_ok.1 positive; simp [hj, size]; omega
    obtain ⟨_, _, keeps, sub, ok⟩ := walkNode_sound sound stays (nodup.erase j) size
      (skip (fun i hi => sub i (List.mem_of_mem_erase hi)) nodup.not_mem_erase) (Job.passes_located.1 ok)
    exact inside keeps (nodup.erase j) size sub ok

theorem walk_sound (sound : cases.Sound Open) {root : Case} {value : Nat} {candidates : List Nat} {tree : Tree}
    (ok : (walk cases root value candidates tree).Passes) (nodup : V.Nodup) (size : V.length = value + 1)
    (sub : V ⊆ candidates) : ¬Open root V := fun start =>
  have ⟨_, _, keeps, sub, ok⟩ := walkNode_sound sound start nodup size (fun i hi => by simpa using sub hi) ok.2
  walkEntries_sound sound keeps nodup size sub (Job.passes_spread.1 ok)

def readNode : (depth : Nat) → Json → Reading Node
  | 0, _ => throw (pastLimit "nesting" nesting)
  | depth + 1, json => do
    (← json.items "a node").foldrM (init := .done) fun entry rest =>
      match entry with
      | .array #[j, inner] => return .branch (← j.integer "a choice") (← readNode depth inner) rest
      | .object _ => do
        entry.only "an entry" ["coordinate", "labels"]
        return .labelled (← entry.integerAt "coordinate") (← entry.listAt "labels") rest
      | j => return .leaf (← j.integer "a choice") rest

/-- The tree of a proof that names no method, or one of these `methods`, which have no leaves. -/
def readTree (proof : Json) (methods : List String := ["branches"]) : Reading Tree := do
  let method ← proof.optionalName "method"
  if let some name := method then unless methods.contains name do throw (.undecided (outOfScope "proof method" name))
  proof.only "the proof" ["method", "tree"]
  return ⟨method.isNone, ← readNode nesting (← proof.member "tree")⟩

end Sauer
