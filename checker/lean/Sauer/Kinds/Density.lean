import Std.Data.HashSet
import Sauer.Checker.Groups
import Sauer.Checker.Rule
import Sauer.Kinds.Lists
import Sauer.Theory.Density

/-! # The claims `density`, `density-at-least` and `density-at-most` -/

namespace Sauer.Density

/-- One item of the proof's `edges`. -/
structure Entry where
  direction : Nat
  rows : List Nat
  kept : List Nat
  shares : List Nat

variable {k n ℓ p q j : Nat} {rows : Array Row}

def mix (j a : Nat) : Nat := (mixHash (hash j) (hash a) >>> 32).toNat

def fingerprint (n : Nat) (row : Row) : Nat := ((List.range n).map fun j => mix j (label row j)).sum

/-- The rows that may lie on a large edge in direction `j`. Rows on one edge have the same fingerprint
once `j` is taken out of it, so most rows are ruled out without being read again. -/
def suspects (rows : Array Row) (prints : Array Nat) (ℓ j : Nat) : List Nat :=
  let key (u : Nat) := prints[u]! - mix j (label rows[u]! j)
  let sizes := (groups key (List.range rows.size)).map fun _ group => group.length
  (List.range rows.size).filter fun u => ℓ < sizes.getD (key u) 0

def rest (rows : Array Row) (j u : Nat) : Word := rows[u]!.toList.eraseIdx j

/-- The edges in direction `j` of the rows with the indices `members`. -/
def edgesAmong (rows : Array Row) (j : Nat) (members : List Nat) : List (List Nat) :=
  let found := groups (rest rows j) members
  found.keys.map (found.getD · [])

def largeEdges (rows : Array Row) (ℓ j : Nat) (members : List Nat) : List (Nat × List Nat) :=
  (((edgesAmong rows j members).filter (ℓ < ·.length)).mergeSort (·.headD 0 ≤ ·.headD 0)).map (j, ·)

/-- Check that each entry shares out `q (|e| - ℓ)`, and that no row gets more than `p` in all. -/
def checkShares (what : String) (m ℓ q p : Nat) (shares : Entry → List Nat) (entries : List Entry) : Check := do
  entries.zipIdx |> each fun (entry, i) => require
    ((shares entry).length = entry.rows.length ∧ (∀ s ∈ shares entry, s ≤ q) ∧
      (shares entry).sum = q * (entry.rows.length - ℓ))
    s!"edge {i} must give its rows {what} of at most {q} each, and {q * (entry.rows.length - ℓ)} in all"
  let given := groups (·.2.1) (entries.flatMap fun entry =>
    (entry.rows.zip (shares entry)).map (entry.direction, ·))
  List.range m |> each fun u =>
    let load := ((given.getD u []).map (·.2.2)).sum
    require (load ≤ p) s!"the {what} of row {u} add up to {load}, above {p}"

/-- 1 for each row that the edge leaves out. -/
def Entry.leftOut (entry : Entry) : List Nat :=
  let kept := Std.HashSet.ofList entry.kept
  entry.rows.map fun u => if kept.contains u then 0 else 1

/-- Go on with the suspects of each direction. -/
def withSuspects (n : Nat) (rows : Array Row) (ℓ : Nat) (next : (Nat → List Nat) → Check) : Job :=
  .spend (200 * rows.size * (n + 1)) >>
  let prints := rows.map (fingerprint n)
  let likely := Array.ofFn (n := n) fun j => suspects rows prints ℓ j
  .spend (100 * (n + 10) * (likely.toList.map (·.length)).sum) >> Job.check (next (likely[·]!))

/-- Go on with the excess and the size of the subclass, whose quotient is its density. -/
def withExcess (n : Nat) (rows : Array Row) (ℓ : Nat) (likely : Nat → List Nat) (subclass : List Nat)
    (next : (excess size : Nat) → Check) : Check := do
  let inside := Std.HashSet.ofList subclass
  let size := ((List.range rows.size).filter inside.contains).length
  require (0 < size ∧ increasing subclass ∧ ∀ u ∈ subclass, u < rows.size)
    s!"the densest rows must be one or more, strictly increasing and below {rows.size}"
  next ((List.range n).map fun j =>
    ((edgesAmong rows j ((likely j).filter inside.contains)).map (·.length - ℓ)).sum).sum size

def checkEdges (n : Nat) (rows : Array Row) (ℓ : Nat) (likely : Nat → List Nat) (entries : List Entry) : Check :=
  require (entries.map (fun entry => (entry.direction, entry.rows)) =
    (List.range n).flatMap fun j => largeEdges rows ℓ j (likely j)) "rule 2: the entries are not the large edges"

def check (n : Nat) (rows : Array Row) (ℓ p q outdegree : Nat) (subclass : List Nat) (entries : List Entry) : Job :=
  withSuspects n rows ℓ fun likely => do
    withExcess n rows ℓ likely subclass fun excess size => require (0 < q ∧ p * size = q * excess ∧ p.gcd q = 1)
      s!"rule 1: the densest rows have density {mkRat excess size}, which is not the value"
    require (p ≤ outdegree * q ∧ outdegree * q < p + q) s!"rule 1: max_outdegree is not the value rounded up"
    checkEdges n rows ℓ likely entries
    require (∀ entry ∈ entries, increasing entry.kept ∧ entry.kept.length = ℓ)
      s!"rule 3: each edge must keep {ℓ} rows, strictly increasing"
    within "rule 3" (checkShares "out-degrees" rows.size ℓ 1 outdegree (·.leftOut) entries)
    within "rule 4" (checkShares "shares" rows.size ℓ q p (·.shares) entries)

theorem edge_map {members : List Nat} {f : Word} :
    edge (members.map (rows[·]!.toList)) j f = (members.filter (rest rows j · == f)).map (rows[·]!.toList) :=
  List.filter_map

theorem fingerprint_eq {a b : Row} (hj : j < n) (same : a.toList.eraseIdx j = b.toList.eraseIdx j) :
    fingerprint n a - mix j (label a j) = fingerprint n b - mix j (label b j) := by
  simp only [fingerprint, ((List.perm_cons_erase (List.mem_range.2 hj)).map _).sum_nat, List.map_cons,
    List.sum_cons, Nat.add_sub_cancel_left, label_eq, entry, List.getD_eq_getElem?_getD]
  refine congrArg _ (List.map_congr_left fun i hi => ?_)
  have differs := (List.nodup_range.mem_erase_iff.1 hi).1
  have := congrArg (·[if i < j then i else i - 1]?) same
  simp only [List.getElem?_eraseIdx] at this
  grind

/-- No large edge is missed. -/
theorem mem_largeEdges {f : Word} (hj : j < n)
    (large : ℓ < ((List.range rows.size).filter (rest rows j · == f)).length) :
    (j, (List.range rows.size).filter (rest rows j · == f)) ∈
      largeEdges rows ℓ j (suspects rows (rows.map (fingerprint n)) ℓ j) := by
  have whole : (groups (rest rows j) (suspects rows (rows.map (fingerprint n)) ℓ j)).getD f [] =
      (List.range rows.size).filter (rest rows j · == f) := by
    rw [getD_groups, suspects, List.filter_filter]
    refine List.filter_congr fun u hu => Bool.and_eq_left_iff_imp.2 fun on => decide_eq_true ?_
    rw [getD_map (fallback := []) (f := List.length) (image := 0) rfl, getD_groups]
    refine Nat.lt_of_lt_of_le large ?_
    simp only [← List.countP_eq_length_filter]
    refine List.countP_mono_left fun v hv also => beq_iff_eq.2 ?_
    have print (u) (hu : u ∈ List.range rows.size) : (rows.map (fingerprint n))[u]! =
        fingerprint n rows[u]! := by
      simp [List.mem_range.1 hu]
    rw [print u hu, print v hv]
    exact fingerprint_eq hj ((eq_of_beq also).trans (eq_of_beq on).symm)
  obtain ⟨u, member⟩ := List.exists_mem_of_length_pos (Nat.zero_lt_of_lt large)
  exact List.mem_map_of_mem (List.mem_mergeSort.2 (List.mem_filter.2
    ⟨List.mem_map.2 ⟨f, mem_keys_of_mem_getD (whole ▸ member), whole⟩, decide_eq_true large⟩))

theorem sum_edgesAmong_le {some all : List Nat} (sub : some.Sublist all) :
    ((edgesAmong rows j some).map (·.length - ℓ)).sum ≤
    (((all.map (rows[·]!.toList)).map (·.eraseIdx j)).eraseDups.map
      fun f => (edge (all.map (rows[·]!.toList)) j f).length - ℓ).sum := by
  rw [edgesAmong, List.map_map]
  refine Nat.le_trans (sum_le_sum fun f _ => ?_) (sum_le_of_support Std.HashMap.nodup_keys fun f _ nonzero =>
    ?_)
  · simp only [Function.comp, getD_groups, edge_map, List.length_map]
    exact Nat.sub_le_sub_right (sub.filter _).length_le _
  · obtain ⟨h, member⟩ := List.exists_mem_of_length_pos (l := edge (all.map (rows[·]!.toList)) j f) (by omega)
    obtain ⟨member, on⟩ := List.mem_filter.1 member
    exact List.mem_eraseDups.2 (List.mem_map.2 ⟨h, member, eq_of_beq on⟩)

theorem checkShares_sound {what : String} {shares : Entry → List Nat} {entries : List Entry}
    (nodup : (classOf rows).Nodup) (ok : checkShares what rows.size ℓ q p shares entries = .ok ())
    (complete : ∀ j < n, ∀ f, ℓ < ((List.range rows.size).filter (rest rows j · == f)).length →
      ∃ entry ∈ entries, (entry.direction, entry.rows) =
    (j, (List.range rows.size).filter (rest rows j · == f))) :
    ∃ w, Shares n ℓ q (classOf rows) w ∧ ∀ h ∈ classOf rows, load n w h ≤ p := by
  simp only [checkShares, bind_ok, each_ok, require_ok, getD_groups] at ok
  generalize all : entries.flatMap _ = given at ok
  let weight (j u : Nat) := min q (((given.filter (·.2.1 == u)).filter (·.1 == j)).map (·.2.2)).sum
  have size : (classOf rows).length = rows.size := by simp [classOf]
  refine ⟨fun j h => weight j ((classOf rows).idxOf h), ⟨fun _ _ => Nat.min_le_left _ _, fun j hj f => ?_⟩,
    fun h hh => ?_⟩
  · have index (u) (hu : u < rows.size) : (classOf rows).idxOf rows[u]!.toList = u := by
      simpa [classOf, hu] using nodup.idxOf_getElem u (size ▸ hu)
    have shape := edge_map (rows := rows) (members := List.range rows.size) (j := j) (f := f)
    rw [← classOf_eq] at shape
    rw [shape, List.length_map, List.map_map, Function.comp_def, List.map_congr_left (g := weight j) fun u hu =>
      congrArg (weight j) (index u (List.mem_range.1 (List.mem_filter.1 hu).1))]
    by_cases large : ℓ < ((List.range rows.size).filter (rest rows j · == f)).length
    · obtain ⟨entry, member, same⟩ := complete j hj f large
      obtain ⟨direction, same⟩ := Prod.mk.inj same
      obtain ⟨i, found⟩ := List.getElem?_of_mem member
      obtain ⟨length, small, total⟩ := ok.1 (entry, i) (List.mem_zipIdx_iff_getElem?.2 found)
      have each : ∀ pair ∈ entry.rows.zip (shares entry), pair.2 ≤ weight j pair.1 := fun pair inside =>
        Nat.le_min.2 ⟨small _ (List.of_mem_zip inside).2, le_sum_of_mem (f := (·.2.2)) (x := (j, pair)) (by
          simp only [List.mem_filter, BEq.rfl, and_true, ← all, ← direction]
          exact List.mem_flatMap.2 ⟨entry, member, List.mem_map_of_mem inside⟩)⟩
      have := sum_le_sum each
      rw [List.map_snd_zip (Nat.le_of_eq length), ← Function.comp_def (weight j), ← List.map_map,
        List.map_fst_zip (Nat.le_of_eq length.symm)] at this
      rwa [← same, ← total]
    · simp [Nat.sub_eq_zero_of_le (Nat.le_of_not_lt large)]
  · refine Nat.le_trans (sum_le_sum fun j _ => Nat.min_le_right _ _) ?_
    exact Nat.le_trans (sum_filter_le List.nodup_range _)
      (ok.2 _ (List.mem_range.2 (size ▸ List.idxOf_lt_length_of_mem hh)))

/-- These are the suspects of each direction. -/
def AreSuspects (n : Nat) (rows : Array Row) (ℓ : Nat) (likely : Nat → List Nat) : Prop :=
  ∀ j < n, likely j = suspects rows (rows.map (fingerprint n)) ℓ j

theorem withSuspects_sound {next : (Nat → List Nat) → Check} (ok : (withSuspects n rows ℓ next).Passes) :
    ∃ likely, AreSuspects n rows ℓ likely ∧ next likely = .ok () :=
  ⟨_, fun j hj => by simp [hj], ok.2.2⟩

variable {likely : Nat → List Nat} {subclass : List Nat} {entries : List Entry}

theorem withExcess_sound {next : Nat → Nat → Check} (are : AreSuspects n rows ℓ likely)
    (ok : withExcess n rows ℓ likely subclass next = .ok ()) :
    ∃ W, W.Sublist (classOf rows) ∧ W ≠ [] ∧ ∃ counted ≤ excess n ℓ W, next counted W.length = .ok () := by
  simp only [withExcess, bind_ok, require_ok] at ok
  refine ⟨((List.range rows.size).filter (Std.HashSet.ofList subclass).contains).map (rows[·]!.toList),
    classOf_eq ▸ List.filter_sublist.map _, List.length_pos_iff.1 (by rw [List.length_map]; exact ok.1.1), _,
    sum_le_sum fun j hj => sum_edgesAmong_le ?_, by rw [List.length_map]; exact ok.2⟩
  rw [are j (List.mem_range.1 hj)]
  exact List.filter_sublist.filter _

theorem checkEdges_sound (are : AreSuspects n rows ℓ likely) (ok : checkEdges n rows ℓ likely entries = .ok ()) :
    ∀ j < n, ∀ f, ℓ < ((List.range rows.size).filter (rest rows j · == f)).length →
      ∃ entry ∈ entries, (entry.direction, entry.rows) = (j, (List.range rows.size).filter (rest rows j · == f)) :=
  fun j hj _ large => List.mem_map.1
    (require_ok.1 ok ▸ List.mem_flatMap.2 ⟨j, List.mem_range.2 hj, are j hj ▸ mem_largeEdges hj large⟩)

theorem check_sound {outdegree : Nat} (hH : IsClass k n (classOf rows))
    (ok : (check n rows ℓ p q outdegree subclass entries).Passes) :
    HasMaxDensity n ℓ (classOf rows) ((p : Rat) / q) ∧ HasLeastOutdegree n ℓ (classOf rows) outdegree := by
  obtain ⟨likely, are, ok⟩ := withSuspects_sound ok
  simp only [bind_ok, require_ok, within_ok] at ok
  obtain ⟨densest, ⟨-, ceiling⟩, listed, -, whole, fractional⟩ := ok
  obtain ⟨W, sub, nonempty, counted, low, value⟩ := withExcess_sound are densest
  obtain ⟨hq, value, -⟩ := require_ok.1 value
  have dense : p * W.length ≤ q * excess n ℓ W := value ▸ Nat.mul_le_mul_left _ low
  obtain ⟨w, shares, light⟩ := checkShares_sound hH.1 fractional (checkEdges_sound are listed)
  obtain ⟨out, oriented, few⟩ := checkShares_sound hH.1 whole (checkEdges_sound are listed)
  exact ⟨hasMaxDensity_of_shares hq sub nonempty dense shares light,
    hasLeastOutdegree_of_shares hH.1 sub nonempty dense ceiling oriented few⟩

def readEdge : Json → Reading Entry
  | .array #[direction, rows, kept, shares] =>
    return ⟨← direction.integer "a direction", (← rows.integers "an edge's rows").toList,
      (← kept.integers "the rows kept").toList, (← shares.integers "the shares").toList⟩
  | _ => malformed "an edge must be [direction, rows, kept, shares]"

/-- The densest subclass, and the entry of each large edge. -/
def readProof (proof : Json) : Reading (List Nat × List Entry) := do
  proof.plainProof ["rows", "edges"]
  return (← proof.listAt "rows", ← proof.itemsAt "edges" readEdge)

def checkFraction (n : Nat) (value : Rat) : Check :=
  require (value ≤ n ∧ value.num < tooLarge ∧ value.den < tooLarge)
    s!"the value {value} must be at most {n}, and a fraction of two numbers below 2^53"

def atLeast : Rule DensityAtLeast where
  check _ n rows ℓ value proof := .check (checkFraction n value) >>
    Job.reading (do proof.plainProof ["rows"]; proof.listAt "rows") fun subclass =>
      withSuspects n rows ℓ fun likely => withExcess n rows ℓ likely subclass fun excess size =>
        require (value ≤ (excess : Rat) / size) s!"the densest rows have density {mkRat excess size}, below the value"
  sound _ _ ok := by
    obtain ⟨_, ok⟩ := Job.of_reading ok.2
    obtain ⟨likely, are, ok⟩ := withSuspects_sound ok
    obtain ⟨W, sub, nonempty, counted, low, value⟩ := withExcess_sound are ok
    have some := List.length_pos_iff.2 nonempty
    exact ⟨W, sub, nonempty, Rat.le_trans (require_ok.1 value)
      (div_le_div some some (by rw [Nat.mul_comm]; exact Nat.mul_le_mul_right _ low))⟩

def readShares : Json → Reading Entry
  | .array #[direction, rows, shares] => readEdge (.array #[direction, rows, .array #[], shares])
  | _ => malformed "an edge must be [direction, rows, shares]"

def atMost : Rule DensityAtMost where
  check _ n rows ℓ value proof := .check (checkFraction n value) >>
    Job.reading (do
      proof.plainProof ["denominator", "edges"]
      return (← proof.integerAt "denominator", ← proof.itemsAt "edges" readShares)) fun (q, entries) =>
      withSuspects n rows ℓ fun likely => do
        let p := (value * q).floor.toNat
        require (0 < q ∧ (p : Rat) / q ≤ value) "the denominator is 0"
        checkEdges n rows ℓ likely entries
        within "rule 4" (checkShares "shares" rows.size ℓ q p (·.shares) entries)
  sound hH _ ok W sub nonempty := by
    obtain ⟨⟨q, entries⟩, ok⟩ := Job.of_reading ok.2
    obtain ⟨likely, are, ok⟩ := withSuspects_sound ok
    simp only [bind_ok, require_ok, within_ok] at ok
    obtain ⟨w, shares, light⟩ := checkShares_sound hH.1 ok.2.2 (checkEdges_sound are ok.2.1)
    exact Rat.le_trans (div_le_div (List.length_pos_iff.2 nonempty) ok.1.1
      (shares.excess_le sub fun h hh => light h (sub.subset hh))) ok.1.2

end Sauer.Density
