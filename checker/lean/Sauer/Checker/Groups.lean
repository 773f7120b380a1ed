import Std.Data.HashMap
import Sauer.Theory.Words

/-! # Grouping by a key, and the lines of a set of patterns -/

namespace Sauer

variable {α κ : Type} [BEq κ] [Hashable κ] [LawfulBEq κ] {key : α → κ} {xs : List α}

@[inline] def groups (key : α → κ) (xs : List α) : Std.HashMap κ (List α) :=
  xs.foldr (fun x found => found.alter (key x) fun group => x :: group.getD []) {}

theorem getD_groups (a : κ) : (groups key xs).getD a [] = xs.filter (key · == a) := by
  induction xs generalizing a with
  | nil => simp [groups]
  | cons x xs ih =>
    simp only [groups, List.foldr_cons, Std.HashMap.getD_alter] at ih ⊢
    by_cases same : key x = a <;> simp [same, ← ih, Std.HashMap.getD_eq_getD_getElem?]

theorem eq_of_mem_toList_groups {a : κ} {group : List α} (member : (a, group) ∈ (groups key xs).toList) :
    group = xs.filter (key · == a) := by
  rw [← getD_groups, Std.HashMap.getD_eq_getD_getElem?, Std.HashMap.mem_toList_iff_getElem?_eq_some.1 member]
  rfl

theorem mem_toList_groups {x : α} (member : x ∈ xs) :
    (key x, xs.filter (key · == key x)) ∈ (groups key xs).toList := by
  have found : x ∈ (groups key xs).getD (key x) [] := by simp [getD_groups, member]
  rw [Std.HashMap.mem_toList_iff_getElem?_eq_some, ← getD_groups]
  rw [Std.HashMap.getD_eq_getD_getElem?] at found ⊢
  cases h : (groups key xs)[key x]? <;> simp_all

/-- How often each key occurs. -/
@[inline] def frequencies (keys : List κ) : Std.HashMap κ Nat :=
  keys.foldl (fun found a => found.alter a fun count => some (count.getD 0 + 1)) (.emptyWithCapacity keys.length)

theorem getD_frequencies (keys : List κ) (a : κ) : (frequencies keys).getD a 0 = keys.countP (· == a) := by
  rw [frequencies, List.foldl_eq_foldr_reverse, ← List.countP_reverse]
  generalize keys.length = room
  induction keys.reverse generalizing a with
  | nil => simp
  | cons x xs ih =>
    simp only [List.foldr_cons, Std.HashMap.getD_alter, ← Std.HashMap.getD_eq_getD_getElem?]
    by_cases same : x = a <;> simp [same, ih]

/-- A name for the line through `pattern` in direction `i`. -/
def line : (i : Nat) → (pattern : Word) → Word
  | _, [] => []
  | 0, _ :: rest => 0 :: rest
  | i + 1, a :: rest => a :: line i rest

/-- `List.set` would be shorter to write, but it runs by way of an array. -/
theorem line_eq_set {i : Nat} {pattern : Word} : line i pattern = pattern.set i 0 := by
  fun_induction line i pattern <;> simp [*]

theorem line_eq_iff {i s : Nat} {p q : Word} (hp : p.length = s) (hq : q.length = s) (hi : i < s) :
    line i q = line i p ↔ ∀ t, t ≠ i → entry q t = entry p t := by
  have atp := fun t => entry_set (i := t) (hp ▸ hi) 0
  have atq := fun t => entry_set (i := t) (hq ▸ hi) 0
  exact ⟨fun same t => by have := atp t; have := atq t; grind [line_eq_set],
    fun agree => word_ext (by simp [line_eq_set, *]) (by grind [line_eq_set])⟩

/-- Keep the patterns whose line in direction `i` has more than `ℓ` of them. -/
def onLongLines (ℓ i : Nat) (patterns : List Word) : List Word :=
  let lengths := frequencies (patterns.map (line i))
  patterns.filter fun p => ℓ < lengths.getD (line i p) 0

theorem mem_onLongLines {ℓ i : Nat} {p : Word} {patterns : List Word} :
    p ∈ onLongLines ℓ i patterns ↔
      p ∈ patterns ∧ ℓ < (patterns.filter (line i · == line i p)).length := by
  simp [onLongLines, getD_frequencies, List.countP_eq_length_filter, List.filter_map, Function.comp_def]

end Sauer
