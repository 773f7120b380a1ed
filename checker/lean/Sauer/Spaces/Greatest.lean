import Sauer.Spaces.Swaps

/-! # Breaking the symmetry: if some class meets the conditions, so does an image that no swap makes greater -/

namespace Sauer

/-- The class `H`, or the witness of lower bound number `i`. -/
inductive SetName
  | W (i : Nat)
  | H
  deriving DecidableEq, Hashable

/-- The class with its witnesses. -/
abbrev World := SetName → List Word

/-- A place in the string of bits of a world. -/
abbrev Slot := SetName × Word

def World.bit (world : World) (slot : Slot) : Bool := slot.2 ∈ world slot.1

/-- The set that the clauses of lower bound number `i` speak of. -/
def Bound.setName (bound : Bound) (i : Nat) : SetName := if bound.measure.encoded.hasWitness then .W i else .H

def setNames (c : Conditions) : List SetName :=
  ((List.range c.atLeast.length).filter fun i => c.atLeast[i]?.any (·.measure.encoded.hasWitness)).map .W ++ [.H]

variable (space : Space) (c : Conditions)

def slots : List Slot := (setNames c).flatMap fun X => space.words.map (X, ·)

def Slot.image {n : Nat} (σ : Symmetry n) (slot : Slot) : Slot := (slot.1, σ.apply slot.2)

/-- The first member of each pair of the swap. -/
def pairs (σ : Symmetry space.n) : List Slot := (slots space c).filter fun slot => slot.2 < σ.apply slot.2

/-- Each of the first `i` pairs of the swap has equal members. -/
def World.Tied (world : World) (σ : Symmetry space.n) (i : Nat) : Prop :=
  ∀ slot ∈ (pairs space c σ).take i, world.bit slot = world.bit (slot.image σ)

structure World.Qualifies (world : World) : Prop where
  meets : Meets space c (world .H)
  sub : ∀ X, world X ⊆ world .H
  reaches : ∀ (i : Nat) (bound : Bound), c.atLeast[i]? = some bound →
    bound.measure.encoded.Reaches space.n bound.ℓ bound.least (world (bound.setName i))

/-- At the first pair of the swap with unequal members, it is the first member that is true. -/
def World.Ordered (world : World) (σ : Symmetry space.n) : Prop :=
  ∀ i slot, (pairs space c σ)[i]? = some slot → world.Tied space c σ i → world.bit (slot.image σ) → world.bit slot

variable {α : Type} {space c} {world : World} {σ : Symmetry space.n} {H : List Word}

/-- The number of strings that are greater than the string of the bits. -/
def rank (bit : α → Bool) : List α → Nat
  | [] => 0
  | x :: later => (if bit x then 0 else 2 ^ later.length) + rank bit later

theorem rank_lt {f g : α → Bool} {before after : List α} {x : α} (tied : ∀ y ∈ before, g y = f y)
    (high : g x) (low : ¬f x) : rank g (before ++ x :: after) < rank f (before ++ x :: after) := by
  have small : rank g after < 2 ^ after.length := by induction after <;> grind [rank]
  induction before <;> grind [rank]

theorem exists_split {test : α → Bool} {xs : List α} {x : α} {i : Nat} (found : (xs.filter test)[i]? = some x) :
    ∃ before after, xs = before ++ x :: after ∧ before.filter test = (xs.filter test).take i := by
  obtain ⟨inside, rfl⟩ := List.getElem?_eq_some_iff.1 found
  have whole : xs.filter test = (xs.filter test).take i ++ (xs.filter test)[i] :: (xs.filter test).drop
    (i + 1) := by simp
  obtain ⟨front, back, split, first, second⟩ := List.filter_eq_append_iff.1 whole
  obtain ⟨skipped, after, rest, none, -⟩ := List.filter_eq_cons_iff.1 second
  exact ⟨front ++ skipped, after, by rw [List.append_assoc, ← rest, ← split],
    by rw [List.filter_append, first, List.filter_eq_nil_iff.2 none, List.append_nil]⟩

theorem slots_sorted (valid : space.Valid) : (slots space c).Pairwise fun x y => x.1 = y.1 → x.2 < y.2 := by
  have apart : (setNames c).Nodup := List.nodup_append.2
    ⟨List.pairwise_map.2 ((List.nodup_range.sublist List.filter_sublist).imp (by simp)), by simp, by grind⟩
  simp only [slots, List.pairwise_flatMap, List.pairwise_map, List.forall_mem_map]
  exact ⟨fun _ _ => valid.sorted.imp fun lt _ => lt, apart.imp fun differ _ _ _ _ same => absurd same differ⟩

theorem mem_slots {slot : Slot} : slot ∈ slots space c ↔ slot.1 ∈ setNames c ∧ slot.2 ∈ space.words := by
  cases slot; simp [slots]

theorem World.Qualifies.words (qualifies : world.Qualifies space c) (X : SetName) : world X ⊆ space.words :=
  fun _ hw => qualifies.meets.allowed (qualifies.sub X hw)

theorem World.Qualifies.swap (qualifies : world.Qualifies space c) (valid : space.Valid) (swap : IsSwap space σ) :
    World.Qualifies space c fun X => (world X).map σ.apply where
  meets := swap.meets valid qualifies.meets
  sub X := List.map_subset _ (qualifies.sub X)
  reaches i bound found := (σ.embedding fun _ => List.mem_map_of_mem).encoded (qualifies.meets.isClass valid)
    (qualifies.sub _) (qualifies.reaches i bound found)

/-- A world that is out of order at a swap has a greater image under that swap. -/
theorem World.Qualifies.rank_swap (qualifies : world.Qualifies space c) (valid : space.Valid) (swap : IsSwap space σ)
    {i : Nat} {slot : Slot} (found : (pairs space c σ)[i]? = some slot) (tied : world.Tied space c σ i)
    (high : world.bit (slot.image σ)) (low : ¬world.bit slot) :
    rank (World.bit fun X => (world X).map σ.apply) (slots space c) < rank world.bit (slots space c) := by
  have bit (x) (hx : x ∈ slots space c) : World.bit (fun X => (world X).map σ.apply) x = world.bit (x.image σ) :=
    decide_eq_decide.2 (swap.mem_map_iff (qualifies.words _) (mem_slots.1 hx).2)
  obtain ⟨before, after, split, pairs⟩ := exists_split found
  have tied (x) (hx : x ∈ before) (first : x.2 < σ.apply x.2) : world.bit x = world.bit (x.image σ) :=
    tied x (pairs ▸ List.mem_filter.2 ⟨hx, decide_eq_true first⟩ :)
  have sorted := (List.pairwise_append.1 (split ▸ slots_sorted valid)).2.2
  conv => congr <;> rw [split]
  refine rank_lt (fun x hx => ?_) ((bit slot (by simp [split])).trans high) low
  have member : x ∈ slots space c := by simp [split, hx]
  obtain ⟨named, word⟩ := mem_slots.1 member
  have back : (x.image σ).image σ = x := Prod.ext rfl (swap.twice _ word)
  rw [bit x member]
  by_cases first : x.2 < σ.apply x.2
  · exact (tied x hx first).symm
  obtain second | fixed := List.le_iff_lt_or_eq.1 (List.not_lt.1 first)
  · -- The image comes earlier in the string, and is the first member of this pair.
    have image : x.image σ ∈ slots space c := mem_slots.2 ⟨named, swap.words _ word⟩
    rw [split, List.mem_append] at image
    have earlier := image.resolve_right fun later => first (sorted x hx (x.image σ) later rfl)
    simpa only [back] using tied _ earlier (by simpa only [Slot.image, swap.twice _ word])
  · rw [Slot.image, fixed]

theorem Meets.exists_world (meets : Meets space c H) (valid : space.Valid) :
    ∃ world : World, world.Qualifies space c ∧ world .H = H := by
  have witness (i : Nat) : ∃ X ⊆ H, ∀ bound, c.atLeast[i]? = some bound →
      (¬bound.measure.encoded.hasWitness → X = H) ∧ bound.measure.encoded.Reaches space.n bound.ℓ bound.least X := by
    cases found : c.atLeast[i]? with
    | none => exact ⟨H, fun _ => id, nofun⟩
    | some bound => simpa using bound.reaches (meets.isClass valid) (meets.atLeast _ (List.mem_of_getElem? found))
  obtain ⟨W, witness⟩ := Classical.skolem.1 witness
  refine ⟨fun | .W i => W i | .H => H, ⟨meets, fun | .W i => (witness i).1 | .H => fun _ => id, fun i bound found => ?_⟩, rfl⟩
  obtain ⟨whole, reaches⟩ := (witness i).2 bound found
  by_cases has : bound.measure.encoded.hasWitness
  · simpa [Bound.setName, has] using reaches
  · simpa [Bound.setName, has, whole has] using reaches

theorem Meets.exists_ordered (meets : Meets space c H) (valid : space.Valid) :
    ∃ world : World, world.Qualifies space c ∧ Isomorphic space.n H (world .H) ∧ (world .H).length = H.length ∧
      ∀ σ, IsSwap space σ → world.Ordered space c σ := by
  obtain ⟨world, qualifies, same⟩ := meets.exists_world valid
  have iso : Isomorphic space.n H (world .H) := same ▸ .refl (qualifies.meets.isClass valid)
  have size := congrArg List.length same
  clear same
  induction r : rank world.bit (slots space c) using Nat.strongRecOn generalizing world with | _ r' ih
  refine Classical.byContradiction fun none => none ⟨world, qualifies, iso, size, ?_⟩
  refine fun σ swap i slot found tied high => Classical.byContradiction fun low => none ?_
  exact ih _ (r ▸ qualifies.rank_swap valid swap found tied high low) _ (qualifies.swap valid swap)
    (iso.trans (.of_map σ)) (by simpa) rfl

end Sauer
