import Sauer.Definitions

/-! # Symmetries, and isomorphic classes -/

namespace Sauer

/-- A bijection of the natural numbers, with its inverse. -/
structure Permutation where
  apply : Nat → Nat
  undo : Nat → Nat
  undo_apply : ∀ x, undo (apply x) = x
  apply_undo : ∀ x, apply (undo x) = x

/-- A permutation of `n` coordinates, and a renaming of the labels at each. -/
structure Symmetry (n : Nat) where
  source : Permutation
  source_lt : ∀ j, source.apply j < n ↔ j < n
  rename : Nat → Permutation

/-- The label that the image has at `j` is the one that `w` has at `source j`, renamed. -/
def Symmetry.apply {n : Nat} (σ : Symmetry n) (w : Word) : Word :=
  let labels := w.toArray
  (List.range n).map fun j => (σ.rename j).apply (labels.getD (σ.source.apply j) 0)

/-- Some symmetry maps the rows of `G` onto those of `H`. -/
def Isomorphic (n : Nat) (G H : List Word) : Prop := ∃ σ : Symmetry n, ∀ w, w ∈ H ↔ w ∈ G.map σ.apply

end Sauer
