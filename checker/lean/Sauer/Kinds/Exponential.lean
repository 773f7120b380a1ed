import Sauer.Checker.AtLeast
import Sauer.Checker.AtMost
import Sauer.Kinds.Changes
import Sauer.Kinds.Lists
import Sauer.Theory.Natarajan
import Sauer.Theory.Shadows

/-! # The claims `exponential-at-least` and `exponential-at-most` -/

namespace Sauer.Exponential

variable {k n ℓ value j : Nat} {rows : Array Row}

def checkAtLeast (n : Nat) (rows : Array Row) (ℓ value : Nat) (coordinates : List Nat) : Check := do
  checkCoordinates n value coordinates
  let found := (Std.HashSet.ofList (rows.toList.map fun row => coordinates.map (label row))).size
  require (value ≤ found.log2 ∧ (ℓ + 1) ^ value ≤ found)
    s!"the coordinates carry {found} patterns, fewer than {ℓ + 1}^{value}"

theorem checkAtLeast_sound {coordinates : List Nat} (ok : checkAtLeast n rows ℓ value coordinates = .ok ()) :
    ExponentialAtLeast n ℓ (classOf rows) value := by
  simp only [checkAtLeast, bind_ok, require_ok, ← Std.HashSet.length_toList] at ok
  obtain ⟨nodup, range, rfl⟩ := checkCoordinates_sound ok.1
  refine ⟨coordinates, ⟨nodup, range, Nat.le_trans ok.2.2 (le_patternCount ?_ fun p hp => ?_)⟩, rfl⟩
  · exact Std.HashSet.distinct_toList.imp ne_of_beq_false
  · rw [Std.HashSet.mem_toList, Std.HashSet.mem_ofList, List.contains_iff_mem] at hp
    obtain ⟨row, member, rfl⟩ := List.mem_map.1 hp
    exact List.mem_map.2 ⟨_, List.mem_map_of_mem member, by simp [project]⟩

/-- The labels that the rows show at `j`. -/
def shown (cell : List Row) (j : Nat) : Std.HashSet Nat := .ofList (cell.map (label · j))

theorem mem_shown {cell : List Row} {row : Row} (member : row ∈ cell) :
    entry row.toList j ∈ (shown cell j).toList := by
  simpa [shown] using ⟨row, member, rfl⟩

/-- One row for each pattern on the coordinates `R`. -/
def oneEach (R : List Nat) : List Row → List Row
  | [row] => [row]
  | cell => (groups (fun row => R.map (label row)) cell).toList.flatMap (·.2.take 1)

/-- A cell in a node. The product of the label counts at `j` and `needed` other candidates is at most
`min (count at j) threshold * above / below`. -/
structure Cell where
  rows : List Row
  threshold : Nat
  above : Nat
  below : Nat

/-- The threshold is the last of the `needed + 1` largest counts, and `above / below` is the product of
the others. Written so, the bound holds for any threshold, and nothing need be proved of the sorting. -/
def Cell.of (R : List Nat) (needed : Nat) (rows : List Row) : Cell :=
  if rows.length ≤ 1 then ⟨rows, 0, 0, 0⟩ else
  let counts := R.map fun i => (shown rows i).size
  let others := min needed (R.length - 1)
  let t := max 1 (counts.mergeSort (· ≥ ·))[others]!
  ⟨rows, t, t ^ others * (counts.map fun c => if t < c then c else 1).prod,
    (counts.map fun c => if t < c then t else 1).prod⟩

def Cell.reach (cell : Cell) (j : Nat) : Nat :=
  if cell.rows.length ≤ 1 then cell.rows.length
  else min cell.rows.length (min (shown cell.rows j).size cell.threshold * cell.above / cell.below)

def split (j : Nat) (cell : List Row) : List (List Row) := (groups (label · j) cell).toList.map (·.2)

def cases (target : Nat) : Cases (List (List Row)) where
  price cells candidates := 50 * (cells.map (·.length)).sum * (candidates + 2)
  enter cells needed left :=
    let R := left.toList
    let cells := cells.map fun cell => Cell.of R needed (oneEach R cell)
    let price := 200 + (cells.map fun cell => 50 * cell.rows.length + cell.above.log2).sum
    .of (fun _ => .spend price) fun j =>
      if target ≤ (cells.map (·.reach j)).sum then some (cells.flatMap (split j ·.rows)) else none

/-- If no coordinate shows more than `ℓ + 1` labels, the tree is one of `ds-at-most`. No class has `2^64`
rows, so capping the exponent changes nothing but the cost. -/
def checkAtMost (n : Nat) (rows : Array Row) (ℓ value : Nat) (tree : Tree) : Job :=
  .spend (200 * rows.size * (n + 1)) >>
  if ∀ j ∈ List.range n, (shown rows.toList j).size ≤ ℓ + 1 then
    Sauer.checkAtMost n rows ℓ value tree
  else
    let untwinned := rootCandidates n rows
    walk (cases ((ℓ + 1) ^ min (value + 1) 64)) [rows.toList] value
      (if value < untwinned.length then untwinned else List.range n) tree

variable {V R : List Nat} {cell : List Row}

def count (V : List Nat) (cell : List Row) : Nat := patternCount V (cell.map Array.toList)

theorem count_oneEach (sub : V ⊆ R) : count V cell ≤ count V (oneEach R cell) := by
  unfold oneEach
  split
  · exact Nat.le_refl _
  refine patternCount_mono (List.forall_mem_map.2 fun row member => ?_)
  have group := getD_groups (key := fun row : Row => R.map (label row)) (xs := cell) (R.map (label row))
  have inside : row ∈ cell.filter (fun other => R.map (label other) == R.map (label row)) := by simp [member]
  have first := (List.mem_filter.1 (List.head_mem (List.ne_nil_of_mem inside))).2
  refine ⟨_, List.mem_map_of_mem (a := List.head _ (List.ne_nil_of_mem inside))
    (List.mem_flatMap.2 ⟨_, mem_toList_of_mem_getD (group ▸ inside), ?_⟩), project_eq_iff.2 fun i hi => ?_⟩
  · simp only [group, List.take_one, List.head?_eq_some_head (List.ne_nil_of_mem inside), Option.toList,
      List.mem_singleton]
  · simpa only [label_eq] using List.map_inj_left.1 (eq_of_beq first) i (sub hi)

theorem count_split : count V cell ≤ ((split j cell).map (count (V.erase j))).sum := by
  refine Nat.le_trans (patternCount_le_sum (parts := (split j cell).map (·.map Array.toList)) ?_) ?_
  · refine List.forall_mem_map.2 fun row member => ?_
    have inside : row ∈ (groups (label · j) cell).getD (label row j) [] :=
      by simp only [getD_groups]; simp [member]
    exact ⟨_, List.mem_map_of_mem (List.mem_map_of_mem (mem_toList_of_mem_getD inside)),
      List.mem_map_of_mem inside⟩
  rw [List.map_map]
  refine sum_le_sum (List.forall_mem_map.2 fun (a, part) member => patternCount_le_of_constant (a := a) ?_)
  have group := getD_groups (key := (label · j)) (xs := cell) a
  rw [Std.HashMap.getD_eq_getD_getElem?, Std.HashMap.mem_toList_iff_getElem?_eq_some.1 member] at group
  simp only [Option.getD_some] at group
  subst group
  refine List.forall_mem_map.2 fun row inside => ?_
  have here := (List.mem_filter.1 inside).2
  rwa [beq_iff_eq, label_eq] at here

/-- Cap each count in `V` at `t`, and make up for it with the counts in all of `R` that are above `t`. -/
theorem prod_le_capped (c : Nat → Nat) (t : Nat) (nodup : V.Nodup) (sub : V ⊆ R) :
    (V.map c).prod * (R.map fun i => if t < c i then t else 1).prod ≤
      (V.map fun i => min (c i) t).prod * (R.map fun i => if t < c i then c i else 1).prod := by
  induction V generalizing R with
  | nil =>
    clear sub
    simp only [List.map_nil, List.prod_nil, Nat.one_mul]
    induction R with
    | nil => simp
    | cons i R ih => exact Nat.mul_le_mul (by grind) ih
  | cons i V ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    obtain ⟨hi, sub⟩ := List.cons_subset.1 sub
    have ih := ih (R := R.erase i) nodup fun x hx => (List.mem_erase_of_ne (by grind)).2 (sub hx)
    have one : c i * (if t < c i then t else 1) = min (c i) t * (if t < c i then c i else 1) := by
      split
      · rw [Nat.min_eq_right (by omega), Nat.mul_comm]
      · rw [Nat.min_eq_left (by omega)]
    simp only [((List.perm_cons_erase hi).map _).prod_nat, List.map_cons, List.prod_cons]
    rw [Nat.mul_mul_mul_comm, one, Nat.mul_mul_mul_comm _ (List.prod _)]
    exact Nat.mul_le_mul_left _ ih

theorem Cell.rows_of {needed : Nat} : (Cell.of R needed cell).rows = cell := by
  unfold Cell.of; split <;> rfl

theorem count_le_reach {needed : Nat} (nodup : V.Nodup) (sub : V ⊆ R) (size : V.length = needed + 1)
    (hj : j ∈ V) :
    count V cell ≤ (Cell.of R needed cell).reach j := by
  have short : count V cell ≤ cell.length :=
    by simpa [count] using patternCount_le_length (S := V) (H := cell.map Array.toList)
  simp only [Cell.reach, Cell.rows_of]
  split
  · exact short
  next several =>
  refine Nat.le_min.2 ⟨short, ?_⟩
  have enough := nodup.length_le_of_subset sub
  simp only [Cell.of, if_neg several, show min needed (R.length - 1) =
    needed by omega, List.map_map, Function.comp_def]
  generalize ht : max 1 _ = t
  refine Nat.le_trans (patternCount_le_prod (Y := fun i => (shown cell i).toList)
    (List.forall_mem_map.2 fun row member i _ => mem_shown member)) ?_
  simp only [Std.HashSet.length_toList]
  refine (Nat.le_div_iff_mul_le (List.prod_pos_iff_forall_pos_nat.2 (List.forall_mem_map.2 fun i _ => ?_))).2 ?_
  · split <;> omega
  refine Nat.le_trans (prod_le_capped _ t nodup sub) ?_
  rw [← Nat.mul_assoc, ((List.perm_cons_erase hj).map _).prod_nat,
    show needed = (V.erase j).length by simp [hj, size]]
  refine Nat.mul_le_mul_right _ (Nat.mul_le_mul_left _ ?_)
  induction V.erase j with
  | nil => simp
  | cons i _ ih => rw [List.length_cons, Nat.pow_succ']; exact Nat.mul_le_mul (Nat.min_le_right _ _) ih

theorem cases_sound {target : Nat} : (cases target).Sound fun cells V =>
    target ≤ (cells.map (count V)).sum where
  close _ := by simp [cases, noLabels]
  keeps {cells V needed left} many nodup size sub := Refiner.of_keeps fun j hj => by
    have sub : V ⊆ left.toList := fun i hi => Std.TreeSet.mem_toList.2 (sub i hi)
    replace many := Nat.le_trans many (sum_le_sum fun cell _ => count_oneEach sub)
    refine ⟨_, if_pos (Nat.le_trans many ?_), Nat.le_trans many ?_⟩
    · rw [List.map_map]
      exact sum_le_sum fun cell _ => count_le_reach nodup sub size hj
    · clear many
      induction cells with
      | nil => simp
      | cons cell cells ih =>
        simp only [List.map_cons, List.flatMap_cons, List.map_append, List.sum_append_nat, List.sum_cons,
          Cell.rows_of]
        exact Nat.add_le_add count_split ih

theorem checkAtMost_sound {tree : Tree} (hH : IsClass k n (classOf rows)) (hℓ : 0 < ℓ)
    (ok : (checkAtMost n rows ℓ value tree).Passes) : ExponentialAtMost n ℓ (classOf rows) value := by
  have ok := ok.2
  dsimp only at ok
  split at ok
  next few =>
    refine fun S shatters => (Sauer.checkAtMost_sound hH hℓ ok).natarajan S (shatters.natarajan fun j hj => ?_)
    exact ⟨(shown rows.toList j).toList,
      by simpa using few j (List.mem_range.2 hj), List.forall_mem_map.2 fun _ => mem_shown⟩
  refine exponentialAtMost_iff.2 fun ⟨S, ⟨nodup, range, many⟩, size⟩ => ?_
  have many := Nat.le_trans (Nat.pow_le_pow_right ℓ.succ_pos (Nat.min_le_left _ 64)) (size ▸ many)
  split at ok
  next enough =>
    -- Exchange each coordinate for its first twin, and make up the size with other first twins.
    obtain ⟨twin, twins⟩ := exists_twin n rows
    obtain ⟨T, apart, covers, candidates, size⟩ := exists_between (xs := S.map twin) (size := value + 1)
      (ys := rootCandidates n rows) (List.nodup_range.sublist List.filter_sublist)
      (List.forall_mem_map.2 fun j hj => (twins j (range j hj)).1) (by simp [size]) enough
    exact walk_sound cases_sound ok apart size candidates <| Nat.le_trans many <|
      patternCount_le_of_determined fun p hp q hq agree j hj =>
        ((twins j (range j hj)).2 p hp q hq).1 (agree _ (covers (List.mem_map_of_mem hj)))
  next => exact walk_sound cases_sound ok nodup size (fun j hj => List.mem_range.2 (range j hj)) many

def atLeast : Rule ExponentialAtLeast where
  check _ n rows ℓ value proof :=
    .reading (do proof.plainProof ["coordinates"]; proof.listAt "coordinates") (checkAtLeast n rows ℓ value ·)
  sound _ _ ok := (Job.of_reading ok).elim fun _ => checkAtLeast_sound

def atMost : Rule ExponentialAtMost where
  check _ n rows ℓ value proof := .check (checkValue n value) >> Job.reading (proof.optionalName "method") fun method =>
    if method = some "changes" then .reading (Changes.readEdges proof) (Changes.check n rows ((ℓ + 1) ^ min (value + 1) 64) (value + 1))
    else .reading (readTree proof) (checkAtMost n rows ℓ value)
  sound {_ _ ℓ _ _ _} hH hℓ ok := by
    obtain ⟨method, ok⟩ := Job.of_reading ok.2
    split at ok <;> obtain ⟨_, ok⟩ := Job.of_reading ok
    · refine exponentialAtMost_iff.2 fun ⟨S, ⟨nodup, range, many⟩, size⟩ => ?_
      rw [← size] at ok
      exact Nat.not_le.2 (Changes.check_sound ok nodup range) (Nat.le_trans (Nat.pow_le_pow_right ℓ.succ_pos (Nat.min_le_left ..)) many)
    · exact checkAtMost_sound hH hℓ ok

end Sauer.Exponential
