import Std.Data.HashMap
import Sauer.Checker.Rules
import Sauer.Measures

/-! # A class of list predictors, as a certificate holds it -/

namespace Sauer

/-- A predictor held as an array, for access in constant time. -/
abbrev ListRow := Array (List Nat)

@[inline] def labelsAt (row : ListRow) (j : Nat) : List Nat := row.getD j []

theorem labelsAt_eq (row : ListRow) (j : Nat) : labelsAt row j = listAt row.toList j := by
  simp [labelsAt, listAt]

/-- The class that the rows of a certificate stand for. -/
def predictorsOf (rows : Array ListRow) : List Predictor := rows.toList.map Array.toList

/-- A class of labels as one of lists. -/
def asLists (rows : Array Row) : Array ListRow := rows.map (·.map ([·]))

theorem predictorsOf_asLists {rows : Array Row} :
    predictorsOf (asLists rows) = (classOf rows).map singletons := by
  simp [predictorsOf, asLists, classOf, singletons]

def checkListClass (k n : Nat) (rows : Array ListRow) : Check := do
  require (0 < rows.size) "there are no rows"
  rows.toList.zipIdx |> each fun (row, i) => do
    require (row.size = n) s!"row {i} has {row.size} lists, not {n}"
    require (∀ labels ∈ row.toList, increasing labels ∧ ∀ a ∈ labels, a < k)
      s!"the labels of a list in row {i} must be strictly increasing and below {k}"
  require (increasing (predictorsOf rows)) "the rows are not in strictly increasing order"

theorem checkListClass_sound {k n : Nat} {rows : Array ListRow} (ok : checkListClass k n rows = .ok ()) :
    IsListClass k n (predictorsOf rows) := by
  simp only [checkListClass, bind_ok, require_ok, each_ok] at ok
  obtain ⟨-, valid, sorted⟩ := ok
  refine ⟨nodup_of_increasing sorted, List.forall_mem_map.2 fun row member => ?_⟩
  obtain ⟨i, found⟩ := List.getElem?_of_mem member
  obtain ⟨size, lists⟩ := valid (row, i) (List.mem_zipIdx_iff_getElem?.2 found)
  exact ⟨size, fun labels h => ⟨nodup_of_increasing (lists labels h).1, (lists labels h).2⟩⟩

/-- The length of the longest list. -/
def longest (rows : Array ListRow) : Nat :=
  rows.toList.foldr (fun row w => row.toList.foldr (max ·.length ·) w) 0

theorem length_le_longest {rows : Array ListRow} {row : ListRow} (member : row ∈ rows.toList) (j : Nat) :
    (labelsAt row j).length ≤ longest rows := by
  have one (lists : List (List Nat)) (w : Nat) : w ≤ lists.foldr (max ·.length ·) w ∧
      ∀ j, (lists.getD j []).length ≤ lists.foldr (max ·.length ·) w := by
    induction lists with
    | nil => simp
    | cons _ _ ih => exact ⟨Nat.le_trans ih.1 (Nat.le_max_right _ _), fun
      | 0 => Nat.le_max_left _ _
      | j + 1 => Nat.le_trans (ih.2 j) (Nat.le_max_right _ _)⟩
  rw [labelsAt_eq, listAt, longest]
  generalize rows.toList = all at member
  induction all with
  | nil => simp at member
  | cons first _ ih =>
    obtain rfl | later := List.mem_cons.1 member
    · exact (one _ _).2 j
    · exact Nat.le_trans (ih later) (one _ _).1

variable {α κ : Type} [BEq κ] [Hashable κ] [LawfulBEq κ]

/-- For each key, the items that have it, in order. An item may have several keys. -/
@[inline] def scatter (keys : α → List κ) (xs : List α) : Std.HashMap κ (List α) :=
  xs.foldr (fun x found => (keys x).foldl (fun found a => found.alter a (x :: ·.getD [])) found) {}

theorem mem_scatter {keys : α → List κ} {xs : List α} {x : α} {a : κ} :
    x ∈ (scatter keys xs).getD a [] ↔ x ∈ xs ∧ a ∈ keys x := by
  have one (y : α) (names : List κ) (found : Std.HashMap κ (List α)) :
      x ∈ (names.foldl (fun found a => found.alter a (y :: ·.getD [])) found).getD a [] ↔
        x = y ∧ a ∈ names ∨ x ∈ found.getD a [] := by
    induction names generalizing found with
    | nil => simp
    | cons b names ih =>
      simp only [List.foldl_cons, ih, Std.HashMap.getD_alter, ← Std.HashMap.getD_eq_getD_getElem?]
      by_cases same : b = a <;> simp [same] <;> grind
  induction xs with
  | nil => simp [scatter]
  | cons y xs ih => simp only [scatter, List.foldr_cons, one] at ih ⊢; grind

theorem getD_map {β : Type} {found : Std.HashMap κ α} {f : α → β} {fallback : α} {image : β}
    (maps : f fallback = image) (a : κ) : (found.map fun _ => f).getD a image = f (found.getD a fallback) := by
  simp only [Std.HashMap.getD_eq_getD_getElem?, Std.HashMap.getElem?_map]
  cases found[a]? <;> simp [maps]

theorem mem_toList_of_mem_getD {found : Std.HashMap κ (List α)} {x : α} {a : κ} (member : x ∈ found.getD a []) :
    (a, found.getD a []) ∈ found.toList := by
  rw [Std.HashMap.mem_toList_iff_getElem?_eq_some]
  rw [Std.HashMap.getD_eq_getD_getElem?] at member ⊢
  cases h : found[a]? <;> simp_all

theorem mem_keys_of_mem_getD {found : Std.HashMap κ (List α)} {x : α} {a : κ} (member : x ∈ found.getD a []) :
    a ∈ found.keys :=
  Std.HashMap.map_fst_toList_eq_keys (m := found) ▸ List.mem_map.2 ⟨_, mem_toList_of_mem_getD member, rfl⟩

end Sauer
