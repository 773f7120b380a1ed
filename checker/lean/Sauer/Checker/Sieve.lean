import Sauer.Checker.Cells
import Sauer.Checker.Masks

/-!
# The core of a refinement by a narrow column

Each cell has a mask of the labels whose parts are still in play. A line of parts lies either within
one cell, or above a line of cells with one label, so the lines of the cells serve for every column,
and one pass over such a line counts all the labels at once.
-/

namespace Sauer

/-- The pattern as a number in base `k`, without its entry `i`. -/
def lineCode (k : Nat) : (i : Nat) → Word → Nat
  | _, [] => 0
  | 0, _ :: rest => rest.foldl (· * k + ·) 0
  | i + 1, a :: rest => a + k * lineCode k i rest

theorem lineCode_line {k i : Nat} {p : Word} : lineCode k i (line i p) = lineCode k i p := by
  fun_induction lineCode k i p <;> simp_all [line, lineCode]

/-- Each line of cells, in each direction, as a list of indices. -/
def linesOf (k chosen : Nat) (cells : Array Cell) : List (List Nat) :=
  (List.range chosen).flatMap fun i =>
    (groups (fun c => lineCode k i cells[c]!.pattern) (List.range cells.size)).toList.map (·.2)

variable (ℓ width : Nat)

/-- The parts of a cell form a line, so unless there are more than `ℓ` they all go. -/
@[inline] def ifLong (mask : Nat) : Nat := if hasMoreThan mask ℓ then mask else 0

/-- The mask of a cell, given the sizes of its parts. -/
@[inline] def largeParts (least : Nat) (size : Nat → Nat) : Nat :=
  ifLong ℓ (maskOf (least ≤ size ·) width)

def restrict (labels : Nat) (masks : Array Nat) : List Nat → Array Nat
  | [] => masks
  | c :: rest => restrict labels (masks.modify c (· &&& labels)) rest

/-- On each line of cells, keep only the bits that more than `ℓ` of its masks have. -/
def cross (lines : List (List Nat)) (masks : Array Nat) : Array Nat :=
  lines.foldl (fun masks line => restrict (inMoreThan ℓ width masks line) masks line) masks

/-- Delete the parts on short lines, once in each direction. -/
def sweep (lines : List (List Nat)) (masks : Array Nat) : Array Nat := (cross ℓ width lines masks).map (ifLong ℓ)

/-- The cells are a core, so if each has the same labels, their parts are one too. -/
def alike (masks : Array Nat) : Bool :=
  let first := masks.getD 0 0
  masks.all (· == first)

/-- Sweep until only the core is left, unless that takes more than so many `sweeps`. -/
def settle (lines : Thunk (List (List Nat))) (masks : Array Nat) : (sweeps : Nat) → Option (Array Nat)
  | 0 => none
  | sweeps + 1 =>
    if alike masks then masks else
      let swept := sweep ℓ width lines.get masks
      if swept == masks then masks else settle lines swept sweeps

variable {ℓ width} {j k least : Nat} {U V : List Nat} {P : List Word} {p : Word} {cell : Cell}
  {cells : Array Cell} {columns : Array Column} {masks : Array Nat} {home : Word → Nat}

/-- `home` finds the cell for each pattern of `P`. -/
def Homes (columns : Array Column) (U : List Nat) (P : List Word) (cells : Array Cell) (home : Word → Nat) : Prop :=
  ∀ p ∈ P, home (project U p) < cells.size ∧ cells[home (project U p)]!.Holds columns U P p

theorem Covers.exists_homes (covers : Covers columns U P cells) : ∃ home, Homes columns U P cells home := by
  have (u : Word) : ∃ c, ∀ p ∈ P, project U p = u → c < cells.size ∧ cells[c]!.Holds columns U P p := by
    by_cases shown : ∃ p ∈ P, project U p = u
    · obtain ⟨p, hp, rfl⟩ := shown
      obtain ⟨cell, member, holds⟩ := covers p hp
      obtain ⟨c, hc, rfl⟩ := Array.getElem_of_mem member
      exact ⟨c, fun q _ same => ⟨hc, by rwa [getElem!_pos cells c hc, Cell.Holds, same]⟩⟩
    · exact ⟨0, fun p hp same => (shown ⟨p, hp, same⟩).elim⟩
  exact ⟨fun u => (this u).choose, fun p hp => (this _).choose_spec p hp rfl⟩

/-- For each row of `P`, the mask of its cell still has that row's `bit`. -/
def KeepsBit (bit : Word → Nat) (U : List Nat) (P : List Word) (home : Word → Nat) (masks : Array Nat) : Prop :=
  ∀ p ∈ P, (masks.getD (home (project U p)) 0).testBit (bit p)

/-- The masks still have every part that holds a row of `P`. -/
def Keeps (j : Nat) (U : List Nat) (P : List Word) (home : Word → Nat) (masks : Array Nat) : Prop :=
  ∀ p ∈ P, (masks.getD (home (project U p)) 0).testBit (entry p j)

theorem Cell.Holds.below (holds : cell.Holds columns U P p) (hp : p ∈ P) : entry p j < columns[j]!.width := by
  obtain ⟨i, -, rfl⟩ := holds.2 p hp rfl
  exact entry_wordAt ▸ columns[j]!.below i

theorem Cell.Holds.of_same {q : Word} (holds : cell.Holds columns U P p) (same : project U q = project U p) :
    cell.Holds columns U P q := by rwa [Holds, same]

variable (choice : Choice ℓ least j U V P)
include choice

theorem Choice.ifLong_eq {mask : Nat} (hp : p ∈ P)
    (kept : ∀ q ∈ P, project U q = project U p → mask.testBit (entry q j)) :
    ifLong ℓ mask = mask := by
  obtain ⟨N, hN, apart, long, agree⟩ := choice.cube.2 p hp j (by simp)
  refine if_pos (hasMoreThan_of_labels apart (by simpa) (List.forall_mem_map.2 fun q hq => ?_))
  exact kept q (hN hq) <| project_eq_iff.2 fun i hi =>
    agree q hq i (by simp [hi]) (by rintro rfl; simpa [hi] using choice.nodup)

theorem Choice.testBit_largeParts {size : Nat → Nat} (hp : p ∈ P) (holds : cell.Holds columns U P p)
    (sizes : ∀ a < columns[j]!.width, size a = (cell.rows.toList.filter (label columns[j]!.labels · == a)).length) :
    (largeParts ℓ columns[j]!.width least size).testBit (entry p j) := by
  have kept (q) (hq : q ∈ P) (same : project U q = project U p) :
      (maskOf (least ≤ size ·) columns[j]!.width).testBit (entry q j) := by
    have holds := holds.of_same same
    rw [testBit_maskOf, if_pos (holds.below hq), sizes _ (holds.below hq)]
    exact decide_eq_true (choice.large hq holds)
  rw [largeParts, choice.ifLong_eq hp kept]
  exact kept p hp rfl

variable (homes : Homes columns U P cells home)
include homes

/-- The line of parts through a row of `P` is long, since each of its neighbours has a cell of its own. -/
theorem KeepsBit.long_line {bit : Word → Nat} {listed : List Nat} (keeps : KeepsBit bit U P home masks)
    (level : ∀ p q, entry q j = entry p j → bit q = bit p)
    (member : listed ∈ linesOf k U.length cells) (hp : p ∈ P) (on : home (project U p) ∈ listed) :
    ℓ < listed.countP fun c => (masks.getD c 0).testBit (bit p) := by
  simp only [linesOf, List.mem_flatMap, List.mem_range, List.mem_map] at member
  obtain ⟨i, hi, ⟨code, listed⟩, member, rfl⟩ := member
  obtain rfl := eq_of_mem_toList_groups member
  obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 (List.nodup_append.1 choice.nodup).1
  obtain ⟨N, hN, apart, long, agree⟩ := choice.cube.2 p hp U[i] (by simp)
  have cellsApart : (N.map fun q => home (project U q)).Nodup :=
    List.pairwise_map.2 <| (List.pairwise_map.1 apart).imp_of_mem fun {q r} hq hr differ same => differ <|
      project_eq_iff.1 ((homes q (hN hq)).2.1.symm.trans (same ▸ (homes r (hN hr)).2.1)) _ (by simp)
  rw [List.countP_eq_length_filter]
  refine Nat.lt_of_lt_of_le (by simpa using long)
    (cellsApart.length_le_of_subset (List.forall_mem_map.2 fun q hq => ?_))
  have sameLine : line i (project U q) = line i (project U p) :=
    (line_eq_iff length_project length_project hi).2 <|
      (project_agree_iff nodup hi).2 fun t ht => agree q hq t (by simp [ht])
  have sameLabel := agree q hq j (by simp) fun same => fresh (same ▸ List.getElem_mem hi)
  refine List.mem_filter.2 ⟨List.mem_filter.2 ⟨List.mem_range.2 (homes q (hN hq)).1, ?_⟩, level p q sameLabel ▸ keeps q (hN hq)⟩
  have on := (List.mem_filter.1 on).2
  rw [(homes p hp).2.1] at on
  rwa [(homes q (hN hq)).2.1, ← lineCode_line, sameLine, lineCode_line]

theorem KeepsBit.cross {bit : Word → Nat} (keeps : KeepsBit bit U P home masks)
    (level : ∀ p q, entry q j = entry p j → bit q = bit p) (narrow : ∀ p ∈ P, bit p < width) :
    KeepsBit bit U P home (cross ℓ width (linesOf k U.length cells) masks) := by
  have restricted {labels c a : Nat} (listed : List Nat) (masks : Array Nat) (kept : (masks.getD c 0).testBit a)
      (allowed : c ∈ listed → labels.testBit a) : ((restrict labels masks listed).getD c 0).testBit a := by
    clear keeps homes choice
    fun_induction restrict labels masks listed with
    | case1 => exact kept
    | case2 masks d rest ih =>
      refine ih ?_ fun member => allowed (.tail _ member)
      simp only [Array.getD_eq_getD_getElem?, Array.getElem?_modify] at kept ⊢
      cases h : masks[c]? <;> by_cases d = c <;> simp_all
  exact List.foldlRecOn (motive := KeepsBit bit U P home) _ _ keeps fun masks keeps listed member p hp =>
    restricted _ _ (keeps p hp) fun on => testBit_inMoreThan (narrow p hp) (keeps.long_line choice homes level member hp on)

theorem Keeps.sweep (keeps : Keeps j U P home masks) :
    Keeps j U P home (sweep ℓ columns[j]!.width (linesOf k U.length cells) masks) := by
  have keeps := KeepsBit.cross (k := k) (bit := (entry · j)) choice homes keeps (fun _ _ => id) fun p hp => (homes p hp).2.below hp
  unfold Sauer.sweep
  generalize cross _ _ _ _ = masks' at keeps
  intro p hp
  have long := choice.ifLong_eq (mask := masks'.getD (home (project U p)) 0) hp
    fun q hq same => same ▸ keeps q hq
  have kept := keeps p hp
  simp only [Array.getD_eq_getD_getElem?, Array.getElem?_map] at long kept ⊢
  cases h : masks'[home (project U p)]? <;> simp only [h, Option.map, Option.getD] at long kept ⊢
  · exact kept
  · rwa [long]

theorem Keeps.settle {lines : Thunk (List (List Nat))} {sweeps : Nat} {settled : Array Nat}
    (keeps : Keeps j U P home masks) (exact : lines.get = linesOf k U.length cells)
    (ends : settle ℓ columns[j]!.width lines masks sweeps = some settled) : Keeps j U P home settled := by
  fun_induction Sauer.settle ℓ columns[j]!.width lines masks sweeps with
  | case1 => contradiction
  | case2 | case3 => exact Option.some.inj ends ▸ keeps
  | case4 _ _ _ swept _ ih => exact ih (by simpa only [swept, exact] using keeps.sweep choice homes) ends

end Sauer
