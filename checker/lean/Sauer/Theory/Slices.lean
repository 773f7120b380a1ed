import Sauer.Theory.PseudoCube

/-! # A slice of a pseudo-cube is a pseudo-cube -/

namespace Sauer

variable {ℓ j a : Nat} {P : List Word} {S T : List Nat} {p q : Word}

/-- The rows of `P` that have the label `a` at `j`. -/
def sliceAt (j a : Nat) (P : List Word) : List Word := P.filter (entry · j == a)

@[simp] theorem mem_sliceAt : q ∈ sliceAt j a P ↔ q ∈ P ∧ entry q j = a := by simp [sliceAt]

theorem Cube.slice_of_mem (cube : Cube ℓ (j :: T) P) (fresh : j ∉ T) (hp : p ∈ P) :
    Cube ℓ T (sliceAt j (entry p j) P) := by
  refine ⟨List.ne_nil_of_mem (mem_sliceAt.2 ⟨hp, rfl⟩), fun q hq i hi => ?_⟩
  obtain ⟨hq, label⟩ := mem_sliceAt.1 hq
  obtain ⟨N, sub, apart, long, agree⟩ := cube.2 q hq i (by simp [hi])
  refine ⟨N, fun r hr => mem_sliceAt.2 ⟨sub hr, ?_⟩, apart, long,
    fun r hr t ht => agree r hr t (by simp [ht])⟩
  exact (agree r hr j (by simp) (by grind)).trans label

/-- `P` uses at least `count` labels at `j`. -/
def UsesLabels (P : List Word) (j count : Nat) : Prop :=
  ∃ labels : List Nat, labels.Nodup ∧ count ≤ labels.length ∧ ∀ a ∈ labels, ∃ p ∈ P, entry p j = a

theorem Cube.uses_line (cube : Cube ℓ S P) (hj : j ∈ S) : UsesLabels P j (ℓ + 1) := by
  obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P cube.1
  obtain ⟨N, sub, apart, long, -⟩ := cube.2 p hp j hj
  exact ⟨_, apart, by simpa, List.forall_mem_map.2 fun q hq => ⟨q, sub hq, rfl⟩⟩

/-- A pseudo-cube on `s` coordinates has at least `(ℓ+1)^s` points. -/
theorem Cube.many_rows (cube : Cube ℓ S P) (nodup : S.Nodup) :
    ∃ R ⊆ P, R.Nodup ∧ (ℓ + 1) ^ S.length ≤ R.length := by
  induction S generalizing P with
  | nil =>
    obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P cube.1
    exact ⟨[p], by simp [hp]⟩
  | cons j T ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    obtain ⟨labels, apart, long, used⟩ := cube.uses_line (j := j) (by simp)
    suffices ∃ R : List Word, (∀ r ∈ R, r ∈ P ∧ entry r j ∈ labels) ∧ R.Nodup ∧
        labels.length * (ℓ + 1) ^ T.length ≤ R.length by
      obtain ⟨R, sub, distinct, large⟩ := this
      refine ⟨R, fun r hr => (sub r hr).1, distinct, Nat.le_trans ?_ large⟩
      rw [List.length_cons, Nat.pow_succ']
      exact Nat.mul_le_mul_right _ long
    clear long
    induction labels with
    | nil => exact ⟨[], by simp⟩
    | cons a labels rest =>
      obtain ⟨⟨p, hp, rfl⟩, others⟩ := List.forall_mem_cons.1 used
      obtain ⟨new, apart⟩ := List.nodup_cons.1 apart
      obtain ⟨R, sub, distinct, large⟩ := rest apart others
      obtain ⟨Q, inside, distinctQ, largeQ⟩ := ih (cube.slice_of_mem fresh hp) nodup
      have inside := fun q hq => mem_sliceAt.1 (inside (a := q) hq)
      clear ih rest used others
      refine ⟨Q ++ R, by grind, List.nodup_append.2 ⟨distinctQ, distinct, by grind⟩, ?_⟩
      rw [List.length_cons, Nat.succ_mul, List.length_append]
      omega

end Sauer
