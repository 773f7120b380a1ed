import Sauer.Measures
import Sauer.Theory.Symmetry

/-! # The teaching dimensions do not fall under an embedding, and are at most `n` -/

namespace Sauer

variable {k n d high low : Nat} {G H W : List Word} {w : Word} {S : List Nat}

theorem Teaches.mono (teaches : Teaches n H w S) (sub : W ⊆ H) : Teaches n W w S :=
  ⟨teaches.1, teaches.2.1, fun v hv => teaches.2.2 v (sub hv)⟩

theorem teaches_range (hH : IsClass k n H) (member : w ∈ H) : Teaches n H w (List.range n) :=
  ⟨List.nodup_range, by simp, fun _ hv agree =>
    word_ext_below (hH.length_eq hv) (hH.length_eq member) fun j hj => agree j (List.mem_range.2 hj)⟩

theorem teachingAtMost_self (hH : IsClass k n H) : TeachingAtMost n H n :=
  fun _ member => ⟨_, teaches_range hH member, by simp⟩

theorem TeachingAtMost.recursive (most : TeachingAtMost n H d) : RecursiveTeachingAtMost n H d := fun W sub nonempty =>
  have ⟨w, member⟩ := List.exists_mem_of_ne_nil W nonempty
  have ⟨S, teaches, small⟩ := most w (sub member)
  ⟨w, member, S, teaches.mono sub, small⟩

/-- The two sides of each dimension are each other's negations. -/
theorem teachingAtMost_iff : TeachingAtMost n H d ↔ ¬TeachingAtLeast n H (d + 1) := by
  simp [TeachingAtMost, TeachingAtLeast, Nat.lt_succ_iff]

theorem recursiveTeachingAtMost_iff : RecursiveTeachingAtMost n H d ↔ ¬RecursiveTeachingAtLeast n H (d + 1) := by
  simp [RecursiveTeachingAtMost, RecursiveTeachingAtLeast, Nat.lt_succ_iff]

theorem TeachingAtLeast.of_le (least : TeachingAtLeast n H high) (le : low ≤ high) : TeachingAtLeast n H low :=
  have ⟨w, member, hard⟩ := least
  ⟨w, member, fun S teaches => Nat.le_trans le (hard S teaches)⟩

theorem RecursiveTeachingAtLeast.of_le (least : RecursiveTeachingAtLeast n H high) (le : low ≤ high) :
    RecursiveTeachingAtLeast n H low :=
  have ⟨W, sub, nonempty, hard⟩ := least
  ⟨W, sub, nonempty, fun w member S teaches => Nat.le_trans le (hard w member S teaches)⟩

namespace Embedding

variable (e : Embedding n G H)

/-- The image of a row is as hard to teach as the row. -/
theorem hard_to_teach (hG : IsClass k n G) (sub : W ⊆ G) (member : w ∈ G) (hard : ∀ S, Teaches n W w S → d ≤ S.length)
    (S : List Nat) (teaches : Teaches n (W.map e.image) (e.image w) S) : d ≤ S.length := by
  obtain ⟨nodup, range, only⟩ := teaches
  refine List.length_map (as := S) e.back ▸ hard _ ⟨?_, List.forall_mem_map.2 fun j hj => e.back_lt j (range j hj), ?_⟩
  · exact List.pairwise_map.2 <| nodup.imp_of_mem fun {i j} hi hj differ same => differ <| by
      rw [← e.place_back i (range i hi), same, e.place_back j (range j hj)]
  · refine fun v hv agree => e.image_inj hG (sub hv) member (only _ (List.mem_map_of_mem hv) fun j hj => ?_)
    rw [← e.place_back j (range j hj), e.agree_iff (sub hv) member (e.back_lt j (range j hj))]
    exact agree _ (List.mem_map_of_mem hj)

include e

theorem teachingAtLeast (hG : IsClass k n G) (least : TeachingAtLeast n G d) : TeachingAtLeast n H d :=
  have ⟨w, member, hard⟩ := least
  ⟨_, e.image_mem w member, fun S teaches =>
    e.hard_to_teach hG (fun _ => id) member hard S (teaches.mono (List.forall_mem_map.2 e.image_mem))⟩

theorem recursiveTeachingAtLeast (hG : IsClass k n G) (least : RecursiveTeachingAtLeast n G d) :
    RecursiveTeachingAtLeast n H d :=
  have ⟨W, sub, nonempty, hard⟩ := least
  ⟨W.map e.image, List.forall_mem_map.2 fun w member => e.image_mem w (sub member), by simpa using nonempty,
    List.forall_mem_map.2 fun w member => e.hard_to_teach hG sub (sub member) (hard w member)⟩

end Embedding

end Sauer
