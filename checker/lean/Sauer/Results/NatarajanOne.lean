import Sauer.Kernel.Natarajan
import Sauer.Kernel.PseudoCube

/-! # How many labels a pseudo-cube needs when the Natarajan dimension is at most 1 -/

namespace Sauer.Results

variable {k n ℓ s i j count : Nat} {H P : List Word} {S : List Nat}

theorem uses_le (uses : UsesLabels P j count) (hH : IsClass k n H) (sub : P ⊆ H) (hj : j < n) :
    count ≤ k := by
  obtain ⟨labels, nodup, many, used⟩ := uses
  have := nodup.length_le_of_subset (l₂ := List.range k) fun a ha => by
    obtain ⟨p, hp, rfl⟩ := used a ha
    exact List.mem_range.2 (hH.entry_lt (sub hp) hj)
  grind

/-- No projection on two coordinates holds a product of two sets of more than `ℓ` labels. -/
theorem no_product (most : NatarajanAtMost n ℓ H 1) (hi : i < n) (hj : j < n) (differ : i ≠ j)
    {A B : List Nat} (hA : A.Nodup ∧ ℓ < A.length) (hB : B.Nodup ∧ ℓ < B.length)
    (full : ∀ a ∈ A, ∀ b ∈ B, ∃ h ∈ H, entry h i = a ∧ entry h j = b) : False := by
  suffices NatarajanShatters n ℓ H [i, j] from absurd (most _ this) (by simp)
  refine ⟨by simpa, by simp [*], fun t => (if t = i then A else B).take (ℓ + 1),
    fun t _ => ?_, fun c hc => ?_⟩
  · exact ⟨.sublist (List.take_sublist ..) (by grind), by grind⟩
  · simp only [List.forall_mem_cons, if_true, if_neg differ.symm] at hc
    simpa using full _ (List.mem_of_mem_take hc.1) _ (List.mem_of_mem_take hc.2.1)

/-- Every pseudo-cube of `H` on `s` coordinates uses at least `count` labels at each of them. -/
def CubesUse (n ℓ : Nat) (H : List Word) (s count : Nat) : Prop :=
  ∀ S : List Nat, S.Nodup → (∀ j ∈ S, j < n) → S.length = s →
    ∀ P ⊆ H, Cube ℓ S P → ∀ j ∈ S, UsesLabels P j count

theorem cubesUse_line : CubesUse n ℓ H s (ℓ + 1) := fun _ _ _ _ _ _ cube _ => cube.uses_line

theorem CubesUse.le (use : CubesUse n ℓ H (s + 1) count) (hH : IsClass k n H)
    (least : DimensionAtLeast n ℓ H (s + 1)) : count ≤ k := by
  obtain ⟨S, shattered, size⟩ := least
  obtain ⟨nodup, range, P, sub, cube⟩ := shatters_iff.1 shattered
  obtain ⟨j, hj⟩ := List.exists_mem_of_length_eq_add_one size
  exact uses_le (use S nodup range size P sub cube j hj) hH sub (range j hj)

/-- With one more coordinate, each slice along `i` uses that many labels at `j`. -/
theorem CubesUse.slice (use : CubesUse n ℓ H s count) (nodup : S.Nodup) (range : ∀ j ∈ S, j < n)
    (size : S.length = s + 1) (sub : P ⊆ H) (cube : Cube ℓ S P) (hi : i ∈ S) (hj : j ∈ S) (differ : i ≠ j)
    {p : Word} (hp : p ∈ P) : UsesLabels (sliceAt i (entry p i) P) j count :=
  use (S.erase i) (nodup.erase i) (fun t ht => range t (List.mem_of_mem_erase ht)) (by simp [hi, size]) _
    (fun _ hq => sub (mem_sliceAt.1 hq).1)
    ((cube.mono (List.perm_cons_erase hi).symm.subset).slice_of_mem nodup.not_mem_erase hp) j
    ((List.mem_erase_of_ne differ.symm).2 hj)

theorem exists_other (nodup : S.Nodup) (size : 2 ≤ S.length) (j : Nat) : ∃ i ∈ S, i ≠ j :=
  Classical.byContradiction fun none => by
    have := nodup.length_le_of_subset (l₂ := [j]) (by grind)
    grind

/-- If the whole used no more labels than a slice, every slice would use them all: a product. -/
theorem cubesUse_linear (most : NatarajanAtMost n ℓ H 1) (s : Nat) : CubesUse n ℓ H (s + 1) (ℓ + s + 1) := by
  induction s with
  | zero => exact cubesUse_line
  | succ s ih =>
    intro S nodup range size P sub cube j hj
    obtain ⟨i, hi, differ⟩ := exists_other nodup (by omega) j
    obtain ⟨A, nodupA, longA, usedA⟩ := cube.uses_line hi
    obtain ⟨B, nodupB, longB, usedB⟩ := cube.uses_line hj
    refine Classical.byContradiction fun few => no_product most (range i hi) (range j hj) differ
      ⟨nodupA, longA⟩ ⟨nodupB, longB⟩ fun a ha b hb => ?_
    obtain ⟨p, hp, rfl⟩ := usedA a ha
    obtain ⟨labels, apart, many, used⟩ := ih.slice nodup range size sub cube hi hj differ hp
    simp only [mem_sliceAt] at used
    by_cases shown : b ∈ labels
    · obtain ⟨q, ⟨hq, same⟩, label⟩ := used b shown
      exact ⟨q, sub hq, same, label⟩
    · refine absurd ⟨b :: labels, List.nodup_cons.2 ⟨shown, apart⟩, by simp; omega, ?_⟩ few
      exact List.forall_mem_cons.2 ⟨usedB b hb, fun c hc => (used c hc).imp fun _ h => ⟨h.1.1, h.2⟩⟩

/-- A class over `[k]` of `ℓ`-Natarajan dimension at most 1 has `ℓ`-DS dimension at most `k - ℓ`. -/
theorem dimension_le_of_natarajan_one (hH : IsClass k n H) (most : NatarajanAtMost n ℓ H 1) :
    DimensionAtMost n ℓ H (k - ℓ) :=
  dimensionAtMost_iff.2 fun least => by have := (cubesUse_linear most _).le hH least; omega

/-- For `ℓ = 1`, two coordinates give a bipartite graph with no 4-cycle and degrees at least `f`. The
paths of length 2 from one label therefore end at `f (f - 1)` different others. -/
theorem CubesUse.step {f : Nat} (use : CubesUse n 1 H (s + 1) f) (most : NatarajanAtMost n 1 H 1) :
    CubesUse n 1 H (s + 2) (f * (f - 1) + 1) := by
  intro S nodup range size P sub cube j hj
  obtain ⟨i, hi, differ⟩ := exists_other nodup (by omega) j
  obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P cube.1
  let Edge a b := ∃ q ∈ P, entry q i = a ∧ entry q j = b
  obtain ⟨A, apart, many, near⟩ := use.slice nodup range size sub cube hj hi differ.symm hp
  replace near (a) (ha : a ∈ A) : Edge a (entry p j) := by
    have := near a ha
    simp only [mem_sliceAt] at this
    grind
  suffices ∃ B : List Nat, B.Nodup ∧ A.length * (f - 1) ≤ B.length ∧
      ∀ b ∈ B, b ≠ entry p j ∧ ∃ a ∈ A, Edge a b by
    obtain ⟨B, distinct, large, ends⟩ := this
    refine ⟨entry p j :: B, List.nodup_cons.2 ⟨fun h => (ends _ h).1 rfl, distinct⟩,
      Nat.succ_le_succ (Nat.le_trans (Nat.mul_le_mul_right _ many) large),
      List.forall_mem_cons.2 ⟨⟨p, hp, rfl⟩, fun b hb => ?_⟩⟩
    obtain ⟨-, _, -, q, hq, -, label⟩ := ends b hb
    exact ⟨q, hq, label⟩
  clear many
  induction A with
  | nil => exact ⟨[], by simp⟩
  | cons a A ih =>
    obtain ⟨fresh, rest⟩ := List.nodup_cons.1 apart
    obtain ⟨B, distinct, large, ends⟩ := ih rest fun a ha => near a (by simp [ha])
    obtain ⟨q, hq, label, -⟩ := near a (by simp)
    obtain ⟨C, nodupC, long, used⟩ := use.slice nodup range size sub cube hi hj differ hq
    have new (b) (hb : b ∈ C.erase (entry p j)) : b ≠ entry p j ∧ Edge a b := by
      obtain ⟨other, hb⟩ := nodupC.mem_erase_iff.1 hb
      obtain ⟨r, hr, same⟩ := used b hb
      exact ⟨other, r, (mem_sliceAt.1 hr).1, (mem_sliceAt.1 hr).2.trans label, same⟩
    refine ⟨C.erase (entry p j) ++ B, List.nodup_append.2 ⟨nodupC.erase _, distinct, ?_⟩, ?_, fun b hb => ?_⟩
    · rintro b inC _ inB rfl
      obtain ⟨other, a', ha', edge⟩ := ends b inB
      have square : ∀ x ∈ [a, a'], ∀ y ∈ [b, entry p j], Edge x y := by
        simp [edge, (new b inC).2, near, ha']
      exact no_product most (range i hi) (range j hj) differ (A := [a, a']) (B := [b, entry p j])
        (by simp; rintro rfl; exact fresh ha') (by simpa)
        fun x hx y hy => (square x hx y hy).imp fun _ h => ⟨sub h.1, h.2⟩
    · rw [List.length_cons, Nat.succ_mul, List.length_append, List.length_erase]
      split <;> omega
    · obtain inC | inB := List.mem_append.1 hb
      · exact ⟨(new b inC).1, a, by simp, (new b inC).2⟩
      · exact (ends b inB).imp_right (.imp fun _ h => ⟨by simp [h.1], h.2⟩)

/-- 2, 3, 7, 43, 1807, …, for pseudo-cubes on 1, 2, 3, 4, 5, … coordinates. -/
def sylvester : Nat → Nat
  | 0 => 2
  | s + 1 => sylvester s * (sylvester s - 1) + 1

example : (List.range 5).map sylvester = [2, 3, 7, 43, 1807] := by decide

/-- For `ℓ = 1` and Natarajan dimension at most 1, DS dimension `s + 1` takes `sylvester s` labels. -/
theorem sylvester_le (hH : IsClass k n H) (most : NatarajanAtMost n 1 H 1)
    (least : DimensionAtLeast n 1 H (s + 1)) : sylvester s ≤ k := by
  refine CubesUse.le ?_ hH least
  clear least
  induction s with
  | zero => exact cubesUse_line
  | succ s ih => exact ih.step most

theorem tower_lt_sylvester (s : Nat) : 2 ^ 2 ^ s < sylvester (s + 1) := by
  induction s with
  | zero => decide
  | succ s ih =>
    rw [sylvester, Nat.pow_succ, Nat.pow_mul, Nat.pow_two]
    exact Nat.lt_succ_of_le (Nat.mul_le_mul (by omega) (by omega))

/-- For `ℓ = 1` and Natarajan dimension at most 1, the DS dimension is at most `log₂ log₂ k + 2`. -/
theorem dimension_le_log_log (hH : IsClass k n H) (most : NatarajanAtMost n 1 H 1) :
    DimensionAtMost n 1 H (k.log2.log2 + 2) :=
  dimensionAtMost_iff.2 fun least => by
    have := sylvester_le hH most least
    have := tower_lt_sylvester (k.log2.log2 + 1)
    have := Nat.lt_of_lt_of_le k.lt_log2_self (Nat.pow_le_pow_right (by decide) k.log2.lt_log2_self)
    grind

/-- The rows `(x, x + a, x + a + b)` modulo 7, with `a ≠ b` in `{1, 2, 4}`. -/
def sevenLabels : List Word :=
  (words 7 3).filter fun h =>
    let a := (entry h 1 + 7 - entry h 0) % 7
    let b := (entry h 2 + 7 - entry h 1) % 7
    a ∈ [1, 2, 4] ∧ b ∈ [1, 2, 4] ∧ a ≠ b

/-- Seven labels are enough for Natarajan dimension 1 and DS dimension 3. -/
theorem sevenLabels_dimensions : IsClass 7 3 sevenLabels ∧ sevenLabels.length = 42 ∧
    HasNatarajan 3 1 sevenLabels 1 ∧ HasDimension 3 1 sevenLabels 3 := by
  have isClass : IsClass 7 3 sevenLabels :=
    ⟨nodup_words.sublist List.filter_sublist, List.filter_sublist.subset⟩
  exact ⟨isClass, by decide +kernel,
    ⟨Kernel.natarajanAtLeast isClass [0] [[0, 1]] (by decide +kernel),
      Kernel.natarajanAtMost Kernel.hasColumns_columns (by decide +kernel)⟩,
    Kernel.dimensionAtLeast isClass [0, 1, 2] (Kernel.allRows 42) (by decide +kernel), dimensionAtMost_self⟩

end Sauer.Results
