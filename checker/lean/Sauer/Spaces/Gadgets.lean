import Sauer.Spaces.Variables

/-! # The gadgets `project`, `ways` and `rivals` -/

namespace Sauer.Encoding

open Formula

/-- Of a formula, without the clauses of a leaf. -/
def mostLiterals : Nat := 2 ^ 22

/-- Goes before a list that is made all at once, so that one of too many `literals` is never made. -/
def unlessPast (literals : Nat) : Formula Variable := if mostLiterals < literals then effort literals else empty

variable (space : Space)

/-- The clauses of `part` for each set of `s` coordinates. -/
def forSets (s : Nat) (part : List Nat → Formula Variable) : Formula Variable :=
  unlessPast (chooseUpTo space.n s * (s + 1) / 4) >> forEach (subsets space.n s) part

def projection (X : SetName) (S : List Nat) : Formula Variable :=
  let above := groups (project S) space.words
  forEach (sortedKeys above) fun p => define (.atom (.seen X S p)) ((above.getD p []).map fun w => .atom (.member (X, w)))

/-- For each word `w`: if `untaught w` is true, then another row of `X` agrees with `w` on `S`. -/
def rivals (untaught : Word → Variable) (X : SetName) (S : List Nat) : Formula Variable :=
  let words := space.words
  let above := groups (project S) words
  forEach words fun w => clause <| (untaught w, false) ::
    ((above.getD (project S w) []).filter (· != w)).map fun v => (.atom (.member (X, v)), true)

/-- The clauses that come before the ways in which `S` can be shattered. -/
structure Ways where
  before : List Nat → Formula Variable
  ways : List Nat → List (List Atom)

/-- The ways of the Natarajan dimension: the products of `ℓ + 1` labels at each coordinate. With allowed
words, most of those may be left out, and the trouble of trying them counts against the limit. -/
def cubes (ℓ : Nat) : Ways where
  before S :=
    let tried := (S.map fun j => max 1 (chooseUpTo (space.alphabet j) (ℓ + 1) * (ℓ + 1))).prod
    if space.allowed.isSome then effort (tried / 4) else unlessPast tried
  ways S :=
    let patterns := Std.HashSet.ofList (shown space S)
    (((choices (S.map fun j => subsets (space.alphabet j) (ℓ + 1))).map product).filter (·.all patterns.contains)).map
      (·.map (.seen .H S))

/-- The ways of the graph dimension: a pivot, with which some row agrees on each subset of `S` and nowhere else. -/
def pivots : Ways where
  before S := unlessPast (2 ^ S.length) >>
    let patterns := shown space S
    forEach patterns fun f =>
      let agreeing := groups (agreement f) patterns
      forEach (words 2 S.length) fun A =>
        define (.atom (.agrees S f A)) ((agreeing.getD A []).map fun p => .atom (.seen .H S p))
  ways S := (shown space S).map fun f => (words 2 S.length).map (.agrees S f)

/-! ## They are true -/

variable {space} {c : Conditions} {swaps : List (Symmetry space.n)} {world : World} {S : List Nat} {X : SetName}
  {ℓ s : Nat} {means : Variable → Prop}

@[simp] theorem holds_unlessPast : (unlessPast s).Holds means := by unfold unlessPast; split <;> trivial

theorem holds_forSets {part : List Nat → Formula Variable} (each : ∀ S, Chosen space.n S → S.length = s → (part S).Holds means) :
    (forSets space s part).Holds means :=
  ⟨holds_unlessPast, holds_forEach.2 fun S member => each S (chosen_of_mem_subsets member).1 (chosen_of_mem_subsets member).2⟩

theorem holds_projection (sub : world X ⊆ space.words) : (projection space X S).Holds (meaning space c swaps world) := by
  refine holds_forEach.2 fun p _ => holds_define ⟨fun seen => ?_, ?_⟩
  · obtain ⟨h, hh, rfl⟩ := value_seen.1 seen
    exact ⟨_, List.mem_map_of_mem (a := h) (by simp [getD_groups, sub hh]), decide_eq_true hh⟩
  · rintro ⟨_, member, inside⟩
    obtain ⟨w, above, rfl⟩ := List.mem_map.1 member
    rw [getD_groups] at above
    exact value_seen.2 ⟨w, of_decide_eq_true inside, eq_of_beq (List.mem_filter.1 above).2⟩

theorem holds_rivals {untaught : Word → Variable} (sub : world X ⊆ space.words) (some : 0 < s)
    (means : ∀ w, meaning space c swaps world (untaught w) → Untaught space.n s (world X) w) :
    (forSets space (min (s - 1) space.n) (rivals space untaught X)).Holds (meaning space c swaps world) := by
  refine holds_forSets fun S chosen size => holds_forEach.2 fun w _ => ?_
  by_cases hard : meaning space c swaps world (untaught w)
  · obtain ⟨v, hv, other, agree⟩ := means w hard S chosen (by omega)
    exact ⟨_, .tail _ (List.mem_map_of_mem (a := v) (by simp [getD_groups, sub hv, other, project_eq_iff.2 agree])),
      iff_of_true (value_member.2 hv) rfl⟩
  · exact ⟨_, .head _, iff_of_false hard nofun⟩

/-- The ways are right for a dimension: a set is shattered exactly when all of some way are true. -/
structure Ways.Decide (ways : Ways) (dimension : Dimension) (ℓ n : Nat) (world : World) (means : Variable → Prop) : Prop where
  before : ∀ S, (ways.before S).Holds means
  shows : ∀ S, Chosen n S → (dimension.Shows ℓ (world .H) S ↔ ∃ way ∈ ways.ways S, ∀ atom ∈ way, atom.value world)

theorem cubes_decide (valid : space.Valid) (sub : world .H ⊆ space.words) :
    (cubes space ℓ).Decide .natarajan ℓ space.n world means := by
  refine ⟨fun _ => by simp only [cubes]; split <;> simp, fun S chosen => ⟨?_, ?_⟩⟩
  · rintro ⟨Y, sides, all⟩
    have sorted (j) : ∃ side, j ∈ S → side ∈ subsets (space.alphabet j) (ℓ + 1) ∧ side.Perm (Y j) := by
      by_cases hj : j ∈ S
      · obtain ⟨f, each⟩ := exists_choice sides
        have inside : Chosen (space.alphabet j) (Y j) := ⟨(sides j hj).1, fun a ha => by
          obtain ⟨h, hh, agree⟩ := all (withLabel f j a) (by grind [withLabel])
          simpa [agree j hj, withLabel] using (valid.inside h (sub hh)).2 j (chosen.2 j hj)⟩
        obtain ⟨side, member, perm⟩ := inside.exists_sorted
        exact ⟨side, fun _ => ⟨(sides j hj).2 ▸ member, perm⟩⟩
      · exact ⟨[], (absurd · hj)⟩
    obtain ⟨Z, sorted⟩ := Classical.skolem.1 sorted
    have seen (p) (member : p ∈ product (S.map Z)) : ∃ h ∈ world .H, project S h = p := by
      obtain ⟨f, rfl, each⟩ := exists_of_mem_product chosen.1 member
      obtain ⟨h, hh, agree⟩ := all f fun j hj => (sorted j hj).2.subset (each j hj)
      exact ⟨h, hh, List.map_congr_left agree⟩
    refine ⟨_, List.mem_map_of_mem (List.mem_filter.2 ⟨List.mem_map_of_mem (map_mem_choices.2 fun j hj => (sorted j hj).1),
      List.all_eq_true.2 fun p member => ?_⟩), List.forall_mem_map.2 fun p member => value_seen.2 (seen p member)⟩
    obtain ⟨h, hh, same⟩ := seen p member
    simpa using mem_shown.2 ⟨h, sub hh, same⟩
  · rintro ⟨_, member, all⟩
    obtain ⟨_, kept, rfl⟩ := List.mem_map.1 member
    obtain ⟨sides, listed, rfl⟩ := List.mem_map.1 (List.mem_filter.1 kept).1
    obtain ⟨Y, rfl⟩ := exists_eq_map chosen.1 (by simpa using length_of_mem_choices listed)
    refine ⟨Y, fun j hj => (chosen_of_mem_subsets (map_mem_choices.1 listed j hj)).imp_left (·.1), fun f each => ?_⟩
    obtain ⟨h, hh, same⟩ := value_seen.1 (all _ (List.mem_map_of_mem (map_mem_product each)))
    exact ⟨h, hh, List.map_inj_left.1 same⟩

theorem pivots_before (sub : world .H ⊆ space.words) : ((pivots space).before S).Holds (meaning space c swaps world) := by
  refine ⟨holds_unlessPast, holds_forEach.2 fun f _ => holds_forEach.2 fun A _ => holds_define ⟨fun agrees => ?_, ?_⟩⟩
  · obtain ⟨h, hh, rfl⟩ := List.mem_map.1 (of_decide_eq_true agrees)
    exact ⟨_, List.mem_map_of_mem (a := project S h) (by simp [getD_groups, mem_shown.2 ⟨h, sub hh, rfl⟩]),
      value_seen.2 ⟨h, hh, rfl⟩⟩
  · rintro ⟨_, member, seen⟩
    obtain ⟨p, agreeing, rfl⟩ := List.mem_map.1 member
    obtain ⟨h, hh, rfl⟩ := value_seen.1 seen
    rw [getD_groups] at agreeing
    exact decide_eq_true (List.mem_map.2 ⟨h, hh, eq_of_beq (List.mem_filter.1 agreeing).2⟩)

theorem pivots_decide (sub : world .H ⊆ space.words) :
    (pivots space).Decide .graph ℓ space.n world (meaning space c swaps world) := by
  refine ⟨fun _ => pivots_before sub, fun S chosen => ?_⟩
  have value (f A : Nat → Nat) : (Atom.agrees S (S.map f) (S.map A)).value world ↔
      ∃ h ∈ world .H, ∀ j ∈ S, (if entry h j = f j then 1 else 0) = A j := by
    simp [Atom.value, agreement, project, List.zipWith_map, List.zipWith_self]
  constructor
  · rintro ⟨p, hp, all⟩
    refine ⟨_, List.mem_map_of_mem (mem_shown.2 ⟨p, sub hp, rfl⟩), List.forall_mem_map.2 fun A member => ?_⟩
    obtain ⟨size, bits⟩ := mem_words.1 member
    obtain ⟨A, rfl⟩ := exists_eq_map chosen.1 size
    obtain ⟨h, hh, agree⟩ := all (A · == 1)
    exact (value _ _).2 ⟨h, hh, fun j hj => by
      have := bits _ (List.mem_map_of_mem hj); have := agree j hj; clear value all agree; grind⟩
  · rintro ⟨_, member, all⟩
    obtain ⟨_, pattern, rfl⟩ := List.mem_map.1 member
    obtain ⟨w, -, rfl⟩ := mem_shown.1 pattern
    have all (A : Nat → Bool) : ∃ h ∈ world .H, ∀ j ∈ S, (entry h j = entry w j ↔ A j) := by
      obtain ⟨h, hh, agree⟩ := (value (entry w) fun j => (A j).toNat).1 (all _ (List.mem_map_of_mem
        (mem_words.2 ⟨by simp, List.forall_mem_map.2 fun j _ => Bool.toNat_lt _⟩)))
      exact ⟨h, hh, fun j hj => by have := agree j hj; revert this; cases A j <;> simp⟩
    obtain ⟨p, hp, pivot⟩ := all fun _ => true
    exact ⟨p, hp, fun A => have ⟨h, hh, agree⟩ := all A; ⟨h, hh, fun j hj => (pivot j hj).2 rfl ▸ agree j hj⟩⟩

end Sauer.Encoding
