import Sauer.Descriptions
import Sauer.Theory.Patterns
import Sauer.Theory.Symmetry

/-! # The four measures that are the size of a largest shattered set, in one form -/

namespace Sauer

inductive Dimension
  | ds | natarajan | exponential | graph
  deriving DecidableEq

def Dimension.measure : Dimension → Measure
  | .ds => .ds
  | .natarajan => .natarajan
  | .exponential => .exponential
  | .graph => .graph

variable {k n ℓ s d j : Nat} {G H P : List Word} {S T : List Nat} {dimension : Dimension} {value : Rat}

/-- `S` is a set of coordinates. -/
def Chosen (n : Nat) (S : List Nat) : Prop := S.Nodup ∧ ∀ j ∈ S, j < n

theorem Chosen.length_le (chosen : Chosen n S) : S.length ≤ n := by
  simpa using chosen.1.length_le_of_subset fun j hj => List.mem_range.2 (chosen.2 j hj)

/-- `H` shatters the set `S`. For the graph dimension, a row can serve as the pivot. -/
def Dimension.Shows (ℓ : Nat) (H : List Word) (S : List Nat) : Dimension → Prop
  | .ds => ∃ P ⊆ H, Cube ℓ S P
  | .natarajan => ∃ Y : Nat → List Nat, (∀ j ∈ S, (Y j).Nodup ∧ (Y j).length = ℓ + 1) ∧ ShowsAll H S Y
  | .exponential => (ℓ + 1) ^ S.length ≤ patternCount S H
  | .graph => ∃ p ∈ H, ∀ A : Nat → Bool, ∃ h ∈ H, ∀ j ∈ S, (entry h j = entry p j ↔ A j)

/-- `H` shatters some set of exactly `s` coordinates. -/
def Dimension.Reaches (dimension : Dimension) (n ℓ : Nat) (H : List Word) (s : Nat) : Prop :=
  ∃ S, Chosen n S ∧ dimension.Shows ℓ H S ∧ S.length = s

theorem mem_listAt_singletons {h : Word} {a : Nat} :
    a ∈ listAt (singletons h) j ↔ j < h.length ∧ entry h j = a := by
  by_cases hj : j < h.length <;> simp [listAt, singletons, entry, hj, eq_comm]

theorem graphAtLeast_iff (hH : IsClass k n H) :
    GraphAtLeast false (H.map singletons) s ↔ Dimension.graph.Reaches n ℓ H s := by
  have length {h} (hh : h ∈ H) : h.length = n := (mem_words.1 (hH.2 hh)).1
  have rows {motive : Predictor → Prop} : (∃ c ∈ H.map singletons, motive c) ↔ ∃ h ∈ H,
    motive (singletons h) := by grind
  simp only [GraphAtLeast, GraphShatters, rows, mem_listAt_singletons]
  constructor
  · rintro ⟨pairs, ⟨nodup, -, all⟩, size⟩
    obtain ⟨p, hp, pivot⟩ := all fun _ => true
    simp only [iff_true, length hp] at pivot
    have apart : (pairs.map (·.1)).Nodup := List.pairwise_map.2 (nodup.imp_of_mem fun {x y} hx hy differ same =>
      differ (Prod.ext same (by rw [← (pivot x hx).2, ← (pivot y hy).2, same])))
    refine ⟨_, ⟨apart, List.forall_mem_map.2 fun x hx => (pivot x hx).1⟩, ⟨p, hp, fun A => ?_⟩, by simpa⟩
    obtain ⟨h, hh, agree⟩ := all (A ·.1)
    exact ⟨h, hh, List.forall_mem_map.2 fun x hx => by simpa [length hh, pivot x hx] using agree x hx⟩
  · rintro ⟨S, chosen, ⟨p, -, all⟩, size⟩
    refine ⟨S.map fun j => (j, entry p j),
      ⟨List.pairwise_map.2 (chosen.1.imp (by grind)), nofun, fun inside => ?_⟩, by simpa⟩
    obtain ⟨h, hh, agree⟩ := all fun j => inside (j, entry p j)
    exact ⟨h, hh, List.forall_mem_map.2 fun j hj => by simpa [length hh, chosen.2 j hj] using agree j hj⟩

theorem Dimension.atLeast_iff (hH : IsClass k n H) :
    dimension.measure.description.Bounded .atLeast n ℓ H value ↔ dimension.Reaches n ℓ H value.ceil.toNat := by
  cases dimension
  case graph => exact graphAtLeast_iff hH
  all_goals simp only [measure, Measure.description, Description.whole, DimensionAtLeast, shatters_iff,
    NatarajanAtLeast, NatarajanShatters, ExponentialAtLeast, ExponentialShatters, Reaches, Chosen, Shows, ShowsAll,
    and_assoc]

theorem Dimension.atMost_iff (hH : IsClass k n H) : dimension.measure.description.Bounded .atMost n ℓ H value ↔
    ∀ s, dimension.Reaches n ℓ H s → s ≤ value.floor.toNat := by
  have reaches (s : Nat) : dimension.Reaches n ℓ H s ↔ _ := (atLeast_iff (value := s) hH).symm
  simp only [reaches]
  cases dimension <;> exact ⟨fun most _ ⟨S, shatters, size⟩ => Nat.le_trans (Nat.le_of_eq size.symm) (most S shatters),
    fun most S shatters => most _ ⟨S, shatters, rfl⟩⟩

theorem Dimension.Shows.perm (shows : dimension.Shows ℓ H S) (perm : T.Perm S) : dimension.Shows ℓ H T := by
  cases dimension
  · exact have ⟨P, sub, cube⟩ := shows; ⟨P, sub, cube.mono perm.subset⟩
  · simpa only [Shows, ShowsAll, perm.mem_iff] using shows
  · exact Nat.le_trans (perm.length_eq ▸ shows : (ℓ + 1) ^ T.length ≤ _)
      (patternCount_le_of_determined fun _ _ _ _ agree j hj => agree j (perm.symm.subset hj))
  · simpa only [Shows, perm.mem_iff] using shows

/-! ## Under an embedding -/

namespace Embedding

variable (e : Embedding n G H)

theorem chosen (set : Chosen n S) : Chosen n (S.map e.place) :=
  ⟨List.pairwise_map.2 (set.1.imp_of_mem fun {i j} hi hj differ same => differ <| by
      rw [← e.back_place i (set.2 i hi), same, e.back_place j (set.2 j hj)]),
    List.forall_mem_map.2 fun j hj => e.place_lt j (set.2 j hj)⟩

theorem cube (set : Chosen n S) (sub : P ⊆ G) (cube : Cube ℓ S P) : Cube ℓ (S.map e.place) (P.map e.image) := by
  refine ⟨by simpa using cube.1, List.forall_mem_map.2 fun p hp => List.forall_mem_map.2 fun j hj => ?_⟩
  obtain ⟨N, hN, apart, long, agree⟩ := cube.2 p hp j hj
  refine ⟨N.map e.image, List.map_subset _ hN, ?_, by simpa,
    List.forall_mem_map.2 fun q hq => List.forall_mem_map.2 fun i hi differ => ?_⟩
  · exact List.pairwise_map.2 <| List.pairwise_map.2 <| (List.pairwise_map.1 apart).imp_of_mem
      fun first second differ same => differ ((e.agree_iff (sub (hN first)) (sub (hN second)) (set.2 j hj)).1 same)
  · exact (e.agree_iff (sub (hN hq)) (sub hp) (set.2 i hi)).2 (agree q hq i hi fun same => differ (same ▸ rfl))

theorem shows (set : Chosen n S) (shows : dimension.Shows ℓ G S) : dimension.Shows ℓ H (S.map e.place) := by
  have into {P} (sub : P ⊆ G) : P.map e.image ⊆ H := List.forall_mem_map.2 fun _ hp => e.image_mem _ (sub hp)
  have back (j) (hj : j ∈ S) := e.back_place j (set.2 j hj)
  cases dimension with
  | ds => exact have ⟨P, sub, found⟩ := shows; ⟨_, into sub, e.cube set sub found⟩
  | natarajan =>
    obtain ⟨Y, sides, all⟩ := shows
    refine ⟨fun j => (Y (e.back j)).map (e.rename (e.back j)), List.forall_mem_map.2 fun j hj => ?_, fun c each => ?_⟩
    · simpa [List.Nodup, List.pairwise_map, back j hj, e.rename_inj j (set.2 j hj)] using sides j hj
    · have original (j) : ∃ a, j ∈ S → a ∈ Y j ∧ e.rename j a = c (e.place j) := by
        by_cases hj : j ∈ S
        · simpa [hj, back j hj] using each _ (List.mem_map_of_mem hj)
        · exact ⟨0, (absurd · hj)⟩
      obtain ⟨f, original⟩ := Classical.skolem.1 original
      obtain ⟨h, hh, agree⟩ := all f fun j hj => (original j hj).1
      exact ⟨_, e.image_mem h hh, List.forall_mem_map.2 fun j hj => by
        rw [e.entry_image h hh j (set.2 j hj), agree j hj, (original j hj).2]⟩
  | exponential =>
    obtain ⟨R, sub, size, apart, -⟩ := exists_representatives S G
    have := le_patternCount (S := S.map e.place) (X := (R.map e.image).map (project (S.map e.place)))
      (List.pairwise_map.2 (List.pairwise_map.2 ((List.pairwise_map.1 apart).imp_of_mem fun first second differ same =>
        differ (project_eq_iff.2 fun j hj =>
          (e.agree_iff (sub first) (sub second) (set.2 j hj)).1 (project_eq_iff.1 same _ (List.mem_map_of_mem hj))))))
      (List.map_subset _ (into sub))
    simp only [Dimension.Shows, List.length_map] at shows this ⊢
    omega
  | graph =>
    obtain ⟨p, hp, all⟩ := shows
    refine ⟨_, e.image_mem p hp, fun A => ?_⟩
    obtain ⟨h, hh, agree⟩ := all fun j => A (e.place j)
    exact ⟨_, e.image_mem h hh, List.forall_mem_map.2 fun j hj => (e.agree_iff hh hp (set.2 j hj)).trans (agree j hj)⟩

include e in
theorem reaches (reaches : dimension.Reaches n ℓ G s) : dimension.Reaches n ℓ H s :=
  have ⟨_, set, found, size⟩ := reaches
  ⟨_, e.chosen set, e.shows set found, by simpa⟩

end Embedding

/-! ## The order among them -/

theorem Dimension.Reaches.ds (reaches : natarajan.Reaches n ℓ H s) : Dimension.ds.Reaches n ℓ H s :=
  have ⟨S, chosen, ⟨_, sides, shows⟩, size⟩ := reaches
  ⟨S, chosen, ⟨_, fun _ h => (mem_insideSides.1 h).1, shows.cube sides⟩, size⟩

theorem Dimension.Reaches.exponential (reaches : Dimension.ds.Reaches n ℓ H s) :
    Dimension.exponential.Reaches n ℓ H s :=
  have ⟨S, chosen, ⟨_, sub, cube⟩, size⟩ := reaches
  ⟨S, chosen, Nat.le_trans (cube.many_patterns chosen.1) (patternCount_mono fun h hh => ⟨h, sub hh, rfl⟩), size⟩

/-- From any member of a pseudo-cube, step away along each direction that is to differ. -/
theorem Dimension.Reaches.graph (reaches : Dimension.ds.Reaches n ℓ H s) (hℓ : 0 < ℓ) :
    Dimension.graph.Reaches n ℓ H s := by
  obtain ⟨S, chosen, ⟨P, sub, cube⟩, size⟩ := reaches
  obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P cube.1
  have away (D : List Nat) (inside : D ⊆ S) : ∃ q ∈ P, ∀ j ∈ S, (entry q j = entry p j ↔ j ∉ D) := by
    induction D with
    | nil => exact ⟨p, hp, by simp⟩
    | cons i D ih =>
      obtain ⟨hi, inside⟩ := List.cons_subset.1 inside
      obtain ⟨q, hq, differs⟩ := ih inside
      obtain ⟨N, hN, apart, long, agree⟩ := cube.2 q hq i hi
      obtain ⟨r, hr, other⟩ : ∃ r ∈ N, entry r i ≠ entry p i := Classical.byContradiction fun none => by
        have := apart.length_le_of_subset (l₂ := [entry p i]) (List.forall_mem_map.2 (by simpa using none))
        simp at this; omega
      refine ⟨r, hN hr, fun j hj => ?_⟩
      by_cases same : j = i
      · simp [same, other]
      · simp [same, agree r hr j hj same, differs j hj]
  refine ⟨S, chosen, ⟨p, sub hp, fun A => ?_⟩, size⟩
  obtain ⟨q, hq, differs⟩ := away (S.filter (!A ·)) List.filter_sublist.subset
  exact ⟨q, sub hq, fun j hj => by simp [differs j hj, hj]⟩

end Sauer
