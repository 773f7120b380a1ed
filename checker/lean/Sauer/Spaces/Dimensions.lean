import Sauer.Claims
import Sauer.Theory.Symmetry
import Sauer.Theory.Patterns

/-! # The four dimensions of a class, in one form -/

namespace Sauer

variable {k n ℓ s d j : Nat} {H P : List Word} {S T : List Nat} {dimension : Dimension}

theorem Dimension.mem_all : dimension ∈ Dimension.all := by cases dimension <;> simp [all]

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
    (dimension.atLeast ℓ s).Holds k n H ↔ dimension.Reaches n ℓ H s := by
  cases dimension
  case graph => exact graphAtLeast_iff hH
  case' ds => show DimensionAtLeast n ℓ H s ↔ _
  case' natarajan => show NatarajanAtLeast n ℓ H s ↔ _
  case' exponential => show ExponentialAtLeast n ℓ H s ↔ _
  all_goals simp only [DimensionAtLeast, shatters_iff, NatarajanAtLeast,
    NatarajanShatters,
    ExponentialAtLeast, ExponentialShatters, Reaches, Chosen, Shows, ShowsAll, and_assoc]

theorem Dimension.atMost_iff (hH : IsClass k n H) :
    (dimension.atMost ℓ d).Holds k n H ↔ ∀ s, dimension.Reaches n ℓ H s → s ≤ d := by
  simp only [← atLeast_iff hH]
  cases dimension <;> exact ⟨fun most _ ⟨S, shatters, size⟩ => Nat.le_trans (Nat.le_of_eq size.symm) (most S shatters), fun most S shatters =>
    most _ ⟨S, shatters, rfl⟩⟩

theorem Dimension.Shows.perm (shows : dimension.Shows ℓ H S) (perm : T.Perm S) : dimension.Shows ℓ H T := by
  cases dimension
  · exact have ⟨P, sub, cube⟩ := shows; ⟨P, sub, cube.mono perm.subset⟩
  · simpa only [Shows, ShowsAll, perm.mem_iff] using shows
  · exact Nat.le_trans (perm.length_eq ▸ shows : (ℓ + 1) ^ T.length ≤ _)
      (patternCount_le_of_determined fun _ _ _ _ agree j hj => agree j (perm.symm.subset hj))
  · simpa only [Shows, perm.mem_iff] using shows

/-! ## The order among them -/

theorem Dimension.Reaches.ds (reaches : natarajan.Reaches n ℓ H s) : Dimension.ds.Reaches n ℓ H s :=
  have ⟨S, chosen, ⟨_, sides, shows⟩, size⟩ := reaches
  ⟨S, chosen, ⟨_, fun _ h => (mem_insideSides.1 h).1, shows.cube sides⟩, size⟩

theorem Dimension.Reaches.exponential (reaches : Dimension.ds.Reaches n ℓ H s) :
    Dimension.exponential.Reaches n ℓ H s :=
  have ⟨S, chosen, ⟨_, sub, cube⟩, size⟩ := reaches
  ⟨S, chosen, Nat.le_trans (cube.many_patterns chosen.1) (patternCount_mono fun h hh => ⟨h, sub hh, rfl⟩), size⟩

theorem Dimension.Reaches.natarajan (reaches : Dimension.exponential.Reaches n ℓ H s) (hH : IsClass k n H)
    (few : k ≤ ℓ + 1) :
    Dimension.natarajan.Reaches n ℓ H s :=
  have ⟨S, chosen, many, size⟩ := reaches
  ⟨S, chosen, (ExponentialShatters.natarajan ⟨chosen.1, chosen.2, many⟩ fun _ hj =>
    ⟨List.range k, by simpa, fun _ hh => List.mem_range.2 (hH.entry_lt hh hj)⟩).2.2, size⟩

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

theorem Meets.le {c : Conditions} (meets : Meets k n c H) (reaches : dimension.Reaches n c.ℓ H s)
    (bound : c.atMost.dimension dimension = some d) : s ≤ d :=
  (Dimension.atMost_iff meets.isClass).1 (meets.atMost _ _ bound) s reaches

theorem Meets.reaches {c : Conditions} (meets : Meets k n c H)
    (bound : c.atLeast.dimension dimension = some s) :
    dimension.Reaches n c.ℓ H s :=
  (Dimension.atLeast_iff meets.isClass).1 (meets.atLeast _ _ bound)

end Sauer
