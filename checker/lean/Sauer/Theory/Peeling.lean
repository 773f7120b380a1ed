import Sauer.Theory.Labels
import Sauer.Theory.Products
import Sauer.Theory.PseudoCube

/-!
# The paper's induction: peel one row at a time, with indicators from smaller projections

The induction yields more than the paper takes from it. Each exponent is below the number of labels in its
own column, and the coordinates with an exponent of `ℓ` or more form a shattered set.
-/

namespace Sauer

open Lean.Grind (Field)

variable {F : Type} [Field F] {ι : Nat → F} {k n ℓ d j a : Nat} {S T : List Nat} {H P : List Word}
  {g : Word → F} {e p q : Word}

theorem monomial_congr (agree : ∀ j, entry e j = 0 ∨ entry p j = entry q j) :
    monomial ι e p = monomial ι e q := by
  refine congrArg List.prod (List.mapIdx_eq_mapIdx_iff.2 fun j hj => ?_)
  obtain zero | same := agree j
  · simp [← entry_eq_getElem hj, zero, Lean.Grind.Semiring.pow_zero]
  · rw [same]

/-- The high coordinates of `e` are shattered if those with an exponent other than 0 lie in a shattered
set. The exponent 0 is high only for `ℓ = 0`, and then every set is shattered. -/
theorem Shatters.high (shattered : Shatters n ℓ H T) (size : e.length = n)
    (inside : ∀ j ∈ highCoordinates ℓ e, entry e j ≠ 0 → j ∈ T) : Shatters n ℓ H (highCoordinates ℓ e) := by
  obtain ⟨-, -, P, sub, cube⟩ := shatters_iff.1 shattered
  refine shatters_iff.2 ⟨nodup_highCoordinates, by grind [mem_highCoordinates], P, sub, ?_⟩
  obtain rfl | hℓ := ℓ.eq_zero_or_pos
  · exact ⟨cube.1, fun p hp _ _ => ⟨[p], by simpa, by simp, by simp, by simp⟩⟩
  · exact cube.mono fun j hj => inside j hj (by grind [mem_highCoordinates])

/-- The exponents of the monomials that it takes to write the functions of `H`'s projection on `S`. -/
structure Needed (n ℓ : Nat) (H : List Word) (S : List Nat) (e : Word) : Prop where
  absent : ∀ j, j ∉ S → entry e j = 0
  degree : ∀ j, entry e j < (columnLabels H j).length
  shattered : Shatters n ℓ H (highCoordinates ℓ e)

theorem needed_zero (hp : p ∈ H) : Needed n ℓ H S (List.replicate n 0) where
  absent _ _ := entry_replicate
  degree _ := by simpa [entry_replicate] using List.length_pos_of_mem (mem_columnLabels.2 ⟨p, hp, rfl⟩)
  shattered :=
    Shatters.high (T := []) (shatters_iff.2 ⟨by simp, by simp, [p], by simpa, by simp, by simp⟩)
      (by simp) (by simp [entry_replicate])

/-- A factor in a new variable keeps a monomial among those needed if it is low, or if `S` is shattered. -/
theorem Needed.mul {roots : List Nat} (needed : Needed n ℓ H (S.erase j) e) (size : e.length = n)
    (nodup : S.Nodup) (hj : j ∈ S) (range : j < n) (degree : roots.length < (columnLabels H j).length)
    (room : roots.length < ℓ ∨ Shatters n ℓ H S) :
    Span (Monomials ι n (Needed n ℓ H S)) fun h => rootProduct ι roots (entry h j) * monomial ι e h := by
  refine (expand_factor size range (needed.absent j nodup.not_mem_erase)).trans ?_
  rintro _ ⟨e', size', ⟨raised, kept⟩, rfl⟩
  have absent (i) (outside : i ∉ S) : entry e' i = 0 :=
    (kept i (by grind)).trans (needed.absent i fun hi => outside (List.mem_of_mem_erase hi))
  refine .of ⟨e', size', ⟨absent, fun i => by have := needed.degree i; grind, ?_⟩, rfl⟩
  obtain low | shattered := room
  · exact needed.shattered.high size' fun i => by have := kept i; grind [mem_highCoordinates]
  · exact shattered.high size' fun i _ => by grind

theorem Needed.allowed (needed : Needed n ℓ H S e) (size : e.length = n) (hH : IsClass k n H)
    (most : DimensionAtMost n ℓ H d) : e ∈ allowed k n ℓ d :=
  mem_allowed.2 ⟨mem_words_iff_entry.2 ⟨size, fun j hj =>
    Nat.lt_of_lt_of_le (needed.degree j) (length_columnLabels_le fun _ hh => hH.entry_lt hh hj)⟩,
    most _ needed.shattered⟩

/-- The labels at `j` of the neighbours of `p` in `P`, all seen on the coordinates `S`. -/
def neighbourLabels (k : Nat) (S : List Nat) (P : List Word) (p : Word) (j : Nat) : List Nat :=
  (List.range k).filter fun a =>
    a ≠ entry p j ∧ ∃ q ∈ P, entry q j = a ∧ ∀ i ∈ S, i ≠ j → entry q i = entry p i

theorem mem_neighbourLabels {a : Nat} : a ∈ neighbourLabels k S P p j ↔
    a < k ∧ a ≠ entry p j ∧ ∃ q ∈ P, entry q j = a ∧ ∀ i ∈ S, i ≠ j → entry q i = entry p i := by
  simp only [neighbourLabels, List.mem_filter, List.mem_range, decide_eq_true_eq]

theorem nodup_neighbourLabels : (neighbourLabels k S P p j).Nodup :=
  List.nodup_range.sublist List.filter_sublist

theorem longLine_of_neighbours (hp : p ∈ P) (many : ℓ ≤ (neighbourLabels k S P p j).length) :
    LongLine ℓ S P p j := by
  let line := P.filter fun q => ∀ i ∈ S, i ≠ j → entry q i = entry p i
  have : entry p j :: neighbourLabels k S P p j ⊆ line.map (entry · j) := by
    intro a ha
    simp only [line, List.mem_map, List.mem_filter, decide_eq_true_eq]
    grind [mem_neighbourLabels]
  obtain ⟨N, sub, labels⟩ := exists_preimage this
  refine ⟨N, fun q hq => (List.mem_filter.1 (sub hq)).1, ?_, ?_,
    fun q hq => of_decide_eq_true (List.mem_filter.1 (sub hq)).2⟩
  · rw [labels]
    exact List.nodup_cons.2 ⟨by simp [mem_neighbourLabels], nodup_neighbourLabels⟩
  · have := congrArg List.length labels
    grind

/-- Some row can be peeled, unless the coordinates are shattered. -/
theorem exists_peelable (nodup : S.Nodup) (range : ∀ j ∈ S, j < n) (hS : S ≠ []) (sub : P ⊆ H) (hP : P ≠ []) :
    ∃ p ∈ P, ∃ j ∈ S, (neighbourLabels k S P p j).length < ℓ ∨ Shatters n ℓ H S := by
  refine Classical.byContradiction fun stuck => ?_
  have cube : Cube ℓ S P := ⟨hP, fun p hp j hj => longLine_of_neighbours (k := k) hp
    (Nat.le_of_not_lt fun few => stuck ⟨p, hp, j, hj, .inl few⟩)⟩
  obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P hP
  obtain ⟨j, hj⟩ := List.exists_mem_of_ne_nil S hS
  exact stuck ⟨p, hp, j, hj, .inr (shatters_iff.2 ⟨nodup, range, P, sub, cube⟩)⟩

theorem length_neighbourLabels_lt (sub : P ⊆ H) (hp : p ∈ P) :
    (neighbourLabels k S P p j).length < (columnLabels H j).length := by
  have nodup : (entry p j :: neighbourLabels k S P p j).Nodup :=
    List.nodup_cons.2 ⟨by simp [mem_neighbourLabels], nodup_neighbourLabels⟩
  refine nodup.length_le_of_subset (List.cons_subset.2 ⟨mem_columnLabels.2 ⟨p, sub hp, rfl⟩, fun a ha => ?_⟩)
  obtain ⟨-, -, q, hq, label, -⟩ := mem_neighbourLabels.1 ha
  exact mem_columnLabels.2 ⟨q, sub hq, label⟩

/-- The needed monomials interpolate, on any rows of `H`, any function of the projection on `S`. -/
theorem interpolate (distinct : DistinctLabels ι k) (hH : IsClass k n H) (ℓ : Nat) (S : List Nat)
    (nodup : S.Nodup) (range : ∀ j ∈ S, j < n) (P : List Word) (sub : P ⊆ H) (f : Word → F) :
    ∃ g, Span (Monomials ι n (Needed n ℓ H S)) g ∧ ∀ q ∈ P, g q = f (project S q) := by
  by_cases hP : P = []
  · exact ⟨_, .zero, by simp [hP]⟩
  by_cases hS : S = []
  · obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P hP
    exact ⟨_, (Span.of ⟨_, by simp, needed_zero (sub hp), rfl⟩).scale (f []),
      by simp [hS, project, monomial_zero]; grind⟩
  obtain ⟨p, hp, j, hj, room⟩ := exists_peelable (k := k) (ℓ := ℓ) nodup range hS sub hP
  -- The paper's P₁ is the indicator of p without coordinate j; its Q₁ also removes the neighbours.
  obtain ⟨P₁, span₁, indicator⟩ := interpolate distinct hH ℓ (S.erase j) (nodup.erase j)
    (fun i hi => range i (List.mem_of_mem_erase hi)) P sub
    fun w => if w = project (S.erase j) p then 1 else 0
  let roots := neighbourLabels k S P p j
  let Q₁ h := rootProduct ι roots (entry h j) * P₁ h
  have label := hH.entry_lt (sub hp) (range j hj)
  have others : ∀ a ∈ roots, a < k ∧ a ≠ entry p j := by grind [mem_neighbourLabels]
  have spanQ : Span (Monomials ι n (Needed n ℓ H S)) Q₁ := span₁.mul _ fun g ⟨e, size, needed, same⟩ =>
    same ▸ needed.mul size nodup hj (range j hj) (length_neighbourLabels_lt sub hp) room
  have diagonal : Q₁ p ≠ 0 := by
    simpa [Q₁, indicator p hp, Lean.Grind.Semiring.mul_one] using
      rootProduct_ne_zero distinct label others
  have vanishes (q) (hq : q ∈ P) (differs : project S q ≠ project S p) : Q₁ q = 0 := by
    simp only [Q₁, indicator q hq]
    split
    next agree =>
      simp only [Ne, project_eq_iff, nodup.mem_erase_iff] at agree differs
      rw [rootProduct_eq_zero (mem_neighbourLabels.2
        ⟨hH.entry_lt (sub hq) (range j hj), by grind, q, hq, rfl, by grind⟩)]
      exact Lean.Grind.Semiring.zero_mul _
    next => exact Lean.Grind.Semiring.mul_zero _
  -- Interpolate on the later rows, then correct the value at p.
  obtain ⟨g, span, later⟩ := interpolate distinct hH ℓ S nodup range
    (P.filter (project S · ≠ project S p)) (fun q hq => sub (List.mem_filter.1 hq).1) f
  have total := spanQ.combine ((f (project S p) - g p) * (Q₁ p)⁻¹) span
  refine ⟨_, total, fun q hq => ?_⟩
  by_cases same : project S q = project S p
  · refine (total.eq_of_generators (y := p) fun _ ⟨e, _, needed, form⟩ =>
      form ▸ monomial_congr fun i =>
        if hi : i ∈ S then .inr (project_eq_iff.1 same i hi) else .inl (needed.absent i hi)).trans ?_
    rw [same, Lean.Grind.Semiring.mul_assoc, Field.inv_mul_cancel diagonal]
    grind only
  · show _ * Q₁ q + g q = _
    rw [vanishes q hq same, later q (by simp [hq, same])]
    grind only
termination_by (S.length, P.length)
decreasing_by
  · exact .left _ _ (by grind)
  · exact .right _ (List.length_filter_lt_length_iff_exists.2 ⟨p, by simp [hp]⟩)

/-- A family of monomials that holds all the needed ones spans the functions on `H`. -/
theorem spans_of_needed {E : List Word} (distinct : DistinctLabels ι k) (hH : IsClass k n H) (nodup : E.Nodup)
    (all : ∀ e, e.length = n → Needed n ℓ H (List.range n) e → e ∈ E) (f : Word → F) :
    ∃ c : Word → F, ∀ h ∈ H, f h = (E.map fun e => c e * monomial ι e h).sum := by
  obtain ⟨g, span, agree⟩ := interpolate distinct hH ℓ (List.range n) List.nodup_range (by simp) H (by simp) f
  obtain ⟨c, sum⟩ := Span.coefficients (family := monomial ι) nodup <|
    span.trans fun g ⟨e, size, needed, same⟩ => .of ⟨e, all e size needed, same⟩
  exact ⟨c, fun h hh => by rw [← sum, agree h hh, ← (mem_words.1 (hH.2 hh)).1, project_range]⟩

end Sauer
