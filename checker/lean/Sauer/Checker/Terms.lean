import Sauer.Checker.Rules
import Sauer.Theory.Products

/-! # The factors and terms of a `sauer` proof: their rules and their values -/

namespace Sauer

open Lean.Grind (Field)

/-- A polynomial in `x_j` that is 1 at `v`. Without `roots`, every other label is a root. -/
structure Factor where
  j : Nat
  v : Nat
  roots : Option (List Nat)
  deriving DecidableEq

structure Term where
  coefficient : Rat
  factors : List Factor

def Factor.degree (k : Nat) (f : Factor) : Nat :=
  match f.roots with
  | none => k - 1
  | some roots => roots.length

def checkFactor (k n : Nat) (f : Factor) : Check := do
  require (f.j < n) s!"a factor's coordinate {f.j} is not below {n}"
  require (f.v < k) s!"a factor's label {f.v} is not below {k}"
  match f.roots with
  | none => .ok ()
  | some roots =>
    require (roots ≠ [] ∧ increasing roots) "roots must be one or more, strictly increasing"
    require (∀ a ∈ roots, a < k ∧ a ≠ f.v) s!"roots must be labels below {k} other than {f.v}"

def checkTerm (k n ℓ d : Nat) (direction : Option Nat) (term : Term) : Check := do
  each (checkFactor k n) term.factors
  require (distinct (term.factors.map (·.j))) "a term has two factors on one coordinate"
  let high := (term.factors.filter (ℓ ≤ ·.degree k)).map (·.j)
  require (high.length ≤ d) s!"rule 2: a term has {high.length} high factors, more than {d}"
  require (!direction.any high.contains) "rule 3: a term has a high factor in the step's direction"

variable {F : Type} [Field F] (ι : Nat → F) (scalar : Rat → F)

/-- Whether the label `x` is a root, by comparing labels: `k` may be huge. -/
@[inline] def Factor.vanishes (f : Factor) (x : Nat) : Bool :=
  match f.roots with
  | none => x != f.v
  | some roots => x != f.v && roots.contains x

/-- The value at a label other than `v`. -/
def Factor.elsewhere (f : Factor) (x : Nat) : F :=
  match f.roots with
  | none => 0
  | some roots => rootProduct ι roots x * (rootProduct ι roots f.v)⁻¹

def productAt (row : Row) : List Factor → F
  | [] => 1
  | f :: rest =>
    let x := label row f.j
    if x = f.v then productAt row rest else f.elsewhere ι x * productAt row rest

def Term.vanishes (term : Term) (row : Row) : Bool :=
  term.factors.any fun f => f.vanishes (label row f.j)

/-- `total` plus the sum of the terms at `row`. Terms that vanish cost no arithmetic. -/
def sumAt (row : Row) (total : F) : List Term → F
  | [] => total
  | t :: rest =>
    if t.vanishes row then sumAt row total rest
    else sumAt row (scalar t.coefficient * productAt ι row t.factors + total) rest

variable {ι scalar} {k n ℓ d : Nat} {row : Row}

theorem Factor.polynomial {f : Factor} (labels : DistinctLabels ι k)
    (ok : checkFactor k n f = .ok ()) :
    f.j < n ∧ ∃ roots c, roots.length = f.degree k ∧ roots.length < k ∧
      ∀ x < k, (if x = f.v then 1 else f.elsewhere ι x) = c * rootProduct ι roots x := by
  obtain ⟨j, v, _ | roots⟩ := f <;> simp only [checkFactor, bind_ok, require_ok] at ok
  · obtain ⟨hj, hv, -⟩ := ok
    let roots := (List.range k).erase v
    have mem (a) : a ∈ roots ↔ a < k ∧ a ≠ v := by
      simp [roots, List.nodup_range.mem_erase_iff, and_comm]
    have length : roots.length = k - 1 := by simp [roots, hv]
    refine ⟨hj, roots, (rootProduct ι roots v)⁻¹, length, by omega, fun x hx => ?_⟩
    split
    next h => rw [h, Field.inv_mul_cancel (rootProduct_ne_zero labels hv fun a => (mem a).1)]
    next h => rw [rootProduct_eq_zero ((mem x).2 ⟨hx, h⟩), Lean.Grind.Semiring.mul_zero]; rfl
  · obtain ⟨hj, hv, ⟨-, sorted⟩, others⟩ := ok
    refine ⟨hj, roots, (rootProduct ι roots v)⁻¹, rfl,
      length_roots_lt (nodup_of_increasing sorted) hv others, fun x _ => ?_⟩
    split
    next h => rw [h, Field.inv_mul_cancel (rootProduct_ne_zero labels hv others)]
    next => exact Lean.Grind.CommSemiring.mul_comm _ _

theorem productAt_polynomial {factors : List Factor} (labels : DistinctLabels ι k)
    (ok : ∀ f ∈ factors, checkFactor k n f = .ok ()) (nodup : (factors.map (·.j)).Nodup) :
    ∃ c g, Product ι k ℓ (factors.map (·.j)) ((factors.filter (ℓ ≤ ·.degree k)).map (·.j)) g ∧
      ∀ row : Row, row.toList ∈ words k n → productAt ι row factors = c * g row.toList := by
  induction factors with
  | nil => exact ⟨1, _, .one, fun _ _ => (Lean.Grind.Semiring.mul_one 1).symm⟩
  | cons f rest ih =>
    obtain ⟨first, ok⟩ := List.forall_mem_cons.1 ok
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    obtain ⟨c, g, product, value⟩ := ih ok nodup
    obtain ⟨hj, roots, b, degree, small, factor⟩ := Factor.polynomial labels first
    refine ⟨b * c, fun h => rootProduct ι roots (entry h f.j) * g h, ?_, fun row word => ?_⟩
    · have := product.mul f.j roots fresh small
      by_cases high : ℓ ≤ f.degree k <;> simpa [degree, high] using this
    · have := factor _ ((mem_words_iff_entry.1 word).2 _ hj)
      simp only [productAt, label_eq, value row word]
      grind only

theorem productAt_eq_zero {t : Term} (zero : t.vanishes row) : productAt ι row t.factors = 0 := by
  have root (f : Factor) (x) (h : f.vanishes x) : x ≠ f.v ∧ f.elsewhere ι x = 0 := by
    obtain ⟨j, v, _ | roots⟩ := f <;>
      simp_all [Factor.vanishes, Factor.elsewhere, rootProduct_eq_zero, Lean.Grind.Semiring.zero_mul]
  unfold Term.vanishes at zero
  generalize t.factors = factors at zero
  induction factors <;> grind [productAt]

/-- On `[k]^n`, a sum of terms that keep the rules is a combination of allowed products. -/
theorem sumAt_polynomial {terms : List Term} {direction : Option Nat} (labels : DistinctLabels ι k)
    (ok : ∀ t ∈ terms, checkTerm k n ℓ d direction t = .ok ()) :
    ∃ Q, Span (AllowedProduct ι k ℓ d (List.range n)) Q ∧ ∀ row : Row, row.toList ∈ words k n →
      ∀ total, sumAt ι scalar row total terms = Q row.toList + total := by
  induction terms with
  | nil => exact ⟨_, .zero, by grind [sumAt]⟩
  | cons t rest ih =>
    obtain ⟨first, ok⟩ := List.forall_mem_cons.1 ok
    obtain ⟨Q, span, sum⟩ := ih ok
    simp only [checkTerm, bind_ok, require_ok, each_ok] at first
    obtain ⟨factors, apart, few, -⟩ := first
    obtain ⟨c, g, product, value⟩ :=
      productAt_polynomial (ℓ := ℓ) labels factors (nodup_of_distinct apart)
    have range : t.factors.map (·.j) ⊆ List.range n := List.forall_mem_map.2 fun f hf =>
      List.mem_range.2 (Factor.polynomial labels (factors f hf)).1
    refine ⟨_, span.step (scalar t.coefficient * c) ⟨_, _, product, range, few⟩, ?_⟩
    intro row word total
    have := value row word
    have := productAt_eq_zero (ι := ι) (t := t) (row := row)
    simp only [sumAt, sum row word]
    grind only

end Sauer
