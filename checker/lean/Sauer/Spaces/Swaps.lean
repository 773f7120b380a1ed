import Sauer.Spaces.Dimensions

/-! # Swaps of neighbouring labels or coordinates change none of the measures -/

namespace Sauer

inductive Swap
  /-- The labels `a` and `a + 1` at the coordinate `j`. -/
  | labels (j a : Nat)
  /-- The coordinates `j` and `j + 1`. -/
  | coordinates (j : Nat)
  deriving DecidableEq, Hashable

def swaps (k n : Nat) : List Swap :=
  ((List.range n).flatMap fun j => (List.range (k - 1)).map (.labels j)) ++
    (List.range (n - 1)).map .coordinates

def exchange (a x : Nat) : Nat := if x = a then a + 1 else if x = a + 1 then a else x

namespace Swap

def move : Swap → Nat → Nat
  | .labels .., i => i
  | .coordinates j, i => exchange j i

def rename : Swap → (i x : Nat) → Nat
  | .labels j a, i, x => if i = j then exchange a x else x
  | .coordinates _, _, x => x

def apply (n : Nat) (σ : Swap) (w : Word) : Word := (List.range n).map fun i => σ.rename i (entry w (σ.move i))

variable {k n ℓ s i j x y : Nat} {σ : Swap} {w : Word} {H P : List Word} {S : List Nat} {dimension : Dimension}

@[simp] theorem move_move : σ.move (σ.move i) = i := by cases σ <;> grind [move, exchange]

@[simp] theorem rename_rename : σ.rename i (σ.rename i x) = x := by cases σ <;> grind [rename, exchange]

@[simp] theorem rename_move : σ.rename (σ.move i) x = σ.rename i x := by cases σ <;> rfl

@[simp] theorem move_inj : σ.move i = σ.move j ↔ i = j :=
  ⟨fun same => by simpa using congrArg σ.move same, congrArg _⟩

@[simp] theorem rename_inj : σ.rename i x = σ.rename i y ↔ x = y :=
  ⟨fun same => by simpa using congrArg (σ.rename i) same, congrArg _⟩

theorem entry_apply (hi : i < n) : entry (σ.apply n w) i = σ.rename i (entry w (σ.move i)) := by
  rw [entry_eq_getElem (by simpa [apply])]; simp [apply]

variable (valid : σ ∈ swaps k n)
include valid

theorem move_lt (hi : i < n) : σ.move i < n := by
  cases σ <;> simp [swaps] at valid <;> grind [move, exchange]

theorem entry_move (hj : j < n) : entry (σ.apply n w) (σ.move j) = σ.rename j (entry w j) := by
  simp [entry_apply (move_lt valid hj)]

theorem apply_mem (word : w ∈ words k n) : σ.apply n w ∈ words k n := by
  refine mem_words_iff_entry.2 ⟨by simp [apply], fun i hi => ?_⟩
  have := (mem_words_iff_entry.1 word).2 _ (move_lt valid hi)
  rw [entry_apply hi]
  generalize entry w _ = x at this
  cases σ <;> simp [swaps] at valid <;> grind [rename, exchange]

theorem apply_apply (word : w ∈ words k n) : σ.apply n (σ.apply n w) = w := by
  have length := (mem_words.1 word).1
  refine List.ext_getElem (by simp [apply, length]) fun i hi hi' => ?_
  rw [← entry_eq_getElem hi, ← entry_eq_getElem hi', entry_apply (by omega), entry_move valid (by omega),
    rename_rename]

theorem map_map (sub : H ⊆ words k n) : (H.map (σ.apply n)).map (σ.apply n) = H := by
  rw [List.map_map, List.map_congr_left (f := σ.apply n ∘ σ.apply n) (g := id) fun _ hh =>
    apply_apply valid (sub hh), List.map_id]

theorem mem_map_iff (sub : H ⊆ words k n) (word : w ∈ words k n) : w ∈ H.map (σ.apply n) ↔ σ.apply n w ∈ H :=
  ⟨fun member => map_map valid sub ▸ List.mem_map_of_mem member, fun member =>
    List.mem_map.2 ⟨_, member, apply_apply valid word⟩⟩

theorem isClass (hH : IsClass k n H) : IsClass k n (H.map (σ.apply n)) :=
  ⟨(List.pairwise_map.1 ((map_map valid hH.2).symm ▸ hH.1)).imp fun differ same => differ (congrArg _ same),
    List.forall_mem_map.2 fun _ hh => apply_mem valid (hH.2 hh)⟩

theorem chosen (set : Chosen n S) : Chosen n (S.map σ.move) :=
  ⟨List.pairwise_map.2 (set.1.imp (by simp)), List.forall_mem_map.2 fun j hj => move_lt valid (set.2 j hj)⟩

theorem cube (set : Chosen n S) (cube : Cube ℓ S P) : Cube ℓ (S.map σ.move) (P.map (σ.apply n)) := by
  refine ⟨by simpa using cube.1, List.forall_mem_map.2 fun p hp => List.forall_mem_map.2 fun j hj => ?_⟩
  obtain ⟨N, hN, apart, long, agree⟩ := cube.2 p hp j hj
  refine ⟨N.map (σ.apply n), List.map_subset _ hN, ?_, by simpa,
    List.forall_mem_map.2 fun q hq => List.forall_mem_map.2 fun i hi differ => ?_⟩
  · simpa only [List.Nodup, List.pairwise_map, entry_move valid (set.2 j hj), ne_eq, rename_inj] using apart
  · rw [entry_move valid (set.2 i hi), entry_move valid (set.2 i hi), agree q hq i hi (by simpa using differ)]

theorem shows (set : Chosen n S) (shows : dimension.Shows ℓ H S) :
    dimension.Shows ℓ (H.map (σ.apply n)) (S.map σ.move) := by
  have moved (h : Word) (j) (hj : j ∈ S) := entry_move (w := h) valid (set.2 j hj)
  cases dimension with
  | ds => exact have ⟨P, sub, found⟩ := shows; ⟨_, List.map_subset _ sub, cube valid set found⟩
  | natarajan =>
    obtain ⟨Y, sides, all⟩ := shows
    refine ⟨fun j => (Y (σ.move j)).map (σ.rename j), List.forall_mem_map.2 fun j hj => ?_, fun c each => ?_⟩
    · simpa [List.Nodup, List.pairwise_map] using sides j hj
    · obtain ⟨h, hh, agree⟩ := all (fun j => σ.rename j (c (σ.move j))) fun j hj => by
        obtain ⟨a, member, same⟩ := List.mem_map.1 (each _ (List.mem_map_of_mem hj))
        simpa [← same] using member
      exact ⟨_, List.mem_map_of_mem hh, List.forall_mem_map.2 fun j hj => by simp [moved h j hj, agree j hj]⟩
  | exponential =>
    obtain ⟨R, sub, size, apart, -⟩ := exists_representatives S H
    have := le_patternCount (S := S.map σ.move) (X := (R.map (σ.apply n)).map (project (S.map σ.move)))
      (List.pairwise_map.2 (List.pairwise_map.2 ((List.pairwise_map.1 apart).imp fun differ same =>
        differ (project_eq_iff.2 fun j hj => by
          simpa [moved _ j hj] using project_eq_iff.1 same _ (List.mem_map_of_mem hj)))))
      (List.map_subset _ (List.map_subset _ sub))
    simp only [Dimension.Shows, List.length_map] at shows this ⊢
    omega
  | graph =>
    obtain ⟨p, hp, all⟩ := shows
    refine ⟨_, List.mem_map_of_mem hp, fun A => ?_⟩
    obtain ⟨h, hh, agree⟩ := all fun j => A (σ.move j)
    exact ⟨_, List.mem_map_of_mem hh, List.forall_mem_map.2 fun j hj => by simp [moved _ j hj, agree j hj]⟩

theorem reaches (reaches : dimension.Reaches n ℓ H s) : dimension.Reaches n ℓ (H.map (σ.apply n)) s :=
  have ⟨_, set, found, size⟩ := reaches
  ⟨_, chosen valid set, shows valid set found, by simpa⟩

theorem meets {c : Conditions} (meets : Meets k n c H) : Meets k n c (H.map (σ.apply n)) where
  isClass := isClass valid meets.isClass
  nonempty := by simpa using meets.nonempty
  sizeAtMost := by simpa using meets.sizeAtMost
  sizeAtLeast := by simpa using meets.sizeAtLeast
  atMost _ _ bound := (Dimension.atMost_iff (isClass valid meets.isClass)).2 fun _ found =>
    meets.le (map_map valid meets.isClass.2 ▸ reaches valid found) bound
  atLeast _ _ bound := (Dimension.atLeast_iff (isClass valid meets.isClass)).2
    (reaches valid (meets.reaches bound))

end Swap

end Sauer
