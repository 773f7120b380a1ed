import Sauer.Symmetries
import Sauer.Theory.Embedding

/-! # Symmetries form a group, and each embeds a class in its image and the image in the class -/

namespace Sauer

namespace Permutation

attribute [simp] undo_apply apply_undo

variable {p : Permutation} {x y : Nat}

@[simp] theorem apply_inj : p.apply x = p.apply y ↔ x = y :=
  ⟨fun same => by simpa using congrArg p.undo same, congrArg _⟩

def identity : Permutation := ⟨id, id, by simp, by simp⟩

def inverse (p : Permutation) : Permutation := ⟨p.undo, p.apply, by simp, by simp⟩

/-- First `p`, and then `q`. -/
def trans (p q : Permutation) : Permutation := ⟨q.apply ∘ p.apply, p.undo ∘ q.undo, by simp, by simp⟩

def exchange (a b : Nat) : Permutation :=
  let swap x := if x = a then b else if x = b then a else x
  ⟨swap, swap, by grind, by grind⟩

/-- `a` goes to the last place below `k`, and the numbers between close the gap. -/
def toLast (a k : Nat) : Permutation where
  apply x := if x < a ∨ k ≤ x then x else if x = a then k - 1 else x - 1
  undo x := if x < a ∨ k ≤ x then x else if x = k - 1 then a else x + 1
  undo_apply := by grind
  apply_undo := by grind

/-- The permutation that sends `x` to `images[x]`, if those are the numbers below `size`, each once. -/
def ofList (size : Nat) (images : List Nat) : Option { p : Permutation // ∀ x, p.apply x < size ↔ x < size } :=
  let forth := images.toArray
  let back := images.zipIdx.foldl (fun back (y, x) => back.setIfInBounds y x) forth
  if ok : images.length = size ∧ ∀ x < size, forth.getD x 0 < size ∧ back.getD x 0 < size ∧
      back.getD (forth.getD x 0) 0 = x ∧ forth.getD (back.getD x 0) 0 = x then
    have ok := ok.2
    some ⟨⟨fun x => if x < size then forth.getD x 0 else x, fun x => if x < size then back.getD x 0 else x,
      fun x => by by_cases h : x < size <;> simp only [h, ok x, if_true, if_false],
      fun x => by by_cases h : x < size <;> simp only [h, ok x, if_true, if_false]⟩,
      fun x => by by_cases h : x < size <;> simp only [h, ok x, if_true, if_false]⟩
  else none

end Permutation

variable {k n j : Nat} {w : Word} {F G H : List Word}

theorem word_ext_below {v : Word} (first : v.length = n) (second : w.length = n)
    (agree : ∀ j < n, entry v j = entry w j) : v = w :=
  List.ext_getElem (by omega) fun j hv hw => by rw [← entry_eq_getElem hv, ← entry_eq_getElem hw, agree j (by omega)]

theorem IsClass.length_eq (hH : IsClass k n H) (member : w ∈ H) : w.length = n := (mem_words.1 (hH.2 member)).1

namespace Symmetry

variable {σ τ : Symmetry n}

@[simp] theorem length_apply : (σ.apply w).length = n := by simp [apply]

theorem entry_apply (hj : j < n) : entry (σ.apply w) j = (σ.rename j).apply (entry w (σ.source.apply j)) := by
  rw [entry_eq_getElem (by simpa)]; simp [apply, entry]

theorem undo_lt : σ.source.undo j < n ↔ j < n := by rw [← σ.source_lt, Permutation.apply_undo]

/-- Renames the labels at coordinate `j`, and nothing else. -/
def renameAt (j : Nat) (p : Permutation) : Symmetry n :=
  ⟨.identity, fun _ => .rfl, fun i => if i = j then p else .identity⟩

/-- Moves the coordinates, and renames nothing. -/
def reorder (p : { p : Permutation // ∀ j, p.apply j < n ↔ j < n }) : Symmetry n := ⟨p.1, p.2, fun _ => .identity⟩

def inverse (σ : Symmetry n) : Symmetry n :=
  ⟨σ.source.inverse, fun _ => undo_lt, fun j => (σ.rename (σ.source.undo j)).inverse⟩

/-- First `σ`, and then `τ`. -/
def trans (σ τ : Symmetry n) : Symmetry n :=
  ⟨τ.source.trans σ.source, fun _ => (σ.source_lt _).trans (τ.source_lt _),
    fun j => (σ.rename (τ.source.apply j)).trans (τ.rename j)⟩

theorem trans_apply : (σ.trans τ).apply w = τ.apply (σ.apply w) :=
  word_ext_below length_apply length_apply fun j hj => by
    rw [entry_apply hj, entry_apply hj, entry_apply ((τ.source_lt j).2 hj)]; rfl

theorem inverse_apply (length : w.length = n) : σ.inverse.apply (σ.apply w) = w :=
  word_ext_below length_apply length fun j hj => by
    rw [entry_apply hj, entry_apply ((σ.inverse.source_lt j).2 hj)]; simp [inverse, Permutation.inverse]

/-- A class embeds in any class that holds its image. -/
def embedding (σ : Symmetry n) (sub : ∀ g ∈ G, σ.apply g ∈ H) : Embedding n G H where
  place := σ.source.undo
  back := σ.source.apply
  rename j := (σ.rename (σ.source.undo j)).apply
  image := σ.apply
  place_lt _ := undo_lt.2
  back_lt j := (σ.source_lt j).2
  back_place := by simp
  place_back := by simp
  rename_inj := by simp
  image_mem := sub
  entry_image _ _ _ hj := by simp [entry_apply (undo_lt.2 hj)]

/-- The image of a subclass embeds in the class. -/
def embeddingBack (σ : Symmetry n) (hH : IsClass k n H) (sub : G ⊆ H) : Embedding n (G.map σ.apply) H :=
  σ.inverse.embedding <| List.forall_mem_map.2 fun _ hg => by rw [inverse_apply (hH.length_eq (sub hg))]; exact sub hg

theorem nodup_map (hH : IsClass k n H) : (H.map σ.apply).Nodup :=
  (σ.embedding fun _ => List.mem_map_of_mem).nodup_image hH

end Symmetry

namespace Isomorphic

theorem of_map (σ : Symmetry n) : Isomorphic n H (H.map σ.apply) := ⟨σ, fun _ => .rfl⟩

theorem trans (first : Isomorphic n F G) (second : Isomorphic n G H) : Isomorphic n F H := by
  obtain ⟨⟨σ, first⟩, τ, second⟩ := And.intro first second
  refine ⟨σ.trans τ, fun w => ?_⟩
  simp only [List.mem_map, Symmetry.trans_apply] at first second ⊢
  grind

theorem symm (hG : IsClass k n G) (iso : Isomorphic n G H) : Isomorphic n H G := by
  obtain ⟨σ, iso⟩ := iso
  refine ⟨σ.inverse, fun w => ?_⟩
  have back := fun g (hg : g ∈ G) => σ.inverse_apply (hG.length_eq hg)
  simp only [List.mem_map] at iso ⊢
  exact ⟨fun hw => ⟨_, (iso _).2 ⟨w, hw, rfl⟩, back w hw⟩, by grind⟩

theorem refl (hH : IsClass k n H) : Isomorphic n H H :=
  have iso := of_map (H := H) (.renameAt (n := n) 0 .identity)
  iso.trans (iso.symm hH)

end Isomorphic

end Sauer
