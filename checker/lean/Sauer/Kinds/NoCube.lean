import Sauer.Checker.Twins
import Sauer.Checker.Work
import Sauer.Kinds.Lists
import Sauer.Theory.Patterns

/-! # The labels of a Natarajan tree, which show that a set of patterns holds no cube -/

namespace Sauer

variable {n ℓ j : Nat} {S T W : List Nat} {H P X : List Word}

/-- The rows `P` project to a product on `T`: a label may be exchanged for any other at its coordinate. -/
def Exchanges (T : List Nat) (P : List Word) : Prop :=
  ∀ p ∈ P, ∀ r ∈ P, ∀ j ∈ T, ∃ q ∈ P, entry q j = entry r j ∧ ∀ i ∈ T, i ≠ j → entry q i = entry p i

theorem NatarajanShatters.exists_product (shatters : NatarajanShatters n ℓ H S) :
    ∃ P ⊆ H, Cube ℓ S P ∧ Exchanges S P := by
  obtain ⟨-, -, Y, sides, shows⟩ := shatters
  refine ⟨_, fun _ h => (mem_insideSides.1 h).1, ShowsAll.cube shows sides, fun p hp r hr j hj => ?_⟩
  rw [mem_insideSides] at hp hr
  obtain ⟨q, hq, agree⟩ := ShowsAll.inside shows (withLabel (entry p) j (entry r j)) (by grind [withLabel])
  exact ⟨q, hq, by grind [withLabel]⟩

theorem Exchanges.map_twins {twin : Nat → Nat} (product : Exchanges S P) (sub : P ⊆ H)
    (twins : ∀ j ∈ S, Twins H (twin j) j) : Exchanges (S.map twin) P := by
  refine fun p hp r hr => List.forall_mem_map.2 fun j hj => ?_
  obtain ⟨q, hq, here, agree⟩ := product p hp r hr j hj
  exact ⟨q, hq, (twins j hj q (sub hq) r (sub hr)).2 here, List.forall_mem_map.2 fun i hi differ =>
    (twins i hi q (sub hq) p (sub hp)).2 (agree i hi fun same => differ (same ▸ rfl))⟩

namespace NoCube

/-- A case of one direction: each open label with its patterns on the `later` directions. -/
structure Case where
  slices : Std.HashMap Nat (List Word)
  needed : Nat
  later : Nat

def begin (ℓ later : Nat) (patterns : List Word) : Case :=
  ⟨(groups (entry · 0) patterns).map fun _ group => group.map (·.tail), ℓ + 1, later⟩

/-- No class has `2^64` rows, so capping the exponent changes nothing but the cost. -/
def push (ℓ : Nat) (case : Case) (stack : List Case) : List Case :=
  let least := (ℓ + 1) ^ min case.later 64
  ({ case with slices := case.slices.filter fun _ rests => least ≤ rests.length } :: stack).dropWhile
    fun top => top.slices.size < top.needed

/-- The case that follows from taking the label `a`, unless that completes a cube. -/
def take (ℓ a : Nat) (top : Case) : Option Case :=
  if 1 < top.needed then
    let common := Std.HashSet.ofList (top.slices.getD a [])
    some ⟨(top.slices.erase a).map fun _ rests => rests.filter common.contains, top.needed - 1, top.later⟩
  else if 0 < top.later then some (begin ℓ (top.later - 1) (top.slices.getD a []))
  else none

def follow (ℓ : Nat) : List Case → List Nat → Job
  | [], labels => .check (require labels.isEmpty "labels are left when every case is closed")
  | _ :: _, [] => .check (.error "the labels end with a case still open")
  | top :: stack, a :: labels =>
    .check (require (a ∈ top.slices) s!"the label {a} is not open") >>
    .spend (top.slices.fold (fun units _ rests => units + 100 + rests.length * (60 + 10 * top.later)) 500) >>
    match take ℓ a top with
    | none => Job.check (.error "the labels reach a cube")
    | some next => follow ℓ (push ℓ next ({ top with slices := top.slices.erase a } :: stack)) labels

/-- Check that distinct patterns on `later + 1` directions hold no cube. -/
def check (ℓ later : Nat) (patterns : List Word) (labels : List Nat) : Job :=
  follow ℓ (push ℓ (begin ℓ later patterns) []) labels

/-- Enough labels are still followed by all of `P`, on the later directions `W`. -/
def Good (T : List Nat) (P : List Word) (case : Case) : Prop :=
  ∃ A W : List Nat, A.Nodup ∧ 0 < case.needed ∧ case.needed ≤ A.length ∧ W.Nodup ∧ W ⊆ T ∧
    W.length = case.later ∧
    ∀ a ∈ A, ∀ q ∈ P, project W q ∈ case.slices.getD a []

variable (cube : Cube ℓ T P) (product : Exchanges T P)
include cube product

theorem good_begin {later : Nat} (nodup : W.Nodup) (sub : W ⊆ T) (size : W.length = later + 1)
    (shown : ∀ q ∈ P, project W q ∈ X) : Good T P (begin ℓ later X) := by
  match W with
  | j :: W =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    obtain ⟨hj, sub⟩ := List.cons_subset.1 sub
    obtain ⟨A, apart, long, used⟩ := cube.uses_line hj
    refine ⟨A, W, apart, ℓ.succ_pos, long, nodup, sub, Nat.succ.inj size, fun a ha q hq => ?_⟩
    obtain ⟨r, hr, rfl⟩ := used a ha
    obtain ⟨s, hs, here, agree⟩ := product q hq r hr j hj
    dsimp only [begin]
    rw [getD_map (fallback := []) (image := []) rfl, getD_groups]
    exact List.mem_map.2 ⟨_, List.mem_filter.2 ⟨shown s hs, beq_iff_eq.2 here⟩,
      project_eq_iff.2 fun i hi => agree i (sub hi) (by grind)⟩

omit product in
theorem good_push {case : Case} {stack : List Case} (good : Good T P case ∨ ∃ other ∈ stack, Good T P other) :
    ∃ other ∈ push ℓ case stack, Good T P other := by
  have stays {case} : Good T P case → case.needed ≤ case.slices.size := by
    rintro ⟨A, W, apart, -, enough, -, -, -, shown⟩
    obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P cube.1
    rw [← Std.HashMap.length_keys]
    refine Nat.le_trans enough (apart.length_le_of_subset fun a ha => Std.HashMap.mem_keys.2 ?_)
    exact Classical.byContradiction fun absent =>
      by simpa [Std.HashMap.getD_eq_fallback absent] using shown a ha p hp
  have popped (stack : List Case) (good : ∃ other ∈ stack, Good T P other) :
      ∃ other ∈ stack.dropWhile (fun top => top.slices.size < top.needed), Good T P other := by
    obtain ⟨other, member, good⟩ := good
    refine ⟨other, ?_, good⟩
    have := stays good
    induction stack <;> grind [List.dropWhile_cons]
  refine popped _ ?_
  obtain ⟨A, W, apart, some, enough, nodup, sub, size, shown⟩ | ⟨other, member, good⟩ := good
  · refine ⟨_, .head _, A, W, apart, some, enough, nodup, sub, size, fun a ha q hq => ?_⟩
    have large := Nat.le_trans (Nat.pow_le_pow_right ℓ.succ_pos (Nat.min_le_left _ 64))
      (Nat.le_trans ((cube.mono sub).many_patterns nodup) (patternCount_le (shown a ha)))
    have shown := shown a ha q hq
    simp only [Std.HashMap.getD_filter']
    rw [Std.HashMap.getD_eq_getD_getElem?, size] at large
    rw [Std.HashMap.getD_eq_getD_getElem?] at shown
    generalize case.slices[a]? = found at large shown
    cases found <;> simp_all [Option.filter]
  · exact ⟨other, .tail _ member, good⟩

/-- Striking out a label keeps a good case good, or else taking it gives a good case. -/
theorem good_take {top : Case} (good : Good T P top) (a : Nat) :
    Good T P { top with slices := top.slices.erase a } ∨ ∀ next ∈ take ℓ a top, Good T P next := by
  obtain ⟨A, W, apart, some, enough, nodup, sub, size, shown⟩ := good
  by_cases ha : a ∈ A
  · refine .inr fun next taken => ?_
    unfold take at taken
    split at taken
    · cases taken
      refine ⟨A.erase a, W, apart.erase a,
        by simp; omega, by simp [ha]; omega, nodup, sub, size, fun b hb q hq => ?_⟩
      obtain ⟨differs, hb⟩ := apart.mem_erase_iff.1 hb
      dsimp only
      rw [getD_map (fallback := []) (image := []) rfl, Std.HashMap.getD_erase,
        if_neg (by simpa using differs.symm)]
      exact List.mem_filter.2 ⟨shown b hb q hq, by simpa using shown a ha q hq⟩
    · split at taken <;> cases taken
      exact good_begin cube product nodup sub (by omega) (shown a ha)
  · refine .inl ⟨A, W, apart, some, enough, nodup, sub, size, fun b hb => ?_⟩
    rw [Std.HashMap.getD_erase, if_neg (by grind)]
    exact shown b hb

theorem follow_sound {stack : List Case} {labels : List Nat} (ok : (follow ℓ stack labels).Passes) :
    ¬∃ case ∈ stack, Good T P case := by
  induction labels generalizing stack with
  | nil => cases stack <;> simp_all [follow]
  | cons a labels ih =>
    rintro ⟨case, member, good⟩
    match stack with
    | top :: stack =>
      simp only [follow, Job.passes_andThen] at ok
      cases taken : take ℓ a top <;> simp only [taken, Job.passes_check, reduceCtorEq, and_false] at ok
      refine ih ok.2.2 (good_push cube ?_)
      obtain rfl | deeper := List.mem_cons.1 member
      · exact (good_take cube product good a).symm.imp (· _ taken) (⟨_, .head _, ·⟩)
      · exact .inr ⟨case, .tail _ deeper, good⟩

/-- No labels are accepted for patterns that include those of a cube. -/
theorem check_sound {later : Nat} {labels : List Nat} (nodup : W.Nodup) (sub : W ⊆ T)
    (size : W.length = later + 1)
    (shown : ∀ q ∈ P, project W q ∈ X) : ¬(check ℓ later X labels).Passes := fun ok =>
  follow_sound cube product ok (good_push cube (.inl (good_begin cube product nodup sub size shown)))

end NoCube

end Sauer
