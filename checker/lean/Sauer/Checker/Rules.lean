import Sauer.Theory.Words

/-! # Stating rules, and the rules for the class -/

namespace Sauer

/-- Success, or the rule that was broken. -/
abbrev Check := Except String Unit

/-- One obligation. Inlining means that the message is built only on failure. -/
@[macro_inline] def require (condition : Prop) [Decidable condition] (message : String) : Check :=
  if condition then .ok () else .error message

/-- Say where a failure happened. -/
@[macro_inline] def within (place : String) (check : Check) : Check :=
  match check with
  | .ok _ => .ok ()
  | .error message => .error (place ++ ": " ++ message)

variable {α : Type} {message : String} {check : Check}

@[specialize] def each (rule : α → Check) : List α → Check
  | [] => .ok ()
  | x :: xs => do rule x; each rule xs

@[simp] theorem require_ok {c : Prop} [Decidable c] : require c message = .ok () ↔ c := by
  simp [require]

@[simp] theorem within_ok : within message check = .ok () ↔ check = .ok () := by
  cases check <;> simp [within]

@[simp] theorem bind_ok {next : Unit → Check} :
    check >>= next = .ok () ↔ check = .ok () ∧ next () = .ok () := by
  cases check <;> simp [bind, Except.bind]

@[simp] theorem each_ok {rule : α → Check} {xs : List α} :
    each rule xs = .ok () ↔ ∀ x ∈ xs, rule x = .ok () := by
  induction xs <;> simp [each, *]

section Order

variable [LT α] [DecidableLT α] {xs : List α}

def increasing : List α → Bool
  | x :: y :: rest => x < y && increasing (y :: rest)
  | _ => true

def distinct (xs : List α) : Bool := increasing (xs.mergeSort fun x y => !y < x)

variable [Std.Irrefl (α := α) (· < ·)] [Trans (α := α) (· < ·) (· < ·) (· < ·)]

theorem nodup_of_increasing (h : increasing xs) : xs.Nodup := by
  suffices xs.Pairwise (· < ·) by
    refine List.nodup_iff_pairwise_ne.2 (this.imp ?_)
    rintro x _ lt rfl
    exact Std.Irrefl.irrefl x lt
  fun_induction increasing xs with
  | case1 x y rest ih =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at h
    refine .cons (List.forall_mem_cons.2 ⟨h.1, fun z hz => ?_⟩) (ih h.2)
    exact Trans.trans h.1 (List.rel_of_pairwise_cons (ih h.2) hz)
  | case2 xs short => match xs with
    | [] | [_] => simp
    | x :: y :: rest => exact (short x y rest rfl).elim

theorem nodup_of_distinct (h : distinct xs) : xs.Nodup :=
  (List.mergeSort_perm _ _).nodup (nodup_of_increasing h)

end Order

/-- A word held as an array, for access in constant time. -/
abbrev Row := Array Nat

@[inline] def label (row : Row) (j : Nat) : Nat := row.getD j 0

@[simp] theorem label_eq (row : Row) (j : Nat) : label row j = entry row.toList j := by
  simp [label, entry]

/-- The class that the rows of a certificate stand for. -/
def classOf (rows : Array Row) : List Word := rows.toList.map Array.toList

theorem mem_classOf {rows : Array Row} {h : Word} :
    h ∈ classOf rows ↔ ∃ i < rows.size, rows[i]!.toList = h := by
  simp only [classOf, List.mem_map, Array.mem_toList_iff, Array.mem_iff_getElem]
  constructor
  · rintro ⟨_, ⟨i, hi, rfl⟩, rfl⟩; exact ⟨i, hi, by simp [hi]⟩
  · rintro ⟨i, hi, rfl⟩; exact ⟨_, ⟨i, hi, rfl⟩, by simp [hi]⟩

theorem classOf_eq {rows : Array Row} : classOf rows = (List.range rows.size).map (rows[·]!.toList) :=
  List.ext_getElem (by simp [classOf]) fun i hi _ => by
    have : i < rows.size := by simpa [classOf] using hi
    simp [classOf, this]

/-- Whether `a` comes before `b` from place `j` on. -/
def precedes (a b : Row) (j : Nat) : Bool :=
  if inside : j < a.size ∧ j < b.size then (if a[j] = b[j] then precedes a b (j + 1) else a[j] < b[j])
  else j < b.size
termination_by a.size - j

theorem precedes_iff {a b : Row} {j : Nat} : precedes a b j ↔ a.toList.drop j < b.toList.drop j := by
  fun_induction precedes a b j with
  | case1 j inside same ih | case2 j inside same =>
    rw [List.drop_eq_getElem_cons (l := a.toList) inside.1, List.drop_eq_getElem_cons (l := b.toList) inside.2,
      List.cons_lt_cons_iff]
    simp [*]
  | case3 j outside =>
    by_cases more : j < b.size
    · rw [List.drop_of_length_le (l := a.toList) (by simp; omega), List.drop_eq_getElem_cons (l := b.toList) more]
      simp [-List.getElem_cons_drop, more]
    · simp [List.drop_of_length_le (l := b.toList) (Nat.le_of_not_lt more), more]

/-- The library's own test calls a closure for each label, and is ten times slower. -/
instance : DecidableLT Row := fun a b => decidable_of_iff (precedes a b 0) precedes_iff

def checkClass (k n : Nat) (rows : Array Row) : Check := do
  require (0 < rows.size) "there are no rows"
  rows.toList.zipIdx |> each fun (row, i) => do
    require (row.size = n) s!"row {i} has {row.size} labels, not {n}"
    require (row.all (· < k)) s!"row {i} has a label that is not below {k}"
  require (increasing rows.toList) "the rows are not in strictly increasing order"

theorem checkClass_sound {k n : Nat} {rows : Array Row} (ok : checkClass k n rows = .ok ()) :
    IsClass k n (classOf rows) := by
  simp only [checkClass, bind_ok, require_ok, each_ok] at ok
  obtain ⟨-, valid, sorted⟩ := ok
  refine ⟨List.pairwise_map.2 ((nodup_of_increasing sorted).imp (by simp [Array.toList_inj])), ?_⟩
  intro h hh
  obtain ⟨i, hi, rfl⟩ := mem_classOf.1 hh
  have := valid (rows[i]!, i) (by simp [List.mem_zipIdx_iff_getElem?, hi])
  simpa [mem_words, -Array.all_eq_true, Array.all_eq_true'] using this

theorem classOf_ne_nil {k n : Nat} {rows : Array Row} (ok : checkClass k n rows = .ok ()) : classOf rows ≠ [] :=
  List.length_pos_iff.1 (by simpa [classOf] using require_ok.1 (bind_ok.1 ok).1)

end Sauer
