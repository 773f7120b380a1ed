import Sauer.Claims

/-! # The integers modulo a prime are a field -/

namespace Sauer

open Lean.Grind (Field CommRing)

variable {p : Nat}

def isPrime (p : Nat) : Bool := 2 ≤ p && (List.range (p.sqrt + 1)).all fun a => a < 2 || p % a != 0

theorem prime_of_isPrime (h : isPrime p) : Prime p := by
  simp only [isPrime, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, List.mem_range] at h
  refine ⟨h.1, fun a ⟨b, product⟩ => ?_⟩
  have small (c) (divides : c ∣ p) (hc : c < p.sqrt + 1) : c = 1 := by
    have := Nat.pos_of_dvd_of_pos divides (by omega)
    have := h.2 c hc
    simp [Nat.mod_eq_zero_of_dvd divides] at this
    omega
  by_cases ha : a < p.sqrt + 1
  · exact .inl (small a ⟨b, product⟩ ha)
  by_cases hb : b < p.sqrt + 1
  · simp [product, small b ⟨a, Nat.mul_comm a b ▸ product⟩ hb]
  have large := Nat.mul_le_mul (Nat.le_of_not_lt ha) (Nat.le_of_not_lt hb)
  rw [← product] at large
  exact absurd large (Nat.not_le_of_lt (Nat.lt_succ_sqrt p))

variable [NeZero p]

/-- From `p = a q + r` follows `1/a = -q/r` modulo `p`, and `r` is smaller than `a`. -/
def inverse (p : Nat) [NeZero p] (a : Nat) : Fin p :=
  if a ≤ 1 then Fin.ofNat p a else -Fin.ofNat p (p / a) * inverse p (p % a)
decreasing_by exact Nat.mod_lt _ (by omega)

theorem mul_inverse (prime : Prime p) {a : Nat} (positive : 0 < a) (small : a < p) :
    Fin.ofNat p a * inverse p a = 1 := by
  fun_induction inverse p a with
  | case1 a one =>
    obtain rfl : a = 1 := by omega
    exact Lean.Grind.Semiring.mul_one (1 : Fin p)
  | case2 a large ih =>
    have : p % a ≠ 0 := fun zero => by have := prime.2 a (Nat.dvd_of_mod_eq_zero zero); omega
    have ih := ih (by omega) (Nat.lt_trans (Nat.mod_lt _ positive) small)
    have division : Fin.ofNat p a * Fin.ofNat p (p / a) + Fin.ofNat p (p % a) = 0 := by
      ext
      simp [Fin.val_add, Fin.val_mul, Nat.div_add_mod]
    have ring {R : Type} [CommRing R] (a q r s : R) : r * s = 1 → a * q + r = 0 → a * (-q * s) = 1 := by
      grind
    exact ring _ _ _ _ ih division

theorem mul_inverse_val (prime : Prime p) {a : Fin p} (nonzero : a ≠ 0) : a * inverse p a = 1 := by
  simpa using mul_inverse prime (Nat.pos_of_ne_zero fun h => nonzero (Fin.ext h)) a.isLt

/-- A ring in which `inverse` inverts every element other than 0. -/
@[instance_reducible] def fieldOfInverse {R : Type} [CommRing R] (inverse : R → R) (nontrivial : (0 : R) ≠ 1)
    (zero : inverse 0 = 0) (inverts : ∀ {a}, a ≠ 0 → a * inverse a = 1) : Field R where
  inv := inverse
  div a b := a * inverse b
  zpow := ⟨fun a e => if 0 ≤ e then a ^ e.natAbs else inverse (a ^ e.natAbs)⟩
  div_eq_mul_inv _ _ := rfl
  zero_ne_one := nontrivial
  inv_zero := zero
  mul_inv_cancel := inverts
  zpow_zero := Lean.Grind.Semiring.pow_zero
  zpow_succ a e := by
    show ite _ _ _ = ite _ _ _ * a
    rw [if_pos (by omega), if_pos (by omega)]
    exact Lean.Grind.Semiring.pow_succ a e
  zpow_neg a e := by
    have twice (b : R) : inverse (inverse b) = b := by
      have := @inverts b
      have := @inverts (inverse b)
      clear inverts
      by_cases b = 0 <;> by_cases inverse b = 0 <;> grind
    show ite _ _ _ = inverse (ite _ _ _)
    rw [Int.natAbs_neg]
    rcases Int.lt_trichotomy e 0 with h | rfl | h
    · rw [if_pos (by omega), if_neg (by omega), twice]
    · simpa [Lean.Grind.Semiring.pow_zero, Lean.Grind.Semiring.one_mul] using (inverts nontrivial.symm).symm
    · rw [if_neg (by omega), if_pos (by omega)]

/-- `GF(p)`. Its ring operations are those of Lean's `Fin p`. -/
@[instance_reducible] def primeField (prime : Prime p) : Field (Fin p) :=
  fieldOfInverse (fun a : Fin p => inverse p a)
    (fun h => by have : 0 % p = 1 % p := congrArg Fin.val h; simp [Nat.mod_eq_of_lt prime.1] at this)
    (by rw [inverse]; simp) (mul_inverse_val prime)

theorem distinctLabels_fin {k : Nat} (room : k ≤ p) : DistinctLabels (Fin.ofNat p) k := by
  intro a ha b hb same
  have : a % p = b % p := congrArg Fin.val same
  rwa [Nat.mod_eq_of_lt (by omega), Nat.mod_eq_of_lt (by omega)] at this

end Sauer
