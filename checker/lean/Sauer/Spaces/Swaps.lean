import Sauer.Spaces.Measures
import Sauer.Spaces.Space

/-! # Swaps: the symmetries that pair off the words of a space, and so keep every condition -/

namespace Sauer

variable {space : Space} {σ : Symmetry space.n} {c : Conditions} {w : Word} {H : List Word}

structure IsSwap (space : Space) (σ : Symmetry space.n) : Prop where
  words : ∀ w ∈ space.words, σ.apply w ∈ space.words
  twice : ∀ w ∈ space.words, σ.apply (σ.apply w) = w
  required : ∀ w ∈ space.required, σ.apply w ∈ space.required

/-- The symmetries that are swaps. -/
def swapsAmong (space : Space) (symmetries : List (Symmetry space.n)) : List (Symmetry space.n) :=
  let words := space.words
  let (allowed, required) := (Std.HashSet.ofList words, Std.HashSet.ofList space.required)
  symmetries.filter fun σ => space.required.all (fun w => required.contains (σ.apply w)) &&
    words.all fun w => let image := σ.apply w; image == w || allowed.contains image && σ.apply image == w

theorem isSwap_of_mem {symmetries : List (Symmetry space.n)} (member : σ ∈ swapsAmong space symmetries) :
    IsSwap space σ := by
  simp only [swapsAmong, List.mem_filter, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true,
    Std.HashSet.contains_ofList, List.contains_iff_mem, beq_iff_eq] at member
  exact ⟨by grind, by grind, member.2.1⟩

/-- The exchanges of neighbouring labels, and then of neighbouring coordinates that have one alphabet. -/
def exchanges (space : Space) : List (Symmetry space.n) :=
  ((List.range space.n).flatMap fun j => (List.range (space.alphabet j - 1)).map fun a => .renameAt j (.exchange a (a + 1))) ++
  (List.range space.n).filterMap fun j =>
    if next : j + 1 < space.n ∧ space.alphabet j = space.alphabet (j + 1) then
      some (.reorder ⟨.exchange j (j + 1), by grind [Permutation.exchange]⟩)
    else none

namespace IsSwap

variable (swap : IsSwap space σ)
include swap

theorem mem_map_iff (sub : H ⊆ space.words) (word : w ∈ space.words) : w ∈ H.map σ.apply ↔ σ.apply w ∈ H :=
  ⟨fun member => have ⟨h, hh, same⟩ := List.mem_map.1 member; by rwa [← same, swap.twice h (sub hh)],
    fun member => List.mem_map.2 ⟨_, member, swap.twice w word⟩⟩

theorem meets (valid : space.Valid) (meets : Meets space c H) : Meets space c (H.map σ.apply) :=
  have hH := meets.isClass valid
  have allowed : H.map σ.apply ⊆ space.words := List.forall_mem_map.2 fun h hh => swap.words h (meets.allowed hh)
  have image : IsClass space.k space.n (H.map σ.apply) := ⟨σ.nodup_map hH, fun _ hh => valid.subset (allowed hh)⟩
  have nonempty : H.map σ.apply ≠ [] := by simpa using meets.nonempty
  { nodup := image.1, nonempty, allowed
    required := fun w hw => (swap.mem_map_iff meets.allowed (meets.allowed (meets.required hw))).2
      (meets.required (swap.required w hw))
    mostRows := by simpa using meets.mostRows
    leastRows := by simpa using meets.leastRows
    atMost := fun bound member =>
      bound.measure.laws.falls (σ.embeddingBack hH fun _ => id) image hH nonempty (meets.atMost bound member)
    atLeast := fun bound member => bound.measure.laws.rises (σ.embedding fun _ => List.mem_map_of_mem) hH image
      meets.nonempty (meets.atLeast bound member) }

end IsSwap

end Sauer
