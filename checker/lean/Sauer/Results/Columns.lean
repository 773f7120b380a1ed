import Sauer.Results.ShatteredSum

/-!
# Spanning gives the bound with each column's own number of labels

So the figure that `certify prove` prints follows from the claim `sauer`, with no upper bound on the dimension.
-/

namespace Sauer.Results

open Lean.Grind (Field)

variable {F : Type} [Field F] {ι : Nat → F} {k n ℓ d j : Nat} {sizes : List Nat} {H : List Word} {e : Word}

/-- A product of `r` factors `x_j - a` raises the exponent of `x_j` by `r`, up to terms with lower exponents. -/
theorem leading_term (hj : j < e.length) (roots : List Nat) (t : Nat) :
    Span (fun g => ∃ s < t + roots.length, g = monomial ι (e.set j s)) fun h =>
      monomial ι (e.set j (t + roots.length)) h -
        rootProduct ι roots (entry h j) * monomial ι (e.set j t) h := by
  induction roots generalizing t with
  | nil => exact Span.zero.congr fun h => by simp [rootProduct]; grind only
  | cons a roots ih =>
    rw [List.length_cons, ← Nat.add_assoc, Nat.add_right_comm]
    have lower := (ih t).trans (G' := fun g => ∃ s < t + 1 + roots.length, g = monomial ι (e.set j s))
      fun g ⟨s, hs, same⟩ => .of ⟨s, by omega, same⟩
    refine ((lower.combine (-ι a) (ih (t + 1))).step (ι a) ⟨t + roots.length, by omega, rfl⟩).congr
      fun h => ?_
    have raise := monomial_raise (ι := ι) (e := e.set j t) (j := j) (by simpa) h
    rw [entry_set hj, if_pos rfl, List.set_set] at raise
    rw [rootProduct_cons, raise]
    grind only

theorem sum_set_lt {s : Nat} (hj : j < e.length) (lower : s < e[j]) : (e.set j s).sum < e.sum := by
  induction e generalizing j <;> cases j <;> grind

/-- On `H`, each `x_j` is a root of a polynomial of degree `kⱼ`. So any monomial is a combination of those
whose exponents are no larger and lie in the box, and of functions that vanish on `H`. -/
theorem reduce_monomial (fits : Box.Fits n sizes H) (e : Word) (size : e.length = n) :
    Span (fun g => (∀ h ∈ H, g h = 0) ∨
      ∃ e' ∈ Box.points sizes, (∀ j, entry e' j ≤ entry e j) ∧ g = monomial ι e') (monomial ι e) := by
  by_cases large : ∃ j < n, entry sizes j ≤ entry e j
  · obtain ⟨j, hj, large⟩ := large
    obtain ⟨t, exponent⟩ := Nat.le.dest (Nat.le_trans (fits.2 j hj) large)
    have inside : j < e.length := by omega
    have split := leading_term (ι := ι) inside (columnLabels H j) t
    rw [Nat.add_comm, exponent, entry_eq_getElem inside, List.set_getElem_self] at split
    refine Span.congr (.step
      (g := fun h => rootProduct ι (columnLabels H j) (entry h j) * monomial ι (e.set j t) h)
      1 (.inl fun h hh => ?_) (split.trans fun g ⟨s, hs, same⟩ => ?_)) (by grind only)
    · exact (congrArg (· * _) (rootProduct_eq_zero (mem_columnLabels.2 ⟨h, hh, rfl⟩))).trans
        (Lean.Grind.Semiring.zero_mul _)
    · have := sum_set_lt inside hs
      refine same ▸ (reduce_monomial fits (e.set j s) (by simpa)).trans fun g reduced => .of ?_
      refine reduced.imp_right fun ⟨e', point, below, same⟩ => ⟨e', point, fun i => ?_, same⟩
      have := below i
      grind [entry_set, entry_eq_getElem]
  · exact .of (.inr ⟨e, Box.mem_points.2 (by simpa [fits.1, size] using large), by simp, rfl⟩)
termination_by e.sum

/-- If the allowed monomials of degree `d` span, the class obeys the bound for its own box. -/
theorem size_le_box_bound_of_spans (nodup : H.Nodup) (fits : Box.Fits n sizes H) (spans : Spans ι k n ℓ d H) :
    H.length ≤ Box.bound sizes ℓ d := by
  rw [Box.bound, ← length_highOn]
  refine length_le_of_spanning _ (monomial ι) H nodup fun f => ?_
  let G (g : Word → F) := ∃ e ∈ highOn sizes ℓ (·.length ≤ d), g = monomial ι e
  have each (e) (he : e ∈ allowed k n ℓ d) : ∃ g, Span G g ∧ ∀ h ∈ H, monomial ι e h = g h := by
    obtain ⟨word, few⟩ := mem_allowed.1 he
    have size := (mem_words.1 word).1
    have reduced := reduce_monomial (ι := ι) fits e size
    generalize monomial ι e = f at reduced
    induction reduced with
    | zero => exact ⟨_, .zero, fun _ _ => rfl⟩
    | step c member _ ih =>
      obtain ⟨g, span, agree⟩ := ih
      obtain vanishes | ⟨e', point, below, rfl⟩ := member
      · exact ⟨g, span, fun h hh => by have := vanishes h hh; have := agree h hh; grind only⟩
      refine ⟨_, span.step c ⟨e', List.mem_filter.2 ⟨point, decide_eq_true (Nat.le_trans ?_ few)⟩, rfl⟩,
        fun h hh => congrArg (_ + ·) (agree h hh)⟩
      have := (Box.mem_points.1 point).1
      have := fits.1
      exact nodup_highCoordinates.length_le_of_subset fun j => by
        have := below j
        simp only [mem_highCoordinates]
        omega
  obtain ⟨c, sum⟩ := spans f
  obtain ⟨g, span, agree⟩ : ∃ g, Span G g ∧ ∀ h ∈ H, f h = g h := by
    clear spans
    generalize allowed k n ℓ d = E at each sum
    induction E generalizing f with
    | nil => exact ⟨_, .zero, sum⟩
    | cons e E ih =>
      obtain ⟨⟨g', span', agree'⟩, rest⟩ := List.forall_mem_cons.1 each
      obtain ⟨g, span, agree⟩ := ih _ rest fun _ _ => rfl
      exact ⟨_, span'.combine (c e) span, fun h hh => by simp [sum h hh, ← agree h hh, agree' h hh]⟩
  obtain ⟨c, sum⟩ := span.coefficients highOn_isClass.1
  exact ⟨c, fun h hh => (agree h hh).trans (sum h)⟩

end Sauer.Results
