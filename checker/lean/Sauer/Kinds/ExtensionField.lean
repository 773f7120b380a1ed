import Sauer.Checker.PrimeField
import Sauer.Theory.Residues

/-!
# When the residues are a field

It is enough to invert those of at most half the degree, since every residue is a ratio of two such.
-/

namespace Sauer

open Lean.Grind (CommRing Field)

namespace Residue

variable {p r : Nat} [NeZero p] {low : Vector (Fin p) r}

/-- The element that the integer `a` denotes. -/
def decode (a : Nat) : Residue low :=
  let coefficients := ((digits p r a).map (Fin.ofNat p)).toArray
  make (coefficients.getD · 0)

def encode (v : Residue low) : Nat := v.coefficients.toList.foldr (fun c rest => c.val + p * rest) 0

omit [NeZero p] in
theorem length_digits {a : Nat} : (digits p r a).length = r := by
  induction r generalizing a <;> simp [digits, *]

theorem decode_eq (a : Nat) : decode a = polynomialAt (root (low := low)) (digits p r a) := by
  rw [polynomialAt_root, act_one (by simp [length_digits]), decode]
  simp

theorem decode_encode (v : Residue low) : encode v < p ^ r ∧ decode (encode v) = v := by
  have (a : List (Fin p)) : a.foldr (fun c rest => c.val + p * rest) 0 < p ^ a.length ∧
      (digits p a.length (a.foldr (fun c rest => c.val + p * rest) 0)).map (Fin.ofNat p) = a := by
    induction a with
    | nil => simp [digits]
    | cons c a ih =>
      have room := Nat.mul_le_mul_left p ih.1
      refine ⟨by rw [List.foldr_cons, List.length_cons, Nat.pow_succ']; rw [Nat.mul_succ] at room; omega, ?_⟩
      simp [digits, Nat.add_mul_div_left _ _ (Nat.pos_of_neZero p), Nat.div_eq_of_lt c.isLt, ih.2,
        Nat.mod_eq_of_lt c.isLt]
  have := this v.coefficients.toList
  rw [Vector.length_toList] at this
  refine ⟨this.1, ext fun i hi => ?_⟩
  rw [decode, get_make hi, encode, this.2]
  simp [get, hi]

theorem get_decode {a i : Nat} (hi : i < r) : (decode a : Residue low).get i = Fin.ofNat p (a / p ^ i) := by
  have digit (r a i : Nat) (hi : i < r) : ((digits p r a).map (Fin.ofNat p))[i]?.getD 0 =
      Fin.ofNat p (a / p ^ i) := by
    induction r generalizing a i with
    | zero => omega
    | succ r ih =>
      cases i with
      | zero => exact Fin.ext (by simp [digits])
      | succ i => simpa [digits, Nat.div_div_eq_div_mul, Nat.pow_succ'] using ih (a / p) i (by omega)
  rw [decode, get_make hi, Array.getD_eq_getD_getElem?, List.getElem?_toArray, digit r a i hi]

theorem distinctLabels_decode : DistinctLabels (decode (low := low)) (p ^ r) := by
  intro a ha b hb same
  have last (s : Nat) (hs : s ≤ r) : a % p ^ s = b % p ^ s := by
    induction s with
    | zero => simp [Nat.mod_one]
    | succ s ih =>
      have digit := congrArg (fun v : Residue low => (v.get s).val) same
      simp only [get_decode hs, Fin.val_ofNat] at digit
      rw [Nat.mod_pow_succ, Nat.mod_pow_succ, ih (by omega), digit]
  simpa only [Nat.mod_eq_of_lt ha, Nat.mod_eq_of_lt hb] using last r (Nat.le_refl r)

/-- A residue of degree below `s` has a number below `p^s`. -/
theorem exists_small {s : Nat} {v : Residue low} (zeros : ∀ i < r, s ≤ i → v.get i = 0) :
    ∃ a < p ^ s, decode a = v := by
  have bounded := Nat.mod_lt (encode v) (Nat.pow_pos (n := s) (Nat.pos_of_neZero p))
  refine ⟨_, bounded, ext fun i hi => ?_⟩
  rw [get_decode hi]
  by_cases high : s ≤ i
  · rw [zeros i hi high, Nat.div_eq_of_lt
      (Nat.lt_of_lt_of_le bounded (Nat.pow_le_pow_right (Nat.pos_of_neZero p) high))]
    rfl
  · obtain ⟨t, rfl⟩ := Nat.exists_eq_add_of_lt (Nat.lt_of_not_le high)
    conv => rhs; rw [← v.decode_encode.2, get_decode hi]
    refine Fin.ext ?_
    rw [Fin.val_ofNat, Fin.val_ofNat, Nat.add_assoc, Nat.pow_add, Nat.mod_mul_right_div_self,
      Nat.mod_mod_of_dvd _ (Nat.pow_succ' ▸ Nat.dvd_mul_right p _)]

theorem get_sub_eq_zero {v w : Residue low} {i : Nat} (hi : i < r) (same : v.get i = w.get i) :
    (v - w).get i = 0 := by
  show (add v (neg w)).get i = 0
  simp only [add, neg, get_make hi, same, Lean.Grind.AddCommGroup.add_neg_cancel]

/-- Thue's argument: two multiples of `v` by small residues have the same high coefficients. -/
theorem exists_ratio (several : 1 < p) (positive : 0 < r) (v : Residue low) :
    ∃ a < p ^ (r / 2 + 1), ∃ b < p ^ (r / 2 + 1), (decode a : Residue low) ≠ 0 ∧ decode a * v = decode b := by
  let top (a : Nat) := encode (decode a * v) / p ^ (r - r / 2)
  obtain ⟨a, ha, b, hb, differ, same⟩ : ∃ a < p ^ (r / 2 + 1), ∃ b < p ^ (r / 2 + 1), a ≠ b ∧
      top a = top b := by
    refine Classical.byContradiction fun none => Nat.not_le_of_lt (Nat.pow_lt_pow_succ (n := r / 2) several) ?_
    have apart : ((List.range (p ^ (r / 2 + 1))).map top).Nodup :=
      List.pairwise_map.2 <| List.nodup_range.imp_of_mem
      fun ha hb differ same => none ⟨_, List.mem_range.1 ha, _, List.mem_range.1 hb, differ, same⟩
    simpa using apart.length_le_of_subset (l₂ := List.range (p ^ (r / 2))) <| List.forall_mem_map.2 fun a _ =>
      List.mem_range.2 <| Nat.div_lt_of_lt_mul <| by
        rw [← Nat.pow_add, Nat.sub_add_cancel (by omega)]; exact (decode_encode _).1
  have below {a s} (ha : a < p ^ (r / 2 + 1)) (hs : r / 2 + 1 ≤ s) : a < p ^ s :=
    Nat.lt_of_lt_of_le ha (Nat.pow_le_pow_right (by omega) hs)
  obtain ⟨c, hc, denominator⟩ :=
      exists_small (v := (decode a - decode b : Residue low)) (s := r / 2 + 1) fun i hi high =>
    get_sub_eq_zero hi (by
      rw [get_decode hi, get_decode hi, Nat.div_eq_of_lt (below ha high), Nat.div_eq_of_lt (below hb high)])
  obtain ⟨d, hd, numerator⟩ := exists_small (v := decode a * v - decode b * v) (s := r / 2 + 1) fun i hi high =>
    get_sub_eq_zero hi (by
      rw [← (decode_encode (decode a * v)).2, ← (decode_encode (decode b * v)).2, get_decode hi, get_decode hi,
        show i = r - r / 2 + (i - (r - r / 2)) by omega, Nat.pow_add,
        ← Nat.div_div_eq_div_mul, ← Nat.div_div_eq_div_mul]
      exact congrArg (fun t => Fin.ofNat p (t / _)) same)
  have apart : (decode a : Residue low) ≠ decode b :=
    mt (distinctLabels_decode a (below ha (by omega)) b (below hb (by omega))) differ
  have ring {R : Type} [CommRing R] (x y v : R) (apart : x ≠ y) : x - y ≠ 0 ∧ (x - y) * v = x * v - y * v :=
    by grind only
  exact ⟨c, hc, d, hd, denominator ▸ numerator ▸ ring _ _ v apart⟩

/-- `v^(p^r - 2)`, which in a field is the inverse. That is not proved: each use is checked. -/
def likelyInverse (v : Residue low) : Residue low :=
  let e := p ^ r - 2
  Nat.foldRev (e.log2 + 1) (fun bit _ w => if e.testBit bit then v * (w * w) else w * w) 1

variable (low) in
def SmallUnits : Prop :=
  1 < p ∧ 0 < r ∧ ∀ a ∈ List.range (p ^ (r / 2 + 1)),
    let v : Residue low := decode a; v ≠ 0 → v * likelyInverse v = 1

instance : Decidable (SmallUnits low) := inferInstanceAs (Decidable (_ ∧ _))

/-- The search is there for the proof, and never runs. -/
def inverse (v : Residue low) : Residue low :=
  let w := likelyInverse v
  if v = 0 then 0 else if v * w = 1 then w else (((List.range (p ^ r)).map decode).find? (v * · = 1)).getD 0

theorem SmallUnits.mul_inverse (units : SmallUnits low) {v : Residue low} (nonzero : v ≠ 0) :
    v * inverse v = 1 := by
  obtain ⟨several, positive, units⟩ := units
  obtain ⟨a, ha, b, hb, some, ratio⟩ := exists_ratio several positive v
  have ring {R : Type} [CommRing R] (s t v s' t' : R) (nonzero : v ≠ 0) (ratio : s * v = t) (one : s * s' = 1)
      (two : t ≠ 0 → t * t' = 1) : ∃ w, v * w = 1 := ⟨s * t', by by_cases t = 0 <;> grind only⟩
  obtain ⟨w, inverts⟩ := ring _ _ v _ _ nonzero ratio (units a (List.mem_range.2 ha) some)
    (units b (List.mem_range.2 hb))
  simp only [inverse, if_neg nonzero]
  split
  · assumption
  cases found : List.find? _ _ with
  | some w => simpa using List.find?_some found
  | none =>
    have member := List.mem_map.2 ⟨_, List.mem_range.2 w.decode_encode.1, w.decode_encode.2⟩
    exact absurd (decide_eq_true inverts) (List.find?_eq_none.1 found w member)

/-- Each inverse is worked out once, when it is first needed. -/
@[instance_reducible] def SmallUnits.field (units : SmallUnits low) : Field (Residue low) :=
  let table := Array.ofFn (n := p ^ r) fun a => Thunk.mk fun _ => inverse (decode a : Residue low)
  let lookup (v : Residue low) := (table[encode v]'(by simpa [table] using v.decode_encode.1)).get
  have same (v) : lookup v = inverse v := by simp [lookup, table, Thunk.get, v.decode_encode.2]
  have nontrivial : (0 : Residue low) ≠ 1 := fun equal => by
    have : (constant 0 : Residue low).get 0 = (constant 1 : Residue low).get 0 := congrArg (get · 0) equal
    have : 0 % p = 1 % p := by simp only [constant, get_make units.2.1] at this; exact congrArg Fin.val this
    simp [Nat.mod_eq_of_lt units.1] at this
  fieldOfInverse lookup nontrivial (by simp [same, inverse]) fun nonzero => same _ ▸ units.mul_inverse nonzero

end Residue

end Sauer
