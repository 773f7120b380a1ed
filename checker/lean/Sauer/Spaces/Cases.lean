import Sauer.Refutation.Steps
import Sauer.Spaces.Leaves

/-! # A tree of cases that refutes the formula -/

namespace Sauer.Encoding

open Formula Refutation

variable {space : Space} {c : Conditions} {swaps : List (Symmetry space.n)} {world : World}

inductive Source
  | steps (steps : Array Inference)
  | part (name : String)

def readInference : Json → Reading Inference
  | .array #[literals, hints] => return ⟨← literals.integers "a clause's literals", ← hints.integers "the hints"⟩
  | _ => malformed "a step must be [clause, hints]"

/-- The name of a part cannot lead outside the folder of parts. -/
def readSource (leaf : Json) : Reading Source := do
  let part ← leaf.optionalName "part"
  leaf.only "a leaf" ["forbidden", "listed", if part.isSome then "part" else "steps"]
  let some name := part | return .steps (← (← (← leaf.member "steps").items "steps").mapM readInference)
  demand (0 < name.length ∧ name.length ≤ 64 ∧ name.toList.all fun c => c.isLower || c.isDigit || c == '-')
    "a part's name must be 1 to 64 of a to z, 0 to 9 and -"
  return .part name

def readLeaf (space : Space) (c : Conditions) (words : Array Word) (leaf : Json) : Reading (Source × List (SoundLesson space c)) :=
  return (← readSource leaf,
    (← leaf.itemsAt "forbidden" (readForbidden space c)) ++ (← leaf.itemsAt "listed" (readListed space c words)))

/-- The leaf refutes the formula, with its own clauses and those of its `case`. -/
def checkLeaf (space : Space) (c : Conditions) (words : Array Word) (written : Written Variable) (case : List Clause)
    (leaf : Json) : Job :=
  .reading (readLeaf space c words leaf) fun (source, lessons) =>
    (lessons |> Job.each fun ⟨lesson, _⟩ => lesson.check >> .spend (300 * lesson.literals.length) >>
      Job.check (require (∀ literal ∈ lesson.literals, literal.1 ∈ written.numbers) "no word of the space shows a forbidden pattern")) >>
    let own := lessons.map (numbered written.numbers ·.1.literals) ++ case
    let problem : Problem := ⟨written.numbers.size, written.clauses, own.toArray⟩
    match source with
    | .steps steps => Refutation.checkSteps problem steps
    | .part name => Job.part ⟨name, problem⟩

/-- The variable and the two trees of a split, or nothing for a leaf. -/
def readSplit : Json → Reading (Option (Nat × Json × Json))
  | .array #[v, yes, no] => return some (← v.integer "the variable of a split", yes, no)
  | .array _ => malformed "a split must be [variable, yes, no]"
  | _ => return none

def checkCases (space : Space) (c : Conditions) (words : Array Word) (written : Written Variable) (case : List Clause) :
    (depth : Nat) → Json → Job
  | 0, _ => .stop s!"past the limit on nesting, which is {nesting}"
  | depth + 1, tree => .reading (readSplit tree) fun
    | none => checkLeaf space c words written case tree
    | some (v, yes, no) =>
      .check (require (v < written.numbers.size) s!"the variable of a split must be below {written.numbers.size}") >>
      .parallel 2 fun i => checkCases space c words written (case ++ [#[literalOf v (i == 0)]]) depth (if i = 0 then yes else no)

theorem checkCases_sound {words : Array Word} {written : Written Variable} {case : List Clause} {depth : Nat} {tree : Json}
    {values : Assignment} (valid : space.Valid) (stated : c.Valid) (meets : Meets space c (world .H))
    (fits : Fits (meaning space c swaps world) written.numbers values) (formula : ∀ clause ∈ written.clauses, values.Satisfies clause)
    (inCase : ∀ clause ∈ case, values.Satisfies clause) : ¬(checkCases space c words written case depth tree).Passes := by
  induction depth generalizing case tree with
  | zero => simp [checkCases]
  | succ depth ih =>
    intro ok
    obtain ⟨split, ok⟩ := Job.of_reading ok
    obtain _ | ⟨v, yes, no⟩ := split
    case some =>
      refine ih (List.forall_mem_append.2 ⟨inCase, List.forall_mem_singleton.2 ?_⟩) (ok.2 (if values v then 0 else 1) (by grind))
      exact ⟨_, Array.mem_singleton.2 rfl, makes_literalOf.2 (by cases values v <;> rfl)⟩
    obtain ⟨⟨source, lessons⟩, learnt, ok⟩ := Job.of_reading ok
    refine (show Problem.Refuted _ by cases source; exact Refutation.checkSteps_sound ok; exact ok) values fun clause member => ?_
    simp only [Array.mem_append, List.mem_toArray, List.mem_append, List.mem_map] at member
    obtain member | ⟨lesson, member, rfl⟩ | member := member
    · exact formula _ member
    · obtain ⟨passes, -, known⟩ := Job.passes_each.1 learnt lesson member
      exact satisfies_numbered fits (require_ok.1 known) (lesson.2 valid stated meets passes)
    · exact inCase _ member

/-- The length of the formula is not known until it is written. So each of these `lengths` is paid for and tried in turn. -/
def refute (space : Space) (c : Conditions) (formula : Formula Variable) (tree : Json)
    (lengths : List Nat := [2 ^ 14, 2 ^ 18, mostLiterals]) : Job :=
  match lengths with
  | [] => .stop s!"past the limit on the literals of a formula, which is {mostLiterals}"
  | length :: longer => .spend (150 * length) >>
    match formula.write { room := length } with
    | none => refute space c formula tree longer
    | some written => checkCases space c space.words.toArray written [] nesting tree

theorem refute_sound {formula : Formula Variable} {tree : Json} {lengths : List Nat} (valid : space.Valid) (stated : c.Valid)
    (meets : Meets space c (world .H)) (holds : formula.Holds (meaning space c swaps world)) :
    ¬(refute space c formula tree lengths).Passes := by
  induction lengths with
  | nil => simp [refute]
  | cons length longer ih =>
    simp only [refute, Job.passes_andThen, Job.passes_spend, true_and]
    split
    next => exact ih
    next wrote =>
      obtain ⟨values, fits, all⟩ := exists_assignment holds wrote
      exact checkCases_sound valid stated meets fits all nofun

/-! ## The swaps of a proof -/

def readPermutation (what : String) (size : Nat) (json : Json) : Reading { p : Permutation // ∀ x, p.apply x < size ↔ x < size } := do
  let some p := Permutation.ofList size (← json.integers what).toList | malformed s!"{what} must list each number below {size} once"
  return p

def readSymmetry (space : Space) : Json → Reading (Symmetry space.n)
  | .array #[coordinates, .array lists] => do
    let source ← readPermutation "a symmetry's coordinates" space.n coordinates
    demand (lists.size = space.n) s!"a symmetry needs {space.n} lists of labels"
    demand (∀ j < space.n, space.alphabet (source.1.apply j) = space.alphabet j) "a symmetry moves a coordinate to one with another alphabet"
    let renames ← lists.mapIdxM fun j labels => (·.1) <$> readPermutation "a symmetry's labels" (space.alphabet j) labels
    return ⟨source.1, source.2, (renames.getD · .identity)⟩
  | _ => malformed "a symmetry must be [coordinates, labels]"

/-- Go on with the exchanges that are swaps, and then the `symmetries` of the proof, which must be. -/
def withSwaps (space : Space) (proof : Json) (next : List (Symmetry space.n) → Job) : Job :=
  .reading (proof.itemsAt "symmetries" (readSymmetry space)) fun listed =>
    .spend (listed.length * space.words.length * 200 * (space.n + 1)) >>
    let further := swapsAmong space listed
    .check (require (further.length = listed.length) "a symmetry must be its own inverse, and keep the allowed and the required words") >>
    next (swapsAmong space (exchanges space) ++ further)

theorem withSwaps_sound {proof : Json} {next : List (Symmetry space.n) → Job} (ok : (withSwaps space proof next).Passes) :
    ∃ swaps, (∀ σ ∈ swaps, IsSwap space σ) ∧ (next swaps).Passes :=
  have ⟨_, ok⟩ := Job.of_reading ok
  ⟨_, List.forall_mem_append.2 ⟨fun _ => isSwap_of_mem, fun _ => isSwap_of_mem⟩, ok.2.2⟩

/-- Of `(n + 1) k` times the number of words: each of about `n k` swaps looks at every word. -/
def spaceSize : Nat := 2 ^ 22

/-- To be paid before the words of a space are listed. -/
def payForWords (space : Space) : Job :=
  let words := match space with
    | .power k n => k ^ min n 23
    | .box alphabets none _ => alphabets.foldl (fun count k => min (count * k) (spaceSize + 1)) 1
    | .box _ (some allowed) _ => allowed.length
  let size := (space.n + 1) * max space.k 2 * words
  limit "the size of a space" size spaceSize >> .spend (25 * size)

end Sauer.Encoding
