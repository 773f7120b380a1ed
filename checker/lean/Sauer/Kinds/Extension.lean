import Sauer.Checker.Spanning
import Sauer.Theory.Residues

/-! # The claim `sauer` over an extension field -/

namespace Sauer

open Lean.Grind (CommRing Field)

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

variable (low) in
/-- The inverses, in the order of `encode`, if the ring is a field. The powers of an element run round a
cycle, in which opposite ones are inverse. Nothing is proved of this table: it is checked. -/
def inverses : Array (Residue low) := Id.run do
  let size := p ^ r
  let mut table : Array (Residue low) := .replicate size 0
  for a in [1:size] do
    unless table.getD a 0 = 0 do continue
    let base : Residue low := decode a
    let mut powers := #[base]
    for _ in [0:size] do
      if powers.back?.getD 1 = 1 then break
      powers := powers.push (base * powers.back?.getD 1)
    if size < powers.size then break
    for i in [0:powers.size] do
      table := table.setIfInBounds (encode (powers.getD i 0)) (powers.getD ((2 * powers.size - i - 2) % powers.size) 0)
  return table

end Residue

def checkModulus (k p : Nat) (modulus : List Nat) : Check := do
  require (3 ≤ modulus.length ∧ modulus.length ≤ 17 ∧ p ^ (modulus.length - 1) ≤ 2 ^ 16)
    "a modulus must have degree 2 or more, and give at most 2^16 elements"
  require (isPrime p) s!"the characteristic {p} is not prime"
  require (modulus.getLast? = some 1 ∧ ∀ c ∈ modulus, c < p) s!"the modulus must be monic, with entries below {p}"
  require (k ≤ p ^ (modulus.length - 1)) s!"the field has {p ^ (modulus.length - 1)} elements, fewer than the {k} labels"

def lowPart (p : Nat) [NeZero p] (modulus : List Nat) : Vector (Fin p) (modulus.length - 1) :=
  ⟨(modulus.dropLast.map (Fin.ofNat p)).toArray, by simp⟩

section

variable {p r : Nat} [NeZero p] {low : Vector (Fin p) r}

/-- The table makes the ring a field, whose elements have distinct numbers. -/
def Inverts (table : Array (Residue low)) : Prop :=
  (0 : Residue low) ≠ 1 ∧ table.getD (Residue.encode (0 : Residue low)) 0 = 0 ∧ ∀ a ∈ List.range (p ^ r),
    let v : Residue low := .decode a
    v.encode = a ∧ (v ≠ 0 → v * table.getD a 0 = 1)

instance {table : Array (Residue low)} : Decidable (Inverts table) := inferInstanceAs (Decidable (_ ∧ _))

@[instance_reducible] def extensionField {table : Array (Residue low)} (inverts : Inverts table) : Field (Residue low) :=
  fieldOfInverse (fun v => table.getD v.encode 0) inverts.1 inverts.2.1 fun {v} => by
    simpa only [v.decode_encode.2] using (inverts.2.2 _ (List.mem_range.2 v.decode_encode.1)).2

end

/-- Without `steps`, only the field is checked. -/
def checkOverExtension (k n : Nat) (rows : Array Row) (ℓ d : Nat) (modulus : List Nat) (steps : Except String (List Step)) :
    (characteristic : Nat) → Job
  | 0 => .check (.error "the rationals have no modulus")
  | q + 1 =>
    let r := modulus.length - 1
    .check (checkModulus k (q + 1) modulus) >> .spend (20 * (q + 1) ^ r * r * (r + 10)) >>
    if inverts : Inverts (Residue.inverses (lowPart (q + 1) modulus)) then
      letI := extensionField inverts
      match steps with
      | .error reason => Job.stop reason
      | .ok steps => checkSpanning (Residue.decode (low := lowPart (q + 1) modulus)) (.decode ·.num.toNat) k n ℓ d rows steps
    else .check (.error "the modulus is reducible")

theorem checkOverExtension_sound {k n ℓ d p : Nat} {rows : Array Row} {modulus : List Nat}
    {steps : Except String (List Step)} (hH : IsClass k n (classOf rows)) (hℓ : 0 < ℓ)
    (ok : (checkOverExtension k n rows ℓ d modulus steps p).Passes) :
    (Statement.sauerOverExtension ℓ d p modulus).Holds k n (classOf rows) := by
  match p with
  | 0 => simp [checkOverExtension] at ok
  | q + 1 =>
    simp only [checkOverExtension, checkModulus, Job.passes_andThen, Job.passes_check, bind_ok, require_ok] at ok
    obtain ⟨⟨-, prime, ⟨monic, -⟩, room⟩, -, ok⟩ := ok
    split at ok
    next inverts =>
      letI field := extensionField inverts
      have labels : DistinctLabels (Residue.decode (low := lowPart (q + 1) modulus)) ((q + 1) ^ (modulus.length - 1)) :=
        fun a ha b hb same => (inverts.2.2 a (List.mem_range.2 ha)).1.symm.trans <|
          (congrArg Residue.encode same).trans (inverts.2.2 b (List.mem_range.2 hb)).1
      have whole : modulus.map (Fin.ofNat (q + 1)) = (lowPart (q + 1) modulus).toList ++ [1] := by
        obtain ⟨front, rfl⟩ := List.getLast?_eq_some_iff.1 monic
        simp [lowPart]; rfl
      cases steps
      · simp at ok
      refine ⟨_, field, _, ⟨prime_of_isPrime prime, ?_, labels, fun v => ⟨_, v.decode_encode⟩, .root, ?_, Residue.decode_eq⟩,
        room, checkSpanning_sound (fun a ha b hb => labels a (by omega) b (by omega)) hH hℓ ok⟩
      · exact congrArg Residue.constant (Fin.ofNat_self (n := q + 1))
      · exact (Residue.polynomialAt_root _).trans (whole ▸ Residue.act_modulus.trans Residue.constant_zero.symm)
    next => simp at ok

end Sauer
