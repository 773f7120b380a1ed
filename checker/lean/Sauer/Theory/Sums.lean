/-! # Sums and products over lists of natural numbers, and lists as finite sets -/

namespace Sauer

variable {α β : Type} {xs ys : List α} {f g : α → Nat}

theorem sum_le_sum (each : ∀ x ∈ xs, f x ≤ g x) : (xs.map f).sum ≤ (xs.map g).sum := by
  induction xs <;> grind

theorem sum_add : (xs.map fun x => f x + g x).sum = (xs.map f).sum + (xs.map g).sum := by
  induction xs <;> grind

theorem sum_mul (c : Nat) : (xs.map fun x => c * f x).sum = c * (xs.map f).sum := by
  induction xs <;> grind

theorem sum_const (c : Nat) : (xs.map fun _ => c).sum = c * xs.length := by
  induction xs <;> grind

theorem sum_indicator (test : α → Bool) : (xs.map fun x => if test x then 1 else 0).sum = xs.countP test := by
  induction xs <;> grind

theorem sum_swap (zs : List β) (w : α → β → Nat) :
    (xs.map fun x => (zs.map (w x)).sum).sum = (zs.map fun z => (xs.map (w · z)).sum).sum := by
  induction xs with
  | nil => simp [sum_const]
  | cons x xs ih => simp [ih, sum_add]

theorem le_sum_of_mem {x : α} (member : x ∈ xs) : f x ≤ (xs.map f).sum := by
  induction xs <;> grind

/-- A sum over a set is at most the sum over any list that holds all its terms other than 0. -/
theorem sum_le_of_support [DecidableEq α] (nodup : xs.Nodup) (support : ∀ x ∈ xs, f x ≠ 0 → x ∈ ys) :
    (xs.map f).sum ≤ (ys.map f).sum := by
  induction xs generalizing ys with
  | nil => simp
  | cons x xs ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    by_cases zero : f x = 0
    · simpa [zero] using ih nodup fun y hy => support y (.tail _ hy)
    rw [((List.perm_cons_erase (support x (.head _) zero)).map f).sum_nat]
    simpa using ih (ys := ys.erase x) nodup fun y hy nonzero =>
      (List.mem_erase_of_ne (by grind)).2 (support y (.tail _ hy) nonzero)

/-- Each item is counted under at most one of the distinct `names`. -/
theorem sum_filter_le [BEq β] [LawfulBEq β] {names : List β} (nodup : names.Nodup) (name : α → β) :
    (names.map fun b => ((xs.filter (name · == b)).map f).sum).sum ≤ (xs.map f).sum := by
  induction xs with
  | nil => simp [sum_const]
  | cons x xs ih =>
    have split (b) : (((x :: xs).filter (name · == b)).map f).sum =
        f x * (if b == name x then 1 else 0) + ((xs.filter (name · == b)).map f).sum := by grind
    have once := Nat.mul_le_mul_left (f x) (List.nodup_iff_count.1 nodup (name x))
    simp only [split, sum_add, sum_mul, sum_indicator, List.map_cons, List.sum_cons]
    rw [List.count] at once
    omega

theorem nodup_eraseDups [BEq α] [LawfulBEq α] (xs : List α) : xs.eraseDups.Nodup := by
  match xs with
  | [] => simp
  | x :: xs =>
    rw [List.eraseDups_cons]
    exact List.nodup_cons.2 ⟨by simp [List.mem_eraseDups], nodup_eraseDups _⟩
termination_by xs.length
decreasing_by exact Nat.lt_succ_of_le (List.length_filter_le ..)

/-- Between a set and a superset there is a set of each size in between. -/
theorem exists_between [DecidableEq α] {size : Nat} (nodup : ys.Nodup) (sub : xs ⊆ ys)
    (small : xs.length ≤ size) (large : size ≤ ys.length) :
    ∃ zs : List α, zs.Nodup ∧ xs ⊆ zs ∧ zs ⊆ ys ∧ zs.length = size := by
  have perm := List.filter_append_perm (· ∈ xs) ys
  have few : (ys.filter (· ∈ xs)).length ≤ xs.length :=
    (nodup.sublist List.filter_sublist).length_le_of_subset fun x hx => by simp_all
  refine ⟨_, (perm.symm.nodup nodup).sublist (List.take_sublist size _), fun x hx => ?_,
    fun x hx => perm.subset (List.mem_of_mem_take hx), by rw [List.length_take, perm.length_eq]; omega⟩
  rw [List.take_append, List.take_of_length_le (by omega)]
  exact List.mem_append_left _ (by simp [hx, sub hx])

end Sauer
