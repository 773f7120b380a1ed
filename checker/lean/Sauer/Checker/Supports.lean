import Sauer.Checker.Columns
import Sauer.Checker.Groups
import Sauer.Checker.Terms

/-!
# The rows at which a term may be non-zero

Only those rows need arithmetic. They are found by filtering with one factor after another. Terms that
follow each other mostly begin with the same factors, so the lists from the last term are kept, and
the work for a whole proof grows about as the number of rows does.
-/

namespace Sauer

/-- The class, arranged for filtering. -/
structure Table where
  rows : Array Row
  /-- For each row, the step that names it. -/
  ranks : Array Nat
  all : Array Nat
  /-- Each column, with the rows that show each of its labels. -/
  columns : Array (Column × Thunk (Std.HashMap Nat (Array Nat)))

def Table.of (n : Nat) (rows : Array Row) (ranks : Array Nat) : Table where
  rows; ranks
  all := .range rows.size
  columns := (columnsOf n rows).map fun column => (column, .mk fun _ =>
    (groups (label column.labels) (List.range rows.size)).map fun _ members => members.toArray)

/-- Drop from `live` the rows of steps before `t`, and those at which the factor vanishes. -/
def Factor.filter (f : Factor) (labels ranks : Array Nat) (t : Nat) (live : Array Nat) : Array Nat :=
  live.filter fun i => !f.vanishes (label labels i) && t ≤ label ranks i

/-- Rows that include those of `live`, from step `t` on, at which the factor is not 0; and the cost of
finding them. A column of many labels would be gone over once for each, so a rare one is looked up. -/
def Factor.narrow (f : Factor) (table : Table) (t : Nat) (live : Array Nat) : Array Nat × Nat :=
  match table.columns[f.j]? with
  | none => (live, 0)
  | some (column, places) =>
    let rare := if column.narrow ∨ f.roots.isSome then none else
      places.get[f.v]?.filter (16 * ·.size ≤ live.size)
    match rare with
    | some members => (members, 0)
    | none => (f.filter column.labels table.ranks t live, live.size * (4 + (f.roots.getD []).length))

/-- The factors of a term, each with the rows left after it. -/
abbrev Supports := List (Factor × Array Nat)

structure Support where
  supports : Supports
  live : Array Nat
  cost : Nat

/-- Narrow `live` by each factor, reusing `known` for as long as the factors agree. -/
def support (table : Table) (t : Nat) (live : Array Nat) (known : Supports) : List Factor → Support
  | [] => ⟨[], live, 0⟩
  | f :: factors =>
    let ((live, cost), known) := match known with
      | (g, rows) :: known => if f = g then ((rows, 0), known) else (f.narrow table t live, [])
      | [] => (f.narrow table t live, [])
    let rest := support table t live known factors
    ⟨(f, live) :: rest.supports, rest.live, rest.cost + cost⟩

variable {n t : Nat} {rows : Array Row} {ranks live : Array Nat} {wanted fewer : Nat → Prop}

/-- Row `i` is named by step `t` or a later one. -/
def Later (rows : Array Row) (ranks : Array Nat) (t i : Nat) : Prop := i < rows.size ∧ t ≤ label ranks i

/-- The list has every wanted row, and no row twice. -/
def Lists (wanted : Nat → Prop) (live : Array Nat) : Prop := live.toList.Nodup ∧ ∀ i, wanted i → i ∈ live

def Supports.Hold (rows : Array Row) (wanted : Nat → Prop) : Supports → Prop
  | [] => True
  | (f, live) :: rest =>
    Lists (fun i => wanted i ∧ f.vanishes (label rows[i]! f.j) = false) live ∧
      Hold rows (fun i => wanted i ∧ f.vanishes (label rows[i]! f.j) = false) rest

theorem Supports.Hold.mono {known : Supports} (hold : known.Hold rows wanted) (sub : ∀ i, fewer i → wanted i) :
    known.Hold rows fewer := by
  induction known generalizing wanted fewer with
  | nil => trivial
  | cons _ _ ih => exact ⟨⟨hold.1.1, fun i h => hold.1.2 i (h.imp_left (sub i))⟩, ih hold.2 fun i => .imp_left (sub i)⟩

theorem Lists.narrow (lists : Lists wanted live) (later : ∀ i, wanted i → Later rows ranks t i) (f : Factor) :
    Lists (fun i => wanted i ∧ f.vanishes (label rows[i]! f.j) = false) (f.narrow (.of n rows ranks) t live).1 := by
  unfold Factor.narrow
  split
  · exact ⟨lists.1, fun i h => lists.2 i h.1⟩
  next column places found =>
    simp only [Table.of, columnsOf, Array.getElem?_map, Array.getElem?_ofFn, Option.map_eq_some_iff,
      Option.dite_none_right_eq_some, Option.some.injEq, Prod.mk.injEq] at found
    obtain ⟨_, ⟨_, rfl⟩, rfl, rfl⟩ := found
    dsimp only
    split
    next members rare =>
      simp only [Option.ite_none_left_eq_some, not_or, Option.not_isSome_iff_eq_none, Option.filter_eq_some_iff,
        Thunk.get, Std.HashMap.getElem?_map, Option.map_eq_some_iff] at rare
      obtain ⟨⟨-, indicator⟩, ⟨members, found, rfl⟩, -⟩ := rare
      obtain rfl := eq_of_mem_toList_groups (Std.HashMap.mem_toList_iff_getElem?_eq_some.2 found)
      refine ⟨List.nodup_range.sublist List.filter_sublist, fun i ⟨hi, alive⟩ => ?_⟩
      have inside := (later i hi).1
      exact List.mem_toArray.2 (List.mem_filter.2 ⟨List.mem_range.2 inside,
        by rw [label_columnOf inside]; simpa [Factor.vanishes, indicator] using alive⟩)
    next =>
      refine ⟨by simpa [Factor.filter] using lists.1.sublist List.filter_sublist, fun i ⟨hi, alive⟩ => ?_⟩
      refine Array.mem_filter.2 ⟨lists.2 i hi, ?_⟩
      rw [label_columnOf (later i hi).1, alive]
      exact decide_eq_true (later i hi).2

theorem support_sound {known : Supports} (factors : List Factor) (lists : Lists wanted live)
    (later : ∀ i, wanted i → Later rows ranks t i) (hold : known.Hold rows wanted) :
    (support (.of n rows ranks) t live known factors).supports.Hold rows wanted ∧
      Lists (fun i => wanted i ∧ ∀ f ∈ factors, f.vanishes (label rows[i]! f.j) = false)
        (support (.of n rows ranks) t live known factors).live := by
  induction factors generalizing wanted live known with
  | nil => exact ⟨trivial, lists.1, fun i h => lists.2 i h.1⟩
  | cons f factors ih =>
    simp only [support, Supports.Hold, List.forall_mem_cons, ← and_assoc]
    have go {live known} (lists : Lists (fun i => wanted i ∧ f.vanishes (label rows[i]! f.j) = false) live) (hold) :=
      and_assoc.2 ⟨lists, ih (known := known) lists (fun i h => later i h.1) hold⟩
    split
    · split
      next same => subst same; exact go hold.1 hold.2
      next => exact go (known := []) (lists.narrow later f) trivial
    · exact go (known := []) (lists.narrow later f) trivial

end Sauer
