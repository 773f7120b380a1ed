import Sauer.Theory.Binomials
import Sauer.Theory.Labels

/-!
# Shrinking the alphabet of a pseudo-cube by passing to its smallest slices

A small Natarajan dimension leaves a pseudo-cube few points beyond the `(ℓ+1)^s` that it must have. Each
coordinate with many labels uses some of that room up, so there are few such coordinates.
-/

namespace Sauer

variable {ℓ d j K M : Nat} {S T Y : List Nat} {P Q : List Word}

/-- Within the coordinates `S`, no set of more than `d` carries an `(ℓ+1)`-cube of `P`. -/
def CubesAtMost (ℓ : Nat) (S : List Nat) (P : List Word) (d : Nat) : Prop :=
  ∀ U ⊆ S, U.Nodup → ∀ Y : Nat → List Nat, (∀ j ∈ U, (Y j).Nodup ∧ (Y j).length = ℓ + 1) →
    ShowsAll P U Y → U.length ≤ d

theorem CubesAtMost.mono (most : CubesAtMost ℓ S P d) (fewer : T ⊆ S) (sub : Q ⊆ P) : CubesAtMost ℓ T Q d :=
  fun U inside nodup Y sides shows => most U (inside.trans fewer) nodup Y sides fun c hc =>
    (shows c hc).imp fun _ h => ⟨sub h.1, h.2⟩

/-- Some row of `P` continues the pattern of `p` on `T` with the label `a` at `j`. -/
def continues (P : List Word) (T : List Nat) (j : Nat) (p : Word) (a : Nat) : Bool :=
  ∃ q ∈ P, entry q j = a ∧ project T q = project T p

/-- The rows whose pattern on `T` is continued by every label of `Y`. -/
def continuedBy (P : List Word) (T : List Nat) (j : Nat) (Y : List Nat) : List Word :=
  P.filter fun p => Y.all (continues P T j p)

/-- A pattern with `m` continuations counts `m ≤ ℓ + C(m, ℓ+1)` times. -/
theorem patternCount_cons_le (ℓ : Nat) : patternCount (j :: T) P ≤ ℓ * patternCount T P +
    ((Binomial.sublists (ℓ + 1) (columnLabels P j)).map fun Y =>
      patternCount T (continuedBy P T j Y)).sum := by
  obtain ⟨R, sub, size, apart, all⟩ := exists_representatives T P
  let sides := Binomial.sublists (ℓ + 1) (columnLabels P j)
  have listed := patternCount_le (S := j :: T) (H := P)
    (X := R.flatMap fun r => ((columnLabels P j).filter (continues P T j r)).map (· :: project T r))
    fun h hh => by
      obtain ⟨r, hr, same⟩ := all h hh
      exact List.mem_flatMap.2 ⟨r, hr, List.mem_map.2 ⟨entry h j, List.mem_filter.2
        ⟨mem_columnLabels.2 ⟨h, hh, rfl⟩, decide_eq_true ⟨h, hh, rfl, same.symm⟩⟩, by rw [same]; rfl⟩⟩
  rw [List.length_flatMap] at listed
  refine Nat.le_trans listed (Nat.le_trans (sum_le_sum (g := fun r =>
    ℓ + (sides.map fun Y => if Y.all (continues P T j r) then 1 else 0).sum) fun r _ => ?_) ?_)
  · rw [sum_indicator, Binomial.countP_sublists, List.length_map, ← List.countP_eq_length_filter]
    exact Binomial.le_add_choose ..
  · rw [sum_add, sum_const, size, sum_swap]
    refine Nat.add_le_add_left (sum_le_sum fun Y _ => ?_) _
    rw [sum_indicator, List.countP_eq_length_filter, ← List.length_map (project T)]
    exact le_patternCount (apart.sublist (List.filter_sublist.map _))
      (List.map_subset _ fun r hr => List.mem_filter.2 ((List.mem_filter.1 hr).imp_left (sub ·)))

/-- A cube of the rows that `ℓ + 1` labels all continue extends by one coordinate. -/
theorem CubesAtMost.continued (most : CubesAtMost ℓ (j :: T) P d) (fresh : j ∉ T)
    (side : Y.Nodup ∧ Y.length = ℓ + 1) (U : List Nat) (inside : U ⊆ T) (nodup : U.Nodup) (Z : Nat → List Nat)
    (sides : ∀ i ∈ U, (Z i).Nodup ∧ (Z i).length = ℓ + 1) (shows : ShowsAll (continuedBy P T j Y) U Z) :
    U.length < d := by
  have other (i) (hi : i ∈ U) : i ≠ j := fun same => fresh (same ▸ inside hi)
  refine most (j :: U) (List.cons_subset_cons j inside) (List.nodup_cons.2 ⟨(other j · rfl), nodup⟩)
    (fun i => if i = j then Y else Z i) (by grind) fun c hc => ?_
  obtain ⟨first, rest⟩ := List.forall_mem_cons.1 hc
  obtain ⟨p, hp, agree⟩ := shows c fun i hi => by simpa [other i hi] using rest i hi
  obtain ⟨q, hq, label, same⟩ :=
    of_decide_eq_true (List.all_eq_true.1 (List.mem_filter.1 hp).2 (c j) (by simpa using first))
  exact ⟨q, hq, List.forall_mem_cons.2
    ⟨label, fun i hi => (project_eq_iff.1 same i (inside hi)).trans (agree i hi)⟩⟩

/-- With at most `K` labels at each of `s` coordinates, there are at most `C(K, ℓ+1)^d (ℓ+1)^s` patterns. -/
theorem CubesAtMost.patternCount_le (most : CubesAtMost ℓ S P d) (nodup : S.Nodup) (hK : ℓ < K)
    (few : ∀ j ∈ S, (columnLabels P j).length ≤ K) :
    patternCount S P ≤ choose K (ℓ + 1) ^ d * (ℓ + 1) ^ S.length := by
  induction S generalizing P d with
  | nil =>
    refine Nat.le_trans (Sauer.patternCount_le (X := [[]]) (by simp [project])) ?_
    exact Nat.mul_pos (Nat.pow_pos (Binomial.pos hK)) Nat.one_pos
  | cons j T ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    obtain ⟨here, few⟩ := List.forall_mem_cons.1 few
    have whole := Nat.mul_le_mul_left ℓ (ih (most.mono (by simp) (by simp)) nodup few)
    suffices ((Binomial.sublists (ℓ + 1) (columnLabels P j)).map fun Y =>
        patternCount T (continuedBy P T j Y)).sum ≤ choose K (ℓ + 1) ^ d * (ℓ + 1) ^ T.length by
      have split := patternCount_cons_le (j := j) (T := T) (P := P) ℓ
      rw [List.length_cons, Nat.pow_succ, ← Nat.mul_assoc, Nat.mul_add, Nat.mul_comm _ ℓ]
      omega
    have smaller (Y) (hY : Y ∈ Binomial.sublists (ℓ + 1) (columnLabels P j)) :=
      most.continued fresh ((Binomial.of_mem_sublists hY).imp_left (·.nodup nodup_columnLabels))
    cases d with
    | zero =>
      refine Nat.le_trans (sum_le_sum (g := fun _ => 0) fun Y hY => ?_) (by simp [sum_const])
      refine Sauer.patternCount_le (X := []) fun p hp => absurd ?_ (Nat.lt_irrefl 0)
      exact smaller Y hY [] (by simp) (by simp) (fun _ => []) (by simp) fun _ _ => ⟨p, hp, by simp⟩
    | succ d =>
      refine Nat.le_trans (sum_le_sum fun Y hY => ih (d := d)
        (fun U inside apart Z sides shows => Nat.le_of_lt_succ (smaller Y hY U inside apart Z sides shows))
        nodup
        fun i hi => Nat.le_trans (length_columnLabels_mono List.filter_sublist.subset) (few i hi)) ?_
      rw [sum_const, Binomial.length_sublists, Nat.pow_succ, Nat.mul_right_comm]
      exact Nat.mul_le_mul_right _ (Nat.mul_le_mul_left _ (Binomial.mono here))

/-- The smallest of more than `M` slices has at most one part in `M + 1` of the patterns. -/
theorem exists_small_slice (hj : j ∈ S) (many : M < (columnLabels P j).length) :
    ∃ p ∈ P, (M + 1) * patternCount (S.erase j) (sliceAt j (entry p j) P) ≤ patternCount S P := by
  have total (labels : List Nat) (nodup : labels.Nodup) (P : List Word) :
      (labels.map fun a => patternCount (S.erase j) (sliceAt j a P)).sum ≤ patternCount S P := by
    induction labels generalizing P with
    | nil => simp
    | cons a labels ih =>
      obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
      refine Nat.le_trans (Nat.add_le_add ?_ (Nat.le_trans (sum_le_sum fun b hb => ?_) (ih nodup _)))
        (patternCount_split hj a)
      · exact patternCount_le_of_determined fun _ _ _ _ agree i hi => agree i (List.mem_of_mem_erase hi)
      · exact patternCount_mono fun h hh => ⟨h, by simp at hh ⊢; grind, rfl⟩
  refine Classical.byContradiction fun none => ?_
  have large := sum_le_sum (xs := columnLabels P j) (f := fun _ => patternCount S P + 1)
    (g := fun a => (M + 1) * patternCount (S.erase j) (sliceAt j a P)) fun a ha => by
      obtain ⟨p, hp, rfl⟩ := mem_columnLabels.1 ha
      exact Nat.lt_of_not_le fun small => none ⟨p, hp, small⟩
  rw [sum_const, sum_mul] at large
  have := Nat.le_trans (Nat.mul_le_mul_left _ many)
    (Nat.le_trans large (Nat.mul_le_mul_left _ (total _ nodup_columnLabels P)))
  rw [Nat.mul_comm] at this
  exact Nat.not_succ_le_self _ (Nat.le_of_mul_le_mul_left this M.succ_pos)

/-- Passing `t` times to a smallest slice leaves a pseudo-cube with at most `M` labels at each coordinate. -/
theorem Cube.exists_narrow {S : List Nat} {P : List Word} (cube : Cube ℓ S P) (nodup : S.Nodup) (M : Nat) :
    ∃ t, ∃ T ⊆ S, ∃ Q ⊆ P, T.Nodup ∧ Cube ℓ T Q ∧ S.length = T.length + t ∧
      (∀ j ∈ T, (columnLabels Q j).length ≤ M) ∧ (M + 1) ^ t * patternCount T Q ≤ patternCount S P := by
  by_cases wide : ∃ j ∈ S, M < (columnLabels P j).length
  · obtain ⟨j, hj, many⟩ := wide
    obtain ⟨p, hp, small⟩ := exists_small_slice hj many
    obtain ⟨t, T, fewer, Q, sub, apart, narrow, size, few, shrinks⟩ :=
      ((cube.mono (List.perm_cons_erase hj).symm.subset).slice_of_mem nodup.not_mem_erase hp).exists_narrow
        (nodup.erase j) M
    refine ⟨t + 1, T, fewer.trans List.erase_subset, Q, sub.trans List.filter_sublist.subset, apart, narrow,
      ?_, few, ?_⟩
    · rw [(List.perm_cons_erase hj).length_eq, List.length_cons, size, Nat.add_assoc]
    · rw [Nat.pow_succ', Nat.mul_assoc]
      exact Nat.le_trans (Nat.mul_le_mul_left _ shrinks) small
  · exact ⟨0, S, by simp, P, by simp, nodup, cube, rfl, by simpa using wide, by simp⟩
termination_by S.length
decreasing_by simp [(List.perm_cons_erase hj).length_eq]

/-- A pseudo-cube with at most `K` labels at each coordinate and Natarajan dimension at most `d` has at most
`factor · d` coordinates. -/
def Gap (ℓ K factor : Nat) : Prop :=
  ∀ S P d, S.Nodup → Cube ℓ S P → (∀ j ∈ S, (columnLabels P j).length ≤ K) → CubesAtMost ℓ S P d →
    S.length ≤ factor * d

theorem Gap.mono {f g : Nat} (gap : Gap ℓ K f) (fewer : M ≤ K) (larger : f ≤ g) : Gap ℓ M g :=
  fun S P d nodup cube few most => Nat.le_trans
    (gap S P d nodup cube (fun j hj => Nat.le_trans (few j hj) fewer) most) (Nat.mul_le_mul_right d larger)

/-- With `ℓ + 1` labels at each coordinate, every line is full, so a pseudo-cube is a cube. -/
theorem gap_one : Gap ℓ (ℓ + 1) 1 := by
  intro S P d nodup cube few most
  rw [Nat.one_mul]
  refine most S (by simp) nodup (columnLabels P) (fun j hj => ⟨nodup_columnLabels, ?_⟩) fun c hc => ?_
  · obtain ⟨labels, apart, many, used⟩ := cube.uses_line hj
    exact Nat.le_antisymm (few j hj) <| Nat.le_trans many <|
      apart.length_le_of_subset fun a ha => mem_columnLabels.2 (used a ha)
  suffices ∀ T ⊆ S, ∃ p ∈ P, ∀ j ∈ T, entry p j = c j from this S (by simp)
  intro T sub
  induction T with
  | nil => simpa using List.exists_mem_of_ne_nil P cube.1
  | cons j T ih =>
    obtain ⟨hj, sub⟩ := List.cons_subset.1 sub
    obtain ⟨p, hp, chosen⟩ := ih sub
    obtain ⟨N, hN, distinct, long, agree⟩ := cube.2 p hp j hj
    obtain ⟨q, hq, label⟩ := List.mem_map.1 <| Classical.byContradiction fun missing => by
      have := (List.nodup_cons.2 ⟨missing, distinct⟩).length_le_of_subset <| List.cons_subset.2
        ⟨hc j hj, List.forall_mem_map.2 fun q hq => mem_columnLabels.2 ⟨q, hN hq, rfl⟩⟩
      have := few j hj
      simp only [List.length_cons, List.length_map] at *
      omega
    refine ⟨q, hN hq, List.forall_mem_cons.2 ⟨label, fun i hi => ?_⟩⟩
    exact if same : i = j then same ▸ label else (agree q hq i (sub hi) same).trans (chosen i hi)

/-- **A round** leads from `K` labels to `M`. It takes `t` slices with `(M+1)^t ≤ C(K, ℓ+1)^d (ℓ+1)^t`, and so
at most `c · d` of them. -/
theorem Gap.round {f c : Nat} (gap : Gap ℓ M f) (hM : ℓ < M) (hK : ℓ < K)
    (cost : choose K (ℓ + 1) * (ℓ + 1) ^ c ≤ (M + 1) ^ c) : Gap ℓ K (f + c) := by
  intro S P d nodup cube few most
  obtain ⟨t, T, fewer, Q, sub, apart, narrow, size, fewQ, shrinks⟩ := cube.exists_narrow nodup M
  have rest := gap T Q d apart narrow fewQ (most.mono fewer sub)
  suffices t ≤ c * d by rw [Nat.add_mul]; omega
  have counted : (M + 1) ^ t ≤ choose K (ℓ + 1) ^ d * (ℓ + 1) ^ t := by
    have := Nat.le_trans (Nat.mul_le_mul_left _ (narrow.many_patterns apart))
      (Nat.le_trans shrinks (most.patternCount_le nodup hK few))
    rw [size, Nat.add_comm T.length, Nat.pow_add, ← Nat.mul_assoc] at this
    exact Nat.le_of_mul_le_mul_right this (Nat.pow_pos ℓ.succ_pos)
  refine Nat.le_of_not_lt fun more => Nat.not_lt_of_le counted ?_
  have paid := Nat.pow_le_pow_left cost d
  rw [Nat.mul_pow, ← Nat.pow_mul, ← Nat.pow_mul] at paid
  rw [← Nat.add_sub_cancel' (Nat.le_of_lt more), Nat.pow_add, Nat.pow_add, ← Nat.mul_assoc]
  exact Nat.mul_lt_mul_of_le_of_lt paid (Nat.pow_lt_pow_left (by omega) (by omega)) (Nat.pow_pos M.succ_pos)

end Sauer
