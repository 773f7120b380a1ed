import Sauer.Checker.Rules

/-! # The class by columns, and row indices counted or split by their label in one column -/

namespace Sauer

/-- The label of each row at one coordinate. -/
structure Column where
  labels : Array Nat
  width : Nat
  below : ∀ i, label labels i < width

def Column.of (labels : Array Nat) : Column where
  labels
  width := labels.foldl max 0 + 1
  below i := by
    obtain ⟨labels⟩ := labels
    have most (xs : List Nat) : ∀ start, ∀ x ∈ start :: xs, x ≤ xs.foldl max start := by
      induction xs with
      | nil => simp
      | cons y ys ih => intro start; have := ih (max start y); simp only [List.forall_mem_cons, List.foldl_cons] at this ⊢; grind
    have := most labels 0 (entry labels i) (by grind [entry])
    simpa [Nat.lt_succ_iff] using this

instance : Inhabited Column := ⟨.of #[]⟩

/-- So few labels that a table can have a place for each, and a set of them fits in a machine word. -/
def Column.narrow (column : Column) : Bool := column.width ≤ 62

def columnOf (rows : Array Row) (j : Nat) : Column := .of (.ofFn (n := rows.size) fun i => label rows[i] j)

def columnsOf (n : Nat) (rows : Array Row) : Array Column := .ofFn (n := n) fun j => columnOf rows j

/-- Row `i`, read back from the columns. -/
def wordAt (columns : Array Column) (i : Nat) : Word := columns.toList.map (label ·.labels i)

variable {k n i j a : Nat} {rows : Array Row} {column : Column} {members : Array Nat}

theorem label_columnOf (hi : i < rows.size) : label (columnOf rows j).labels i = label rows[i]! j := by
  simp [columnOf, Column.of, label, hi]

theorem entry_wordAt {columns : Array Column} : entry (wordAt columns i) j = label columns[j]!.labels i := by
  by_cases hj : j < columns.size
  · simp [wordAt, entry, hj, label]
  · simp [wordAt, entry, hj, label, show (default : Column).labels = #[] from rfl]

theorem wordAt_columnsOf (hH : IsClass k n (classOf rows)) (hi : i < rows.size) :
    wordAt (columnsOf n rows) i = rows[i]!.toList := by
  have length := (mem_words.1 (hH.2 (mem_classOf.2 ⟨i, hi, rfl⟩))).1
  refine List.ext_getElem (by rw [length]; simp [wordAt, columnsOf]) fun j _ hj => ?_
  simp only [wordAt, columnsOf, List.getElem_map, Array.getElem_toList, Array.getElem_ofFn]
  rw [label_columnOf hi, label_eq, entry_eq_getElem hj, Array.getElem_toList]

/-- For each label of a narrow column, how many members show it. -/
def Column.tally (column : Column) (members : Array Nat) : Array Nat :=
  let labels := column.labels
  members.foldl (init := .replicate column.width 0) fun counts i => counts.modify (label labels i) (· + 1)

/-- Add the members from place `t` on to those with the label 0, or to the others. -/
def halves (labels members : Array Nat) (t : Nat) (zeros others : Array Nat) : Array (Array Nat) :=
  if inside : t < members.size then
    if label labels members[t] = 0 then halves labels members (t + 1) (zeros.push members[t]) others
    else halves labels members (t + 1) zeros (others.push members[t])
  else #[zeros, others]

/-- For each label of a narrow column, the members that show it. -/
def Column.split (column : Column) (members : Array Nat) : Array (Array Nat) :=
  let labels := column.labels
  let room := 2 * members.size / column.width
  if column.width = 2 then halves labels members 0 (.emptyWithCapacity room) (.emptyWithCapacity room) else
    members.foldl (init := .ofFn (n := column.width) fun _ => .emptyWithCapacity room)
      fun parts i => parts.modify (label labels i) (·.push i)

theorem halves_eq {labels zeros others : Array Nat} {t : Nat} : halves labels members t zeros others =
    #[⟨zeros.toList ++ (members.toList.drop t).filter (label labels · == 0)⟩,
      ⟨others.toList ++ (members.toList.drop t).filter (label labels · != 0)⟩] := by
  fun_induction halves labels members t zeros others with
  | case1 t _ _ inside shows ih | case2 t _ _ inside shows ih =>
    rw [ih, List.drop_eq_getElem_cons (i := t) (l := members.toList) inside]
    simp [-label_eq, -List.getElem_cons_drop, shows]
  | case3 t _ _ past => simp [List.drop_of_length_le (l := members.toList) (Nat.le_of_not_lt past)]

theorem getElem?_foldl_modify {β : Type} (key : Nat → Nat) (step : β → Nat → β) (table : Array β) :
    (members.foldl (fun table i => table.modify (key i) (step · i)) table)[a]? =
      table[a]?.map fun start => (members.toList.filter (key · == a)).foldl step start := by
  rw [← Array.foldl_toList]
  induction members.toList generalizing table with
  | nil => simp
  | cons x xs ih =>
    rw [List.foldl_cons, ih, Array.getElem?_modify]
    by_cases same : key x = a <;> simp [same, Function.comp_def]

theorem Column.tally_eq (small : a < column.width) :
    (column.tally members).getD a 0 = (members.toList.filter (label column.labels · == a)).length := by
  rw [tally, Array.getD_eq_getD_getElem?, getElem?_foldl_modify (label column.labels) (fun count _ => count + 1)]
  simp [small]

theorem Column.split_eq (small : a < column.width) :
    ((column.split members).getD a #[]).toList = members.toList.filter (label column.labels · == a) := by
  simp only [split]
  split
  next two =>
    rw [halves_eq]
    obtain rfl | rfl : a = 0 ∨ a = 1 := by omega
    · rfl
    · exact List.filter_congr (l := members.toList) (p := (label column.labels · != 0)) fun i _ => by
        have := column.below i
        grind
  rw [Array.getD_eq_getD_getElem?, getElem?_foldl_modify (label column.labels) Array.push]
  simp [small]

end Sauer
