import Sauer.Spaces.Dimensions

/-! # Listing sets and tuples, in lexicographic order -/

namespace Sauer

variable {α : Type} {k n s : Nat} {S : List Nat}

/-- The increasing lists of `s` numbers from `start` on, of which there are `s + spare`. Each is made in
time for its length, since no branch is entered that has too few numbers left. -/
def subsetsFrom (start : Nat) : (s spare : Nat) → List (List Nat)
  | 0, _ => [[]]
  | s + 1, spare => (List.range (spare + 1)).flatMap fun skip =>
    (subsetsFrom (start + skip + 1) s (spare - skip)).map ((start + skip) :: ·)

/-- The sets of `s` numbers below `n`. -/
def subsets (n s : Nat) : List (List Nat) := if s ≤ n then subsetsFrom 0 s (n - s) else []

theorem mem_subsetsFrom {start spare : Nat} : S ∈ subsetsFrom start s spare ↔
    S.length = s ∧ S.Pairwise (· < ·) ∧ ∀ j ∈ S, start ≤ j ∧ j < start + s + spare := by
  induction s generalizing start spare S with
  | zero => cases S <;> simp [subsetsFrom]
  | succ s ih =>
    cases S with
    | nil => simp [subsetsFrom]
    | cons a S =>
      simp only [subsetsFrom, List.mem_flatMap, List.mem_range, List.mem_map, List.cons.injEq,
        List.pairwise_cons,
        List.forall_mem_cons, List.length_cons, Nat.add_right_cancel_iff]
      constructor
      · rintro ⟨skip, few, _, member, rfl, rfl⟩
        obtain ⟨size, sorted, range⟩ := ih.1 member
        exact ⟨size, ⟨fun j hj => (range j hj).1, sorted⟩, by omega, fun j hj => by have := range j hj; omega⟩
      · rintro ⟨size, ⟨above, sorted⟩, first, range⟩
        have room := List.Nodup.length_le_of_subset (sorted.imp Nat.ne_of_lt) (l₂ :=
          List.range' (a + 1) (start + s + spare - a))
          fun j hj => by have := above j hj; have := range j hj; rw [List.mem_range'_1]; omega
        rw [List.length_range'] at room
        exact ⟨a - start, by omega, S, ih.2 ⟨size, sorted, fun j hj => by
          have := above j hj; have := range j hj; omega⟩, by omega, rfl⟩

theorem chosen_of_mem_subsets (member : S ∈ subsets n s) : Chosen n S ∧ S.length = s := by
  obtain ⟨room, member⟩ := List.mem_ite_nil_right.1 member
  obtain ⟨size, sorted, range⟩ := mem_subsetsFrom.1 member
  exact ⟨⟨sorted.imp Nat.ne_of_lt, fun j hj => by have := range j hj; omega⟩, size⟩

/-- Every set is listed, in its increasing order. -/
theorem Chosen.exists_sorted (chosen : Chosen n S) : ∃ T ∈ subsets n S.length, T.Perm S := by
  have perm : ((List.range n).filter (· ∈ S)).Perm S :=
    (List.perm_ext_iff_of_nodup (List.nodup_range.sublist List.filter_sublist) chosen.1).2 fun j => by
      simpa using chosen.2 j
  refine ⟨_, List.mem_ite_nil_right.2 ⟨chosen.length_le, mem_subsetsFrom.2
    ⟨perm.length_eq, List.pairwise_lt_range.filter _, fun j hj => ?_⟩⟩, perm⟩
  have := chosen.2 j (perm.subset hj)
  omega

/-- Every way to take one item from each list. -/
def choices : List (List α) → List (List α)
  | [] => [[]]
  | items :: later => let tails := choices later; items.flatMap fun x => tails.map (x :: ·)

theorem map_mem_choices {items : Nat → List α} {f : Nat → α} :
    S.map f ∈ choices (S.map items) ↔ ∀ j ∈ S, f j ∈ items j := by
  induction S <;> simp [choices, -List.map_inj_left] <;> grind

theorem length_of_mem_choices {lists : List (List α)} {xs : List α} (member : xs ∈ choices lists) :
    xs.length = lists.length := by
  induction lists generalizing xs <;> simp [choices] at member <;> grind

/-- `choose`, in `i` steps. -/
def quickChoose (n : Nat) : Nat → Nat
  | 0 => 1
  | i + 1 => quickChoose n i * (n - i) / (i + 1)

/-- `choose n s`, or `2^40` if it is known to be more. It serves to refuse what is too large to list. -/
def chooseUpTo (n s : Nat) : Nat := if n < s then 0 else if 40 < min s (n - s) then 2 ^ 40 else quickChoose n (min s (n - s))

/-- A list with one item for each coordinate is a function of the coordinate. -/
theorem exists_eq_map [Inhabited α] {xs : List α} (nodup : S.Nodup) (size : xs.length = S.length) :
    ∃ f : Nat → α, xs = S.map f :=
  ⟨fun j => xs[S.idxOf j]!, List.ext_getElem (by simpa) fun i hi _ => by simp [nodup.idxOf_getElem, hi]⟩

theorem exists_of_mem_product {Y : Nat → List Nat} {p : Word} (nodup : S.Nodup)
    (member : p ∈ product (S.map Y)) :
    ∃ c : Nat → Nat, p = S.map c ∧ ∀ j ∈ S, c j ∈ Y j := by
  have size : p.length = S.length := by
    clear nodup
    induction S generalizing p <;> simp [product] at member <;> grind
  obtain ⟨c, rfl⟩ := exists_eq_map nodup size
  refine ⟨c, rfl, ?_⟩
  clear nodup size
  induction S <;> simp_all [product]

theorem project_mem_words {h : Word} (word : h ∈ words k n) (chosen : Chosen n S) :
    project S h ∈ words k S.length :=
  mem_words.2 ⟨length_project, List.forall_mem_map.2 fun j hj =>
    (mem_words_iff_entry.1 word).2 j (chosen.2 j hj)⟩

/-- The members of a subset, counted in the whole set. -/
theorem countP_mem {xs ys : List Word} (small : xs.Nodup) (large : ys.Nodup) (sub : xs ⊆ ys) :
    ys.countP (· ∈ xs) = xs.length := by
  rw [List.countP_eq_length_filter]
  exact ((List.perm_ext_iff_of_nodup (large.sublist List.filter_sublist) small).2 fun w =>
    by simpa using @sub w).length_eq

end Sauer
