import Sauer.Claims

/-!
# Polynomials over `Fin p`, modulo a monic one

A residue is its `r` coefficients. A polynomial acts on residues by Horner's rule, and any two such
actions commute, from which the laws of a ring follow.
-/

namespace Sauer

open Lean.Grind (CommRing)

/-- Modulo `x^r + Σ low[i] x^i`. -/
structure Residue {p r : Nat} (low : Vector (Fin p) r) where
  coefficients : Vector (Fin p) r
  deriving DecidableEq

namespace Residue

variable {p r : Nat} [NeZero p] {low : Vector (Fin p) r} {u v w : Residue low} {c : Fin p} {a : List (Fin p)}

@[inline] def make (f : Nat → Fin p) : Residue low := ⟨.ofFn fun i => f i⟩

@[inline] def get (v : Residue low) (i : Nat) : Fin p := if h : i < r then v.coefficients[i] else 0

theorem get_make {f : Nat → Fin p} {i : Nat} (hi : i < r) : (make f : Residue low).get i = f i := by
  simp [get, make, hi]

theorem ext (same : ∀ i < r, v.get i = w.get i) : v = w := by
  cases v; cases w
  exact congrArg mk (Vector.ext fun i hi => by simpa [get, hi] using same i hi)

def zero : Residue low := make fun _ => 0

def constant (c : Fin p) : Residue low := make fun i => if i = 0 then c else 0

/-- `c v + w` -/
def combine (c : Fin p) (v w : Residue low) : Residue low := make fun i => c * v.get i + w.get i

/-- `x v` -/
def shift (v : Residue low) : Residue low :=
  make fun i => (if i = 0 then 0 else v.get (i - 1)) - v.get (r - 1) * get (low := low) ⟨low⟩ i

/-- The polynomial with the coefficients `a`, times `v`. -/
def act (a : List (Fin p)) (v : Residue low) : Residue low :=
  a.foldr (fun c rest => combine c v (shift rest)) zero

def Linear (f : Residue low → Residue low) : Prop :=
  f zero = zero ∧ ∀ c v w, f (combine c v w) = combine c (f v) (f w)

/-- Identities that hold in any ring, and so in `Fin p`. -/
theorem laws {R : Type} [CommRing R] : (∀ a : R, 0 - 0 * a = 0) ∧ (∀ a b : R, a - 0 * b = a) ∧
    (∀ c a b s t l : R, c * a + b - (c * s + t) * l = c * (a - s * l) + (b - t * l)) ∧
    (∀ c s t l : R, 0 - (c * s + t) * l = c * (0 - s * l) + (0 - t * l)) ∧
    (∀ c d a b s t : R, d * (c * a + b) + (c * s + t) = c * (d * a + s) + (d * b + t)) ∧
    (∀ a : R, a * 0 + 0 = 0) ∧ (∀ a : R, a * 1 + 0 = a) ∧ (∀ a b : R, a * 0 + b = b) ∧
    (∀ a : R, a * 1 + (0 - 1 * a) = 0) ∧ (∀ a : R, a - 1 * a = 0) := by
  refine ⟨?_, ?_, ?_, ?_, ?_, ?_, ?_, ?_, ?_, ?_⟩ <;> intros <;> grind only

theorem linear_shift : Linear (shift (low := low)) := by
  refine ⟨ext fun i hi => ?_, fun c v w => ext fun i hi => ?_⟩ <;>
    simp only [shift, zero, combine, get_make hi, get_make (show i - 1 < r by omega),
      get_make (show r - 1 < r by omega)]
  · rw [ite_self, laws.1]
  · split
    · exact laws.2.2.2.1 ..
    · exact laws.2.2.1 ..

theorem act_commutes {f : Residue low → Residue low} (linear : Linear f)
    (shifts : ∀ v, f (shift v) = shift (f v)) :
    f (act a v) = act a (f v) := by
  induction a with
  | nil => exact linear.1
  | cons c a ih => simp only [act, List.foldr_cons, linear.2, shifts] at ih ⊢; rw [ih]

theorem linear_act : Linear (act (low := low) a) := by
  induction a with
  | nil => exact ⟨rfl, fun _ _ _ => ext fun i hi => by
      simp only [act, List.foldr_nil, combine, zero, get_make hi, laws.2.2.2.2.2.1]⟩
  | cons d a ih =>
    have step (v : Residue low) : act (d :: a) v = combine d v (shift (act a v)) := rfl
    simp only [Linear, step, ih.1, ih.2, linear_shift.1, linear_shift.2]
    refine ⟨ext fun i hi => ?_, fun c v w => ext fun i hi => ?_⟩ <;> simp only [combine, zero, get_make hi]
    · exact laws.2.2.2.2.2.1 _
    · exact laws.2.2.2.2.1 ..

theorem act_comm {b : List (Fin p)} : act a (act b v) = act b (act a v) :=
  act_commutes linear_act fun _ => (act_commutes linear_shift fun _ => rfl).symm

theorem get_act_cons {i : Nat} (hi : i < r) (tail : act a (constant 1) = make (low := low) (a.getD · 0)) :
    (act (c :: a) (constant 1) : Residue low).get i =
      if i = 0 then c * 1 + (0 - a.getD (r - 1) 0 * get (low := low) ⟨low⟩ i)
      else a.getD (i - 1) 0 - a.getD (r - 1) 0 * get (low := low) ⟨low⟩ i := by
  show (combine c _ (shift (act a _))).get i = _
  rw [tail]
  simp only [combine, shift, constant, get_make hi, get_make (show i - 1 < r by omega),
    get_make (show r - 1 < r by omega)]
  split
  · rfl
  · exact laws.2.2.2.2.2.2.2.1 ..

/-- A polynomial of low degree is its own residue. -/
theorem act_one (short : a.length ≤ r) : act a (constant 1) = make (low := low) (a.getD · 0) := by
  induction a with
  | nil => rfl
  | cons c a ih =>
    rw [List.length_cons] at short
    refine ext fun i hi => ?_
    rw [get_act_cons hi (ih (by omega)), get_make hi, show a.getD (r - 1) 0 = 0 by grind, laws.2.1, laws.2.1]
    cases i
    · exact laws.2.2.2.2.2.2.1 c
    · rfl

/-- The modulus itself is 0. -/
theorem act_modulus : act (low.toList ++ [1]) (constant 1) = (zero : Residue low) := by
  refine ext fun i hi => ?_
  have entry : get (low := low) ⟨low⟩ i = (low.toList ++ [1]).getD i 0 := by
    simp [get, hi, List.getElem?_append_left]
  have size := low.length_toList
  match split : low.toList with
  | [] => simp [split] at size; omega
  | c :: a =>
    rw [split] at size entry
    rw [List.length_cons] at size
    rw [List.cons_append, get_act_cons hi (act_one (by simp; omega)), zero, get_make hi, entry,
      show (a ++ [(1 : Fin p)]).getD (r - 1) 0 = 1 by simp [← size]]
    cases i
    · exact laws.2.2.2.2.2.2.2.2.1 c
    · exact laws.2.2.2.2.2.2.2.2.2 _

def mul (v w : Residue low) : Residue low := act v.coefficients.toList w

theorem mul_one : mul v (constant 1) = v := by
  rw [mul, act_one (by simp)]
  exact ext fun i hi => by rw [get_make hi]; simp [get, hi]

theorem mul_comm : mul v w = mul w v := by
  conv => lhs; rw [← mul_one (v := w)]
  exact act_comm.trans (congrArg (mul w) mul_one)

theorem mul_assoc : mul (mul u v) w = mul u (mul v w) := by
  rw [mul_comm, mul_comm (v := v)]
  exact act_comm

def add (v w : Residue low) : Residue low := make fun i => v.get i + w.get i

def neg (v : Residue low) : Residue low := make fun i => -v.get i

theorem add_eq_combine : add v w = combine 1 v w := by simp only [add, combine, Lean.Grind.Semiring.one_mul]

theorem constant_zero : constant 0 = (zero : Residue low) := by simp only [constant, zero, ite_self]

theorem constant_mul : mul (constant c) v = combine c v zero := by
  have scaled : constant c = combine c (constant 1) (zero : Residue low) := ext fun i hi => by
    simp only [constant, combine, zero, get_make hi]
    split
    · exact (laws.2.2.2.2.2.2.1 c).symm
    · exact (laws.2.2.2.2.2.1 c).symm
  rw [mul_comm, scaled, mul, linear_act.2, linear_act.1, ← mul, mul_one]

open Fin.IntCast in
instance : CommRing (Residue low) where
  add := add
  mul := mul
  neg := neg
  sub v w := add v (neg w)
  natCast := ⟨fun a => constant (.ofNat p a)⟩
  ofNat a := ⟨constant (.ofNat p a)⟩
  intCast := ⟨fun a => constant (a : Fin p)⟩
  nsmul := ⟨fun a v => mul (constant (.ofNat p a)) v⟩
  zsmul := ⟨fun a v => mul (constant (a : Fin p)) v⟩
  npow := ⟨fun v e => Nat.repeat (mul · v) e (constant 1)⟩
  add_zero v := show add v (constant 0) = v from ext fun i hi => by
    simp only [add, constant_zero, zero, get_make hi, Lean.Grind.Semiring.add_zero]
  add_comm v w := show add v w = add w v by simp only [add, Lean.Grind.Semiring.add_comm]
  add_assoc u v w := show add (add u v) w = add u (add v w) from ext fun i hi => by
    simp only [add, get_make hi, Lean.Grind.Semiring.add_assoc]
  mul_assoc _ _ _ := mul_assoc
  mul_comm _ _ := mul_comm
  mul_one _ := mul_one
  one_mul _ := mul_comm.trans mul_one
  left_distrib u v w := show mul u (add v w) = add (mul u v) (mul u w) by
    simp only [add_eq_combine, mul, linear_act.2]
  right_distrib u v w := show mul (add u v) w = add (mul u w) (mul v w) by
    rw [mul_comm, mul_comm (v := u), mul_comm (v := v)]
    simp only [add_eq_combine, mul, linear_act.2]
  mul_zero v := show mul v (constant 0) = constant 0 by rw [constant_zero]; exact linear_act.1
  zero_mul v := show mul (constant 0) v = constant 0 by rw [mul_comm, constant_zero]; exact linear_act.1
  pow_zero _ := rfl
  pow_succ _ _ := rfl
  ofNat_succ a := show constant (.ofNat p (a + 1)) = add (constant (.ofNat p a)) (constant 1) from ext
      fun i hi => by
    simp only [add, constant, get_make hi]
    split
    · exact Lean.Grind.Semiring.ofNat_succ (α := Fin p) a
    · exact (Lean.Grind.Semiring.add_zero _).symm
  neg_add_cancel v := show add (neg v) v = constant 0 from ext fun i hi => by
    simp only [add, neg, constant_zero, zero, get_make hi, Lean.Grind.Ring.neg_add_cancel]
  sub_eq_add_neg _ _ := rfl
  neg_zsmul a v := show mul (constant ((-a : Int) : Fin p)) v = neg (mul (constant (a : Fin p)) v) from ext
      fun i hi => by
    simp only [constant_mul, neg, combine, zero, get_make hi, Lean.Grind.Ring.intCast_neg,
      Lean.Grind.Semiring.add_zero, Lean.Grind.Ring.neg_mul]
  zsmul_natCast_eq_nsmul a v :=
    congrArg (mul · v) (congrArg constant (Lean.Grind.Ring.intCast_ofNat (α := Fin p) a))
  intCast_ofNat a := congrArg constant (Lean.Grind.Ring.intCast_ofNat (α := Fin p) a)
  intCast_neg a := show constant ((-a : Int) : Fin p) = neg (constant (a : Fin p)) from ext fun i hi => by
    simp only [neg, constant, get_make hi, Lean.Grind.Ring.intCast_neg]
    split
    · rfl
    · exact Lean.Grind.AddCommGroup.neg_zero.symm

/-- The residue of `x`. -/
def root : Residue low := shift (constant 1)

theorem polynomialAt_root (a : List Nat) :
    polynomialAt (root (low := low)) a = act (a.map (Fin.ofNat p)) (constant 1) := by
  induction a with
  | nil => exact constant_zero
  | cons c a ih =>
    show add (constant (.ofNat p c)) (mul root (polynomialAt root a)) = combine _ _ (shift (act _ _))
    rw [← ih, mul_comm, root, mul, ← act_commutes linear_shift fun _ => rfl, ← mul, mul_one,
      ← mul_one (v := constant _), constant_mul]
    exact ext fun i hi => by simp only [add, combine, zero, get_make hi, Lean.Grind.Semiring.add_zero]

end Residue

end Sauer
