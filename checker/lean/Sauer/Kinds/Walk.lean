import Std.Data.TreeSet
import Sauer.Checker.AtMost
import Sauer.Checker.Work

/-! # The walk of a case tree, for every `-at-most` claim but `ds-at-most`, which has a faster one -/

namespace Sauer

/-- The entries of a node, in order. `labelled` is the third form of entry in `natarajan-at-most`. -/
inductive Tree
  | done
  | leaf (j : Nat) (rest : Tree)
  | branch (j : Nat) (inner rest : Tree)
  | labelled (j : Nat) (labels : List Nat) (rest : Tree)

/-- The same tree as one of `ds-at-most`, if it has no labelled entry. -/
def Tree.plain : Tree → Option Node
  | .done => some .done
  | .leaf j rest => rest.plain.map (.leaf j)
  | .branch j inner rest => return .branch j (← inner.plain) (← rest.plain)
  | .labelled .. => none

abbrev Candidates := Std.TreeSet Nat

/-- How one node treats its entries: `pay j` comes first, and `refine j` is `none` if `j` is closed. -/
structure Refiner (Case : Type) where
  pay : Nat → Job
  refine : Nat → Option Case

def noLabels (_ : List Nat) : Job := .check (.error "an entry has labels, which this claim does not allow")

/-- What a kind of claim adds to the walk. In a node, `needed + 1` is `s - |U|`. -/
structure Cases (Case : Type) where
  /-- The price of `enter`, given the number of candidates. -/
  price : Case → Nat → Nat := fun _ _ => 0
  enter : Case → (needed : Nat) → Candidates → Refiner Case
  close : Case → (labels : List Nat) → Job := fun _ => noLabels

variable {Case : Type} (cases : Cases Case)

def walkEntries (refiner : Refiner Case) (needed : Nat) (left : Candidates) : Tree → Job
  | .done => .check <| require (left.size ≤ needed)
      s!"a node ends with {left.size} candidates left, where at most {needed} may be"
  | .leaf j rest =>
    .check (require (j ∈ left) s!"{j} is not a candidate") >> refiner.pay j >>
    .check (require (refiner.refine j).isNone s!"refining by {j} is not empty") >>
    walkEntries refiner needed (left.erase j) rest
  | .branch j inner rest =>
    .check (require (j ∈ left) s!"{j} is not a candidate") >> refiner.pay j >>
    (match refiner.refine j, needed with
      | none, _ => Job.check (.error s!"the tree branches on {j}, whose refinement is empty")
      | some _, 0 => .check (.error s!"the tree branches on {j}, which makes a set of the full size")
      | some case, needed + 1 => .located (fun _ => s!"under {j}") <|
        .spend (cases.price case left.size) >>
        walkEntries (cases.enter case needed (left.erase j)) needed (left.erase j) inner) >>
    walkEntries refiner needed (left.erase j) rest
  | .labelled j labels rest =>
    .check (require (j ∈ left) s!"{j} is not a candidate") >> refiner.pay j >>
    (match refiner.refine j with
      | none => Job.check (.error s!"the tree gives labels for {j}, whose refinement is empty")
      | some case => .located (fun _ => s!"at {j}") (cases.close case labels)) >>
    walkEntries refiner needed (left.erase j) rest

/-- Check that no `value + 1` of the candidates are shattered. -/
def walk (root : Case) (value : Nat) (candidates : List Nat) (tree : Tree) : Job :=
  .spend (cases.price root candidates.length + 200 * candidates.length) >>
  let left := Std.TreeSet.ofList candidates
  walkEntries cases (cases.enter root value left) value left tree

/-- `Open case V` is to say that the choices made, with those in `V`, are shattered, and that `case` has
lost nothing of this. No member of `V` may then be closed, and no labels may close the case. -/
structure Cases.Sound (Open : Case → List Nat → Prop) : Prop where
  refine : ∀ {case V needed left j}, Open case V → V.Nodup → V.length = needed + 1 → (∀ i ∈ V, i ∈ left) →
    j ∈ V → ∃ next, (cases.enter case needed left).refine j = some next ∧ Open next (V.erase j)
  close : ∀ {case V labels}, Open case V → ¬(cases.close case labels).Passes

variable {cases} {Open : Case → List Nat → Prop} {V : List Nat} {tree : Tree}

/-- Follow the first entry that names a member of `V`. -/
theorem walkEntries_sound (sound : cases.Sound Open) {refiner : Refiner Case} {needed : Nat} {left : Candidates}
    (ok : (walkEntries cases refiner needed left tree).Passes) (nodup : V.Nodup) (size : V.length = needed + 1)
    (sub : ∀ i ∈ V, i ∈ left) (alive : ∀ j ∈ V, ∃ next, refiner.refine j = some next ∧ Open next (V.erase j)) :
    False := by
  have skip {V : List Nat} {left : Candidates} {j} (sub : ∀ i ∈ V, i ∈ left) (hj : j ∉ V) :
      ∀ i ∈ V, i ∈ left.erase j := fun i hi => by simp [sub i hi]; grind
  induction tree generalizing V needed refiner left with
    simp only [walkEntries, Job.passes_andThen, Job.passes_check, require_ok] at ok
  | done =>
    have := nodup.length_le_of_subset fun i hi => Std.TreeSet.mem_toList.2 (sub i hi)
    rw [Std.TreeSet.length_toList] at this
    omega
  | leaf j rest ih =>
    refine ih ok.2.2.2 nodup size (skip sub fun hj => ?_) alive
    obtain ⟨next, refined, -⟩ := alive j hj
    simp [refined] at ok
  | branch j inner rest inside ih =>
    refine ih ok.2.2.2 nodup size (skip sub fun hj => ?_) alive
    obtain ⟨next, refined, stays⟩ := alive j hj
    have ok := ok.2.2.1
    cases needed <;> simp [refined] at ok
    have sub := skip (fun i hi => sub i (List.mem_of_mem_erase hi)) (nodup.not_mem_erase (a := j))
    have size := (List.length_erase_of_mem hj).trans (congrArg (· - 1) size)
    exact inside ok (nodup.erase j) size sub fun i => sound.refine stays (nodup.erase j) size sub
  | labelled j labels rest ih =>
    refine ih ok.2.2.2 nodup size (skip sub fun hj => ?_) alive
    obtain ⟨next, refined, stays⟩ := alive j hj
    exact sound.close stays (by simpa [refined] using ok.2.2.1)

theorem walk_sound (sound : cases.Sound Open) {root : Case} {value : Nat} {candidates : List Nat}
    (ok : (walk cases root value candidates tree).Passes) (nodup : V.Nodup) (size : V.length = value + 1)
    (sub : V ⊆ candidates) : ¬Open root V := fun start =>
  have sub : ∀ i ∈ V, i ∈ Std.TreeSet.ofList candidates := fun i hi => by simpa using sub hi
  walkEntries_sound sound ok.2 nodup size sub fun _ => sound.refine start nodup size sub

def readTree : (depth : Nat) → Json → Reading Tree
  | 0, _ => throw (pastLimit "nesting" nesting)
  | depth + 1, json => do
    (← json.items "a node").foldrM (init := .done) fun entry rest =>
      match entry with
      | .array #[j, inner] => return .branch (← j.integer "a choice") (← readTree depth inner) rest
      | .object _ => do
        entry.only "an entry" ["coordinate", "labels"]
        return .labelled (← entry.integerAt "coordinate") (← entry.listAt "labels") rest
      | j => return .leaf (← j.integer "a choice") rest

def readTreeProof (proof : Json) : Reading Tree := do
  proof.plainProof ["tree"]
  readTree nesting (← proof.member "tree")

end Sauer
