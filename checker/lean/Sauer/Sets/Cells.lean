import Sauer.Sets.Carries
import Sauer.Sets.Points

/-!
# The cells of a node, and the tests that a candidate must pass to survive

The rows that hold no chosen point are one cell. It is nearly the whole family, so it is never listed.
-/

namespace Sauer.Sets

structure Cells (sets : Family) where
  chosen : List (Point sets)
  /-- The other cells, the smallest first. -/
  listed : List (List Nat)
  /-- Every row, in a list that all nodes share. -/
  all : List Nat

variable {sets : Family} {T : List Nat} {cells : Cells sets} {p : Point sets}

def isFree : List (Point sets) → Nat → Bool
  | [], _ => true
  | p :: chosen, u => !p.set.contains u && isFree chosen u

def Cells.divided (cells : Cells sets) (p : Point sets) : Cells sets :=
  let parts := p.rows.filter (isFree cells.chosen) ::
    cells.listed.flatMap fun cell => let (inside, outside) := cell.partition p.set.contains; [inside, outside]
  let bySize := (parts.map fun part => (part.length, part)).mergeSort (·.1 ≤ ·.1)
  { cells with chosen := p :: cells.chosen, listed := bySize.map (·.2) }

/-- Every cell shows every subset of the points `T`. -/
structure Cells.Carry (cells : Cells sets) (T : List Nat) : Prop where
  nodup : T.Nodup
  listed : ∀ cell ∈ cells.listed, Carries sets cell T
  free : Carries sets (cells.all.filter (isFree cells.chosen)) T

theorem Cells.Carry.inside (c : cells.Carry T) (member : p.index ∈ T) :
    Carries sets (p.rows.filter (isFree cells.chosen)) (T.erase p.index) :=
  (c.free.part c.nodup member true).mono fun u => by simp +contextual [p.mem_rows]

theorem Cells.Carry.divided (c : cells.Carry T) (member : p.index ∈ T) : (cells.divided p).Carry (T.erase p.index) := by
  refine ⟨c.nodup.erase _, ?_, (c.free.part c.nodup member false).mono fun u => ?_⟩
  · simp only [Cells.divided, List.forall_mem_map, List.mem_mergeSort]
    refine List.forall_mem_cons.2 ⟨c.inside member, List.forall_mem_flatMap.2 fun cell listed => ?_⟩
    have part := (c.listed cell listed).part c.nodup member
    simp only [List.partition_eq_filter_filter, List.forall_mem_cons]
    exact ⟨(part true).mono fun u => by simp [p.contains_eq], (part false).mono fun u => by simp [p.contains_eq], by simp⟩
  · simp +contextual [Cells.divided, isFree, p.contains_eq]

/-- Whether `least` of the rows have a property. It stops as soon as they do. -/
@[specialize] def enough (has : Nat → Bool) : (least : Nat) → List Nat → Bool
  | 0, _ => true
  | _, [] => false
  | least + 1, u :: rows => enough has (if has u then least else least + 1) rows

theorem enough_of_le {has : Nat → Bool} {least : Nat} {rows : List Nat} (le : least ≤ (rows.filter has).length) :
    enough has least rows := by
  fun_induction enough has least rows <;> grind

structure Test (sets : Family) where
  price : Point sets → Nat
  passes : Point sets → Bool

/-- A scan is priced low, since most stop early. -/
def divides (least : Nat) (cell : List Nat) : Test sets :=
  let price := 40 + 2 * cell.length
  ⟨fun _ => price, fun p => enough p.set.contains least cell && enough (!p.set.contains ·) least cell⟩

/-- The same for the cell that is not listed. If that is large, its part outside the point is large too. -/
def dividesFree (least : Nat) (cells : Cells sets) : Test sets :=
  let (size, depth) := (sets.size - (cells.listed.map (·.length)).sum, cells.chosen.length)
  ⟨fun p => 40 + 2 * (depth + 1) * (if p.size + least ≤ size then p.size else sets.size), fun p =>
    enough (isFree cells.chosen) least p.rows &&
      (p.size + least ≤ size || enough (isFree (p :: cells.chosen)) least cells.all)⟩

/-- A point survives if it divides every cell into two parts of `least` rows or more. -/
def Cells.tests (cells : Cells sets) (least : Nat) : List (Test sets) :=
  cells.listed.map (divides least) ++ [dividesFree least cells]

theorem Cells.Carry.survives {least : Nat} (c : cells.Carry T) (member : p.index ∈ T)
    (small : least ≤ 2 ^ (T.length - 1)) : ∀ test ∈ cells.tests least, test.passes p := by
  have large {has : Nat → Bool} {rows : List Nat} (carries : Carries sets (rows.filter has) (T.erase p.index)) :
      enough has least rows :=
    enough_of_le (Nat.le_trans (List.length_erase_of_mem member ▸ small) (carries.large (c.nodup.erase _)))
  simp only [Cells.tests, List.forall_mem_append, List.forall_mem_map, List.forall_mem_singleton]
  refine ⟨fun cell listed => ?_, ?_⟩
  · have part := (c.listed cell listed).part c.nodup member
    exact Bool.and_eq_true_iff.2 ⟨large ((part true).mono fun u => by simp [p.contains_eq]),
      large ((part false).mono fun u => by simp [p.contains_eq])⟩
  · exact Bool.and_eq_true_iff.2 ⟨large (c.inside member), Bool.or_eq_true_iff.2 (.inr (large (c.divided member).free))⟩

end Sauer.Sets
