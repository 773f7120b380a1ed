import Sauer.Theory.Words

/-!
# Embeddings

A class embeds in another if it becomes a subclass of it once coordinates are reordered and the labels at
each coordinate are renamed. No measure falls under an embedding. That one fact serves for symmetries, for
the removal of rows, and for the step from a box to a smaller one.
-/

namespace Sauer

/-- The coordinate `j` goes to `place j`, and its label `a` becomes `rename j a`. -/
structure Embedding (n : Nat) (G H : List Word) where
  place : Nat → Nat
  back : Nat → Nat
  rename : Nat → Nat → Nat
  image : Word → Word
  place_lt : ∀ j < n, place j < n
  back_lt : ∀ j < n, back j < n
  back_place : ∀ j < n, back (place j) = j
  place_back : ∀ j < n, place (back j) = j
  rename_inj : ∀ j < n, ∀ a b, rename j a = rename j b ↔ a = b
  image_mem : ∀ g ∈ G, image g ∈ H
  entry_image : ∀ g ∈ G, ∀ j < n, entry (image g) (place j) = rename j (entry g j)

namespace Embedding

variable {k n j : Nat} {G H : List Word} {g h : Word}

def ofSubset (sub : G ⊆ H) : Embedding n G H :=
  ⟨id, id, fun _ => id, id, by simp, by simp, by simp, by simp, by simp, fun _ => @sub _, by simp⟩

variable (e : Embedding n G H)

theorem agree_iff (hg : g ∈ G) (hh : h ∈ G) (hj : j < n) :
    entry (e.image g) (e.place j) = entry (e.image h) (e.place j) ↔ entry g j = entry h j := by
  rw [e.entry_image g hg j hj, e.entry_image h hh j hj, e.rename_inj j hj]

theorem image_inj (hG : IsClass k n G) (hg : g ∈ G) (hh : h ∈ G) (same : e.image g = e.image h) : g = h := by
  have first := (mem_words.1 (hG.2 hg)).1
  have second := (mem_words.1 (hG.2 hh)).1
  refine List.ext_getElem (by omega) fun j hj hj' => ?_
  rw [← entry_eq_getElem hj, ← entry_eq_getElem hj', ← e.agree_iff hg hh (by omega), same]

theorem nodup_image (hG : IsClass k n G) : (G.map e.image).Nodup :=
  List.pairwise_map.2 (hG.1.imp_of_mem fun hg hh differ same => differ (e.image_inj hG hg hh same))

include e in
theorem length_le (hG : IsClass k n G) : G.length ≤ H.length := by
  simpa using (e.nodup_image hG).length_le_of_subset (List.forall_mem_map.2 e.image_mem)

end Embedding

end Sauer
