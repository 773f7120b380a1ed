import Std.Data.HashSet
import Sauer.Checker.Rule
import Sauer.Theory.Patterns
import Sauer.Theory.Sums

/-! # The method `changes`: if a tree joins the rows, a set shows at most one pattern more than it has changes -/

namespace Sauer.Changes

/-- A row with its parent. -/
abbrev Edge := Nat × Nat

def changes (rows : Array Row) (edges : List Edge) (j : Nat) : Nat :=
  edges.countP fun (u, parent) => label rows[u]! j != label rows[parent]! j

/-- Each edge joins a further row to one that is `joined`, and all `m` rows are joined in the end. -/
def checkJoined (m : Nat) (joined : Std.HashSet Nat) : List Edge → Check
  | [] => require ((List.range m).all joined.contains) "the parents do not join every row"
  | (u, parent) :: later => do
    require (u < m ∧ u ∉ joined ∧ parent ∈ joined) s!"row {u} must be one that is not yet joined, with a parent that is"
    checkJoined m (joined.insert u) later

/-- No `s` coordinates have more changes than this, whatever the threshold `t`. With the last of the `s` largest
counts as the threshold it is their sum, so nothing need be proved of the sorting. -/
def mostChanges (n s t : Nat) (count : Nat → Nat) : Nat := s * t + ((List.range n).map fun j => count j - t).sum

def check (n : Nat) (rows : Array Row) (target s : Nat) (edges : List Edge) : Job :=
  .spend (20 * (edges.length + rows.size) * (n + 10)) >> Job.check do
  checkJoined rows.size {0} edges
  let threshold := (((List.range n).map (changes rows edges)).mergeSort (· ≥ ·)).getD (s - 1) 0
  let most := 1 + mostChanges n s threshold (changes rows edges)
  require (most < target) s!"the changes allow {most} patterns on {s} coordinates"

variable {n target s : Nat} {rows : Array Row} {edges : List Edge} {S : List Nat}

theorem patternCount_le_changes {joined : Std.HashSet Nat} {shown : List Word} (ok : checkJoined rows.size joined edges = .ok ())
    (known : ∀ u ∈ joined, project S rows[u]!.toList ∈ shown) :
    patternCount S (classOf rows) ≤ shown.length + (S.map (changes rows edges)).sum := by
  induction edges generalizing joined shown with
  | nil =>
    refine Nat.le_add_right_of_le (patternCount_le fun h hh => ?_)
    obtain ⟨u, hu, rfl⟩ := mem_classOf.1 hh
    exact known u (List.all_eq_true.1 (require_ok.1 ok) u (List.mem_range.2 hu))
  | cons edge later ih =>
    obtain ⟨u, parent⟩ := edge
    simp only [checkJoined, bind_ok, require_ok] at ok
    have step : (S.map (changes rows ((u, parent) :: later))).sum =
        (S.map (changes rows later)).sum + S.countP fun j => label rows[u]! j != label rows[parent]! j := by
      rw [← sum_indicator, ← sum_add]
      exact congrArg _ (List.map_congr_left fun j _ => List.countP_cons)
    by_cases same : project S rows[u]!.toList = project S rows[parent]!.toList
    · have := ih (shown := shown) ok.2 fun v member => by
        obtain rfl | before : u = v ∨ v ∈ joined := by simpa using member
        · exact same ▸ known _ ok.1.2.2
        · exact known v before
      omega
    · have := ih (shown := project S rows[u]!.toList :: shown) ok.2 fun v member => by
        obtain rfl | before : u = v ∨ v ∈ joined := by simpa using member
        · exact .head _
        · exact .tail _ (known v before)
      have : 0 < S.countP fun j => label rows[u]! j != label rows[parent]! j := by
        simpa [project_eq_iff] using same
      simp only [List.length_cons] at *
      omega

theorem check_sound (ok : (check n rows target S.length edges).Passes) (nodup : S.Nodup) (range : ∀ j ∈ S, j < n) :
    patternCount S (classOf rows) < target := by
  simp only [check, Job.passes_andThen, Job.passes_check, bind_ok, require_ok] at ok
  simp only [mostChanges] at ok
  generalize List.getD _ _ _ = t at ok
  have few := patternCount_le_changes (S := S) (shown := [project S rows[0]!.toList]) ok.2.1 fun u member => by
    obtain rfl : 0 = u := by simpa using member
    exact .head _
  have split := sum_le_sum (xs := S) (f := changes rows edges) (g := fun j => t + (changes rows edges j - t)) (by omega)
  have above := sum_le_of_support (f := fun j => changes rows edges j - t) nodup fun j hj _ => List.mem_range.2 (range j hj)
  rw [sum_add, sum_const, Nat.mul_comm] at split
  have := ok.2.2
  simp only [List.length_singleton] at few
  omega

def readEdges (proof : Json) : Reading (List Edge) := do
  proof.only "the proof" ["method", "parents"]
  proof.itemsAt "parents" fun entry => do
    let #[u, parent] ← entry.integers "an entry of parents" | malformed "an entry must be [row, parent]"
    return (u, parent)

end Sauer.Changes
