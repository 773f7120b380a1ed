import Sauer.Spaces.Gadgets

/-! # A class that meets the conditions satisfies the formula -/

namespace Sauer.Encoding

open Formula

variable {k n s : Nat} {c : Conditions} {world : World} {S : List Nat} {dimension : Dimension} {sign : Bool}

theorem holds_given {bound : Option Nat} {part : Nat → Formula Variable} {meaning : Variable → Prop} :
    (given bound part).Holds meaning ↔ ∀ value, bound = some value → (part value).Holds meaning := by
  simp [given]

theorem holds_nonempty {X : Side} (sub : world X ⊆ words k n) (nonempty : world X ≠ []) :
    (someOf ((members k n X).map .atom)).Holds (meaning k n c world) :=
  have ⟨_, hh⟩ := List.exists_mem_of_ne_nil _ nonempty
  holds_someOf.2 ⟨_, List.mem_map_of_mem (List.mem_map_of_mem (sub hh)), decide_eq_true hh⟩

theorem count_rows (hH : IsClass k n (world .H)) :
    ((Counter.rows sign).literals k n).countP (·.1.value world) = (world .H).length := by
  simp only [Counter.literals, members, List.countP_map]
  exact countP_mem hH.1 nodup_words hH.2

theorem count_patterns (hH : IsClass k n (world .H)) (chosen : Chosen n S) :
    ((Counter.patterns S sign).literals k n).countP (·.1.value world) = patternCount S (world .H) := by
  rw [patternCount, ← countP_mem (nodup_eraseDups _) (nodup_words (k := k) (n := S.length)), Counter.literals,
    List.countP_map]
  · exact List.countP_congr fun p _ => by simp [Atom.value, List.mem_eraseDups]
  · intro p member
    obtain ⟨h, hh, rfl⟩ := List.mem_map.1 (List.mem_eraseDups.1 member)
    exact project_mem_words (hH.2 hh) chosen

theorem count_positive {L : List (Atom × Bool)} (signs : ∀ literal ∈ L, literal.2 = true) :
    L.countP (isTrue world) = L.countP (·.1.value world) :=
  List.countP_congr fun literal member => by simp [isTrue, signs literal member]

theorem count_negative {L : List (Atom × Bool)} (signs : ∀ literal ∈ L, literal.2 = false) :
    L.countP (¬isTrue world ·) = L.countP (·.1.value world) :=
  List.countP_congr fun literal member => by simp [isTrue, signs literal member]

theorem holds_size (meets : Meets k n c (world .H)) (positive : c.atLeast.size ≠ some 0) :
    (size k n c).Holds (meaning k n c world) := by
  refine ⟨holds_nonempty meets.isClass.2 meets.nonempty, holds_given.2 fun most bound => holds_atMost ?_,
    holds_given.2 fun least bound => holds_atLeast (by grind) ?_⟩
  · rw [count_negative (by simp [Counter.literals]), count_rows meets.isClass]
    exact meets.sizeAtMost _ bound
  · rw [count_positive (by simp [Counter.literals]), count_rows meets.isClass]
    exact meets.sizeAtLeast _ bound

theorem boxes_iff (hH : IsClass k n (world .H)) (chosen : Chosen n S)
    (boxed : dimension = .natarajan ∨ dimension = .graph) :
    dimension.Shows c.ℓ (world .H) S ↔ ∃ box ∈ boxes k c dimension S, ∀ atom ∈ box, atom.value world := by
  obtain rfl | rfl := boxed
  · exact cubeBoxes_iff hH chosen
  · exact pivotBoxes_iff hH chosen

theorem holds_unshattered (hH : IsClass k n (world .H)) (none : ¬dimension.Reaches n c.ℓ (world .H) s) :
    (unshattered k n c dimension s).Holds (meaning k n c world) := by
  refine holds_forEach.2 fun S member => ⟨holds_projection hH.2, ?_⟩
  obtain ⟨chosen, size⟩ := chosen_of_mem_subsets member
  have none : ¬dimension.Shows c.ℓ (world .H) S := fun shows => none ⟨S, chosen, shows, size⟩
  cases dimension with
  | ds => trivial
  | exponential =>
    refine holds_atMost ?_
    rw [count_negative (by simp [Counter.literals]), count_patterns hH chosen, ← size]
    exact Nat.le_sub_one_of_lt (Nat.lt_of_not_le none)
  | natarajan | graph =>
    exact ⟨holds_beforeBoxes hH.2 chosen, holds_forEach.2 fun box member => holds_notAllOf.2 fun all =>
      none ((boxes_iff hH chosen (by simp)).2 ⟨box, member, List.forall_mem_map.1 all⟩)⟩

/-- In a pseudo-cube, a line that holds one member holds `ℓ + 1`. -/
theorem long_line {i : Nat} {q : Word} {x : Atom} (sub : world .W ⊆ words k n) (chosen : Chosen n S)
    (hi : i < S.length)
    (cube : Cube c.ℓ S (world .W)) (member : x ∈ line k S i q) (seen : x.value world) :
    c.ℓ < (line k S i q).countP (·.value world) := by
  obtain ⟨a, -, rfl⟩ := List.mem_map.1 member
  obtain ⟨p, hp, pattern⟩ := value_seen.1 seen
  obtain ⟨N, hN, apart, long, agree⟩ := cube.2 p hp S[i] (by simp)
  rw [line, List.countP_map, List.countP_eq_length_filter]
  refine Nat.lt_of_lt_of_le (by simpa) (apart.length_le_of_subset (List.forall_mem_map.2 fun r hr => ?_))
  refine List.mem_filter.2 ⟨List.mem_range.2 ((mem_words_iff_entry.1 (sub (hN hr))).2 _ (chosen.2 _ (by simp))),
    value_seen.2 ⟨r, hN hr, ?_⟩⟩
  rw [← List.set_set a, ← pattern]
  refine word_ext (by simp) fun t => ?_
  rw [entry_set (by simpa)]
  split
  next same => rw [same, entry_project hi]
  next differs => exact (project_agree_iff chosen.1 hi).2 (agree r hr) t differs

theorem holds_pseudoCube (sub : world .W ⊆ words k n) (chosen : Chosen n S) :
    (pseudoCube k n c S).Holds (meaning k n c world) := by
  refine ⟨holds_projection sub, holds_forEach.2 fun i hi => holds_forEach.2 fun q _ =>
    ⟨holds_totalizer, holds_forEach.2 fun x member => ?_⟩⟩
  by_cases cube : Cube c.ℓ S (world .W)
  · by_cases seen : x.value world
    · obtain ⟨literal, inside, true⟩ := holds_root (k := k) (n := n) (c := c) (world := world) (counter :=
        .line S i q)
        c.ℓ.succ_pos (by
          rw [count_positive (by simp [Counter.literals]), Counter.literals, List.countP_map]
          exact long_line sub chosen (List.mem_range.1 hi) cube member seen)
      exact ⟨literal, .tail _ (.tail _ inside), true⟩
    · exact ⟨_, .tail _ (.head _), iff_of_false seen nofun⟩
  · exact ⟨_, .head _, iff_of_false cube nofun⟩

theorem holds_shattered (qualifies : world.Qualifies k n c) (bound : c.atLeast.dimension dimension = some s) :
    (shattered k n c s dimension).Holds (meaning k n c world) := by
  have hH := qualifies.meets.isClass
  have set {S} (member : S ∈ subsets n s) := (chosen_of_mem_subsets member).1
  obtain ⟨S, member, shows⟩ : ∃ S ∈ subsets n s, dimension.Shows c.ℓ (world .H) S := by
    obtain ⟨T, chosen, shows, rfl⟩ := qualifies.meets.reaches bound
    exact have ⟨S, member, perm⟩ := chosen.exists_sorted; ⟨S, member, shows.perm perm⟩
  cases dimension with
  | ds =>
    obtain ⟨T, chosen, cube, rfl⟩ := qualifies.carries s bound
    obtain ⟨S, member, perm⟩ := chosen.exists_sorted
    exact ⟨holds_forEach.2 fun w _ => holds_implies.2 fun inside =>
      decide_eq_true (qualifies.sub (of_decide_eq_true inside)),
      holds_nonempty (qualifies.words _) cube.1, holds_forEach.2 fun _ member =>
        holds_pseudoCube (qualifies.words _) (set member),
      holds_someOf.2 ⟨_, List.mem_map_of_mem member, cube.mono perm.subset⟩⟩
  | exponential =>
    obtain ⟨literal, inside, true⟩ := holds_root (k := k) (n := n) (c := c) (world := world) (counter :=
      .patterns S true)
      (Nat.pow_pos (n := S.length) c.ℓ.succ_pos)
      (by rwa [count_positive (by simp [Counter.literals]), count_patterns hH (set member)])
    exact ⟨holds_forEach.2 fun _ _ => ⟨holds_projection hH.2, holds_totalizer⟩, literal,
      List.mem_flatMap.2 ⟨S, member, inside⟩, true⟩
  | natarajan | graph =>
    obtain ⟨box, listed, all⟩ := (boxes_iff hH (set member) (by simp)).1 shows
    exact ⟨holds_forEach.2 fun _ member => ⟨holds_projection hH.2, holds_beforeBoxes hH.2 (set member),
      holds_forEach.2 fun _ _ => holds_forEach.2 fun x inside => holds_implies.2 (· x inside)⟩,
      holds_someOf.2 ⟨_, List.mem_flatMap.2 ⟨S, member, List.mem_map_of_mem listed⟩, all⟩⟩

theorem holds_ordered {σ : Swap} (order : world.Ordered k n c) (valid : σ ∈ swaps k n) :
    (ordered k n c σ).Holds (meaning k n c world) := by
  refine ⟨⟨_, .head _, by simp [meaning, World.Tied]⟩, holds_forEach.2 fun (slot, i) member => ?_⟩
  have found := List.mem_zipIdx_iff_getElem?.1 member
  have order := order σ valid i slot found
  have next : world.Tied k n c σ (i + 1) ↔ world.Tied k n c σ i ∧ world.bit slot =
      world.bit (σ.image n slot) := by
    simp only [World.Tied, List.take_add_one, found, Option.toList, List.forall_mem_append,
      List.forall_mem_singleton]
  simp only [holds_andThen, holds_clause, List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp,
    exists_eq_left,
    meaning, Atom.value, next]
  revert order
  by_cases tied : world.Tied k n c σ i <;> cases world.bit slot <;> cases world.bit
    (σ.image n slot) <;> simp [tied]

/-- A pseudo-cube on one coordinate more than the conditions allow. -/
def IsForbidden (n : Nat) (c : Conditions) (entry : Forbidden) : Prop :=
  Chosen n entry.1 ∧ PseudoCube c.ℓ entry.1.length entry.2 ∧ ∃ d, c.atMost.dimension .ds = some d ∧
    d < entry.1.length

/-- **The encoding is sound**, symmetry breaking included: if some class meets the conditions, the formula
is true under some meaning of its variables. -/
theorem formula_satisfied {H : List Word} {forbidden : List Forbidden} (meets : Meets k n c H)
    (positive : c.atLeast.size ≠ some 0) (cubes : ∀ entry ∈ forbidden, IsForbidden n c entry) :
    ∃ meaning, (formula k n c forbidden).Holds meaning := by
  obtain ⟨world, qualifies, order⟩ := meets.exists_ordered
  have meets := qualifies.meets
  refine ⟨meaning k n c world, holds_size meets positive,
    holds_forEach.2 fun _ _ => holds_given.2 fun d bound =>
      holds_unshattered meets.isClass fun reaches => Nat.not_succ_le_self d (meets.le reaches bound),
    holds_forEach.2 fun _ _ => holds_given.2 fun _ => holds_shattered qualifies,
    holds_forEach.2 fun _ => holds_ordered order, holds_forEach.2 fun (S, patterns) member =>
      holds_notAllOf.2 fun all => ?_⟩
  obtain ⟨chosen, cube, d, bound, large⟩ := cubes _ member
  exact Nat.not_le_of_lt large (meets.atMost .ds d bound S
    ⟨chosen.1, chosen.2, patterns, fun p hp => of_decide_eq_true (all _ (List.mem_map_of_mem hp)), cube⟩)

end Sauer.Encoding
