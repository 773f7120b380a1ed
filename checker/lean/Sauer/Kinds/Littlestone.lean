import Std.Data.HashSet
import Sauer.Checker.Groups
import Sauer.Checker.Rule
import Sauer.Theory.Littlestone

/-! # The claims about the `ℓ`-Littlestone dimension -/

namespace Sauer.Littlestone

variable {n ℓ d j a : Nat} {rows : Array Row} {members : List Nat}

/-! ## The lower bound: a mistake tree -/

def readNode : Json → Reading (Nat × List Nat × List Json)
  | .array #[j, labels, subtrees] => return (← j.integer "a node's coordinate",
    (← labels.integers "a node's labels").toList, (← subtrees.items "a node's subtrees").toList)
  | _ => malformed "a node must be [coordinate, labels, subtrees]"

/-- A full tree of this depth, in which the row at each leaf shows `path` and the way down to that leaf. -/
def checkTree (n : Nat) (rows : Array Row) (ℓ : Nat) (path : List (Nat × Nat)) : (depth : Nat) → Json → Job
  | 0, leaf => .spend (100 + 10 * path.length) >> Job.reading (leaf.integer "a leaf") fun u =>
    require (u < rows.size ∧ ∀ edge ∈ path, label rows[u]! edge.1 = edge.2) s!"row {u} does not show the path to its leaf"
  | depth + 1, node => .reading (readNode node) fun (j, labels, subtrees) =>
    .check (require (j < n ∧ increasing labels ∧ labels.length = ℓ + 1 ∧ subtrees.length = ℓ + 1)
      s!"a node needs a coordinate below {n}, and {ℓ + 1} subtrees under strictly increasing labels") >>
    (labels.zip subtrees |> Job.each fun (a, subtree) => checkTree n rows ℓ ((j, a) :: path) depth subtree)

theorem checkTree_sound {path : List (Nat × Nat)} {node : Json} (ok : (checkTree n rows ℓ path d node).Passes) :
    LittlestoneAtLeast n ℓ ((classOf rows).filter fun h => path.all fun edge => entry h edge.1 == edge.2) d := by
  induction d generalizing path node with
  | zero =>
    obtain ⟨u, ok⟩ := Job.of_reading ok.2
    obtain ⟨hu, shown⟩ := require_ok.1 ok
    exact List.ne_nil_of_mem (List.mem_filter.2 ⟨mem_classOf.2 ⟨u, hu, rfl⟩, by simpa using shown⟩)
  | succ d ih =>
    obtain ⟨⟨j, labels, subtrees⟩, shaped, ok⟩ := Job.of_reading ok
    obtain ⟨hj, sorted, count, same⟩ := require_ok.1 shaped
    refine ⟨j, hj, labels, nodup_of_increasing sorted, count, fun a ha => ?_⟩
    rw [← List.map_fst_zip (l₁ := labels) (l₂ := subtrees) (by omega)] at ha
    obtain ⟨pair, member, rfl⟩ := List.mem_map.1 ha
    simpa [List.filter_filter] using ih (Job.passes_each.1 ok pair member)

def atLeast : Rule LittlestoneAtLeast where
  check _ n rows ℓ value proof := .check (checkValue n value) >>
    Job.reading (do proof.plainProof ["tree"]; proof.member "tree") (checkTree n rows ℓ [] value)
  sound _ _ ok := (Job.of_reading ok.2).elim fun _ ok =>
    (Embedding.ofSubset List.filter_sublist.subset).littlestoneAtLeast (checkTree_sound ok)

/-! ## The upper bound: levels of subclasses, each given by the numbers of its rows -/

def subclass (rows : Array Row) (members : List Nat) : List Word := members.map (rows[·]!.toList)

def part (rows : Array Row) (members : List Nat) (j a : Nat) : List Nat := members.filter (label rows[·]! j == a)

theorem filter_subclass : (subclass rows members).filter (entry · j == a) = subclass rows (part rows members j a) := by
  simp [subclass, part, List.filter_map, Function.comp_def]

/-- The subclass has no tree deeper than `d`, if none that is `listed` has a tree of depth `d`. A part is open
if it has enough rows for such a tree, and is not listed. -/
def checkSubclass (n : Nat) (rows : Array Row) (ℓ d : Nat) (listed : Std.HashSet (List Nat)) (members : List Nat) : Job :=
  let least := (ℓ + 1) ^ min d 64
  .spend (10 * members.length) >>
  if members.length < (ℓ + 1) * least then .spend 0 else
  .spend (n * (200 + 60 * members.length)) >>
  let splits := ((List.range n).map fun j => (j, groups (label rows[·]! j) members)).filter (ℓ < ·.2.size)
  if splits.length ≤ d then .spend 0 else Job.check <| splits |> each fun (j, parts) =>
    let isOpen (a : Nat) := let part := parts.getD a []; least ≤ part.length && !listed.contains part
    require (parts.keys.countP isOpen ≤ ℓ) s!"a subclass has more than {ℓ} open parts at coordinate {j}"

theorem mem_keys {u : Nat} (member : u ∈ part rows members j a) : a ∈ (groups (label rows[·]! j) members).keys := by
  obtain ⟨inside, same⟩ := List.mem_filter.1 member
  obtain rfl := eq_of_beq same
  rw [← Std.HashMap.map_fst_toList_eq_keys]
  exact List.mem_map_of_mem (f := (·.1)) (mem_toList_groups (key := (label rows[·]! j)) inside)

theorem checkSubclass_sound {listed : Std.HashSet (List Nat)} (hℓ : 0 < ℓ)
    (shallow : ∀ part ∈ listed, ¬LittlestoneAtLeast n ℓ (subclass rows part) d)
    (ok : (checkSubclass n rows ℓ d listed members).Passes) : ¬LittlestoneAtLeast n ℓ (subclass rows members) (d + 1) := by
  intro tree
  have least : (ℓ + 1) ^ min d 64 ≤ (ℓ + 1) ^ d := Nat.pow_le_pow_right ℓ.succ_pos (Nat.min_le_left ..)
  have large : (ℓ + 1) * (ℓ + 1) ^ min d 64 ≤ members.length :=
    Nat.le_trans (Nat.mul_le_mul_left _ least) (by simpa [subclass, Nat.pow_succ'] using tree.many_rows)
  simp only [checkSubclass, Job.passes_andThen, Nat.not_lt.2 large, if_false] at ok
  generalize found : List.filter _ (List.map _ (List.range n)) = splits at ok
  have splitting {j} (hj : j < n) (many : UsesLabels (subclass rows members) j (ℓ + 1)) :
      (j, groups (label rows[·]! j) members) ∈ splits := by
    obtain ⟨labels, apart, long, used⟩ := many
    refine found ▸ List.mem_filter.2 ⟨List.mem_map.2 ⟨j, List.mem_range.2 hj, rfl⟩, decide_eq_true ?_⟩
    rw [← Std.HashMap.length_keys]
    refine Nat.le_trans long (apart.length_le_of_subset fun a ha => ?_)
    obtain ⟨_, row, shown⟩ := used a ha
    obtain ⟨u, member, rfl⟩ := List.mem_map.1 row
    exact mem_keys (u := u) (List.mem_filter.2 ⟨member, by simpa using shown⟩)
  obtain ⟨S, nodup, size, split⟩ := tree.many_coordinates hℓ
  have many := nodup.length_le_of_subset (l₂ := splits.map (·.1)) fun j hj =>
    List.mem_map_of_mem (f := (·.1)) (splitting (split j hj).1 (split j hj).2)
  have ok := ok.2.2
  rw [if_neg (by simp at many; omega)] at ok
  obtain ⟨j, hj, labels, apart, count, subtrees⟩ := tree
  simp only [filter_subclass] at subtrees
  have rowsOf (a) (ha : a ∈ labels) : (ℓ + 1) ^ d ≤ (part rows members j a).length := by
    simpa [subclass] using (subtrees a ha).many_rows
  have row (a) (ha : a ∈ labels) : ∃ u, u ∈ part rows members j a :=
    List.exists_mem_of_length_pos (Nat.lt_of_lt_of_le (Nat.pow_pos ℓ.succ_pos) (rowsOf a ha))
  have few := require_ok.1 <| each_ok.1 ok _ <| splitting hj ⟨labels, apart, by omega, fun a ha =>
    have ⟨u, member⟩ := row a ha
    ⟨_, List.mem_map_of_mem (List.mem_filter.1 member).1, by simpa using (List.mem_filter.1 member).2⟩⟩
  rw [List.countP_eq_length_filter] at few
  refine Nat.not_succ_le_self ℓ (Nat.le_trans (Nat.le_trans (Nat.le_of_eq count.symm) (apart.length_le_of_subset fun a ha => ?_)) few)
  refine List.mem_filter.2 ⟨(row a ha).elim fun _ => mem_keys, ?_⟩
  simp only [getD_groups, Bool.and_eq_true, decide_eq_true_eq, Bool.not_eq_true', Std.HashSet.contains_eq_false_iff_not_mem]
  exact ⟨Nat.le_trans least (rowsOf a ha), fun listed => shallow _ listed (subtrees a ha)⟩

/-- The part with the label `a` at `j` of subclass `i` of the level before. -/
structure Entry where
  (i j a : Nat)

/-- No subclass of this level has a tree deeper than `d`. -/
def checkLevels (k n : Nat) (rows : Array Row) (ℓ d : Nat) (level : List (List Nat)) : List (List Entry) → Job
  | [] => Job.each (checkSubclass n rows ℓ d {}) level
  | entries :: later =>
    let sized := level.toArray.map fun members => (members, members.length)
    .check (require (0 < d) "there are more levels than the value") >>
    .check (require (∀ entry ∈ entries, entry.i < sized.size ∧ entry.j < n ∧ entry.a < k)
      "an entry of a level names no subclass, coordinate or label") >>
    .spend (entries.map fun entry => 200 + 100 * sized[entry.i]!.2).sum >>
    let following := entries.map fun entry => part rows sized[entry.i]!.1 entry.j entry.a
    Job.each (checkSubclass n rows ℓ d (.ofList following)) level >> checkLevels k n rows ℓ (d - 1) following later

theorem checkLevels_sound {k : Nat} {level : List (List Nat)} {levels : List (List Entry)} (hℓ : 0 < ℓ)
    (ok : (checkLevels k n rows ℓ d level levels).Passes) (member : members ∈ level) :
    ¬LittlestoneAtLeast n ℓ (subclass rows members) (d + 1) := by
  induction levels generalizing d level members with
  | nil => exact checkSubclass_sound hℓ (by simp) (Job.passes_each.1 ok _ member)
  | cons entries later ih =>
    obtain ⟨positive, -, -, here, next⟩ := ok
    refine checkSubclass_sound hℓ (fun part listed => ?_) (Job.passes_each.1 here _ member)
    rw [← Nat.sub_add_cancel (require_ok.1 positive)]
    exact ih next (List.contains_iff_mem.1 (Std.HashSet.mem_ofList.1 listed))

def readLevel (json : Json) : Reading (List Entry) := do
  (← json.items "a level").toList.mapM fun entry => do
    let #[i, j, a] ← entry.integers "a level's entry" | malformed "a level's entry must be [subclass, coordinate, label]"
    return ⟨i, j, a⟩

def atMost : Rule LittlestoneAtMost where
  check k n rows ℓ value proof := .check (checkValue n value) >>
    Job.reading (do proof.plainProof ["levels"]; proof.itemsAt "levels" readLevel)
      (checkLevels k n rows ℓ value [List.range rows.size])
  sound _ hℓ ok := (Job.of_reading ok.2).elim fun _ ok =>
    littlestoneAtMost_iff.2 (classOf_eq ▸ checkLevels_sound hℓ ok (.head _))

end Sauer.Littlestone
