import Sauer.Checker.Twins
import Sauer.Checker.Walk
import Sauer.Kinds.Lists

/-! # The claims `graph-at-least` and `graph-at-most`, and their `graph-distinct` forms -/

namespace Sauer.Graph

/-- A coordinate and a label. -/
abbrev Pair := Nat × Nat

@[inline] def holds (pair : Pair) (row : ListRow) : Bool := (labelsAt row pair.1).any (· == pair.2)

theorem holds_iff {pair : Pair} {row : ListRow} : holds pair row ↔ pair.2 ∈ listAt row.toList pair.1 := by
  simp [holds, labelsAt_eq]

variable {k n value : Nat} {distinct : Bool} {rows : Array ListRow}

/-- Whether the rows hold every subset of the pairs. -/
def holdEverySubset (rows : Array ListRow) : List Pair → Bool
  | [] => !rows.isEmpty
  | pair :: later =>
    holdEverySubset (rows.filter (holds pair)) later && holdEverySubset (rows.filter (!holds pair ·)) later

theorem holdEverySubset_sound {S : List Pair} (ok : holdEverySubset rows S) (inside : Pair → Bool) :
    ∃ row ∈ rows, ∀ pair ∈ S, holds pair row = inside pair := by
  induction S generalizing rows with
  | nil => simpa using Array.exists_mem_of_ne_empty rows (by simpa [holdEverySubset] using ok)
  | cons pair S ih =>
    simp only [holdEverySubset, Bool.and_eq_true] at ok
    obtain ⟨yes, member, _⟩ := ih ok.1
    obtain ⟨no, member', _⟩ := ih ok.2
    rw [Array.mem_filter] at member member'
    cases h : inside pair
    · exact ⟨no, by grind⟩
    · exact ⟨yes, by grind⟩

def checkAtLeast (k n : Nat) (rows : Array ListRow) (distinct : Bool) (value : Nat)
    (coordinates pivot : List Nat) : Check := do
  require (coordinates.length = value ∧ pivot.length = value)
    s!"there are {coordinates.length} coordinates and {pivot.length} pivot labels, but the value is {value}"
  let pairs := coordinates.zip pivot
  require (increasing (pairs.map fun (j, a) => [j, a]) ∧ ∀ pair ∈ pairs, pair.1 < n ∧ pair.2 < k)
    s!"the pairs must be strictly increasing, with coordinates below {n} and labels below {k}"
  require (distinct → increasing (pairs.map (·.1))) "the coordinates are not distinct"
  require (holdEverySubset rows pairs) "some subset of the pairs is not what any row holds"

theorem checkAtLeast_sound {coordinates pivot : List Nat}
    (ok : checkAtLeast k n rows distinct value coordinates pivot = .ok ()) :
    GraphAtLeast distinct (predictorsOf rows) value := by
  simp only [checkAtLeast, bind_ok, require_ok] at ok
  obtain ⟨sizes, ⟨sorted, -⟩, apart, all⟩ := ok
  refine ⟨coordinates.zip pivot, ⟨(List.pairwise_map.1 (nodup_of_increasing sorted)).imp (by grind),
    fun h => nodup_of_increasing (apart h), fun inside => ?_⟩, by simp [sizes]⟩
  obtain ⟨row, member, agree⟩ := holdEverySubset_sound all inside
  exact ⟨_, List.mem_map_of_mem member.val, fun pair h => by rw [← holds_iff, agree pair h]⟩

/-- The coordinates of the pairs chosen, and for each subset of those pairs the rows that hold it. -/
structure Case where
  coordinates : List Nat
  cells : List (Array ListRow)

def refine (distinct : Bool) (least : Nat) (pair : Pair) (case : Case) : Option Case :=
  if (distinct → pair.1 ∉ case.coordinates) ∧ ∀ cell ∈ case.cells,
      let inside := cell.foldl (fun count row => if holds pair row then count + 1 else count) 0
      least ≤ inside ∧ least ≤ cell.size - inside then
    some ⟨pair.1 :: case.coordinates, case.cells.flatMap fun cell =>
      [cell.filter (holds pair), cell.filter (!holds pair ·)]⟩
  else none

/-- No class has `2^64` rows, so capping the exponent changes nothing but the cost. -/
def cases (distinct : Bool) (pairs : Array Pair) (price : Nat) : Cases Case where
  enter case needed _ := .of (fun _ => .spend price) fun i => refine distinct (2 ^ min needed 64) pairs[i]! case

def pairsOf (row : ListRow) : List Pair := row.toList.zipIdx.flatMap fun (labels, j) => labels.map (j, ·)

/-- The rows that differ from row 0 in holding the pair. Twins, and only twins, have the same. -/
def unlikeFirst (rows : Array ListRow) (holders : Std.HashMap Pair (List Nat)) (pair : Pair) : List Nat :=
  if holds pair rows[0]! then (List.range rows.size).filter (!holds pair rows[·]!) else holders.getD pair []

def checkAtMost (n : Nat) (rows : Array ListRow) (distinct : Bool) (value : Nat) (tree : Tree) : Job :=
  let width := longest rows + 1
  .spend (300 * rows.size * (n + 1) * width) >>
  let holders := scatter (pairsOf rows[·]!) (List.range rows.size)
  let pairs := (holders.keys.mergeSort fun x y => x.1 < y.1 || x.1 == y.1 && x.2 ≤ y.2).toArray
  let first := if distinct then Array.range pairs.size else firstAlike
    (unlikeFirst rows holders pairs[·]!) pairs.size
  walk (cases distinct pairs (200 + 2 * rows.size * width)) ⟨[], [rows]⟩ value
    ((List.range pairs.size).filter fun i => first[i]! = i) tree

variable {pairs : Array Pair} {cell : Array ListRow} {V : List Nat} {i : Nat}

/-- The rows of the cell hold every subset of the pairs with the indices `V`. -/
def Splits (pairs : Array Pair) (cell : Array ListRow) (V : List Nat) : Prop :=
  ∀ inside : Nat → Bool, ∃ row ∈ cell, ∀ i ∈ V, holds pairs[i]! row = inside i

theorem Splits.filter (splits : Splits pairs cell V) (nodup : V.Nodup) (hi : i ∈ V) :
    Splits pairs (cell.filter (holds pairs[i]!)) (V.erase i) ∧
      Splits pairs (cell.filter (!holds pairs[i]! ·)) (V.erase i) := by
  have side (b : Bool) : Splits pairs (cell.filter (holds pairs[i]! · == b)) (V.erase i) := fun inside => by
    obtain ⟨row, member, agree⟩ := splits fun t => if t = i then b else inside t
    refine ⟨row, Array.mem_filter.2 ⟨member, by simp only [agree i hi, if_true, BEq.rfl]⟩, fun t ht => ?_⟩
    obtain ⟨differs, ht⟩ := nodup.mem_erase_iff.1 ht
    rw [agree t ht, if_neg differs]
  simpa only [beq_true, beq_false] using And.intro (side true) (side false)

theorem size_filter_add (test : ListRow → Bool) :
    (cell.filter test).size + (cell.filter (!test ·)).size = cell.size := by
  obtain ⟨cell⟩ := cell
  simpa [List.filter_toArray] using (List.filter_append_perm test cell).length_eq

theorem Splits.size_le (splits : Splits pairs cell V) (nodup : V.Nodup) : 2 ^ V.length ≤ cell.size := by
  induction V generalizing cell with
  | nil => exact have ⟨_, member, _⟩ := splits fun _ => true; Array.size_pos_of_mem member
  | cons i V ih =>
    obtain ⟨yes, no⟩ := splits.filter nodup (.head _)
    rw [List.erase_cons_head] at yes no
    have yes := ih yes (List.nodup_cons.1 nodup).2
    have no := ih no (List.nodup_cons.1 nodup).2
    rw [← size_filter_add (holds pairs[i]!), List.length_cons, Nat.pow_succ]
    omega

def Open (distinct : Bool) (pairs : Array Pair) (case : Case) (V : List Nat) : Prop :=
  (distinct → (case.coordinates ++ V.map (pairs[·]!.1)).Nodup) ∧ ∀ cell ∈ case.cells, Splits pairs cell V

theorem cases_sound {price : Nat} : (cases distinct pairs price).Sound (Open distinct pairs) where
  close _ := by simp [cases, noLabels]
  keeps {case V needed _} := fun ⟨apart, splits⟩ nodup size _ => Refiner.of_keeps fun i hi => by
    have apart (h : distinct) : (pairs[i]!.1 :: (case.coordinates ++ (V.erase i).map (pairs[·]!.1))).Nodup :=
      ((((List.perm_cons_erase hi).map _).append_left _).trans List.perm_middle).nodup (apart h)
    have parts (cell) (member : cell ∈ case.cells) := (splits cell member).filter nodup hi
    dsimp only [refine]
    refine ⟨_, if_pos ⟨fun h again => (List.nodup_cons.1 (apart h)).1 (List.mem_append_left _ again), ?large⟩,
      apart, ?_⟩
    case large =>
      intro cell member
      have count : cell.foldl (fun count row => if holds pairs[i]! row then count + 1 else count) 0 =
          (cell.filter (holds pairs[i]!)).size := by
        generalize holds pairs[i]! = test
        obtain ⟨cell⟩ := cell
        rw [← cell.reverse_reverse, List.foldl_toArray, List.foldl_reverse, List.filter_toArray]
        induction cell.reverse <;> grind
      have yes := (parts cell member).1.size_le (nodup.erase i)
      have no := (parts cell member).2.size_le (nodup.erase i)
      have := size_filter_add (cell := cell) (holds pairs[i]!)
      have := Nat.pow_le_pow_right Nat.two_pos (Nat.min_le_left needed 64)
      rw [List.length_erase_of_mem hi, size, Nat.add_sub_cancel] at yes no
      simp only [count]
      omega
    · simp only [List.forall_mem_flatMap, List.forall_mem_cons]
      exact fun cell member => ⟨(parts cell member).1, (parts cell member).2, nofun⟩

/-- A shattered set stays shattered when each pair is exchanged for a twin, and the twins are distinct. -/
theorem splits_of_twins {S : List Pair} {choice : Pair → Nat} {flip : Pair → Bool} (nodup : S.Nodup)
    (all : ∀ inside : Pair → Bool, ∃ row ∈ rows, ∀ x ∈ S, holds x row = inside x)
    (twins : ∀ x ∈ S, ∀ row ∈ rows, holds pairs[choice x]! row = (holds x row ^^ flip x)) :
    (S.map choice).Nodup ∧ Splits pairs rows (S.map choice) := by
  have all (inside : Pair → Bool) : ∃ row ∈ rows, ∀ x ∈ S, holds pairs[choice x]! row = inside x := by
    obtain ⟨row, member, agree⟩ := all fun x => inside x ^^ flip x
    exact ⟨row, member, fun x hx => by simp only [twins x hx row member, agree x hx]; simp⟩
  refine ⟨List.pairwise_map.2 (nodup.imp_of_mem fun {x y} hx hy differ same => ?_), fun inside => ?_⟩
  · obtain ⟨row, -, agree⟩ := all (· == y)
    exact differ (eq_of_beq (((agree x hx).symm.trans (same ▸ agree y hy)).trans BEq.rfl))
  · simpa only [List.forall_mem_map] using all fun x => inside (choice x)

theorem mem_pairsOf {pair : Pair} {row : ListRow} : pair ∈ pairsOf row ↔ holds pair row := by
  obtain ⟨j, a⟩ := pair
  simp only [holds_iff, pairsOf, listAt, List.mem_flatMap, List.mem_zipIdx_iff_getElem?,
    List.getD_eq_getElem?_getD]
  refine ⟨by grind, fun member => ?_⟩
  cases found : row.toList[j]? <;> rw [found] at member
  · simp at member
  · exact ⟨(_, j), found, List.mem_map_of_mem member⟩

theorem mem_unlikeFirst {pair : Pair} (hi : i < rows.size) :
    i ∈ unlikeFirst rows (scatter (pairsOf rows[·]!) (List.range rows.size)) pair ↔
      (holds pair rows[i]! ^^ holds pair rows[0]!) := by
  unfold unlikeFirst
  split <;> simp only [mem_scatter, mem_pairsOf, List.mem_filter, List.mem_range] <;> grind

theorem checkAtMost_sound {tree : Tree} (ok : (checkAtMost n rows distinct value tree).Passes) :
    GraphAtMost distinct (predictorsOf rows) value := by
  rintro S ⟨nodup, apart, all⟩
  refine Nat.le_of_not_lt fun large => ?_
  have sub := List.take_sublist (value + 1) S
  have size : (S.take (value + 1)).length = value + 1 := by simp; omega
  generalize S.take (value + 1) = T at sub size
  have all (inside : Pair → Bool) : ∃ row ∈ rows, ∀ x ∈ T, holds x row = inside x := by
    obtain ⟨_, hc, agree⟩ := all inside
    obtain ⟨row, member, rfl⟩ := List.mem_map.1 hc
    exact ⟨row, ⟨member⟩, fun x hx => Bool.eq_iff_iff.2 (holds_iff.trans (agree x (sub.subset hx)))⟩
  have ok := ok.2
  extract_lets holders pairs first at ok
  have listed (x) : ∃ i : Nat, x ∈ T → i < pairs.size ∧ pairs[i]! = x := by
    by_cases hx : x ∈ T
    · obtain ⟨row, member, agree⟩ := all fun _ => true
      obtain ⟨u, hu, rfl⟩ := Array.getElem_of_mem member
      have : u ∈ holders.getD x [] :=
        mem_scatter.2 ⟨List.mem_range.2 hu, mem_pairsOf.2 (by simpa [hu] using agree x hx)⟩
      have : x ∈ pairs := List.mem_toArray.2 (List.mem_mergeSort.2 (mem_keys_of_mem_getD this))
      obtain ⟨i, hi, found⟩ := Array.getElem_of_mem this
      exact ⟨i, fun _ => ⟨hi, by rwa [getElem!_pos pairs i hi]⟩⟩
    · exact ⟨0, (absurd · hx)⟩
  obtain ⟨index, listed⟩ := Classical.skolem.1 listed
  let key (i : Nat) := unlikeFirst rows holders pairs[i]!
  have twin (i) (hi : i < pairs.size) : first[i]! < pairs.size ∧ first[first[i]!]! = first[i]! ∧
      key first[i]! = key i ∧ (distinct → first[i]! = i) := by
    cases distinct
    · obtain ⟨inside, same⟩ := firstAlike_spec key hi
      exact ⟨inside, (firstAlike_eq_iff key inside hi).2 same, same, nofun⟩
    · have : first[i]! = i := by simp [first, hi]
      simp only [this, hi, implies_true, and_self]
  have twin (x) (hx : x ∈ T) := twin _ (listed x hx).1
  obtain ⟨nodup, splits⟩ := splits_of_twins (pairs := pairs) (choice := (first[index ·]!))
    (flip := fun x => holds x rows[0]! ^^ holds pairs[first[index x]!]! rows[0]!) (nodup.sublist sub) all (by
      intro x hx row member
      obtain ⟨u, hu, rfl⟩ := Array.getElem_of_mem member
      have same := congrArg (u ∈ ·) (twin x hx).2.2.1
      simp only [key, holders, mem_unlikeFirst hu, (listed x hx).2, getElem!_pos rows u hu] at same
      revert same
      generalize holds x _ = a, holds x _ = b, holds _ _ = c, holds _ _ = d
      revert a b c d
      decide)
  refine walk_sound cases_sound ok nodup (by simpa) (List.forall_mem_map.2 fun x hx =>
    List.mem_filter.2 ⟨List.mem_range.2 (twin x hx).1, decide_eq_true (twin x hx).2.1⟩) ⟨fun h => ?_, by simpa⟩
  rw [List.nil_append, List.map_map, List.map_congr_left (g := (·.1)) fun x hx => ?_]
  · exact (apart h).sublist (sub.map _)
  · simp only [Function.comp, (twin x hx).2.2.2 h, (listed x hx).2]

def ofListsAtLeast (k n : Nat) (rows : Array ListRow) (distinct : Bool) (value : Nat) (proof : Json) : Job :=
  .reading (do proof.plainProof ["coordinates", "pivot"]; return (← proof.listAt "coordinates", ← proof.listAt "pivot"))
    fun (coordinates, pivot) => checkAtLeast k n rows distinct value coordinates pivot

def ofListsAtMost (n : Nat) (rows : Array ListRow) (distinct : Bool) (value : Nat) (proof : Json) : Job :=
  .reading (readTree proof) (checkAtMost n rows distinct value)

theorem ofListsAtLeast_sound {proof : Json} (ok : (ofListsAtLeast k n rows distinct value proof).Passes) :
    GraphAtLeast distinct (predictorsOf rows) value := (Job.of_reading ok).elim fun _ => checkAtLeast_sound

theorem ofListsAtMost_sound {proof : Json} (ok : (ofListsAtMost n rows distinct value proof).Passes) :
    GraphAtMost distinct (predictorsOf rows) value := (Job.of_reading ok).elim fun _ => checkAtMost_sound

def atLeast : Rule fun _ _ H => GraphAtLeast false (H.map singletons) where
  check k n rows _ := ofListsAtLeast k n (asLists rows) false
  sound _ _ ok := predictorsOf_asLists ▸ ofListsAtLeast_sound ok

def atMost : Rule fun _ _ H => GraphAtMost false (H.map singletons) where
  check _ n rows _ := ofListsAtMost n (asLists rows) false
  sound _ _ ok := predictorsOf_asLists ▸ ofListsAtMost_sound ok

end Sauer.Graph
