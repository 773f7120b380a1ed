import Sauer.Checker.Sieve
import Sauer.Checker.Work

/-! # One entry of a case tree: the quickest way to `refine` that applies, and its price -/

namespace Sauer

/-- What the entries of one node share. `chosen` is `|U|`, and `needed + 1` is `s - |U|`. -/
structure Case where
  (ℓ chosen needed : Nat)
  /-- Above every label. -/
  base : Nat
  cells : Array Cell
  rowCount : Nat
  least : Nat
  /-- There are only as many cells as a pseudo-cube has patterns, as always with `ℓ+1` labels. -/
  tight : Bool
  lines : Thunk (List (List Nat))

/-- No class has `2^64` rows, so capping the exponent changes nothing but the cost. -/
def Case.of (base ℓ chosen needed : Nat) (cells : Array Cell) : Case where
  base; ℓ; chosen; needed; cells
  rowCount := cells.foldl (· + ·.rows.size) 0
  least := (ℓ + 1) ^ min needed 64
  tight := cells.size ≤ (ℓ + 1) ^ chosen
  lines := .mk fun _ => linesOf base chosen cells

/-- A few sweeps settle most cores. A long path needs one for each cell, and is left to `refine`. -/
def mostSweeps : Nat := 32

namespace Case

variable (case : Case) (column : Column)

def scanPrice : Nat := 200 + 4 * case.rowCount + case.cells.size * (40 + 10 * column.width)

def sweepPrice : Nat := case.cells.size * (case.chosen + 1) * (100 + 10 * column.width)

def refinePrice : Nat :=
  let parts := min (case.rowCount / case.least) (case.cells.size * column.width)
  1000 + 100 * case.rowCount + parts * (case.chosen + 2) * (300 + 30 * case.chosen)

def maskAt (cell : Cell) : Nat :=
  let counts := column.tally cell.rows
  largeParts case.ℓ column.width case.least (counts.getD · 0)

/-- Small cells are the cheapest to count, and the likeliest to lose their parts. -/
@[inline] def small (times : Nat) (cell : Cell) : Bool := times * cell.rows.size * case.cells.size ≤ case.rowCount

/-- Whether the refinement can be seen to be empty without counting every cell. -/
def plainlyEmpty : Bool :=
  if case.tight then
    (case.cells.any fun cell => case.small 2 cell && case.maskAt column cell == 0) ||
      case.cells.any fun cell => !case.small 2 cell && case.maskAt column cell == 0
  else case.sweepPrice column ≤ case.rowCount && [32, 2].any fun times =>
    let all := maskOf (fun _ => true) column.width
    let masks := case.cells.map fun cell => if case.small times cell then case.maskAt column cell else all
    (settle case.ℓ column.width case.lines masks mostSweeps).any (·.all (· == 0))

/-- Go on with the refined cells, found by the rule as it is worded. -/
@[inline] def refining (next : Array Cell → Job) : Job :=
  Job.spend (case.refinePrice column) >> next (refine case.ℓ case.chosen case.least column case.cells)

/-- Go on with the masks of the core, or else with the refined cells. -/
@[inline] def settling (masks : Array Nat) (settled : Array Nat → Job) (next : Array Cell → Job) : Job :=
  Job.spend (if alike masks then 0 else case.sweepPrice column) >>
    match settle case.ℓ column.width case.lines masks mostSweeps with
    | some masks => settled masks
    | none => case.refining column next

/-- Go on with whether the refinement is empty. Its cells are counted, but not built. -/
@[inline] def testing (next : Bool → Job) : Job :=
  if !column.narrow then case.refining column (next ·.isEmpty) else
    Job.spend (case.scanPrice column) >>
      if case.plainlyEmpty column then next true else
        case.settling column (case.cells.map (case.maskAt column)) (next <| ·.all (· == 0)) (next ·.isEmpty)

/-- Add to `cells` the parts of one cell that are in its mask, with labels below `width`. -/
def pushParts (pattern : Word) (parts : Array (Array Nat)) (mask : Nat) (cells : Array Cell) :
    (width : Nat) → Array Cell
  | 0 => cells
  | a + 1 => pushParts pattern parts mask
    (if mask.testBit a then cells.push ⟨a :: pattern, parts.getD a #[]⟩ else cells) a

def collect (parts : Array (Array (Array Nat))) (masks : Array Nat) : Array Cell :=
  case.cells.size.fold (init := .emptyWithCapacity (case.cells.size * column.width)) fun c _ cells =>
    pushParts case.cells[c].pattern (parts.getD c #[]) (masks.getD c 0) cells column.width

/-- Go on with the refined cells. -/
@[inline] def splitting (next : Array Cell → Job) : Job :=
  if !column.narrow then case.refining column next else
    Job.spend (2 * case.scanPrice column) >>
      let parts := case.cells.map (column.split ·.rows)
      let masks := parts.map fun parts => largeParts case.ℓ column.width case.least fun a => (parts.getD a #[]).size
      case.settling column masks (next <| case.collect column parts ·) next

variable {case column} {j : Nat} {U V : List Nat} {P : List Word} {columns : Array Column} {masks : Array Nat}
  {home : Word → Nat}

/-- The case follows the choices `U`, and its cells cover the pseudo-cube `P`. -/
structure Follows (case : Case) (columns : Array Column) (U : List Nat) (P : List Word) : Prop where
  chosen : case.chosen = U.length
  covers : Covers columns U P case.cells
  least : case.least ≤ (case.ℓ + 1) ^ case.needed
  tight : case.tight → case.cells.size ≤ (case.ℓ + 1) ^ U.length
  lines : case.lines.get = linesOf case.base U.length case.cells

theorem follows_of {base ℓ needed : Nat} {cells : Array Cell} (covers : Covers columns U P cells) :
    (of base ℓ U.length needed cells).Follows columns U P :=
  ⟨rfl, covers, Nat.pow_le_pow_right (Nat.succ_pos _) (Nat.min_le_left _ _), of_decide_eq_true, rfl⟩

theorem mem_pushParts {pattern : Word} {parts : Array (Array Nat)} {mask width : Nat} {cells : Array Cell} {cell : Cell}
    (source : cell ∈ cells ∨ ∃ a < width, mask.testBit a ∧ cell = ⟨a :: pattern, parts.getD a #[]⟩) :
    cell ∈ pushParts pattern parts mask cells width := by
  fun_induction pushParts pattern parts mask cells width <;> grind

theorem covers_collect (homes : Homes columns U P case.cells home) (keeps : Keeps j U P home masks) :
    Covers columns (j :: U) P (case.collect columns[j]! (case.cells.map (columns[j]!.split ·.rows)) masks) := by
  intro p hp
  obtain ⟨inside, holds⟩ := homes p hp
  have kept := keeps p hp
  generalize home (project U p) = c at inside holds kept
  rw [getElem!_pos case.cells c inside] at holds
  refine ⟨_, ?_, holds.part (Column.split_eq (holds.below hp))⟩
  have reached {x : Cell} {start : Array Cell} (n : Nat) (step : (i : Nat) → i < n → Array Cell → Array Cell) (hc : c < n)
      (grows : ∀ i hi cells, x ∈ cells ∨ i = c → x ∈ step i hi cells) : x ∈ n.fold step start := by
    induction n with
    | zero => contradiction
    | succ n ih =>
      rw [Nat.fold_succ]
      refine grows _ _ _ (if same : n = c then .inr same else .inl (ih _ (by omega) fun i _ => grows i _))
  refine reached _ _ inside fun i hi cells source => mem_pushParts (source.imp_right ?_)
  rintro rfl
  exact ⟨_, holds.below hp, kept, by simp [hi]⟩

theorem _root_.Sauer.Keeps.not_all_zero (keeps : Keeps j U P home masks) (nonempty : P ≠ []) :
    masks.all (· == 0) = false := by
  obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P nonempty
  have kept := keeps p hp
  refine Bool.eq_false_iff.2 fun zero => ?_
  by_cases inside : home (project U p) < masks.size
  · simp [inside, eq_of_beq (Array.all_eq_true.1 zero _ inside)] at kept
  · simp [inside] at kept

theorem _root_.Sauer.Covers.not_empty {cells : Array Cell} (covers : Covers columns U P cells) (nonempty : P ≠ []) :
    cells.isEmpty = false := by
  obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P nonempty
  obtain ⟨cell, member, -⟩ := covers p hp
  simpa using Array.ne_empty_of_mem member

theorem _root_.Sauer.Homes.keeps {cells : Array Cell} (homes : Homes columns U P cells home) {mask : Cell → Nat}
    (kept : ∀ p ∈ P, ∀ cell : Cell, cell.Holds columns U P p → (mask cell).testBit (entry p j)) :
    Keeps j U P home (cells.map mask) := fun p hp => by
  simpa [(homes p hp).1] using kept p hp _ (homes p hp).2

variable (follows : case.Follows columns U P) (choice : Choice case.ℓ case.least j U V P)

include choice in
theorem testBit_maskAt (p : Word) (hp : p ∈ P) (cell : Cell) (holds : cell.Holds columns U P p) :
    (case.maskAt columns[j]! cell).testBit (entry p j) :=
  choice.testBit_largeParts hp holds fun _ => Column.tally_eq

include follows choice

theorem not_plainlyEmpty : case.plainlyEmpty columns[j]! = false := by
  unfold plainlyEmpty
  split
  next tight =>
    have alive (cell) (member : cell ∈ case.cells) : case.maskAt columns[j]! cell ≠ 0 := fun zero => by
      obtain ⟨p, hp, holds⟩ := follows.covers.all_needed (choice.cube.mono (by simp))
        (List.nodup_cons.1 (List.nodup_append.1 choice.nodup).1).2 (follows.tight tight) member
      simpa [zero] using testBit_maskAt choice p hp cell holds
    simp +contextual [-Array.any_eq_false, Array.any_eq_false', alive]
  obtain ⟨home, homes⟩ := follows.covers.exists_homes
  refine Bool.and_eq_false_imp.2 fun _ => List.any_eq_false.2 fun times _ => Bool.eq_false_iff.1 ?_
  refine (Option.any_eq_false _ _).2 fun settled ends => ?_
  refine (Keeps.settle choice homes (homes.keeps fun p hp cell holds => ?_) follows.lines ends).not_all_zero choice.cube.1
  split
  · exact testBit_maskAt choice p hp cell holds
  · rw [testBit_maskOf, if_pos (holds.below hp)]

theorem refining_sound {next : Array Cell → Job} (passes : (case.refining columns[j]! next).Passes) :
    ∃ cells, Covers columns (j :: U) P cells ∧ (next cells).Passes :=
  ⟨_, follows.chosen ▸ follows.covers.refine choice, passes.2⟩

theorem settling_sound {settled : Array Nat → Job} {next : Array Cell → Job}
    (homes : Homes columns U P case.cells home) (keeps : Keeps j U P home masks)
    (passes : (case.settling columns[j]! masks settled next).Passes) :
    (∃ masks, Keeps j U P home masks ∧ (settled masks).Passes) ∨
      ∃ cells, Covers columns (j :: U) P cells ∧ (next cells).Passes := by
  simp only [settling, Job.passes_andThen, Job.passes_spend, true_and] at passes
  split at passes
  next ends => exact .inl ⟨_, keeps.settle choice homes follows.lines ends, passes⟩
  next => exact .inr (refining_sound follows choice passes)

/-- On the way to a pseudo-cube, the refinement is not empty. -/
theorem testing_sound {next : Bool → Job} (passes : (case.testing columns[j]! next).Passes) : (next false).Passes := by
  have refined : (∃ cells, Covers columns (j :: U) P cells ∧ (next cells.isEmpty).Passes) → (next false).Passes :=
    fun ⟨_, covers, passes⟩ => covers.not_empty choice.cube.1 ▸ passes
  rw [testing, not_plainlyEmpty follows choice] at passes
  split at passes
  · exact refined (refining_sound follows choice passes)
  obtain ⟨home, homes⟩ := follows.covers.exists_homes
  refine (settling_sound follows choice homes (homes.keeps (testBit_maskAt choice)) passes.2).elim ?_ refined
  exact fun ⟨_, keeps, passes⟩ => keeps.not_all_zero choice.cube.1 ▸ passes

/-- On the way to a pseudo-cube, the refined cells still cover it. -/
theorem splitting_sound {next : Array Cell → Job} (passes : (case.splitting columns[j]! next).Passes) :
    ∃ cells, Covers columns (j :: U) P cells ∧ (next cells).Passes := by
  unfold splitting at passes
  split at passes
  · exact refining_sound follows choice passes
  obtain ⟨home, homes⟩ := follows.covers.exists_homes
  refine (settling_sound follows choice homes ?_ passes.2).elim
    (fun ⟨_, keeps, passes⟩ => ⟨_, covers_collect homes keeps, passes⟩) id
  rw [Array.map_map]
  exact homes.keeps fun p hp cell holds =>
    choice.testBit_largeParts hp holds fun _ small => congrArg List.length (Column.split_eq small)

end Case

end Sauer
