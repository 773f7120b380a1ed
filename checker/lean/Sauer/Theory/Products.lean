import Sauer.Theory.Counting
import Sauer.Theory.LinearAlgebra
import Sauer.Theory.Words

/-!
# Factored polynomials

Both the paper's proof and a certificate build polynomials as products `∏ (x_j - a)`. Here such
products are expanded into the allowed monomials, once and for all.
-/

namespace Sauer

open Lean.Grind (Field)

variable {F : Type} [Field F] {ι : Nat → F} {k n ℓ d j x : Nat} {S roots : List Nat} {H : List Word}

/-- `∏ (x - a)` over the roots. -/
def rootProduct (ι : Nat → F) (roots : List Nat) (x : Nat) : F := (roots.map (ι x - ι ·)).prod

theorem rootProduct_cons (a : Nat) :
    rootProduct ι (a :: roots) x = (ι x - ι a) * rootProduct ι roots x := rfl

theorem rootProduct_eq_zero (root : x ∈ roots) : rootProduct ι roots x = 0 := by
  induction roots <;> grind [rootProduct_cons]

theorem rootProduct_ne_zero (distinct : DistinctLabels ι k) (hx : x < k)
    (others : ∀ a ∈ roots, a < k ∧ a ≠ x) : rootProduct ι roots x ≠ 0 := by
  induction roots with
  | nil => exact Field.zero_ne_one.symm
  | cons a roots ih =>
    obtain ⟨⟨ha, hne⟩, rest⟩ := List.forall_mem_cons.1 others
    intro zero
    cases Field.of_mul_eq_zero zero with
    | inl h => exact hne (distinct a ha x hx (by grind))
    | inr h => exact ih rest h

/-- Distinct labels other than `x` number fewer than `k`. -/
theorem length_roots_lt (nodup : roots.Nodup) (hx : x < k) (others : ∀ a ∈ roots, a < k ∧ a ≠ x) :
    roots.length < k := by
  have nodup : (x :: roots).Nodup := by grind
  have := nodup.length_le_of_subset (l₂ := List.range k) (by grind)
  grind

/-- `Product ι k ℓ S high g`: `g` is a product of polynomials of degree below `k`, at most one for
each coordinate, and only the coordinates in `high` have degree `ℓ` or more. -/
inductive Product (ι : Nat → F) (k ℓ : Nat) : List Nat → List Nat → (Word → F) → Prop
  | one : Product ι k ℓ [] [] fun _ => 1
  | mul {S high : List Nat} {g : Word → F} (j : Nat) (roots : List Nat) :
      Product ι k ℓ S high g → j ∉ S → roots.length < k →
      Product ι k ℓ (j :: S) (if ℓ ≤ roots.length then j :: high else high)
        fun h => rootProduct ι roots (entry h j) * g h

/-- The products on the coordinates `S` that have at most `d` high factors. -/
def AllowedProduct (ι : Nat → F) (k ℓ d : Nat) (S : List Nat) (g : Word → F) : Prop :=
  ∃ T high, Product ι k ℓ T high g ∧ T ⊆ S ∧ high.length ≤ d

/-- The monomials in `n` variables whose exponents satisfy `E`. -/
def Monomials (ι : Nat → F) (n : Nat) (E : Word → Prop) (g : Word → F) : Prop :=
  ∃ e : Word, e.length = n ∧ E e ∧ g = monomial ι e

theorem monomial_zero (h : Word) : monomial ι (List.replicate n 0) h = 1 := by
  suffices ∀ x : Nat → F, ((List.replicate n 0).mapIdx fun j e => x j ^ e).prod = 1 from this _
  induction n with
  | zero => simp
  | succ n ih => intro x; simp only [List.replicate_succ, List.mapIdx_cons, List.prod_cons, ih]; grind

theorem monomial_raise {e : Word} (hj : j < e.length) (h : Word) :
    monomial ι (e.set j (entry e j + 1)) h = ι (entry h j) * monomial ι e h := by
  suffices ∀ x : Nat → F, ((e.set j (entry e j + 1)).mapIdx fun i a => x i ^ a).prod =
      x j * (e.mapIdx fun i a => x i ^ a).prod from this _
  induction e generalizing j with
  | nil => simp at hj
  | cons a e ih =>
    intro x
    cases j with
    | zero => simp [entry, Lean.Grind.Semiring.pow_succ]; grind
    | succ j =>
      have := ih (j := j) (by simpa using hj) (x <| · + 1)
      simp only [entry, List.getD_cons_succ, List.set_cons_succ, List.mapIdx_cons,
        List.prod_cons] at this ⊢
      grind

/-- A polynomial in `x_j` times a monomial without `x_j` changes that exponent only. -/
theorem expand_factor {e : Word} (he : e.length = n) (hj : j < n) (absent : entry e j = 0) :
    Span (Monomials ι n fun e' => entry e' j ≤ roots.length ∧ ∀ i, i ≠ j → entry e' i = entry e i)
      fun h => rootProduct ι roots (entry h j) * monomial ι e h := by
  induction roots with
  | nil => exact .of ⟨e, he, by simp [absent], by funext h; simp [rootProduct]; grind⟩
  | cons a roots ih =>
    refine (ih.mul (fun h => ι (entry h j) - ι a) ?_).congr (by grind [rootProduct_cons])
    rintro _ ⟨e', he', fits, rfl⟩
    have hj : j < e'.length := by omega
    refine (Span.combine (-ι a) (.of ⟨e', he', by grind, rfl⟩)
      (.of ⟨e'.set j (entry e' j + 1), by simpa, by grind [entry_set], rfl⟩)).congr fun h => ?_
    rw [monomial_raise hj]
    grind

theorem Product.expand {high : List Nat} {g : Word → F} (product : Product ι k ℓ S high g)
    (range : ∀ j ∈ S, j < n) :
    Span (Monomials ι n fun e => ∀ j, entry e j = 0 ∨
      j ∈ S ∧ entry e j < k ∧ (ℓ ≤ entry e j → j ∈ high)) g := by
  induction product with
  | one =>
    exact .of ⟨List.replicate n 0, by simp, by simp [entry_replicate], by
      funext h; rw [monomial_zero]⟩
  | mul j roots _ fresh degree ih =>
    obtain ⟨hj, range⟩ := List.forall_mem_cons.1 range
    refine (ih range).mul _ ?_
    rintro _ ⟨e, he, fits, rfl⟩
    refine (expand_factor he hj (by grind)).trans ?_
    rintro _ ⟨e', he', fits', rfl⟩
    exact .of ⟨e', he', fun i => by have := fits i; have := fits'.2 i; grind, rfl⟩

/-- Allowed products on `S` expand into the allowed monomials in the variables `S`. -/
theorem Span.monomials {g : Word → F} (span : Span (AllowedProduct ι k ℓ d S) g) (range : ∀ j ∈ S, j < n)
    (hk : ∀ j < n, 0 < k) (hℓ : 0 < ℓ) :
    Span (fun g => ∃ e ∈ allowed k n ℓ d, (∀ j, j ∉ S → entry e j = 0) ∧ g = monomial ι e) g := by
  refine span.trans fun g ⟨T, high, product, sub, few⟩ => ?_
  refine (product.expand fun j hj => range j (sub hj)).trans ?_
  rintro _ ⟨e, he, fits, rfl⟩
  refine .of ⟨e, mem_allowed.2 ⟨mem_words_iff_entry.2 ⟨he, fun j hj => ?_⟩, ?_⟩, by grind, rfl⟩
  · have := hk j hj
    grind
  · refine Nat.le_trans (nodup_highCoordinates.length_le_of_subset fun j hj => ?_) few
    grind [mem_highCoordinates]

/-- If allowed products interpolate every function on `H`, the allowed monomials span. -/
theorem spans_of_products (hH : IsClass k n H) (hℓ : 0 < ℓ)
    (interpolate : ∀ f : Word → F,
      ∃ g, Span (AllowedProduct ι k ℓ d (List.range n)) g ∧ ∀ h ∈ H, g h = f h) :
    Spans ι k n ℓ d H := by
  intro f
  by_cases empty : H = []
  · exact ⟨f, by simp [empty]⟩
  obtain ⟨row, hrow⟩ := List.exists_mem_of_ne_nil H empty
  obtain ⟨g, span, agree⟩ := interpolate f
  suffices Span (fun g => ∃ e ∈ allowed k n ℓ d, g = monomial ι e) g by
    obtain ⟨c, hc⟩ := this.coefficients isClass_allowed.1
    exact ⟨c, fun h hh => by rw [← agree h hh, hc]⟩
  refine (span.monomials (by simp) (fun j hj => Nat.zero_lt_of_lt (hH.entry_lt hrow hj)) hℓ).trans ?_
  exact fun g ⟨e, he, _, same⟩ => .of ⟨e, he, same⟩

/-- Spanning gives the size bound. -/
theorem Spans.length_le (spans : Spans ι k n ℓ d H) (nodup : H.Nodup) : H.length ≤ bound k n ℓ d :=
  length_allowed ▸ length_le_of_spanning _ (monomial ι) H nodup spans

end Sauer
