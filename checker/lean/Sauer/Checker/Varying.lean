import Sauer.Checker.Cases

/-!
# The sieve, which puts a block of candidates through the cells at once

Each cell has a mask of the coordinates at which its rows vary. If refining by `j` leaves a core, the cells
that vary at `j` hold a pseudo-cube. So `j` is closed if the lines of the cells leave it in no mask.
-/

namespace Sauer

/-- So many coordinates fit in a machine word. -/
def blockWidth : Nat := 62

/-- For each row, one binary digit of its labels at the coordinates of a block. -/
def plane (columns : Array Column) (m block digit : Nat) : Array Nat :=
  .ofFn (n := m) fun u => maskOf (fun i => (label (columns.getD (block * blockWidth + i) default).labels u).testBit digit) blockWidth

/-- For each block, its planes. They are made when the block is first asked about. -/
abbrev Planes := Array (Thunk (List (Array Nat)))

def planesOf (columns : Array Column) (m digits : Nat) : Planes :=
  .ofFn (n := (columns.size + blockWidth - 1) / blockWidth) fun block =>
    .mk fun _ => (List.range digits).map (plane columns m block)

/-- Add to `mask` the bits in which the rows from place `t` on differ from `first`. -/
def differing (words rows : @& Array Nat) (first mask t : Nat) : Nat :=
  if inside : t < rows.size then differing words rows first (mask ||| (label words rows[t] ^^^ first)) (t + 1) else mask

def varying (rows : Array Nat) : List (Array Nat) → Nat
  | [] => 0
  | words :: planes => differing words rows (label words (label rows 0)) (varying rows planes) 0

/-- The coordinates that are left in some mask, once the lines have been crossed up to so many times. -/
def leftInCore (ℓ : Nat) (lines : Thunk (List (List Nat))) (asked : Nat) (masks : Array Nat) : (sweeps : Nat) → Nat
  | 0 => masks.foldl (· ||| ·) 0
  | sweeps + 1 =>
    let crossed := cross ℓ blockWidth lines.get masks
    let left := crossed.foldl (· ||| ·) 0
    if left &&& asked = 0 || crossed == masks then left else leftInCore ℓ lines asked crossed sweeps

/-- The bits of the coordinates of a block that may be open. -/
def Case.openIn (case : Case) (asked : Nat) (planes : List (Array Nat)) : Nat :=
  if case.tight then case.cells.foldl (fun left cell => if left = 0 then 0 else left &&& varying cell.rows planes) asked
  else leftInCore case.ℓ case.lines asked (case.cells.map fun cell => asked &&& varying cell.rows planes) 4

/-- Sift the candidates, which are in increasing order, a block at a time. `block` is the number of the latest, and
`asked` has a bit for each of its candidates, which are `waiting`. -/
def Case.sift (case : Case) (planes : Planes) (block asked : Nat) (waiting kept : List Nat) (later : List Nat) : List Nat :=
  let sifted (_ : Unit) := match planes[block]? with
    | none => waiting ++ kept
    | some planes => let mask := case.openIn asked planes.get; waiting.filter (mask.testBit <| · % blockWidth) ++ kept
  match later with
  | [] => sifted ()
  | j :: later =>
    if j / blockWidth = block then case.sift planes block (asked ||| 1 <<< (j % blockWidth)) (j :: waiting) kept later
    else case.sift planes (j / blockWidth) (1 <<< (j % blockWidth)) [j] (if waiting.isEmpty then kept else sifted ()) later

variable {columns : Array Column} {case : Case} {j i m digits : Nat} {U V : List Nat} {P : List Word}

theorem testBit_differing {words rows : Array Nat} {first mask t : Nat}
    (found : mask.testBit i ∨ ∃ s, ∃ inside : s < rows.size, t ≤ s ∧ (label words rows[s]).testBit i ≠ first.testBit i) :
    (differing words rows first mask t).testBit i := by
  fun_induction differing words rows first mask t with
  | case1 mask t _ ih =>
    refine ih ?_
    obtain set | ⟨s, inside, le, differs⟩ := found
    · simp [set]
    obtain rfl | lt := Nat.eq_or_lt_of_le le
    · exact .inl (by simp only [Nat.testBit_or, Nat.testBit_xor]; grind)
    · exact .inr ⟨s, inside, lt, differs⟩
  | case2 => grind

theorem testBit_varying {rows words : Array Nat} {planes : List (Array Nat)} {u v : Nat} (member : words ∈ planes)
    (hu : u ∈ rows) (hv : v ∈ rows) (differ : (label words u).testBit i ≠ (label words v).testBit i) :
    (varying rows planes).testBit i := by
  induction member with
  | tail _ _ ih => exact testBit_differing (.inl ih)
  | head =>
    obtain ⟨s, hs, rfl⟩ := Array.mem_iff_getElem.1 hu
    obtain ⟨t, ht, rfl⟩ := Array.mem_iff_getElem.1 hv
    by_cases same : (label words rows[s]).testBit i = (label words (label rows 0)).testBit i
    · exact testBit_differing (.inr ⟨t, ht, t.zero_le, same ▸ differ.symm⟩)
    · exact testBit_differing (.inr ⟨s, hs, s.zero_le, same⟩)

/-- Rows with different labels at `j` differ in some plane of its block. -/
def Separates (columns : Array Column) (j : Nat) (planes : List (Array Nat)) : Prop :=
  ∀ u v, label columns[j]!.labels u ≠ label columns[j]!.labels v →
    ∃ words ∈ planes, (label words u).testBit (j % blockWidth) ≠ (label words v).testBit (j % blockWidth)

theorem planesOf_separates {planes : Thunk (List (Array Nat))} (found : (planesOf columns m digits)[j / blockWidth]? = some planes)
    (hj : j < columns.size) (short : columns[j]!.labels.size ≤ m) (narrow : columns[j]!.width ≤ 2 ^ digits) :
    Separates columns j planes.get := fun u v differ => by
  simp only [planesOf, Array.getElem?_ofFn, Option.dite_none_right_eq_some, Option.some.injEq] at found
  obtain ⟨_, rfl⟩ := found
  obtain ⟨digit, differs⟩ := Nat.exists_testBit_ne_of_ne differ
  have low : digit < digits := Nat.lt_of_not_le fun high => differs <| by
    have zero (u) := Nat.testBit_lt_two_pow (Nat.lt_of_lt_of_le (columns[j]!.below u)
      (Nat.le_trans narrow (Nat.pow_le_pow_right Nat.two_pos high)))
    rw [zero, zero]
  have bit (u) : (label (plane columns m (j / blockWidth) digit) u).testBit (j % blockWidth) =
      (label columns[j]!.labels u).testBit digit := by
    have column : columns[j]?.getD default = columns[j]! := by simp [hj]
    by_cases hu : u < m
    · simp only [label, plane, Array.getD_eq_getD_getElem?, Array.getElem?_ofFn, hu, dite_true, Option.getD_some, testBit_maskOf,
        Nat.mod_lt j (show 0 < blockWidth by decide), if_true, Nat.div_add_mod', column]
    · simp only [label, plane, Array.getD_eq_getD_getElem?, Array.getElem?_ofFn, hu, dite_false,
        Array.getElem?_eq_none (Nat.le_trans short (Nat.le_of_not_lt hu)), Option.getD_none, Nat.zero_testBit]
  exact ⟨_, List.mem_map_of_mem (List.mem_range.2 low), by rwa [bit, bit]⟩

theorem testBit_foldl_or {masks : Array Nat} {c : Nat} (set : (masks.getD c 0).testBit i) : (masks.foldl (· ||| ·) 0).testBit i := by
  have all (xs : List Nat) (start : Nat) : (xs.foldl (· ||| ·) start).testBit i = (start.testBit i || xs.any (·.testBit i)) := by
    induction xs generalizing start <;> simp [*, Bool.or_assoc]
  rw [← Array.foldl_toList, all]
  by_cases inside : c < masks.size
  · exact Bool.or_eq_true_iff.2 (.inr (List.any_eq_true.2 ⟨masks[c], by simp, by simpa [inside] using set⟩))
  · simp [inside] at set

theorem Case.testBit_openIn {asked : Nat} {planes : List (Array Nat)} (follows : case.Follows columns U P) (hℓ : 0 < case.ℓ)
    (choice : Choice case.ℓ case.least j U V P) (separates : Separates columns j planes) (wanted : asked.testBit (j % blockWidth)) :
    (case.openIn asked planes).testBit (j % blockWidth) := by
  have varies {p cell} (hp : p ∈ P) (holds : Cell.Holds columns U P p cell) : (varying cell.rows planes).testBit (j % blockWidth) := by
    obtain ⟨N, hN, apart, long, agree⟩ := choice.cube.2 p hp j (by simp)
    have row (q) (hq : q ∈ N) := holds.2 q (hN hq) <| project_eq_iff.2 fun i hi =>
      agree q hq i (by simp [hi]) (by rintro rfl; simpa [hi] using choice.nodup)
    match N with
    | [] | [_] => simp at long <;> omega
    | q :: r :: _ =>
      obtain ⟨⟨u, hu, rfl⟩, v, hv, rfl⟩ := And.intro (row q (by simp)) (row r (by simp))
      obtain ⟨words, member, differ⟩ := separates u v fun same => by simp [entry_wordAt, -label_eq, same] at apart
      exact testBit_varying member hu hv differ
  unfold openIn
  split
  next tight =>
    rw [← Array.foldl_toList]
    refine List.foldlRecOn (motive := fun left : Nat => left.testBit (j % blockWidth)) _ _ wanted fun left set cell member => ?_
    obtain ⟨p, hp, holds⟩ := follows.covers.all_needed (choice.cube.mono (by grind))
      (List.nodup_append.1 (List.nodup_cons.1 choice.nodup).2).1 (follows.tight tight) (Array.mem_toList_iff.1 member)
    rw [if_neg (by rintro rfl; simp at set), Nat.testBit_and, set, varies hp holds]
    rfl
  obtain ⟨home, homes⟩ := follows.covers.exists_homes
  obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P choice.cube.1
  have keeps : KeepsBit (fun _ => j % blockWidth) U P home (case.cells.map fun cell => asked &&& varying cell.rows planes) := fun p hp => by
    obtain ⟨inside, holds⟩ := homes p hp
    simpa [inside, wanted] using varies hp holds
  generalize case.cells.map _ = masks at keeps
  generalize 4 = sweeps
  induction sweeps generalizing masks with
  | zero => exact testBit_foldl_or (keeps p hp)
  | succ sweeps ih =>
    have keeps := follows.lines ▸ keeps.cross (k := case.base) (width := blockWidth) choice homes (fun _ _ _ => rfl)
      fun _ _ => Nat.mod_lt _ (by decide)
    rw [leftInCore]
    split
    · exact testBit_foldl_or (keeps p hp)
    · exact ih _ keeps

theorem Case.mem_sift {planes : Planes} {block asked : Nat} {waiting kept later : List Nat}
    (passes : ∀ found asked, planes[j / blockWidth]? = some found → asked.testBit (j % blockWidth) →
      (case.openIn asked found.get).testBit (j % blockWidth))
    (place : j ∈ later ∨ j ∈ kept ∨ j ∈ waiting ∧ j / blockWidth = block ∧ asked.testBit (j % blockWidth)) :
    j ∈ case.sift planes block asked waiting kept later := by
  have own (i : Nat) : (1 <<< i).testBit i := by simp
  induction later generalizing block asked waiting kept with
  | nil => unfold sift; dsimp only; split <;> grind
  | cons i later ih =>
    unfold sift
    dsimp only
    split <;> refine ih ?_
    · simp only [Nat.testBit_or]; grind
    · split
      · grind
      · split <;> grind

end Sauer
