import Sauer.Theorem

/-! # A DS-maximum class has maximum projections and connected slices -/

namespace Sauer.Results

variable {k n ℓ d : Nat} {H Q : List Word} {S : List Nat} {e p q : Word}

/-- The monomial with the exponents `e`, over the rationals. -/
abbrev power (e : Word) : Word → Rat := monomial (fun a : Nat => (a : Rat)) e

/-- On the rows of `H`, `f` is a linear combination of the functions in `G`. -/
def Combines (H : List Word) (G : List (Word → Rat)) (f : Word → Rat) : Prop :=
  ∃ g, Span (· ∈ G) g ∧ ∀ h ∈ H, f h = g h

theorem Combines.of_mem {G : List (Word → Rat)} {f : Word → Rat} (member : f ∈ G) : Combines H G f :=
  ⟨f, .of member, fun _ _ => rfl⟩

theorem Combines.of_sum {G : List (Word → Rat)} {f : Word → Rat} (E : List Word) (c : Word → Rat)
    (family : Word → Word → Rat) (each : ∀ e ∈ E, c e = 0 ∨ Combines H G (family e))
    (sum : ∀ h ∈ H, f h = (E.map fun e => c e * family e h).sum) : Combines H G f := by
  induction E generalizing f with
  | nil => exact ⟨_, .zero, sum⟩
  | cons e E ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 each
    obtain ⟨g, span, agree⟩ := ih rest fun _ _ => rfl
    obtain zero | ⟨g', span', agree'⟩ := first
    · exact ⟨g, span, fun h hh => by simp [sum h hh, zero, ← agree h hh, Rat.zero_add]⟩
    · exact ⟨_, span'.combine (c e) span, fun h hh => by simp [sum h hh, ← agree h hh, agree' h hh]⟩

/-- It takes `bound` functions to make all the allowed monomials on a maximum class. -/
theorem bound_le_of_combines {G : List (Word → Rat)} (maximum : IsMaximum k n ℓ d H)
    (each : ∀ e ∈ allowed k n ℓ d, Combines H G (power e)) : bound k n ℓ d ≤ G.length := by
  obtain ⟨hH, most, size⟩ := maximum
  rw [← size, ← List.length_range (n := G.length)]
  refine length_le_of_spanning _ (fun i => G.getD i fun _ => 0) H hH.1 fun f => ?_
  obtain ⟨c, sum⟩ := monomials_span distinctLabels_rat hH most f
  obtain ⟨g, span, agree⟩ := Combines.of_sum _ c power (fun e he => .inr (each e he)) sum
  obtain ⟨c, sum⟩ := Span.coefficients (family := fun i => G.getD i fun _ => 0)
    (List.nodup_range (n := G.length)) <| span.trans fun g hg => by
      obtain ⟨i, hi, rfl⟩ := List.getElem_of_mem hg
      exact .of ⟨i, by simp [hi]⟩
  exact ⟨c, fun h hh => (agree h hh).trans (sum h)⟩

/-- On a maximum class the allowed monomials are independent, so they are a basis. -/
theorem maximum_independent (maximum : IsMaximum k n ℓ d H) {c : Word → Rat}
    (vanishes : ∀ h ∈ H, ((allowed k n ℓ d).map fun e => c e * power e h).sum = 0) :
    ∀ e ∈ allowed k n ℓ d, c e = 0 := by
  refine fun b hb => Classical.byContradiction fun nonzero => ?_
  let others := ((allowed k n ℓ d).erase b).map power
  have other (e) (he : e ∈ allowed k n ℓ d) (differs : e ≠ b) : Combines H others (power e) :=
    .of_mem (List.mem_map_of_mem ((List.mem_erase_of_ne differs).2 he))
  have spare : Combines H others (power b) := by
    refine .of_sum (allowed k n ℓ d) (fun e => if e = b then 0 else -(c b)⁻¹ * c e) power
      (by grind) fun h hh => ?_
    have split (e) : (if e = b then 0 else -(c b)⁻¹ * c e) * power e h =
        -(c b)⁻¹ * (c e * power e h) + if e = b then power b h else 0 := by grind
    simp only [split]
    rw [sum_map_linear, vanishes h hh, sum_map_single isClass_allowed.1, if_pos hb]
    grind
  have := bound_le_of_combines (G := others) maximum (by grind)
  have := List.length_pos_of_mem hb
  simp only [others, List.length_map, List.length_erase_of_mem hb, length_allowed] at *
  omega

/-- The word of length `n` that is `w` on `S`, and 0 elsewhere. -/
def spread (n : Nat) (S : List Nat) (w : Word) : Word :=
  (List.range n).map fun j => if j ∈ S then entry w (S.idxOf j) else 0

theorem entry_spread (range : ∀ j ∈ S, j < n) (w : Word) (j : Nat) :
    entry (spread n S w) j = if j ∈ S then entry w (S.idxOf j) else 0 := by
  by_cases hj : j < n
  · simp [spread, entry, hj]
  · rw [entry_eq_zero (by simpa [spread] using hj), if_neg fun h => hj (range j h)]

theorem project_spread {w : Word} (nodup : S.Nodup) (range : ∀ j ∈ S, j < n) (size : w.length = S.length) :
    project S (spread n S w) = w :=
  List.ext_getElem (by simp [size]) fun i _ hi => by
    simp [project, entry_spread range, nodup.idxOf_getElem, entry_eq_getElem hi]

theorem spread_allowed {w : Word} (hk : 0 < k) (hℓ : 0 < ℓ) (range : ∀ j ∈ S, j < n)
    (hw : w ∈ allowed k S.length ℓ d) : spread n S w ∈ allowed k n ℓ d := by
  obtain ⟨word, few⟩ := mem_allowed.1 hw
  obtain ⟨size, labels⟩ := mem_words_iff_entry.1 word
  refine mem_allowed.2 ⟨mem_words_iff_entry.2 ⟨by simp [spread], fun j _ => ?_⟩, Nat.le_trans ?_ few⟩
  · rw [entry_spread range]
    split
    · exact labels _ (List.idxOf_lt_length_of_mem ‹_›)
    · exact hk
  · rw [← List.length_map (as := highCoordinates ℓ w) (entry S)]
    refine nodup_highCoordinates.length_le_of_subset fun j hj => ?_
    have high := (mem_highCoordinates.1 hj).2
    rw [entry_spread range] at high
    split at high
    · have inside := List.idxOf_lt_length_of_mem ‹j ∈ S›
      exact List.mem_map.2 ⟨_, mem_highCoordinates.2 ⟨size ▸ inside, high⟩, by simp [entry_eq_getElem inside]⟩
    · omega

/-- Projecting makes no new pseudo-cube. -/
theorem dimensionAtMost_projection (most : DimensionAtMost n ℓ H d) (nodup : S.Nodup)
    (range : ∀ j ∈ S, j < n) (sub : Q ⊆ H.map (project S)) : DimensionAtMost S.length ℓ Q d := by
  intro T ⟨distinct, inside, B, hB, cube⟩
  rw [← List.length_map (entry S)] at cube ⊢
  refine most _ ⟨List.pairwise_map.2 (distinct.imp_of_mem fun hi hj differ => ?_),
    List.forall_mem_map.2 fun i hi => range _ (by simp [entry_eq_getElem (inside i hi)]),
    B, fun b hb => ?_, cube⟩
  · rwa [entry_eq_getElem (inside _ hi), entry_eq_getElem (inside _ hj), Ne, List.getElem_inj nodup]
  · obtain ⟨w, hw, rfl⟩ := List.mem_map.1 (hB hb)
    obtain ⟨h, hh, rfl⟩ := List.mem_map.1 (sub hw)
    refine List.mem_map.2 ⟨h, hh, List.map_map.trans (List.map_inj_left.2 fun i hi => ?_)⟩
    simp [entry_project (inside i hi), entry_eq_getElem (inside i hi)]

/-- Every projection `Q` of a maximum class is maximum. The indicators of its patterns can replace all
the allowed monomials in the variables `S`, so there are as many of them. -/
theorem maximum_projection (hk : 0 < k) (hℓ : 0 < ℓ) (maximum : IsMaximum k n ℓ d H) (nodup : S.Nodup)
    (range : ∀ j ∈ S, j < n) (distinct : Q.Nodup) (patterns : ∀ w, w ∈ Q ↔ w ∈ H.map (project S)) :
    IsMaximum k S.length ℓ d Q := by
  have hQ : IsClass k S.length Q := ⟨distinct, fun w hw => by
    obtain ⟨h, hh, rfl⟩ := List.mem_map.1 ((patterns w).1 hw)
    exact mem_words.2 ⟨by simp, List.forall_mem_map.2 fun j hj => maximum.1.entry_lt hh (range j hj)⟩⟩
  have most := dimensionAtMost_projection maximum.2.1 nodup range fun w => (patterns w).1
  refine ⟨hQ, most, Nat.le_antisymm (size_le_bound hQ most) ?_⟩
  let onS (e : Word) : Bool := ∀ j < e.length, j ∉ S → entry e j = 0
  let indicator (w h : Word) : Rat := if w = project S h then 1 else 0
  have replaced := bound_le_of_combines
    (G := Q.map indicator ++ ((allowed k n ℓ d).filter (!onS ·)).map power) maximum fun e he => by
    cases inside : onS e
    · exact .of_mem (List.mem_append_right _ (List.mem_map_of_mem (by simp [he, inside])))
    refine .of_sum Q (fun w => power e (spread n S w)) indicator
      (fun w hw => .inr (.of_mem (List.mem_append_left _ (List.mem_map_of_mem hw)))) fun h hh => ?_
    have single (w) : power e (spread n S w) * indicator w h =
        if w = project S h then power e (spread n S (project S h)) else 0 := by grind
    simp only [single]
    rw [sum_map_single distinct, if_pos ((patterns _).2 (List.mem_map_of_mem hh))]
    refine monomial_congr fun j => ?_
    by_cases hj : j ∈ S
    · simp [entry_spread range, hj, entry_project (List.idxOf_lt_length_of_mem hj)]
    · exact .inl ((Nat.lt_or_ge j e.length).elim (of_decide_eq_true inside j · hj) entry_eq_zero)
  have many := (isClass_allowed (k := k) (n := S.length) (ℓ := ℓ) (d := d)).1.length_le_of_subset
    (l₂ := ((allowed k n ℓ d).filter onS).map (project S)) fun w hw => List.mem_map.2
      ⟨spread n S w, List.mem_filter.2 ⟨spread_allowed hk hℓ range hw,
        by simp +contextual [onS, entry_spread range]⟩,
        project_spread nodup range (mem_words.1 (isClass_allowed.2 hw)).1⟩
  have total := (List.filter_append_perm onS (allowed k n ℓ d)).length_eq
  simp only [List.length_append, List.length_map, length_allowed] at replaced many total
  omega

/-- A path of rows of `H` leads from `p` to `q`, and each step changes one coordinate. -/
inductive Linked (H : List Word) (p : Word) : Word → Prop
  | here : Linked H p p
  | step {q r : Word} (j : Nat) : Linked H p q → r ∈ H → Neighbour j q r → Linked H p r

/-- A function of the projection on `S` needs only the allowed monomials in the variables `S`. -/
theorem exists_coefficients (hH : IsClass k n H) (most : DimensionAtMost n ℓ H d) (nodup : S.Nodup)
    (range : ∀ j ∈ S, j < n) (f : Word → Rat) :
    ∃ c : Word → Rat, (∀ e j, j ∉ S → entry e j ≠ 0 → c e = 0) ∧
      ∀ h ∈ H, f (project S h) = ((allowed k n ℓ d).map fun e => c e * power e h).sum := by
  obtain ⟨g, span, agree⟩ := interpolate distinctLabels_rat hH ℓ S nodup range H (by simp) f
  classical
  let OnS (e : Word) := ∀ j, j ∉ S → entry e j = 0
  obtain ⟨c, sum⟩ := Span.coefficients (family := fun e h => if OnS e then power e h else 0)
    (isClass_allowed (k := k) (n := n) (ℓ := ℓ) (d := d)).1 <|
    span.trans fun g ⟨e, size, needed, same⟩ =>
      .of ⟨e, needed.allowed size hH most, by simp only [if_pos (show OnS e from needed.absent), same]⟩
  refine ⟨fun e => if OnS e then c e else 0, fun e j hj used => if_neg fun h => used (h j hj), fun h hh => ?_⟩
  rw [← agree h hh, sum]
  exact congrArg List.sum (List.map_inj_left.2 fun e _ => by by_cases h : OnS e <;> simp only [h] <;> simp)

theorem Linked.mono (linked : Linked Q p q) (sub : Q ⊆ H) : Linked H p q := by
  induction linked with
  | here => exact .here
  | step j _ member near ih => exact ih.step j (sub member) near

/-- On a maximum class, a function that is constant on every line in each direction outside `S` depends on
the coordinates `S` alone. It can be written without any one other variable, and in only one way. -/
theorem maximum_eq_of_lines {f : Word → Rat} (maximum : IsMaximum k n ℓ d H)
    (lines : ∀ j, j ∉ S → ∀ r ∈ H, ∀ h ∈ H, Neighbour j r h → f r = f h)
    (hp : p ∈ H) (hq : q ∈ H) (agree : ∀ j ∈ S, entry q j = entry p j) : f q = f p := by
  have ⟨hH, most, _⟩ := maximum
  obtain ⟨c, sum⟩ := monomials_span distinctLabels_rat hH most f
  have constant (e) (he : e ∈ allowed k n ℓ d) (j) (outside : j ∉ S) (used : entry e j ≠ 0) : c e = 0 := by
    let T := (List.range n).filter (· ≠ j)
    -- The value of `f` on the line in direction `j` whose other coordinates are `w`.
    let onLine (w : Word) := f ((H.find? (project T · == w)).getD [])
    have along (h) (hh : h ∈ H) : onLine (project T h) = f h := by
      obtain ⟨r, found⟩ := Option.isSome_iff_exists.1
        ((List.find?_isSome (p := (project T · == project T h))).2 ⟨h, hh, by simp⟩)
      have hr := List.mem_of_find?_eq_some found
      have same : project T r = project T h := by simpa using List.find?_some found
      have sizeR := (mem_words.1 (hH.2 hr)).1
      have sizeH := (mem_words.1 (hH.2 hh)).1
      have others (i) (differ : i ≠ j) : entry h i = entry r i := by
        by_cases hi : i < n
        · exact (project_eq_iff.1 same i (by simp [T, hi, differ])).symm
        · rw [entry_eq_zero (by omega), entry_eq_zero (by omega)]
      simp only [onLine, found, Option.getD_some]
      by_cases equal : entry h j = entry r j
      · rw [word_ext (p := h) (q := r) (by omega) fun i => if hi : i = j then hi ▸ equal else others i hi]
      · exact lines j outside r hr h hh ⟨equal, others⟩
    obtain ⟨c', without, sum'⟩ := exists_coefficients (S := T) hH most
      (List.nodup_range.sublist List.filter_sublist) (by simp +contextual [T]) onLine
    have := maximum_independent maximum (c := fun e => c e - c' e) (fun h hh => by
      have split (e) : (c e - c' e) * power e h = -1 * (c' e * power e h) + c e * power e h := by grind only
      simp only [split]
      rw [sum_map_linear, ← sum h hh, ← sum' h hh, along h hh]
      grind only) e he
    have := without e j (by simp [T]) used
    grind only
  rw [sum q hq, sum p hp]
  refine congrArg List.sum (List.map_inj_left.2 fun e he => ?_)
  by_cases zero : c e = 0
  · simp [zero]
  · exact congrArg _ (monomial_congr fun j => if hj : j ∈ S then .inr (agree j hj) else
      .inl (Classical.byContradiction fun used => zero (constant e he j hj used)))

/-- **Statement H.** Every slice of a maximum class is connected: two rows that agree on `S` are joined by a
path of rows that all agree with them on `S`. -/
theorem maximum_slices_connected (maximum : IsMaximum k n ℓ d H) (hp : p ∈ H) (hq : q ∈ H)
    (agree : project S q = project S p) : Linked (H.filter (project S · = project S p)) p q := by
  classical
  let slice := H.filter (project S · = project S p)
  have spreads (j) (outside : j ∉ S) (r h) (hh : h ∈ H) (near : Neighbour j r h) (linked : Linked slice p r) :
      Linked slice p h := by
    have inside : project S r = project S p := by
      cases linked with
      | here => rfl
      | step _ _ member => exact of_decide_eq_true (List.mem_filter.1 member).2
    have same : project S h = project S r := project_eq_iff.2 fun i hi => near.2 i (by grind)
    exact linked.step j (List.mem_filter.2 ⟨hh, by simp [same, inside]⟩) near
  have same := maximum_eq_of_lines (f := fun h => if Linked slice p h then 1 else 0) maximum
    (fun j outside r hr h hh near => by
      have back : Neighbour j h r := ⟨near.1.symm, fun i differ => (near.2 i differ).symm⟩
      simp only [Iff.intro (spreads j outside r h hh near) (spreads j outside h r hr back)])
    hp hq (project_eq_iff.1 agree)
  simpa [Linked.here] using same

/-- The one-inclusion graph of a maximum class is connected: it is the slice that fixes no coordinate. -/
theorem maximum_connected (maximum : IsMaximum k n ℓ d H) (hp : p ∈ H) (hq : q ∈ H) : Linked H p q :=
  (maximum_slices_connected (S := []) maximum hp hq rfl).mono List.filter_sublist.subset

end Sauer.Results
