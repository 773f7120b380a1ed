/-!
# Definitions

The notions of "An Optimal Sauer Lemma Over k-ary Alphabets", sections 1 and 2, and Pollard's
pseudo-dimension. Every main theorem is stated in these terms. Coordinates and labels start at 0,
and a finite set is a list.
-/

namespace Sauer

/-- A vector of natural numbers: a hypothesis, a pattern, or the exponents of a monomial. -/
abbrev Word := List Nat

/-- `h(j)`, and 0 past the end of `h`. -/
def entry (h : Word) (j : Nat) : Nat := h.getD j 0

/-- `[k]^n`, the words of length `n` over the labels `0, …, k-1`. -/
def words (k : Nat) : Nat → List Word
  | 0 => [[]]
  | n + 1 => (List.range k).flatMap fun a => (words k n).map (a :: ·)

/-- `H ⊆ [k]^n`, listed without repeats, so that `|H|` is `H.length`. -/
def IsClass (k n : Nat) (H : List Word) : Prop := H.Nodup ∧ H ⊆ words k n

/-- `p` and `q` differ at coordinate `j`, and only there. -/
def Neighbour (j : Nat) (p q : Word) : Prop :=
  entry q j ≠ entry p j ∧ ∀ i, i ≠ j → entry q i = entry p i

/-- `B` is an `(ℓ+1)`-pseudo-cube on `s` coordinates: it is not empty, and in every direction each
member has at least `ℓ` distinct neighbours in `B`. -/
def PseudoCube (ℓ s : Nat) (B : List Word) : Prop :=
  B ≠ [] ∧ ∀ p ∈ B, p.length = s ∧
    ∀ j < s, ∃ N ⊆ B, N.Nodup ∧ ℓ ≤ N.length ∧ ∀ q ∈ N, Neighbour j p q

/-- `(h(i₁), …, h(iₛ))` for `S = [i₁, …, iₛ]`. -/
def project (S : List Nat) (h : Word) : Word := S.map (entry h)

/-- `S ⊆ [n]` is `ℓ`-DS-shattered: the projection of `H` on it contains an `(ℓ+1)`-pseudo-cube. -/
def Shatters (n ℓ : Nat) (H : List Word) (S : List Nat) : Prop :=
  S.Nodup ∧ (∀ j ∈ S, j < n) ∧ ∃ B ⊆ H.map (project S), PseudoCube ℓ S.length B

/-- Some set of `d` coordinates is `ℓ`-DS-shattered. -/
def DimensionAtLeast (n ℓ : Nat) (H : List Word) (d : Nat) : Prop :=
  ∃ S, Shatters n ℓ H S ∧ S.length = d

/-- No set of more than `d` coordinates is `ℓ`-DS-shattered. -/
def DimensionAtMost (n ℓ : Nat) (H : List Word) (d : Nat) : Prop :=
  ∀ S, Shatters n ℓ H S → S.length ≤ d

/-- The `ℓ`-DS dimension of `H`, the largest size of a shattered set, is `d`. -/
def HasDimension (n ℓ : Nat) (H : List Word) (d : Nat) : Prop :=
  DimensionAtLeast n ℓ H d ∧ DimensionAtMost n ℓ H d

/-- The words of `[k]^n` with at most `d` entries `≥ ℓ`. These are the exponents of the allowed
monomials, and also the class of Example 1. -/
def allowed (k n ℓ d : Nat) : List Word := (words k n).filter fun e => e.countP (ℓ ≤ ·) ≤ d

/-- `ι` gives the `k` labels distinct values. -/
def DistinctLabels {F : Type} (ι : Nat → F) (k : Nat) : Prop :=
  ∀ a < k, ∀ b < k, ι a = ι b → a = b

/-- `x₁^e₁ ⋯ xₙ^eₙ` at the point `h`, where the label `a` has the value `ι a`. -/
def monomial {F : Type} [Lean.Grind.CommRing F] (ι : Nat → F) (e h : Word) : F :=
  (e.mapIdx fun j exponent => ι (entry h j) ^ exponent).prod

/-- Every function from `H` to `F` is a linear combination of the allowed monomials. -/
def Spans {F : Type} [Lean.Grind.CommRing F] (ι : Nat → F) (k n ℓ d : Nat) (H : List Word) : Prop :=
  ∀ f : Word → F, ∃ c : Word → F,
    ∀ h ∈ H, f h = ((allowed k n ℓ d).map fun e => c e * monomial ι e h).sum

/-- The binomial coefficient, by Pascal's rule. -/
def choose : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, i + 1 => choose n i + choose n (i + 1)

/-- `Σ_{i ≤ d} C(n,i) (k-ℓ)^i ℓ^(n-i)`, with `k` in place of `ℓ` when `ℓ > k`. -/
def bound (k n ℓ d : Nat) : Nat :=
  ((List.range (d + 1)).map fun i => choose n i * (k - min ℓ k) ^ i * min ℓ k ^ (n - i)).sum

/-- `H ⊆ [k]^n` is DS-maximum: its `ℓ`-DS dimension is at most `d`, and it meets the bound. -/
def IsMaximum (k n ℓ d : Nat) (H : List Word) : Prop :=
  IsClass k n H ∧ DimensionAtMost n ℓ H d ∧ H.length = bound k n ℓ d

/-- The projection of `H` on `S ⊆ [n]` contains an `(ℓ+1)`-cube: there are `ℓ + 1` labels `Y j` at
each coordinate `j`, and every choice `c` among them is shown by a row. -/
def NatarajanShatters (n ℓ : Nat) (H : List Word) (S : List Nat) : Prop :=
  S.Nodup ∧ (∀ j ∈ S, j < n) ∧ ∃ Y : Nat → List Nat,
    (∀ j ∈ S, (Y j).Nodup ∧ (Y j).length = ℓ + 1) ∧
    ∀ c : Nat → Nat, (∀ j ∈ S, c j ∈ Y j) → ∃ h ∈ H, ∀ j ∈ S, entry h j = c j

/-- Some set of `d` coordinates carries an `(ℓ+1)`-cube. -/
def NatarajanAtLeast (n ℓ : Nat) (H : List Word) (d : Nat) : Prop :=
  ∃ S, NatarajanShatters n ℓ H S ∧ S.length = d

/-- No set of more than `d` coordinates carries an `(ℓ+1)`-cube. -/
def NatarajanAtMost (n ℓ : Nat) (H : List Word) (d : Nat) : Prop :=
  ∀ S, NatarajanShatters n ℓ H S → S.length ≤ d

/-- The `ℓ`-Natarajan dimension of `H` is `d`. -/
def HasNatarajan (n ℓ : Nat) (H : List Word) (d : Nat) : Prop :=
  NatarajanAtLeast n ℓ H d ∧ NatarajanAtMost n ℓ H d

/-- `S ⊆ [n]` is shattered by thresholds: there is a threshold `t j` at each coordinate `j`, and
every choice of sides is shown by a row. The label `a` at `j` has the place `rank j a` in the order. -/
def PseudoShatters (n : Nat) (rank : Nat → Nat → Nat) (H : List Word) (S : List Nat) : Prop :=
  S.Nodup ∧ (∀ j ∈ S, j < n) ∧ ∃ t : Nat → Nat,
    ∀ above : Nat → Bool, ∃ h ∈ H, ∀ j ∈ S, (t j ≤ rank j (entry h j) ↔ above j)

/-- Pollard's pseudo-dimension of `H`, the largest size of a set shattered by thresholds, is `d`. -/
def HasPseudoDimension (n : Nat) (rank : Nat → Nat → Nat) (H : List Word) (d : Nat) : Prop :=
  (∃ S, PseudoShatters n rank H S ∧ S.length = d) ∧ ∀ S, PseudoShatters n rank H S → S.length ≤ d

end Sauer
