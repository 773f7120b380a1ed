import Sauer.Kernel.Masks
import Sauer.Theory.Counting

/-! # That the rows form a class, and the value of the bound -/

noncomputable section

namespace Sauer.Kernel

variable {H : List Word} {k n ℓ d : Nat}

/-- The row as a number in base `k`, after the digits of `start`. -/
def encode (k : Nat) (h : Word) : (start : Nat) → Nat :=
  h.rec id fun a _ rest start => rest (Nat.add (Nat.mul start k) a)

/-- The numbers increase strictly, and are at least `least`. -/
def ascending (xs : List Nat) : (least : Nat) → Bool :=
  xs.rec (fun _ => true) fun x _ rest least => Bool.rec false (rest (Nat.add x 1)) (Nat.ble least x)

theorem ascending_sound {xs : List Nat} {least : Nat} (ok : ascending xs least) :
    xs.Nodup ∧ ∀ x ∈ xs, least ≤ x := by
  induction xs generalizing least with
  | nil => simp
  | cons x xs ih =>
    have : pick (Nat.ble least x) (ascending xs (x + 1)) false = true := ok
    obtain ⟨first, rest⟩ : least ≤ x ∧ ascending xs (x + 1) := by simpa using this
    have := ih rest
    grind

/-- The rows lie in `[k]^n`, in increasing lexicographic order. -/
def checkClass (k n : Nat) (H : List Word) : Bool :=
  every (fun h => Nat.beq h.length n && every (fun a => Nat.ble (Nat.add a 1) k) h) H &&
    ascending (mapped (encode k · 0) H) 0

theorem isClass (ok : checkClass k n H) : IsClass k n H := by
  simp only [checkClass, Bool.and_eq_true, every_eq, mapped_eq, List.all_eq_true,
    Nat.beq_eq, Nat.ble_eq] at ok
  exact ⟨(List.pairwise_map.1 (ascending_sound ok.2).1).imp (by grind), fun h hh => mem_words.2 (ok.1 h hh)⟩

/-- `choose` in `i` steps, where Pascal's rule takes as many as its value. -/
def binomial (n i : Nat) : Nat := i.rec 1 fun i previous => previous * (n - i) / (i + 1)

theorem choose_mul (n i : Nat) : choose n (i + 1) * (i + 1) + choose n i * i = choose n i * n := by
  induction n generalizing i with
  | zero => cases i <;> simp [choose]
  | succ n ih =>
    cases i with
    | zero => have := ih 0; simp_all [choose]; omega
    | succ i => have := ih i; have := ih (i + 1); simp only [choose]; grind

theorem binomial_eq (n i : Nat) : binomial n i = choose n i := by
  induction i with
  | zero => rw [choose]; rfl
  | succ i ih =>
    show binomial n i * (n - i) / (i + 1) = _
    rw [ih, Nat.mul_sub, ← choose_mul n i]
    simp

def boundValue (k n ℓ d : Nat) : Nat :=
  ((List.range (d + 1)).map fun i => binomial n i * (k - min ℓ k) ^ i * min ℓ k ^ (n - i)).sum

theorem bound_eq : bound k n ℓ d = boundValue k n ℓ d := by simp only [boundValue, binomial_eq, bound]

end Sauer.Kernel
