import Sauer.Theory.Counting
import Sauer.Theory.Shadows

/-! # Binomial coefficients: the subsets that they count, and estimates in whole numbers -/

namespace Sauer.Binomial

variable {K M i : Nat} {xs Y : List Nat}

/-- The sublists of length `i`. -/
def sublists : (i : Nat) → List Nat → List (List Nat)
  | 0, _ => [[]]
  | _ + 1, [] => []
  | i + 1, a :: xs => (sublists i xs).map (a :: ·) ++ sublists (i + 1) xs

theorem of_mem_sublists (member : Y ∈ sublists i xs) : Y.Sublist xs ∧ Y.length = i := by
  fun_induction sublists i xs generalizing Y <;> grind

theorem countP_sublists (test : Nat → Bool) :
    (sublists i xs).countP (·.all test) = choose (xs.countP test) i := by
  fun_induction sublists i xs with
  | case1 => simp [choose]
  | case2 => simp [choose]
  | case3 i a xs taken left => cases passes : test a <;> simp [Function.comp_def, passes, taken, left, choose]

theorem length_sublists : (sublists i xs).length = choose xs.length i := by
  fun_induction sublists i xs <;> simp [choose, *]

theorem mono (le : M ≤ K) : choose M i ≤ choose K i := by
  induction le with
  | refl => exact Nat.le_refl _
  | step _ ih => cases i <;> simp only [choose] at * <;> omega

theorem pos (le : i ≤ K) : 0 < choose K i := by
  induction K generalizing i <;> cases i <;> grind [choose]

theorem le_add_choose (m ℓ : Nat) : m ≤ ℓ + choose m (ℓ + 1) := by
  induction m with
  | zero => omega
  | succ m ih => have := pos (i := ℓ) (K := m); rw [choose]; omega

theorem two_mul_choose_two (K : Nat) : 2 * choose K 2 + K = K * K := by
  have one (K) : choose K 1 = K := by induction K <;> grind [choose]
  induction K <;> grind [choose]

theorem le_pow_sub (K i : Nat) : choose K i ≤ K ^ (K - i) := by
  induction K generalizing i with
  | zero => cases i <;> simp [choose]
  | succ K ih =>
    cases i with
    | zero => exact Nat.pow_pos K.succ_pos
    | succ i =>
      have first := ih i
      rw [choose, Nat.add_sub_add_right]
      by_cases room : i < K
      · have second := ih (i + 1)
        have grows := Nat.mul_le_mul_right (K + 1) (Nat.pow_le_pow_left (Nat.le_add_right K 1) (K - (i + 1)))
        rw [show K - i = K - (i + 1) + 1 by omega, Nat.pow_succ] at first ⊢
        rw [Nat.mul_add] at grows
        omega
      · rw [choose_eq_zero (show K < i + 1 by omega)]
        simpa [show K - i = 0 by omega] using first

/-- One term of the binomial expansion of `(1 + 1/X)^K` is at most the whole. -/
theorem term_le (X K i : Nat) : choose K i * X ^ K ≤ X ^ i * (X + 1) ^ K := by
  induction K generalizing i with
  | zero => cases i <;> simp [choose]
  | succ K ih =>
    cases i with
    | zero => simpa [choose] using Nat.pow_le_pow_left (Nat.le_add_right X 1) (K + 1)
    | succ i =>
      have := Nat.mul_le_mul_left X (Nat.add_le_add (ih i) (ih (i + 1)))
      simp only [choose, Nat.pow_succ] at this ⊢
      generalize X ^ K = a, X ^ i = b, (X + 1) ^ K = c at this ⊢
      grind only

/-- `(1 + 1/X)^X ≤ 3`, because `(1 + 1/X)^i ≤ 1 + i/X + (i/X)²` for `i ≤ X`. -/
theorem succ_pow_le {X : Nat} (hX : 0 < X) : (X + 1) ^ X ≤ 3 * X ^ X := by
  have each (i) (le : i ≤ X) : (X + 1) ^ i * (X * X) ≤ X ^ i * (X * X + i * X + i * i) := by
    induction i with
    | zero => simp
    | succ i ih =>
      have := Nat.mul_le_mul_left (X + 1) (ih (by omega))
      have := Nat.mul_le_mul_left (X ^ i) (Nat.mul_le_mul (Nat.le_add_right i 1) (show i ≤ X by omega))
      simp only [Nat.pow_succ]
      generalize X ^ i = a, (X + 1) ^ i = b at *
      clear ih
      grind only
  refine Nat.le_of_mul_le_mul_right (Nat.le_trans (each X (Nat.le_refl X)) ?_) (Nat.mul_pos hX hX)
  generalize X ^ X = a
  grind only

/-- The usual `C(K, L) ≤ (eK/L)^L`, with 3 for `e`. -/
theorem le_three_mul_pow {X : Nat} (hX : 0 < X) (L : Nat) : choose (X * L) L ≤ (3 * X) ^ L := by
  refine Nat.le_of_mul_le_mul_right (Nat.le_trans (term_le X _ L) ?_) (Nat.pow_pos hX)
  rw [Nat.pow_mul, Nat.pow_mul, ← Nat.mul_pow, ← Nat.mul_pow, Nat.mul_comm 3, Nat.mul_assoc]
  exact Nat.pow_le_pow_left (Nat.mul_le_mul_left X (succ_pow_le hX)) L

/-- `(1 + m/L)^L` grows with `L`, and is `2^m` at `L = m`. -/
theorem two_pow_le {m L : Nat} (hm : 0 < m) (le : m ≤ L) : 2 ^ m * L ^ L ≤ (L + m) ^ L := by
  induction le with
  | refl => rw [← Nat.mul_pow, Nat.two_mul]; exact Nat.le_refl _
  | @step L le ih =>
    have mean := young L ((L + m) * (L + 1)) ((L + 1 + m) * L)
    have scaled := Nat.mul_le_mul_right ((L + 1) ^ (L + 1) * L) ih
    refine Nat.le_of_mul_le_mul_right (c := L ^ (L + 1)) ?_ (Nat.pow_pos (Nat.lt_of_lt_of_le hm le))
    simp only [Nat.succ_eq_add_one, Nat.mul_pow, Nat.pow_succ] at mean scaled ⊢
    generalize 2 ^ m = a, L ^ L = b, (L + m) ^ L = c, (L + 1) ^ L = d, (L + 1 + m) ^ L = e at mean scaled ⊢
    clear ih
    grind only

end Sauer.Binomial
