import Sauer.Spaces.Swaps

/-! # Breaking the symmetry: if some class meets the conditions, so does one that no swap makes greater -/

namespace Sauer

/-- The class `H`, or its subset `W` that projects onto a pseudo-cube. -/
inductive Side
  | W | H
  deriving DecidableEq, Hashable

/-- The pair `(W, H)`. -/
abbrev World := Side → List Word

/-- A place in the string of bits of a world. -/
abbrev Slot := Side × Word

def World.bit (world : World) (slot : Slot) : Bool := slot.2 ∈ world slot.1

def slots (k n : Nat) (c : Conditions) : List Slot :=
  (if (c.atLeast.dimension .ds).isSome then (words k n).map (.W, ·) else []) ++ (words k n).map (.H, ·)

def Swap.image (n : Nat) (σ : Swap) (slot : Slot) : Slot := (slot.1, σ.apply n slot.2)

/-- The first member of each pair of the swap. -/
def Swap.pairs (k n : Nat) (c : Conditions) (σ : Swap) : List Slot :=
  (slots k n c).filter fun slot => slot.2 < σ.apply n slot.2

/-- Each of the first `i` pairs of the swap has equal members. -/
def World.Tied (k n : Nat) (c : Conditions) (world : World) (σ : Swap) (i : Nat) : Prop :=
  ∀ slot ∈ (σ.pairs k n c).take i, world.bit slot = world.bit (σ.image n slot)

structure World.Qualifies (k n : Nat) (c : Conditions) (world : World) : Prop where
  meets : Meets k n c (world .H)
  sub : world .W ⊆ world .H
  carries : ∀ d, c.atLeast.dimension .ds = some d → ∃ S, Chosen n S ∧ Cube c.ℓ S (world .W) ∧ S.length = d

/-- At the first pair of a swap with unequal members, it is the first member that is true. -/
def World.Ordered (k n : Nat) (c : Conditions) (world : World) : Prop :=
  ∀ σ ∈ swaps k n, ∀ i slot, (σ.pairs k n c)[i]? = some slot → world.Tied k n c σ i →
    world.bit (σ.image n slot) → world.bit slot

variable {α : Type} {k n : Nat} {c : Conditions} {world : World} {σ : Swap}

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

theorem words_sorted : (words k n).Pairwise (· < ·) := by
  induction n with
  | zero => simp [words]
  | succ n ih =>
    simp only [words, List.pairwise_flatMap, List.pairwise_map, List.forall_mem_map]
    exact ⟨fun _ _ => ih.imp List.Lex.cons, List.pairwise_lt_range.imp fun lt _ _ _ _ => .rel lt⟩

theorem slots_sorted : (slots k n c).Pairwise fun x y => x.1 = y.1 → x.2 < y.2 := by
  have side (X : Side) : ((words k n).map (X, ·)).Pairwise fun x y : Slot => x.1 = y.1 → x.2 < y.2 :=
    List.pairwise_map.2 (words_sorted.imp fun {a b} (lt : a < b) (_ : X = X) => lt)
  unfold slots
  split
  · exact List.pairwise_append.2 ⟨side _, side _, by simp only [List.forall_mem_map]; nofun⟩
  · exact side _

theorem mem_slots {slot : Slot} : slot ∈ slots k n c ↔
    slot.2 ∈ words k n ∧ (slot.1 = .W → (c.atLeast.dimension .ds).isSome) := by
  obtain ⟨_ | _, w⟩ := slot <;> by_cases h : (c.atLeast.dimension .ds).isSome <;> simp [slots, h]

theorem World.Qualifies.words (qualifies : world.Qualifies k n c) : ∀ X, world X ⊆ words k n
  | .W => fun _ hw => qualifies.meets.isClass.2 (qualifies.sub hw)
  | .H => qualifies.meets.isClass.2

theorem World.Qualifies.swap (qualifies : world.Qualifies k n c) (valid : σ ∈ swaps k n) :
    World.Qualifies k n c fun X => (world X).map (σ.apply n) where
  meets := Swap.meets valid qualifies.meets
  sub := List.map_subset _ qualifies.sub
  carries d bound :=
    have ⟨_, set, cube, size⟩ := qualifies.carries d bound
    ⟨_, Swap.chosen valid set, Swap.cube valid set cube, by simpa⟩

/-- A world that is out of order at a swap has a greater image under that swap. -/
theorem World.Qualifies.rank_swap (qualifies : world.Qualifies k n c) (valid : σ ∈ swaps k n) {i : Nat}
    {slot : Slot}
    (found : (σ.pairs k n c)[i]? = some slot) (tied : world.Tied k n c σ i) (high : world.bit (σ.image n slot))
    (low : ¬world.bit slot) :
    rank (World.bit fun X => (world X).map (σ.apply n)) (slots k n c) < rank world.bit (slots k n c) := by
  have bit (x) (hx : x ∈ slots k n c) : World.bit (fun X => (world X).map (σ.apply n)) x =
    world.bit (σ.image n x) :=
    decide_eq_decide.2 (Swap.mem_map_iff valid (qualifies.words _) (mem_slots.1 hx).1)
  obtain ⟨before, after, split, pairs⟩ := exists_split found
  have tied (x) (hx : x ∈ before) (first : x.2 < σ.apply n x.2) : world.bit x = world.bit (σ.image n x) :=
    tied x (pairs ▸ List.mem_filter.2 ⟨hx, decide_eq_true first⟩ :)
  have sorted := (List.pairwise_append.1 (split ▸ slots_sorted)).2.2
  conv => congr <;> rw [split]
  refine rank_lt (fun x hx => ?_) ((bit slot (by simp [split])).trans high) low
  have member : x ∈ slots k n c := by simp [split, hx]
  have word := (mem_slots.1 member).1
  have back : σ.image n (σ.image n x) = x := Prod.ext rfl (Swap.apply_apply valid word)
  rw [bit x member]
  by_cases first : x.2 < σ.apply n x.2
  · exact (tied x hx first).symm
  obtain second | fixed := List.le_iff_lt_or_eq.1 (List.not_lt.1 first)
  · -- The image comes earlier in the string, and is the first member of this pair.
    have image : σ.image n x ∈ slots k n c := mem_slots.2 ⟨Swap.apply_mem valid word, (mem_slots.1 member).2⟩
    rw [split, List.mem_append] at image
    have earlier := image.resolve_right fun later => first (sorted x hx (σ.image n x) later rfl)
    simpa only [back] using tied _ earlier (by simpa only [Swap.image, Swap.apply_apply valid word])
  · rw [Swap.image, fixed]

theorem Meets.exists_ordered {H : List Word} (meets : Meets k n c H) : ∃ world :
    World, world.Qualifies k n c ∧ world.Ordered k n c := by
  have climb (r : Nat) : ∀ world : World, world.Qualifies k n c → rank world.bit (slots k n c) < r →
      ∃ world : World, world.Qualifies k n c ∧ world.Ordered k n c := by
    induction r with
    | zero => nofun
    | succ r ih =>
      refine fun world qualifies small => Classical.byContradiction fun none => none ⟨world, qualifies, ?_⟩
      refine fun σ valid i slot found tied high => Classical.byContradiction fun low => none ?_
      exact ih _ (qualifies.swap valid) (Nat.lt_of_lt_of_le (qualifies.rank_swap valid found tied high low)
        (by omega))
  cases bound : c.atLeast.dimension .ds with
  | none => exact climb _ (fun _ => H) ⟨meets, fun _ => id, by simp [bound]⟩ (Nat.lt_succ_self _)
  | some d =>
    obtain ⟨S, set, ⟨P, sub, cube⟩, size⟩ := meets.reaches bound
    exact climb _ (fun | .W => P | .H => H) ⟨meets, sub, fun _ same => ⟨S, set, cube, by grind⟩⟩
      (Nat.lt_succ_self _)

end Sauer
