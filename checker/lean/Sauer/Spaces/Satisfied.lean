import Sauer.Spaces.Encoding

/-! # A class that meets the conditions has an image that satisfies the formula -/

namespace Sauer.Encoding

open Formula

variable {space : Space} {ℓ s : Nat} {c : Conditions} {swaps : List (Symmetry space.n)} {world : World} {S : List Nat}
  {dimension : Dimension} {sign : Bool} {X : SetName} {ways : Ways}

theorem holds_nonempty (sub : world X ⊆ space.words) (some : world X ≠ []) :
    (nonempty space X).Holds (meaning space c swaps world) :=
  have ⟨_, hh⟩ := List.exists_mem_of_ne_nil _ some
  holds_someOf.2 ⟨_, List.mem_map_of_mem (List.mem_map_of_mem (sub hh)), decide_eq_true hh⟩

theorem holds_inSpace (meets : Meets space c (world .H)) : (inSpace space).Holds (meaning space c swaps world) :=
  ⟨holds_nonempty meets.allowed meets.nonempty,
    holds_forEach.2 fun _ hw => ⟨_, .head _, iff_of_true (value_member.2 (meets.required hw)) rfl⟩⟩

theorem count_rows (valid : space.Valid) (meets : Meets space c (world .H)) :
    ((Counter.rows sign).literals space).countP (·.1.value world) = (world .H).length := by
  simp only [Counter.literals, List.countP_map]
  exact countP_mem meets.nodup valid.nodup meets.allowed

theorem count_patterns (sub : world .H ⊆ space.words) :
    ((Counter.patterns ℓ S sign).literals space).countP (·.1.value world) = patternCount S (world .H) := by
  rw [patternCount, ← countP_mem (nodup_eraseDups _) (nodup_shown (space := space) (S := S)), Counter.literals,
    List.countP_map]
  · exact List.countP_congr fun p _ => by simp [Atom.value, List.mem_eraseDups]
  · intro p member
    obtain ⟨h, hh, same⟩ := List.mem_map.1 (List.mem_eraseDups.1 member)
    exact mem_shown.2 ⟨h, sub hh, same⟩

theorem count_positive {L : List (Atom × Bool)} (signs : ∀ literal ∈ L, literal.2 = true) :
    L.countP (isTrue world) = L.countP (·.1.value world) :=
  List.countP_congr fun literal member => by simp [isTrue, signs literal member]

theorem count_negative {L : List (Atom × Bool)} (signs : ∀ literal ∈ L, literal.2 = false) :
    L.countP (¬isTrue world ·) = L.countP (·.1.value world) :=
  List.countP_congr fun literal member => by simp [isTrue, signs literal member]

theorem holds_size (valid : space.Valid) (meets : Meets space c (world .H)) (positive : c.leastRows ≠ some 0) :
    (size space c).Holds (meaning space c swaps world) := by
  refine ⟨holds_forEach.2 fun most bound => holds_atMost ?_,
    holds_forEach.2 fun least bound => holds_atLeast (by grind) ?_⟩
  · rw [count_negative (by simp [Counter.literals]), count_rows valid meets]
    exact meets.mostRows _ (Option.mem_toList.1 bound)
  · rw [count_positive (by simp [Counter.literals]), count_rows valid meets]
    exact meets.leastRows _ (Option.mem_toList.1 bound)

theorem holds_inNoWay (decide : ways.Decide dimension ℓ space.n world (meaning space c swaps world))
    (chosen : Chosen space.n S) (none : ¬dimension.Shows ℓ (world .H) S) :
    (inNoWay ways S).Holds (meaning space c swaps world) :=
  ⟨decide.before S, holds_forEach.2 fun way member => holds_notAllOf.2 fun all =>
    none ((decide.shows S chosen).2 ⟨way, member, List.forall_mem_map.1 all⟩)⟩

theorem holds_unshattered (valid : space.Valid) (sub : world .H ⊆ space.words)
    (none : ¬dimension.Reaches space.n ℓ (world .H) s) :
    (unshattered space ℓ s dimension).Holds (meaning space c swaps world) := by
  refine holds_forSets fun S chosen size => ⟨holds_projection sub, ?_⟩
  have none : ¬dimension.Shows ℓ (world .H) S := fun shows => none ⟨S, chosen, shows, size⟩
  cases dimension with
  | ds => trivial
  | natarajan => exact holds_inNoWay (cubes_decide valid sub) chosen none
  | graph => exact holds_inNoWay (pivots_decide sub) chosen none
  | exponential =>
    refine holds_atMost ?_
    rw [count_negative (by simp [Counter.literals]), count_patterns sub, ← size]
    exact Nat.le_sub_one_of_lt (Nat.lt_of_not_le none)

/-- In a pseudo-cube, a line that holds one member holds `ℓ + 1`. -/
theorem long_line {i : Nat} {p : Word} (sub : world X ⊆ space.words) (chosen : Chosen space.n S) (hi : i < S.length)
    (cube : Cube ℓ S (world X)) (member : p ∈ world X) :
    ℓ < ((Counter.line X S i (line i (project S p))).literals space).countP (isTrue world) := by
  obtain ⟨N, hN, apart, long, agree⟩ := cube.2 p member S[i] (by simp)
  have apart : (N.map (project S)).Nodup := List.pairwise_map.2 <| (List.pairwise_map.1 apart).imp
    fun differ same => differ (project_eq_iff.1 same _ (by simp))
  rw [Counter.literals, List.countP_map, List.countP_eq_length_filter]
  refine Nat.lt_of_lt_of_le (by simpa) (apart.length_le_of_subset (List.forall_mem_map.2 fun r hr => ?_))
  refine List.mem_filter.2 ⟨List.mem_filter.2 ⟨mem_shown.2 ⟨r, sub (hN hr), rfl⟩, ?_⟩, ?_⟩
  · exact beq_iff_eq.2 ((line_eq_iff length_project length_project hi).2 ((project_agree_iff chosen.1 hi).2 (agree r hr)))
  · simpa [isTrue] using value_seen.2 ⟨r, hN hr, rfl⟩

theorem holds_pseudoCube (sub : world X ⊆ space.words) (chosen : Chosen space.n S) :
    (pseudoCube space ℓ X S).Holds (meaning space c swaps world) := by
  refine ⟨holds_projection sub, holds_forEach.2 fun i hi => holds_forEach.2 fun q _ => ?_⟩
  simp only [getD_groups]
  refine ⟨holds_totalizer (counter := .line X S i q), holds_forEach.2 (List.forall_mem_map.2 fun p member => ?_)⟩
  by_cases cube : Cube ℓ S (world X)
  · by_cases seen : (Atom.seen X S p).value world
    · obtain ⟨r, hr, rfl⟩ := value_seen.1 seen
      obtain rfl := eq_of_beq (List.mem_filter.1 member).2
      obtain ⟨literal, inside, true⟩ := holds_root (c := c) (swaps := swaps) ℓ.succ_pos
        (long_line sub chosen (List.mem_range.1 hi) cube hr)
      exact ⟨literal, .tail _ (.tail _ inside), true⟩
    · exact ⟨_, .tail _ (.head _), iff_of_false seen nofun⟩
  · exact ⟨_, .head _, iff_of_false cube nofun⟩

theorem listed_of_reaches {H : List Word} {n : Nat} (reaches : dimension.Reaches n ℓ H s) :
    ∃ S ∈ subsets n s, dimension.Shows ℓ H S := by
  obtain ⟨T, chosen, shows, rfl⟩ := reaches
  exact have ⟨S, member, perm⟩ := chosen.exists_sorted; ⟨S, member, shows.perm perm⟩

theorem holds_inSomeWay (sub : world .H ⊆ space.words)
    (decide : ways.Decide dimension ℓ space.n world (meaning space c swaps world))
    (reaches : dimension.Reaches space.n ℓ (world .H) s) : (inSomeWay space ways s).Holds (meaning space c swaps world) :=
  have ⟨S, member, shows⟩ := listed_of_reaches reaches
  have ⟨_, listed, all⟩ := (decide.shows S (chosen_of_mem_subsets member).1).1 shows
  ⟨holds_forSets fun S _ _ => ⟨holds_projection sub, decide.before S,
      holds_forEach.2 fun _ _ => holds_forEach.2 fun x inside => holds_implies.2 (· x inside)⟩,
    holds_someOf.2 ⟨_, List.mem_flatMap.2 ⟨S, member, List.mem_map_of_mem listed⟩, all⟩⟩

theorem holds_isWitness (qualifies : world.Qualifies space c) (some : world X ≠ []) :
    (isWitness space X).Holds (meaning space c swaps world) :=
  ⟨holds_forEach.2 fun _ _ => holds_implies.2 fun inside => value_member.2 (qualifies.sub X (value_member.1 inside)),
    holds_nonempty (qualifies.words X) some⟩

theorem holds_lowerBound {encoded : Encoded} (valid : space.Valid) (qualifies : world.Qualifies space c) (positive : 0 < s)
    (reaches : encoded.Reaches space.n ℓ s (world (if encoded.hasWitness then X else .H))) :
    (lowerBound space ℓ s X encoded).Holds (meaning space c swaps world) := by
  have sub := qualifies.words .H
  match encoded with
  | .dimension .ds =>
    obtain ⟨T, chosen, cube, rfl⟩ := reaches
    obtain ⟨S, member, perm⟩ := chosen.exists_sorted
    exact ⟨holds_isWitness qualifies cube.1, holds_forSets fun _ chosen _ => holds_pseudoCube (qualifies.words X) chosen,
      holds_someOf.2 ⟨_, List.mem_map_of_mem member, cube.mono perm.subset⟩⟩
  | .dimension .natarajan => exact holds_inSomeWay sub (cubes_decide valid sub) reaches
  | .dimension .graph => exact holds_inSomeWay sub (pivots_decide sub) reaches
  | .dimension .exponential =>
    obtain ⟨S, member, shows⟩ := listed_of_reaches (H := world .H) reaches
    obtain ⟨literal, inside, true⟩ := holds_root (c := c) (swaps := swaps) (world := world) (counter := .patterns ℓ S true)
      (Nat.pow_pos (n := S.length) ℓ.succ_pos) (by rwa [count_positive (by simp [Counter.literals]), count_patterns sub])
    exact ⟨holds_forSets fun _ _ _ => ⟨holds_projection sub, holds_totalizer⟩, literal,
      List.mem_flatMap.2 ⟨S, member, inside⟩, true⟩
  | .teaching =>
    obtain ⟨w, hw, untaught⟩ := reaches
    exact ⟨holds_forEach.2 fun _ _ => holds_implies.2 fun hard => value_member.2 hard.1,
      holds_rivals sub positive fun _ hard => hard.2, holds_someOf.2 ⟨_, List.mem_map_of_mem (sub hw), hw, untaught⟩⟩
  | .recursiveTeaching =>
    exact ⟨holds_isWitness qualifies reaches.1,
      holds_rivals (qualifies.words X) positive fun w inside => reaches.2 w (value_member.1 inside)⟩
  | .noClauses => trivial

theorem holds_ordered {σ : Symmetry space.n} {place : Nat} (order : world.Ordered space c σ)
    (placed : swaps[place]? = some σ) : (ordered space c σ place).Holds (meaning space c swaps world) := by
  refine ⟨⟨_, .head _, by simp [meaning, World.Tied]⟩, holds_forEach.2 fun (slot, i) member => ?_⟩
  have found := List.mem_zipIdx_iff_getElem?.1 member
  have order := order i slot found
  have next : world.Tied space c σ (i + 1) ↔ world.Tied space c σ i ∧ world.bit slot = world.bit (slot.image σ) := by
    simp only [World.Tied, List.take_add_one, found, Option.toList, List.forall_mem_append, List.forall_mem_singleton]
  simp only [holds_andThen, holds_clause, List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left,
    meaning, Atom.value, placed, Option.some.injEq, forall_eq', next]
  revert order
  by_cases tied : world.Tied space c σ i <;> cases world.bit slot <;> cases world.bit (slot.image σ) <;> simp [tied]

/-- **The encoding is sound**, symmetry breaking included. If a class meets the conditions, and all such classes
of its size obey the counts, then the formula is true of some class that is isomorphic to it. -/
theorem formula_satisfied {H : List Word} {counts : List Counts} (valid : space.Valid) (stated : c.Valid)
    (meets : Meets space c H) (areSwaps : ∀ σ ∈ swaps, IsSwap space σ)
    (counted : ∀ G, Meets space c G → G.length = H.length → ∀ count ∈ counts, count.Hold G) :
    ∃ world : World, Meets space c (world .H) ∧ Isomorphic space.n H (world .H) ∧
      (formula space c counts swaps).Holds (meaning space c swaps world) := by
  obtain ⟨world, qualifies, iso, length, order⟩ := meets.exists_ordered valid
  have meets := qualifies.meets
  refine ⟨world, meets, iso, holds_inSpace meets, holds_andThen.2 ⟨?_, holds_forEach.2 fun bound member => ?_,
    holds_forEach.2 fun (bound, i) member => ?_, holds_forEach.2 fun (σ, place) member => ?_⟩⟩
  · split
    · exact holds_size valid meets stated.leastRows
    · exact holds_forEach.2 fun count member => holds_countSlices valid meets (counted _ meets length count member)
  · unfold upperBound
    split <;> try trivial
    next encoded =>
    exact holds_unshattered valid meets.allowed (bound.not_reaches (meets.isClass valid) (meets.atMost bound member) encoded)
  · have found := List.mem_zipIdx_iff_getElem?.1 member
    exact holds_lowerBound valid qualifies (stated.atLeast bound (List.mem_of_getElem? found)) (qualifies.reaches i bound found)
  · have found := List.mem_zipIdx_iff_getElem?.1 member
    exact holds_ordered (order σ (areSwaps σ (List.mem_of_getElem? found))) found

end Sauer.Encoding
