import Std.Data.HashSet
import Sauer.Sets.Family

/-! # The first candidates: the points with no earlier twin, each with the rows that hold it -/

namespace Sauer.Sets

structure Point (sets : Family) where
  index : Nat
  rows : List Nat
  /-- The number of rows. -/
  size : Nat
  set : Std.HashSet Nat
  mem_rows : ∀ u, u ∈ rows ↔ holds sets u index
  contains_eq : ∀ u, set.contains u = holds sets u index

/-- Each point with each row that holds it. -/
def incidences (sets : Family) : List (Nat × Nat) :=
  (List.range sets.size).flatMap fun u => (sets.getD u #[]).toList.map (·, u)

variable {sets : Family} {u j : Nat}

theorem mem_incidences : (j, u) ∈ incidences sets ↔ holds sets u j := by
  by_cases hu : u < sets.size <;> simp [incidences, holds] <;> grind

/-- The points that some set holds, and the rows that hold each. -/
structure Columns (sets : Family) where
  points : List Nat
  rowsOf : Nat → List Nat
  mem_points : ∀ {u j}, holds sets u j → j ∈ points
  mem_rowsOf : ∀ j u, u ∈ rowsOf j ↔ holds sets u j

def columnsOf (sets : Family) : Columns sets :=
  let table := groups Prod.fst (incidences sets)
  { points := table.toList.map Prod.fst
    rowsOf := fun j => (table.getD j []).map Prod.snd
    mem_points := fun held => List.mem_map_of_mem (f := Prod.fst) (mem_toList_groups (key := Prod.fst) (mem_incidences.2 held))
    mem_rowsOf := fun j u => by simp [table, getD_groups, mem_incidences] }

def Columns.point (columns : Columns sets) (j : Nat) : Point sets :=
  let rows := columns.rowsOf j
  ⟨j, rows, rows.length, .ofList rows, columns.mem_rowsOf j, fun u => by
    rw [Std.HashSet.contains_ofList, Bool.eq_iff_iff, List.contains_iff_mem]
    exact columns.mem_rowsOf j u⟩

/-- A point that no set holds is left out. It would not survive. -/
def Columns.firstPoints (columns : Columns sets) : List (Point sets) :=
  (groups columns.rowsOf columns.points).toList.filterMap fun twins => twins.2.min?.map columns.point

theorem Columns.exists_twin (columns : Columns sets) (held : holds sets u j) :
    ∃ p ∈ columns.firstPoints, ∀ u, holds sets u p.index = holds sets u j := by
  have own : j ∈ columns.points.filter (columns.rowsOf · == columns.rowsOf j) :=
    List.mem_filter.2 ⟨columns.mem_points held, beq_self_eq_true _⟩
  obtain ⟨i, least⟩ := Option.isSome_iff_exists.1 (List.isSome_min?_of_mem own)
  have same : columns.rowsOf i = columns.rowsOf j := eq_of_beq (List.mem_filter.1 (List.min?_mem least)).2
  refine ⟨columns.point i, List.mem_filterMap.2 ⟨_, mem_toList_groups (columns.mem_points held), ?_⟩, fun u => ?_⟩
  · simp only [least, Option.map_some]
  · rw [Bool.eq_iff_iff, ← columns.mem_rowsOf, ← columns.mem_rowsOf, ← same]; rfl

end Sauer.Sets
