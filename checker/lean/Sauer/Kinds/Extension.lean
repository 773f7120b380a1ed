import Sauer.Checker.Rule
import Sauer.Checker.Spanning
import Sauer.Kinds.ExtensionField

/-! # The claim `sauer` over an extension field -/

namespace Sauer

def checkModulus (k p : Nat) (modulus : List Nat) : Check := do
  require (3 ≤ modulus.length ∧ modulus.length ≤ 17 ∧ p ^ (modulus.length - 1) ≤ 2 ^ 16)
    "a modulus must have degree 2 or more, and give at most 2^16 elements"
  require (isPrime p) s!"the characteristic {p} is not prime"
  require (modulus.getLast? = some 1 ∧ ∀ c ∈ modulus, c < p)
    s!"the modulus must be monic, with entries below {p}"
  require (k ≤ p ^ (modulus.length - 1))
    s!"the field has {p ^ (modulus.length - 1)} elements, fewer than the {k} labels"

def lowPart (p : Nat) [NeZero p] (modulus : List Nat) : Vector (Fin p) (modulus.length - 1) :=
  ⟨(modulus.dropLast.map (Fin.ofNat p)).toArray, by simp⟩

/-- Where the steps could not be read, `steps` says why, and the field is still checked. -/
def checkOverExtension (k n : Nat) (rows : Array Row) (ℓ d : Nat) (modulus : List Nat)
    (steps : Reading (List Step)) :
    (characteristic : Nat) → Job
  | 0 => .check (.error "the rationals have no modulus")
  | q + 1 =>
    let r := modulus.length - 1
    .check (checkModulus k (q + 1) modulus) >>
      .spend ((q + 1) ^ (r / 2 + 1) * 500 * r * (r + 8) + 50 * (q + 1) ^ r) >>
    if units : Residue.SmallUnits (lowPart (q + 1) modulus) then
      letI := units.field
      Job.reading steps <| checkSpanning (Residue.decode (low := lowPart (q + 1) modulus)) (.decode ·.num.toNat) k n ℓ d rows
    else .check (.error "the modulus is reducible")

theorem checkOverExtension_sound {k n ℓ d p : Nat} {rows : Array Row} {modulus : List Nat}
    {steps : Reading (List Step)} (hH : IsClass k n (classOf rows)) (hℓ : 0 < ℓ)
    (ok : (checkOverExtension k n rows ℓ d modulus steps p).Passes) :
    (Statement.sauerOverExtension ℓ d p modulus).Holds k n (classOf rows) := by
  match p with
  | 0 => simp [checkOverExtension] at ok
  | q + 1 =>
    simp only [checkOverExtension, checkModulus, Job.passes_andThen, Job.passes_check, bind_ok,
      require_ok] at ok
    obtain ⟨⟨-, prime, ⟨monic, -⟩, room⟩, -, ok⟩ := ok
    split at ok
    next units =>
      letI field := units.field
      have labels := Residue.distinctLabels_decode (low := lowPart (q + 1) modulus)
      have whole : modulus.map (Fin.ofNat (q + 1)) = (lowPart (q + 1) modulus).toList ++ [1] := by
        obtain ⟨front, rfl⟩ := List.getLast?_eq_some_iff.1 monic
        simp [lowPart]; rfl
      obtain ⟨_, ok⟩ := Job.of_reading ok
      refine ⟨_, field, _, ⟨prime_of_isPrime prime, ?_, labels, fun v => ⟨_, v.decode_encode⟩, .root, ?_,
        Residue.decode_eq⟩,
        room, checkSpanning_sound (fun a ha b hb => labels a (by omega) b (by omega)) hH hℓ ok⟩
      · exact congrArg Residue.constant (Fin.ofNat_self (n := q + 1))
      · exact (Residue.polynomialAt_root _).trans (whole ▸ Residue.act_modulus.trans Residue.constant_zero.symm)
    next => simp at ok

end Sauer
