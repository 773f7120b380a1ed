import Sauer.Sets.Family
import Sauer.Theory.PseudoCube

/-! # Shattering with two labels, where the only pseudo-cube is the whole cube -/

namespace Sauer.Sets

/-- Every subset of the points `T` is what one of these rows holds of `T`. -/
def Carries (sets : Family) (rows T : List Nat) : Prop :=
  ∀ side : Nat → Bool, ∃ u ∈ rows, ∀ j ∈ T, holds sets u j = side j

variable {n ℓ j : Nat} {sets : Family} {rows more T : List Nat}

theorem Carries.mono (c : Carries sets rows T) (sub : rows ⊆ more) : Carries sets more T := fun side =>
  let ⟨u, hu, agrees⟩ := c side
  ⟨u, sub hu, agrees⟩

/-- The rows on either side of a point of `T` carry the rest of `T`. -/
theorem Carries.part (c : Carries sets rows T) (nodup : T.Nodup) (hj : j ∈ T) (b : Bool) :
    Carries sets (rows.filter (holds sets · j == b)) (T.erase j) := fun side => by
  obtain ⟨u, hu, agrees⟩ := c fun i => if i = j then b else side i
  refine ⟨u, by simp [hu, agrees j hj], fun i hi => ?_⟩
  obtain ⟨other, hi⟩ := nodup.mem_erase_iff.1 hi
  simp [agrees i hi, other]

theorem Carries.large (c : Carries sets rows T) (nodup : T.Nodup) : 2 ^ T.length ≤ rows.length := by
  induction T generalizing rows with
  | nil => exact let ⟨_, hu, _⟩ := c fun _ => true; List.length_pos_of_mem hu
  | cons j T ih =>
    have half (b : Bool) := ih (List.erase_cons_head j T ▸ c.part nodup (.head _) b) (List.nodup_cons.1 nodup).2
    have sum : (rows.filter (holds sets · j == true)).length + (rows.filter (holds sets · j == false)).length = rows.length := by
      clear c half ih
      induction rows <;> grind
    have := half true; have := half false
    rw [List.length_cons, Nat.pow_succ]; omega

/-- Each point may give way to a twin. -/
theorem Carries.twins {twin : Nat → Nat} (c : Carries sets rows T) (nodup : T.Nodup)
    (same : ∀ j u, holds sets u (twin j) = holds sets u j) : Carries sets rows (T.map twin) ∧ (T.map twin).Nodup := by
  refine ⟨fun side => ?_, List.pairwise_map.2 (nodup.imp_of_mem fun {i j} hi hj differ equal => ?_)⟩
  · obtain ⟨u, hu, agrees⟩ := c fun j => side (twin j)
    exact ⟨u, hu, List.forall_mem_map.2 fun j hj => (same j u).trans (agrees j hj)⟩
  · obtain ⟨u, -, agrees⟩ := c (· == i)
    have := agrees i hi; have := agrees j hj; have := same i u; have := same j u
    grind

theorem both_labels {labels : List Nat} (nodup : labels.Nodup) (binary : ∀ a ∈ labels, a < 2)
    (long : 1 < labels.length) : labels.length = 2 ∧ ∀ b : Bool, b.toNat ∈ labels := by
  match labels with
  | [a, b] => simp at nodup binary ⊢; omega
  | a :: b :: c :: _ => simp at nodup binary; omega

/-- If some points are shattered then `ℓ` is 1, and the sets show every subset of them. -/
theorem carries_of_shatters (shattered : Shatters n ℓ (tableOf n sets) T) (positive : 0 < ℓ) (hj : j ∈ T) :
    ℓ = 1 ∧ Carries sets (List.range sets.size) T := by
  obtain ⟨-, range, P, sub, nonempty, lines⟩ := shatters_iff.1 shattered
  obtain ⟨first, member⟩ := List.exists_mem_of_ne_nil P nonempty
  have step {p : Word} {j : Nat} (hp : p ∈ P) (hj : j ∈ T) (b : Bool) :
      ℓ = 1 ∧ ∃ q ∈ P, entry q j = b.toNat ∧ ∀ i ∈ T, i ≠ j → entry q i = entry p i := by
    obtain ⟨N, hN, distinct, long, agree⟩ := lines p hp j hj
    have binary : ∀ a ∈ N.map (entry · j), a < 2 := List.forall_mem_map.2 fun q hq => by
      obtain ⟨u, -, rfl⟩ := mem_tableOf.1 (sub (hN hq))
      exact entry_row (range j hj) ▸ Bool.toNat_lt _
    obtain ⟨two, both⟩ := both_labels distinct binary (by simp; omega)
    obtain ⟨q, hq, label⟩ := List.mem_map.1 (both b)
    exact ⟨by simp at two; omega, q, hN hq, label, agree q hq⟩
  refine ⟨(step member hj true).1, fun side => ?_⟩
  have shown (U : List Nat) (inside : U ⊆ T) : ∃ p ∈ P, ∀ j ∈ U, entry p j = (side j).toNat := by
    induction U with
    | nil => exact ⟨first, member, by simp⟩
    | cons j U ih =>
      obtain ⟨hj, inside⟩ := List.cons_subset.1 inside
      obtain ⟨p, hp, agrees⟩ := ih inside
      obtain ⟨-, q, hq, label, others⟩ := step hp hj (side j)
      refine ⟨q, hq, List.forall_mem_cons.2 ⟨label, fun i hi => ?_⟩⟩
      by_cases same : i = j
      · rwa [same]
      · exact (others i (inside hi) same).trans (agrees i hi)
  obtain ⟨p, hp, agrees⟩ := shown T (.refl _)
  obtain ⟨u, hu, rfl⟩ := mem_tableOf.1 (sub hp)
  refine ⟨u, List.mem_range.2 hu, fun j hj => ?_⟩
  have := entry_row (range j hj) ▸ agrees j hj
  revert this
  cases holds sets u j <;> cases side j <;> simp

end Sauer.Sets
