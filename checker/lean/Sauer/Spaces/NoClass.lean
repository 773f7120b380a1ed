import Sauer.Reader.Writing
import Sauer.Spaces.Bounds
import Sauer.Spaces.Cases

/-! # The methods that prove that no class meets some conditions -/

namespace Sauer

open Encoding

variable {space : Space} {c : Conditions} {H : List Word} {lemmas : Array Lemma} {proof : Json}

def readLimit : Json → Reading Limit
  | .null => return none
  | .array #[i, order] => return some (← i.integer "a lemma's number", (← order.integers "the coordinates of a limit").toList)
  | _ => malformed "a limit must be null or [lemma, coordinates]"

def readCount : Json → Reading CountEntry
  | .array #[j, .array slices, .array rests] =>
    return ⟨← j.integer "the coordinate of a count", ← slices.mapM readLimit, ← rests.mapM readLimit⟩
  | _ => malformed "a count must be [j, slices, rests]"

/-- Go on with the `counts` of the proof. -/
def withCounts (space : Space) (c : Conditions) (lemmas : Array Lemma) (proof : Json) (next : List Counts → Job) : Job :=
  payForWords space >> Job.reading (proof.itemsAt "counts" readCount) fun entries =>
    .check (require (increasing (entries.map (·.j))) "the coordinates of the counts must be strictly increasing") >>
    (entries |> Job.each fun count =>
      .spend (space.alphabet count.j * space.words.length * 100 * (space.n + 3)) >> Job.check (count.check space lemmas)) >>
    next (entries.map (·.counts space lemmas c.floor (c.top space)))

theorem withCounts_sound {next : List Counts → Job} (valid : space.Valid) (known : ∀ lemma ∈ lemmas, lemma.Holds space.n c.atMost)
    (ok : (withCounts space c lemmas proof next).Passes) :
    ∃ counts, (next counts).Passes ∧ ∀ G, Meets space c G → G.length ≤ c.top space → ∀ count ∈ counts, count.Hold G :=
  have ⟨_, _, checked, ok⟩ := Job.of_reading ok.2
  ⟨_, ok, fun _ meets small => List.forall_mem_map.2 fun count member =>
    CountEntry.check_sound valid meets known ⟨meets.floor_le, small⟩ (Job.passes_each.1 checked count member).2⟩

def checkByCases (space : Space) (c : Conditions) (lemmas : Array Lemma) (proof : Json) : Job :=
  withCounts space c lemmas proof fun counts => withSwaps space proof fun swaps =>
    .reading (proof.member "tree") (refute space c (formula space c counts swaps))

inductive Method
  | bounds
  | counts
  | cases (proof : Json)

/-- A proof that names no method is one by `cases`, with no counts, no symmetries, and one leaf that lists nothing. -/
def readMethod (proof : Json) : Reading Method := do
  match ← proof.optionalName "method" with
  | some "bounds" => proof.only "the proof" ["method"]; return .bounds
  | some "counts" => proof.only "the proof" ["method", "counts"]; return .counts
  | some "cases" => proof.only "the proof" ["method", "counts", "symmetries", "tree"]; return .cases proof
  | some "lemmas" => malformed "lemmas cannot have lemmas of their own"
  | some method => throw (.undecided (outOfScope "proof method" method))
  | none =>
    proof.only "the proof" ["forbidden", "steps"]
    let leaf := Json.of [("forbidden", ← proof.member "forbidden"), ("listed", .array #[]), ("steps", ← proof.member "steps")]
    return .cases (.of [("counts", .array #[]), ("symmetries", .array #[]), ("tree", leaf)])

/-- A proof by any method but `lemmas`. Its counts may use the lemmas that are given. -/
def checkFromLemmas (space : Space) (c : Conditions) (proof : Json) (lemmas : Array Lemma) : Job :=
  .reading (readMethod proof) fun
    | .bounds => checkBounds space c
    | .counts => withCounts space c lemmas proof fun counts =>
      require (counts.any (·.leaveNoSize)) "the counts leave every slice some size"
    | .cases proof => checkByCases space c lemmas proof

theorem checkFromLemmas_sound (valid : space.Valid) (stated : c.Valid) (known : ∀ lemma ∈ lemmas, lemma.Holds space.n c.atMost)
    (ok : (checkFromLemmas space c proof lemmas).Passes) : ¬Meets space c H := fun meets => by
  obtain ⟨G, meets, small⟩ := meets.exists_sized valid
  obtain ⟨_ | _ | _, ok⟩ := Job.of_reading ok
  · exact checkBounds_sound valid stated ok meets
  · obtain ⟨counts, ok, hold⟩ := withCounts_sound valid known ok
    obtain ⟨count, member, none⟩ := List.any_eq_true.1 (require_ok.1 ok)
    exact (hold G meets small count member).leave_size none
  · obtain ⟨counts, ok, hold⟩ := withCounts_sound valid known ok
    obtain ⟨swaps, areSwaps, ok⟩ := withSwaps_sound ok
    obtain ⟨tree, ok⟩ := Job.of_reading ok
    obtain ⟨world, meets, -, holds⟩ := formula_satisfied valid stated meets areSwaps fun F meets same => hold F meets (same ▸ small)
    exact refute_sound valid stated meets holds ok

def readLemma (json : Json) : Reading (Lemma × Json) := do
  json.only "a lemma" ["space", "value", "proof"]
  let space ← json.member "space"
  demand ((← space.nameAt "kind") = "box") "a lemma's space must be a box"
  return (⟨← readBox [] space, ← json.integerAt "value"⟩, ← json.member "proof")

/-- The proof of lemma `i` may use the lemmas before it, so all can be checked at once. -/
def checkLemma (n : Nat) (c : Conditions) (lemmas : Array Lemma) (i : Nat) (lemma : Lemma) (proof : Json) : Job :=
  .located (fun _ => s!"lemma {i}") <| .spend (10 * i) >> Job.check (do
    lemma.space.check
    require (lemma.space.n = n ∧ lemma.space.required = [] ∧ 0 < lemma.value) s!"it needs {n} coordinates, and a value above 0") >>
  checkFromLemmas lemma.space (lemma.conditions c) proof (lemmas.take i)

theorem checkLemma_sound {n i : Nat} {lemma : Lemma} (stated : c.Valid) (known : ∀ lemma ∈ lemmas.take i, lemma.Holds n c.atMost)
    (ok : (checkLemma n c lemmas i lemma proof).Passes) : lemma.Holds n c.atMost := by
  simp only [checkLemma, Job.passes_located, Job.passes_andThen, Job.passes_check, bind_ok, require_ok] at ok
  obtain ⟨-, ⟨box, rfl, free, -⟩, ok⟩ := ok
  have valid := Space.check_sound box
  refine ⟨valid, rfl, fun H nodup sub obeys => Nat.le_of_not_lt fun large => ?_⟩
  exact checkFromLemmas_sound (c := lemma.conditions c) (H := H) valid ⟨nofun, stated.atMost, nofun⟩ known ok
    ⟨nodup, List.length_pos_iff.1 (by omega), sub, by simp [free], nofun, by rintro _ ⟨⟩; exact large, obeys, nofun⟩

/-- The lemmas of a proof with their own proofs, and the proof that uses them. -/
def readLemmas (proof : Json) : Reading (Array (Lemma × Json) × Json) := do
  if (← proof.optionalName "method") ≠ some "lemmas" then return (#[], proof)
  proof.only "the proof" ["method", "lemmas", "proof"]
  let lemmas ← proof.itemsAt "lemmas" readLemma
  demand (!lemmas.isEmpty) "there are no lemmas"
  return (lemmas.toArray, ← proof.member "proof")

def checkNone (space : Space) (c : Conditions) (proof : Json) : Job :=
  .reading (readLemmas proof) fun (entries, last) =>
    let lemmas := entries.map (·.1)
    .parallel (entries.size + 1) fun i =>
      match entries[i]? with
      | some (lemma, proof) => checkLemma space.n c lemmas i lemma proof
      | none => checkFromLemmas space c last lemmas

/-- If the proof is accepted, no class meets the conditions. -/
theorem checkNone_sound (valid : space.Valid) (stated : c.Valid) (ok : (checkNone space c proof).Passes) : ¬Meets space c H := by
  obtain ⟨⟨entries, last⟩, ok⟩ := Job.of_reading ok
  have known (i : Nat) : ∀ inside : i < entries.size, entries[i].1.Holds space.n c.atMost := by
    induction i using Nat.strongRecOn with | _ i ih
    intro inside
    refine checkLemma_sound (lemmas := entries.map (·.1)) (i := i) (proof := entries[i].2) stated (fun lemma member => ?_)
      (by simpa [inside] using ok i (by omega))
    obtain ⟨t, before, rfl⟩ := Array.mem_iff_getElem.1 member
    have before : t < min i entries.size := by simpa using before
    simpa using ih t (by omega) (by omega)
  refine checkFromLemmas_sound (lemmas := entries.map (·.1)) (proof := last) valid stated (fun lemma member => ?_)
    (by simpa using ok entries.size (by omega))
  obtain ⟨t, inside, rfl⟩ := Array.mem_iff_getElem.1 member
  simpa using known t (by simpa using inside)

end Sauer
