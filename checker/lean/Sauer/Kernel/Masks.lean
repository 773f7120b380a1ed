import Sauer.Theory.Words

/-!
# Sets of rows as numbers

The files in this folder hold checks that Lean's kernel runs by itself. The kernel computes `&&&` and
`|||` on numbers of any size in one step, so a set of rows is a number with one bit for each row. Loops
are written with recursors, which the kernel unfolds several times faster than definitions by cases.
-/

noncomputable section

namespace Sauer.Kernel

variable {α : Type} {H : List Word} {h p q : Word} {n j a M M' : Nat}

/-- `bif`, without the match that the kernel would have to unfold. -/
def pick (test : Bool) (yes no : α) : α := Bool.rec no yes test

@[simp] theorem pick_eq (test : Bool) (yes no : α) : pick test yes no = if test then yes else no := by
  cases test <;> rfl

def every (test : α → Bool) (xs : List α) : Bool := xs.rec true fun x _ rest => Bool.rec false rest (test x)

@[simp] theorem every_eq (test : α → Bool) (xs : List α) : every test xs = xs.all test := by
  induction xs with
  | nil => rfl
  | cons x xs ih => rw [List.all_cons, ← ih]; show pick (test x) (every test xs) false = _; simp

def mapped {β : Type} (f : α → β) (xs : List α) : List β := xs.rec [] fun x _ rest => f x :: rest

@[simp] theorem mapped_eq {β : Type} (f : α → β) (xs : List α) : mapped f xs = xs.map f := by
  induction xs with
  | nil => rfl
  | cons x xs ih => exact congrArg (f x :: ·) ih

def kept (test : α → Bool) (xs : List α) : List α :=
  xs.rec [] fun x _ rest => pick (test x) (x :: rest) rest

@[simp] theorem kept_eq (test : α → Bool) (xs : List α) : kept test xs = xs.filter test := by
  induction xs with
  | nil => rfl
  | cons x xs ih => rw [List.filter_cons, ← ih]; exact pick_eq ..

/-- The set `M` holds the row `h` of `H`. -/
def Holds (H : List Word) (M : Nat) (h : Word) : Prop := M.testBit (H.idxOf h)

@[simp] theorem holds_and : Holds H (M &&& M') h ↔ Holds H M h ∧ Holds H M' h := by simp [Holds]

@[simp] theorem holds_or : Holds H (M ||| M') h ↔ Holds H M h ∨ Holds H M' h := by simp [Holds]

theorem Holds.ne_zero (holds : Holds H M h) : M ≠ 0 := by rintro rfl; simp [Holds] at holds

/-- The set of all `m` rows. -/
def allRows (m : Nat) : Nat := 2 ^ m - 1

theorem holds_allRows (hh : h ∈ H) : Holds H (allRows H.length) h := by
  simp [Holds, allRows, List.idxOf_lt_length_of_mem hh]

/-- The positions at which `values` has the label `a`. -/
def positions (values : List Nat) (a : Nat) : Nat :=
  values.rec 0 fun v _ rest => Nat.add (Nat.mul 2 rest) (Bool.rec 0 1 (Nat.beq v a))

theorem testBit_positions (values : List Nat) (i : Nat) :
    (positions values a).testBit i ↔ values[i]? = some a := by
  induction values generalizing i with
  | nil => simp [positions]
  | cons v values ih =>
    have : positions (v :: values) a = 2 * positions values a + if v = a then 1 else 0 := by
      show 2 * positions values a + pick (Nat.beq v a) 1 0 = _
      simp
    rw [this]
    cases i with
    | zero => simp only [Nat.testBit_zero]; grind
    | succ i =>
      rw [Nat.testBit_succ, List.getElem?_cons_succ, ← ih, Nat.mul_add_div (by decide)]
      split <;> rfl

/-- The rows of `H` that have the label `a` at `j`. -/
def part (H : List Word) (j a : Nat) : Nat := positions (H.map (entry · j)) a

theorem holds_part : Holds H (part H j a) h ↔ h ∈ H ∧ entry h j = a := by
  rw [Holds, part, testBit_positions]
  by_cases hh : h ∈ H
  · simp [hh, List.idxOf_lt_length_of_mem hh]
  · simp [hh, List.idxOf_eq_length hh]

/-- A set within the class that is not empty holds a row. -/
theorem exists_holds (nodup : H.Nodup) (nonzero : M &&& allRows H.length ≠ 0) : ∃ h ∈ H, Holds H M h := by
  obtain ⟨i, bit⟩ := Nat.exists_testBit_of_ne_zero nonzero
  obtain ⟨bit, inside⟩ : M.testBit i ∧ i < H.length := by simpa [allRows, And.comm] using bit
  exact ⟨H[i], by simp, by rwa [Holds, nodup.idxOf_getElem]⟩

/-- `seen` and the other labels in `values`, each once. -/
def labelsIn (values : List Nat) : (seen : List Nat) → List Nat :=
  values.rec id fun v _ rest seen =>
    Bool.rec (rest seen) (rest (v :: seen)) (every (fun a => Bool.rec true false (Nat.beq a v)) seen)

theorem labelsIn_spec (values : List Nat) {seen : List Nat} (nodup : seen.Nodup) :
    (labelsIn values seen).Nodup ∧ ∀ a, a ∈ labelsIn values seen ↔ a ∈ values ∨ a ∈ seen := by
  induction values generalizing seen with
  | nil => simpa [labelsIn]
  | cons v values ih =>
    have : labelsIn (v :: values) seen = labelsIn values (if v ∈ seen then seen else v :: seen) := by
      show pick (every (fun a => pick (Nat.beq a v) false true) seen)
        (labelsIn values (v :: seen)) (labelsIn values seen) = _
      simp; grind
    have next := ih (seen := if v ∈ seen then seen else v :: seen) (by grind)
    grind

/-- The parts into which a coordinate splits the rows. They are ordered by their first rows, so twins,
which split the rows alike, have equal columns. -/
abbrev Column := List Nat

def labelsAt (H : List Word) (j : Nat) : List Nat := labelsIn (H.map (entry · j)) []

theorem nodup_labelsAt : (labelsAt H j).Nodup := (labelsIn_spec _ .nil).1

theorem mem_labelsAt (hh : h ∈ H) : entry h j ∈ labelsAt H j :=
  ((labelsIn_spec _ .nil).2 _).2 (.inl (List.mem_map_of_mem (f := (entry · j)) hh))

def column (H : List Word) (j : Nat) : Column := (labelsAt H j).map (part H j)

/-- Distinct labels that rows show have distinct places in the column. -/
theorem le_countP_column {labels : List Nat} {test : Nat → Bool} (nodup : labels.Nodup)
    (good : ∀ a ∈ labels, (∃ h ∈ H, entry h j = a) ∧ test (part H j a)) :
    labels.length ≤ (column H j).countP test := by
  rw [column, List.countP_map, List.countP_eq_length_filter]
  refine nodup.length_le_of_subset fun a ha => ?_
  obtain ⟨⟨h, hh, rfl⟩, passes⟩ := good a ha
  exact List.mem_filter.2 ⟨mem_labelsAt hh, passes⟩

/-- The first `n` columns, in one pass over each row. -/
def columns (n : Nat) : List Word → List Column :=
  n.rec (fun _ => []) fun _ later rows =>
    let values := mapped (List.rec 0 fun a _ _ => a) rows
    mapped (positions values) (labelsIn values []) :: later (mapped (List.rec [] fun _ tail _ => tail) rows)

theorem columns_eq (n : Nat) (H : List Word) : columns n H = (List.range n).map (column H) := by
  induction n generalizing H with
  | zero => rfl
  | succ n ih =>
    have first : (List.rec 0 fun a _ _ => a : Word → Nat) = (entry · 0) := by funext h; cases h <;> rfl
    have later (h : Word) (j) : entry (List.rec [] (fun _ tail _ => tail) h) j = entry h (j + 1) := by
      cases h <;> rfl
    show _ :: columns n _ = _
    simp only [ih, mapped_eq, first, List.range_succ_eq_map, List.map_cons, List.map_map]
    congr 2
    funext j
    unfold column labelsAt part
    simp [Function.comp_def, later]

end Sauer.Kernel
