import Sauer.Definitions

/-!
# Further definitions

The notions of the paper's section 3: the exponential dimension, the density and orientations of the
one-inclusion graph, classes of list predictors, and the graph dimension. Then the measures that people
compare with these: the teaching, recursive teaching and Littlestone dimensions.
-/

namespace Sauer

/-! ## The exponential dimension -/

/-- The number of distinct patterns that `H` shows on the coordinates `S`. -/
def patternCount (S : List Nat) (H : List Word) : Nat := (H.map (project S)).eraseDups.length

/-- Definition 3.5, for a set `S ⊆ [n]`: it carries `(ℓ+1)^|S|` patterns or more. -/
def ExponentialShatters (n ℓ : Nat) (H : List Word) (S : List Nat) : Prop :=
  S.Nodup ∧ (∀ j ∈ S, j < n) ∧ (ℓ + 1) ^ S.length ≤ patternCount S H

def ExponentialAtLeast (n ℓ : Nat) (H : List Word) (d : Nat) : Prop :=
  ∃ S, ExponentialShatters n ℓ H S ∧ S.length = d

def ExponentialAtMost (n ℓ : Nat) (H : List Word) (d : Nat) : Prop :=
  ∀ S, ExponentialShatters n ℓ H S → S.length ≤ d

/-! ## The one-inclusion graph -/

/-- Definition 3.6: the rows that read `f` once coordinate `j` is left out. -/
def edge (H : List Word) (j : Nat) (f : Word) : List Word := H.filter (·.eraseIdx j == f)

/-- `Σ (|e| - ℓ)₊` over the edges in all `n` directions. Subtraction stops at 0. -/
def excess (n ℓ : Nat) (H : List Word) : Nat :=
  ((List.range n).map fun j =>
    ((H.map (·.eraseIdx j)).eraseDups.map fun f => (edge H j f).length - ℓ).sum).sum

/-- Definition 3.14, the shifting average `ℓ`-degree. -/
def density (n ℓ : Nat) (H : List Word) : Rat := (excess n ℓ H : Rat) / (H.length : Rat)

def DensityAtLeast (n ℓ : Nat) (H : List Word) (μ : Rat) : Prop := ∃ W, W.Sublist H ∧ W ≠ [] ∧ μ ≤ density n ℓ W

def DensityAtMost (n ℓ : Nat) (H : List Word) (μ : Rat) : Prop := ∀ W, W.Sublist H → W ≠ [] → density n ℓ W ≤ μ

/-- Definition 3.15: `μ` is the largest density of a subclass that is not empty. -/
def HasMaxDensity (n ℓ : Nat) (H : List Word) (μ : Rat) : Prop :=
  (∃ W, W.Sublist H ∧ W ≠ [] ∧ density n ℓ W = μ) ∧ DensityAtMost n ℓ H μ

/-- Definition 3.9: of each edge, `σ` keeps at most `ℓ` rows. -/
def IsOrientation (ℓ : Nat) (H : List Word) (σ : Nat → Word → List Word) : Prop :=
  ∀ j f, σ j f ⊆ edge H j f ∧ (σ j f).length ≤ ℓ

/-- Definition 3.10: the number of edges through `h` that leave it out. -/
def outdegree (n : Nat) (σ : Nat → Word → List Word) (h : Word) : Nat :=
  (List.range n).countP fun j => h ∉ σ j (h.eraseIdx j)

/-- `t` is the least, over all orientations, of the largest out-degree. -/
def HasLeastOutdegree (n ℓ : Nat) (H : List Word) (t : Nat) : Prop :=
  (∃ σ, IsOrientation ℓ H σ ∧ ∀ h ∈ H, outdegree n σ h ≤ t) ∧
    ∀ σ, IsOrientation ℓ H σ → ∃ h ∈ H, t ≤ outdegree n σ h

/-! ## List predictors -/

/-- A list of labels for each coordinate. -/
abbrev Predictor := List (List Nat)

/-- `c(j)`, and no label past the end of `c`. -/
def listAt (c : Predictor) (j : Nat) : List Nat := c.getD j []

/-- A hypothesis as a predictor, whose lists each have one label. -/
def singletons (h : Word) : Predictor := h.map ([·])

/-- Distinct predictors on `n` coordinates, whose lists are sets of labels below `k`. -/
def IsListClass (k n : Nat) (C : List Predictor) : Prop :=
  C.Nodup ∧ ∀ c ∈ C, c.length = n ∧ ∀ labels ∈ c, labels.Nodup ∧ ∀ a ∈ labels, a < k

/-- Each label of the pattern `p` on the coordinates `S` is in the list of `c` there. -/
def Realises (c : Predictor) (S : List Nat) (p : Word) : Prop :=
  ∀ i < S.length, entry p i ∈ listAt c (entry S i)

/-- The patterns that `C` realises on `S ⊆ [n]` include an `(ℓ+1)`-pseudo-cube. -/
def ListShatters (n ℓ : Nat) (C : List Predictor) (S : List Nat) : Prop :=
  S.Nodup ∧ (∀ j ∈ S, j < n) ∧ ∃ B, (∀ p ∈ B, ∃ c ∈ C, Realises c S p) ∧ PseudoCube ℓ S.length B

def ListDimensionAtLeast (n ℓ : Nat) (C : List Predictor) (d : Nat) : Prop :=
  ∃ S, ListShatters n ℓ C S ∧ S.length = d

def ListDimensionAtMost (n ℓ : Nat) (C : List Predictor) (d : Nat) : Prop :=
  ∀ S, ListShatters n ℓ C S → S.length ≤ d

/-! ## The graph dimension -/

/-- `S` is a set of pairs of a coordinate and its pivot, and each subset of `S` is exactly what some
predictor holds of it. With `distinct`, no two pairs share a coordinate. -/
def GraphShatters (distinct : Bool) (C : List Predictor) (S : List (Nat × Nat)) : Prop :=
  S.Nodup ∧ (distinct → (S.map (·.1)).Nodup) ∧
    ∀ inside : Nat × Nat → Bool, ∃ c ∈ C, ∀ pair ∈ S, (pair.2 ∈ listAt c pair.1 ↔ inside pair)

def GraphAtLeast (distinct : Bool) (C : List Predictor) (d : Nat) : Prop :=
  ∃ S, GraphShatters distinct C S ∧ S.length = d

def GraphAtMost (distinct : Bool) (C : List Predictor) (d : Nat) : Prop :=
  ∀ S, GraphShatters distinct C S → S.length ≤ d

/-! ## The teaching dimensions -/

/-- `S ⊆ [n]` is a teaching set for the row `w` in `H`: no other row of `H` agrees with `w` on `S`. -/
def Teaches (n : Nat) (H : List Word) (w : Word) (S : List Nat) : Prop :=
  S.Nodup ∧ (∀ j ∈ S, j < n) ∧ ∀ v ∈ H, (∀ j ∈ S, entry v j = entry w j) → v = w

/-- Some row has no teaching set of fewer than `d` coordinates. -/
def TeachingAtLeast (n : Nat) (H : List Word) (d : Nat) : Prop := ∃ w ∈ H, ∀ S, Teaches n H w S → d ≤ S.length

/-- Every row has a teaching set of at most `d` coordinates. -/
def TeachingAtMost (n : Nat) (H : List Word) (d : Nat) : Prop := ∀ w ∈ H, ∃ S, Teaches n H w S ∧ S.length ≤ d

/-- Within some subclass that is not empty, no row has a teaching set of fewer than `d` coordinates. -/
def RecursiveTeachingAtLeast (n : Nat) (H : List Word) (d : Nat) : Prop :=
  ∃ W ⊆ H, W ≠ [] ∧ ∀ w ∈ W, ∀ S, Teaches n W w S → d ≤ S.length

/-- Within every subclass that is not empty, some row has a teaching set of at most `d` coordinates. -/
def RecursiveTeachingAtMost (n : Nat) (H : List Word) (d : Nat) : Prop :=
  ∀ W ⊆ H, W ≠ [] → ∃ w ∈ W, ∃ S, Teaches n W w S ∧ S.length ≤ d

/-! ## The Littlestone dimension -/

/-- There is a full tree of the given depth in which a row of `H` shows every path from the root to a leaf.
Its root is a coordinate `j`, which `ℓ + 1` edges with different labels leave. The paths below the edge with
the label `a` are shown by the rows that have `a` at `j`. -/
def LittlestoneAtLeast (n ℓ : Nat) (H : List Word) : (depth : Nat) → Prop
  | 0 => H ≠ []
  | depth + 1 => ∃ j < n, ∃ labels : List Nat, labels.Nodup ∧ labels.length = ℓ + 1 ∧
    ∀ a ∈ labels, LittlestoneAtLeast n ℓ (H.filter (entry · j == a)) depth

def LittlestoneAtMost (n ℓ : Nat) (H : List Word) (d : Nat) : Prop :=
  ∀ depth, LittlestoneAtLeast n ℓ H depth → depth ≤ d

end Sauer
