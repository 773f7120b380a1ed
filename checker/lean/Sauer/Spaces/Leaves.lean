import Sauer.Checker.Proofs
import Sauer.Reader.Values
import Sauer.Spaces.Satisfied

/-! # The clauses that a leaf adds to the formula: forbidden pseudo-cubes, and listed classes -/

namespace Sauer.Encoding

open Formula

variable {space : Space} {c : Conditions} {swaps : List (Symmetry space.n)} {world : World}

/-- A clause, with the check that it is true of every class that meets the conditions. -/
structure Lesson where
  literals : List (Variable × Bool)
  check : Job

def Lesson.Sound (space : Space) (c : Conditions) (lesson : Lesson) : Prop :=
  ∀ {swaps world}, space.Valid → c.Valid → Meets space c (world .H) → lesson.check.Passes →
    (clause lesson.literals).Holds (meaning space c swaps world)

/-- The class does not show these patterns on `S`, since they are a pseudo-cube that a bound on `ds` rules out. -/
def forbid (space : Space) (c : Conditions) (S : List Nat) (patterns : List Word) : Lesson where
  literals := patterns.map fun p => (.atom (.seen .H S p), false)
  check := match c.atMost.find? fun bound => bound.measure = .ds ∧ bound.most + 1 = S.length with
    | none => .check (.error s!"no upper bound on ds forbids a pseudo-cube on {S.length} coordinates")
    | some bound =>
      .check (checkCoordinates space.n S.length S) >> .spend (patterns.length * S.length * (200 + 20 * S.length)) >> Job.check do
      require (increasing patterns ∧ ∀ p ∈ patterns, p.length = S.length)
        s!"the patterns must be strictly increasing, each with {S.length} labels"
      checkPseudoCube bound.ℓ S patterns

theorem forbid_sound {S : List Nat} {patterns : List Word} : (forbid space c S patterns).Sound space c := by
  intro swaps world _ _ meets ok
  simp only [forbid] at ok ⊢
  split at ok
  · simp at ok
  next bound found =>
  simp only [Job.passes_andThen, Job.passes_check, bind_ok, require_ok] at ok
  obtain ⟨chosen, -, ⟨sorted, shaped⟩, cube⟩ := ok
  obtain ⟨nodup, range, -⟩ := checkCoordinates_sound chosen
  obtain ⟨ds, size⟩ : bound.measure = .ds ∧ bound.most + 1 = S.length := by simpa using List.find?_some found
  have small := meets.atMost bound (List.mem_of_find?_eq_some found)
  rw [Bound.Holds, ds] at small
  refine Classical.byContradiction fun shown => Nat.not_succ_le_self bound.most <| Nat.le_trans (Nat.le_of_eq size) <|
    small S ⟨nodup, range, patterns, fun p hp => ?_, checkPseudoCube_sound cube (nodup_of_increasing sorted) shaped⟩
  exact Classical.byContradiction fun unseen =>
    shown ⟨_, List.mem_map_of_mem hp, iff_of_false (fun seen => unseen (of_decide_eq_true seen)) nofun⟩

/-- The table `rows` has a measure on the far side of a bound. So the class does not hold the table, if that is
an upper bound, and does not lie within it, if that is a lower bound. -/
def ruleOut (space : Space) (side : BoundSide) (bound : Bound) (value : Rat) (rows : Array Row) (proof : Json) : Lesson :=
  let proved (side : BoundSide) : Job := .check (checkClass space.k space.n rows) >>
    checkOfLabels space.k space.n rows (.bound bound.measure side bound.ℓ value) proof
  match side with
  | .atMost => ⟨(classOf rows).map fun w => (.atom (.member (.H, w)), false),
    .check (require (bound.value < value) s!"the listed value {value} is not above the bound") >> proved .atLeast⟩
  | .atLeast =>
    let inside := Std.HashSet.ofList (classOf rows)
    ⟨(space.words.filter (!inside.contains ·)).map fun w => (.atom (.member (.H, w)), true),
      .check (require (0 ≤ value ∧ value < bound.value) s!"the listed value {value} is not below the bound") >> proved .atMost⟩

theorem ruleOut_sound {side : BoundSide} {bound : Bound} {value : Rat} {rows : Array Row} {proof : Json}
    (member : bound ∈ c.bounds side) : (ruleOut space side bound value rows proof).Sound space c := by
  intro swaps world valid stated meets ok
  have hH := meets.isClass valid
  have laws := bound.measure.laws
  refine Classical.byContradiction fun broken => ?_
  cases side <;> obtain ⟨beyond, table, proved⟩ := ok <;> have hG := checkClass_sound table <;>
    have measured := checkOfLabels_sound hG proved <;> have beyond := require_ok.1 beyond
  · have sub : world .H ⊆ classOf rows := fun w hw => Classical.byContradiction fun outside =>
      broken ⟨_, List.mem_map_of_mem (List.mem_filter.2 ⟨meets.allowed hw, by simpa using outside⟩),
        iff_of_true (value_member.2 hw) rfl⟩
    exact Rat.not_le.2 beyond.2 (laws.consistent hH meets.nonempty beyond.1 (meets.holds member)
      (laws.falls (.ofSubset sub) hH hG meets.nonempty measured))
  · have sub : classOf rows ⊆ world .H := fun w hw => Classical.byContradiction fun outside =>
      broken ⟨_, List.mem_map_of_mem hw, iff_of_false (mt value_member.1 outside) nofun⟩
    exact Rat.not_le.2 beyond (laws.consistent hH meets.nonempty (stated.atMost bound member)
      (laws.rises (.ofSubset sub) hG hH (classOf_ne_nil table) measured) (meets.holds member))

/-- The reader of an entry returns the proof that its lesson is sound. -/
abbrev SoundLesson (space : Space) (c : Conditions) := { lesson : Lesson // lesson.Sound space c }

def readForbidden (space : Space) (c : Conditions) : Json → Reading (SoundLesson space c)
  | .array #[coordinates, patterns] =>
    return ⟨forbid space c (← coordinates.integers "the coordinates").toList (classOf (← readRows patterns)), forbid_sound⟩
  | _ => malformed "an entry of forbidden must be [coordinates, patterns]"

/-- `words` are those of the space. -/
def readListed (space : Space) (c : Conditions) (words : Array Word) : Json → Reading (SoundLesson space c)
  | .array #[key, value, numbers, proof] => do
    let key ← key.text "a listed class's key"
    let some ⟨(name, side, bound), member⟩ := c.named.attach.find? (·.1.1.toUTF8 == key)
      | malformed s!"the claim has no bound {quote key}"
    let numbers ← numbers.integers "the listed words"
    demand (numbers.all (· < words.size)) s!"the listed words must be numbers below {words.size}"
    return ⟨ruleOut space side bound (← bound.measure.description.readValue value) (numbers.map (words[·]!.toArray)) proof,
      ruleOut_sound (Conditions.mem_named.1 ⟨name, member⟩)⟩
  | _ => malformed "an entry of listed must be [key, value, words, proof]"

end Sauer.Encoding
