import Sauer.Kernel.Refine

/-! # Upper bounds on the DS dimension, by a search over sets of columns -/

noncomputable section

namespace Sauer.Kernel

variable {H P : List Word} {n ℓ d M i j : Nat} {S U V : List Nat} {possible : List Column → Nat → Bool}

/-- `test` holds for each member and the members after it. -/
def everyTail {α : Type} (test : α → List α → Bool) (xs : List α) : Bool :=
  xs.rec true fun x later rest => Bool.rec false rest (test x later)

/-- The first member of `xs` that is in `ys` has all the others after it. -/
theorem everyTail_first {test : Column → List Column → Bool} {xs ys : List Column}
    (ok : everyTail test xs) (sub : ys ⊆ xs) (nonempty : ys ≠ []) :
    ∃ y ∈ ys, ∃ later, test y later ∧ ys ⊆ y :: later := by
  induction xs with
  | nil => simp_all
  | cons x xs ih =>
    have : pick (test x xs) (everyTail test xs) false = true := ok
    obtain ⟨here, later⟩ : test x xs ∧ everyTail test xs := by simpa using this
    by_cases hx : x ∈ ys
    · exact ⟨x, hx, xs, here, sub⟩
    · exact ih later (by grind)

/-- No pseudo-cube within `M` on the `chosen` columns extends by `needed` of the `candidates`. A choice is
dropped at once if refining leaves nothing, or nothing that is `possible`. -/
def noneExtends (ℓ : Nat) (possible : List Column → Nat → Bool) (needed : Nat) :
    (chosen : List Column) → (M : Nat) → (candidates : List Column) → Bool :=
  needed.rec (fun _ _ _ => false) fun needed deeper chosen M candidates =>
    let left c := refine ℓ needed (c :: chosen) M
    pick (Nat.ble candidates.length needed) true <|
      everyTail (fun c => deeper (c :: chosen) (left c)) <|
        kept (fun c => pick (Nat.beq (left c) 0) false (possible (c :: chosen) (left c))) candidates

/-- A line in direction `j` splits at `j` and nowhere else, so a pseudo-cube has no twins. -/
theorem column_ne (cube : Cube ℓ S P) (sub : P ⊆ H) (hℓ : 0 < ℓ) (hi : i ∈ S) (hj : j ∈ S) (differ : i ≠ j) :
    column H i ≠ column H j := by
  intro twins
  obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P cube.1
  obtain ⟨N, hN, apart, long, agree⟩ := cube.2 p hp j hj
  have : part H i (entry p i) ∈ column H j := twins ▸ List.mem_map_of_mem (mem_labelsAt (sub hp))
  obtain ⟨a, -, same⟩ := List.mem_map.1 this
  have := apart.length_le_of_subset (l₂ := [a]) <| List.forall_mem_map.2 fun q hq => by
    have holds : Holds H (part H j a) q := same ▸ holds_part.2 ⟨sub (hN hq), agree q hq i hi differ⟩
    simp [(holds_part.1 holds).2]
  simp at this
  omega

theorem noneExtends_sound {needed : Nat} {candidates : List Column} (hℓ : 0 < ℓ) (cube : Cube ℓ S P)
    (passes : ∀ U ⊆ S, U.Nodup → ∀ M, Covers H M P → possible (U.map (column H)) M)
    (ok : noneExtends ℓ possible needed (U.map (column H)) M candidates) (covers : Covers H M P)
    (inside : U ++ V ⊆ S) (nodup : (U ++ V).Nodup) (size : V.length = needed)
    (sub : V.map (column H) ⊆ candidates) : False := by
  induction needed generalizing U V M candidates with
  | zero => exact Bool.noConfusion ok
  | succ needed ih =>
    have apart : (V.map (column H)).Nodup :=
      List.pairwise_map.2 <| (List.nodup_append.1 nodup).2.1.imp_of_mem fun hi hj =>
        column_ne cube (fun p hp => (covers p hp).1) hℓ (inside (by simp [hi])) (inside (by simp [hj]))
    let left c := refine ℓ needed (c :: U.map (column H)) M
    have choose (j) (hj : j ∈ V) : j :: U ++ V.erase j ⊆ S ∧ (j :: U ++ V.erase j).Nodup ∧
        (V.erase j).length = needed ∧ Covers H (left (column H j)) P := by
      have perm := ((List.perm_cons_erase hj).append_left U).trans List.perm_middle
      have size : (V.erase j).length = needed := by simp [hj, size]
      have inside := List.Subset.trans perm.symm.subset inside
      exact ⟨inside, perm.nodup nodup, size,
        by simpa only [size] using! covers.refine (U := j :: U) (cube.mono inside) (perm.nodup nodup)⟩
    replace ok : pick (Nat.ble candidates.length needed) true (everyTail
      (fun c => noneExtends ℓ possible needed (c :: U.map (column H)) (left c))
      (kept (fun c => pick (Nat.beq (left c) 0) false (possible (c :: U.map (column H)) (left c)))
        candidates)) = true := ok
    have enough := apart.length_le_of_subset sub
    rw [pick_eq, if_neg (by simp at enough ⊢; omega), kept_eq] at ok
    obtain ⟨c, hc, later, deeper, rest⟩ := everyTail_first (ys := V.map (column H)) ok
      (List.forall_mem_map.2 fun j hj => List.mem_filter.2 ⟨sub (List.mem_map_of_mem hj), by
        obtain ⟨inside, nodup, -, covers⟩ := choose j hj
        simpa [covers.ne_zero cube.1] using
          passes (j :: U) (List.append_subset.1 inside).1 (List.nodup_append.1 nodup).1 _ covers⟩)
      (by rintro empty; simp_all)
    obtain ⟨j, hj, rfl⟩ := List.mem_map.1 hc
    obtain ⟨within, distinct, size, covers⟩ := choose j hj
    refine ih (U := j :: U) deeper covers within distinct size (List.forall_mem_map.2 fun i hi => ?_)
    obtain ⟨differ, hi⟩ := (List.nodup_append.1 nodup).2.1.mem_erase_iff.1 hi
    exact (List.mem_cons.1 (rest (List.mem_map_of_mem hi))).resolve_left <|
      column_ne cube (fun p hp => (covers p hp).1) hℓ (inside (by simp [hi])) (inside (by simp [hj])) differ

/-- `candidates` holds every column of `H`. Twins need appear only once. -/
def HasColumns (n : Nat) (H : List Word) (candidates : List Column) : Prop := ∀ j < n, column H j ∈ candidates

theorem hasColumns_columns : HasColumns n H (columns n H) :=
  fun _ hj => columns_eq n H ▸ List.mem_map_of_mem (List.mem_range.2 hj)

/-- Each of `all` is a candidate. Only a twin needs a search, if the others come as they are `waiting`. -/
def allListed (candidates all : List Column) : (waiting : List Column) → Bool :=
  all.rec (fun _ => true) fun c _ rest waiting =>
    pick (waiting.head? == some c) (rest waiting.tail) (pick (every (· != c) candidates) false (rest waiting))

theorem allListed_sound {candidates all waiting : List Column} (ok : allListed candidates all waiting)
    (sub : waiting ⊆ candidates) : all ⊆ candidates := by
  induction all generalizing waiting with
  | nil => simp
  | cons c all ih =>
    replace ok : pick (waiting.head? == some c) (allListed candidates all waiting.tail)
      (pick (every (· != c) candidates) false (allListed candidates all waiting)) = true := ok
    simp only [pick_eq, every_eq, beq_iff_eq] at ok
    split at ok
    next first =>
      exact List.cons_subset.2 ⟨sub (List.mem_of_head? first), ih ok fun _ h => sub (List.mem_of_mem_tail h)⟩
    next =>
      obtain ⟨found, ok⟩ : c ∈ candidates ∧ allListed candidates all waiting := by simpa using ok
      exact List.cons_subset.2 ⟨found, ih ok sub⟩

theorem hasColumns {candidates : List Column} (ok : allListed candidates (columns n H) candidates) :
    HasColumns n H candidates :=
  fun j hj => allListed_sound ok (fun _ => id) (hasColumns_columns j hj)

def checkAtMost (ℓ d m : Nat) (possible : List Column → Nat → Bool) (candidates : List Column) : Bool :=
  0 < ℓ && noneExtends ℓ possible (d + 1) [] (allRows m) candidates

theorem checkAtMost_sound {candidates : List Column} (all : HasColumns n H candidates)
    (ok : checkAtMost ℓ d H.length possible candidates) (nodup : S.Nodup) (range : ∀ j ∈ S, j < n)
    (sub : P ⊆ H) (cube : Cube ℓ S P)
    (passes : ∀ U ⊆ S, U.Nodup → ∀ M, Covers H M P → possible (U.map (column H)) M) : S.length ≠ d + 1 := by
  simp only [checkAtMost, Bool.and_eq_true, decide_eq_true_eq] at ok
  exact fun size => noneExtends_sound (U := []) ok.1 cube passes ok.2
    (fun p hp => ⟨sub hp, holds_allRows (sub hp)⟩) (fun _ => id) nodup size
    (List.forall_mem_map.2 fun j hj => all j (range j hj))

theorem dimensionAtMost {candidates : List Column} (all : HasColumns n H candidates)
    (ok : checkAtMost ℓ d H.length (fun _ _ => true) candidates) : DimensionAtMost n ℓ H d :=
  dimensionAtMost_iff.2 fun ⟨_, shattered, size⟩ =>
    let ⟨nodup, range, _, sub, cube⟩ := shatters_iff.1 shattered
    checkAtMost_sound all ok nodup range sub cube (by simp) size

end Sauer.Kernel
