import Sauer.SpaceClaims
import Sauer.Spaces.Dimensions
import Sauer.Theory.Excess
import Sauer.Theory.Littlestone
import Sauer.Theory.Teaching

/-! # What the proofs about spaces know of each measure: its laws, and how the formula speaks of it -/

namespace Sauer

variable {k k' n ℓ s : Nat} {G H P : List Word} {w : Word} {high low value : Rat}

/-! ## Laws -/

/-- What holds of every measure. A class has a row. -/
structure Description.Laws (description : Description Word) : Prop where
  rises : ∀ {k k' n ℓ G H value}, Embedding n G H → IsClass k n G → IsClass k' n H → G ≠ [] →
    description.Bounded .atLeast n ℓ G value → description.Bounded .atLeast n ℓ H value
  falls : ∀ {k k' n ℓ G H value}, Embedding n G H → IsClass k n G → IsClass k' n H → G ≠ [] →
    description.Bounded .atMost n ℓ H value → description.Bounded .atMost n ℓ G value
  consistent : ∀ {k n ℓ H high low}, IsClass k n H → H ≠ [] → 0 ≤ low →
    description.Bounded .atLeast n ℓ H high → description.Bounded .atMost n ℓ H low → high ≤ low
  atMost_coordinates : ∀ {k n ℓ H}, IsClass k n H → H ≠ [] → 0 < ℓ → description.Bounded .atMost n ℓ H n

theorem le_of_rounded (positive : 0 ≤ low) (le : high.ceil.toNat ≤ low.floor.toNat) : high ≤ low := by
  have : 0 ≤ low.floor := Rat.le_floor_iff.2 positive
  exact Rat.le_trans (Rat.ceil_le_iff.1 (show high.ceil ≤ low.floor by omega)) (Rat.floor_le low)

theorem Dimension.laws (dimension : Dimension) : dimension.measure.description.Laws where
  rises e hG hH _ least := (atLeast_iff hH).2 (e.reaches ((atLeast_iff hG).1 least))
  falls e hG hH _ most := (atMost_iff hG).2 fun s reaches => (atMost_iff hH).1 most s (e.reaches reaches)
  consistent hH _ positive least most := le_of_rounded positive ((atMost_iff hH).1 most _ ((atLeast_iff hH).1 least))
  atMost_coordinates hH _ _ := (atMost_iff hH).2 fun _ ⟨_, chosen, _, size⟩ => size ▸ chosen.length_le

/-- The laws of a measure whose values are whole, and whose two sides are each other's negations. -/
theorem Description.whole_laws {name : String} {hasListSize : Bool} {AtLeast AtMost : (n ℓ : Nat) → List Word → Nat → Prop}
    (atMost_iff : ∀ {n ℓ H d}, AtMost n ℓ H d ↔ ¬AtLeast n ℓ H (d + 1))
    (of_le : ∀ {n ℓ H high low}, AtLeast n ℓ H high → low ≤ high → AtLeast n ℓ H low)
    (rises : ∀ {k n ℓ G H d}, Embedding n G H → IsClass k n G → AtLeast n ℓ G d → AtLeast n ℓ H d)
    (self : ∀ {k n ℓ H}, IsClass k n H → 0 < ℓ → AtMost n ℓ H n) : (whole name hasListSize AtLeast AtMost).Laws where
  rises e hG _ _ := rises e hG
  falls e hG _ _ most := atMost_iff.2 fun least => atMost_iff.1 most (rises e hG least)
  consistent _ _ positive least most := le_of_rounded positive (Nat.le_of_not_lt (atMost_iff.1 most ∘ of_le least))
  atMost_coordinates hH _ hℓ := self hH hℓ

theorem Measure.laws : (measure : Measure) → measure.description.Laws
  | .ds => Dimension.ds.laws
  | .natarajan => Dimension.natarajan.laws
  | .exponential => Dimension.exponential.laws
  | .graph => Dimension.graph.laws
  | .teaching => Description.whole_laws teachingAtMost_iff .of_le (·.teachingAtLeast) fun hH _ => teachingAtMost_self hH
  | .recursiveTeaching => Description.whole_laws recursiveTeachingAtMost_iff .of_le (·.recursiveTeachingAtLeast)
    fun hH _ => (teachingAtMost_self hH).recursive
  | .littlestone => Description.whole_laws littlestoneAtMost_iff .of_le (fun e _ => e.littlestoneAtLeast)
    fun _ => littlestoneAtMost_self
  | .density => {
    rises := fun e hG hH _ => e.densityAtLeast hG hH
    falls := fun e hG hH _ => e.densityAtMost hG hH
    consistent := fun _ _ _ ⟨W, sub, nonempty, dense⟩ most => Rat.le_trans dense (most W sub nonempty)
    atMost_coordinates := fun _ _ _ => densityAtMost_self }

theorem Measure.without_list_size {measure : Measure} {side : BoundSide} (none : ¬measure.description.hasListSize)
    (other : Nat) (bounded : measure.description.Bounded side n ℓ H value) :
    measure.description.Bounded side n other H value := by
  cases measure <;> first | exact absurd rfl none | cases side <;> exact bounded

/-- The order among the measures. -/
theorem Measure.below {lower upper : Measure} (order : lower ∈ upper.above) (hH : IsClass k n H) (_ : H ≠ [])
    (hℓ : 0 < ℓ) (most : upper.description.Bounded .atMost n ℓ H value) :
    lower.description.Bounded .atMost n ℓ H value := by
  have step (small large : Dimension) (reach : ∀ s, small.Reaches n ℓ H s → large.Reaches n ℓ H s)
      (most : large.measure.description.Bounded .atMost n ℓ H value) :=
    (small.atMost_iff hH).2 fun s reaches => (large.atMost_iff hH).1 most s (reach s reaches)
  cases upper <;> simp only [above, List.mem_cons, List.not_mem_nil, or_false] at order
  case ds => exact order ▸ step .natarajan .ds (fun _ => (·.ds)) most
  case exponential => exact order ▸ step .ds .exponential (fun _ => (·.exponential)) most
  case graph => exact order ▸ step .ds .graph (fun _ => (·.graph hℓ)) most
  case littlestone => exact order ▸ LittlestoneAtMost.dimension most

/-! ## In the formula -/

/-- No set of fewer than `s` coordinates tells the row `w` from all the other rows of `H`. -/
def Untaught (n s : Nat) (H : List Word) (w : Word) : Prop :=
  ∀ S, Chosen n S → S.length < s → ∃ v ∈ H, v ≠ w ∧ ∀ j ∈ S, entry v j = entry w j

theorem Untaught.of_hard (hard : ∀ S, Teaches n H w S → s ≤ S.length) : Untaught n s H w := fun S set small =>
  Classical.byContradiction fun alone => Nat.not_le_of_lt small <| hard S ⟨set.1, set.2, fun v hv agree =>
    Classical.byContradiction fun other => alone ⟨v, hv, other, agree⟩⟩

theorem Embedding.untaught (e : Embedding n G H) (hG : IsClass k n G) (sub : P ⊆ G) (member : w ∈ G)
    (untaught : Untaught n s P w) : Untaught n s (P.map e.image) (e.image w) := fun S set small => by
  have pulled : Chosen n (S.map e.back) :=
    ⟨List.pairwise_map.2 (set.1.imp_of_mem fun {i j} hi hj differ same => differ <| by
        rw [← e.place_back i (set.2 i hi), same, e.place_back j (set.2 j hj)]),
      List.forall_mem_map.2 fun j hj => e.back_lt j (set.2 j hj)⟩
  obtain ⟨v, hv, other, agree⟩ := untaught _ pulled (by simpa)
  refine ⟨_, List.mem_map_of_mem hv, fun same => other (e.image_inj hG (sub hv) member same), fun j hj => ?_⟩
  rw [← e.place_back j (set.2 j hj), e.agree_iff (sub hv) member (e.back_lt j (set.2 j hj))]
  exact agree _ (List.mem_map_of_mem hj)

/-- How the formula speaks of a measure. One that has no clauses is bounded by listed classes alone. -/
inductive Encoded
  | dimension (dimension : Dimension)
  | teaching
  | recursiveTeaching
  | noClauses
  deriving DecidableEq

def Measure.encoded : Measure → Encoded
  | .ds => .dimension .ds
  | .natarajan => .dimension .natarajan
  | .exponential => .dimension .exponential
  | .graph => .dimension .graph
  | .teaching => .teaching
  | .recursiveTeaching => .recursiveTeaching
  | .littlestone | .density => .noClauses

def Encoded.hasWitness (encoded : Encoded) : Bool := encoded = .dimension .ds ∨ encoded = .recursiveTeaching

/-- What the clauses for a lower bound of `s` say of a set: of the bound's witness if it has one, and
otherwise of the class. -/
def Encoded.Reaches (n ℓ s : Nat) (X : List Word) : Encoded → Prop
  | .dimension .ds => ∃ S, Chosen n S ∧ Cube ℓ S X ∧ S.length = s
  | .dimension other => other.Reaches n ℓ X s
  | .teaching => ∃ w ∈ X, Untaught n s X w
  | .recursiveTeaching => X ≠ [] ∧ ∀ w ∈ X, Untaught n s X w
  | .noClauses => True

theorem Embedding.encoded {encoded : Encoded} (e : Embedding n G H) (hG : IsClass k n G) (sub : P ⊆ G)
    (reaches : encoded.Reaches n ℓ s P) : encoded.Reaches n ℓ s (P.map e.image) := by
  have onto : Embedding n P (P.map e.image) :=
    { e with image_mem := fun _ => List.mem_map_of_mem, entry_image := fun g hg => e.entry_image g (sub hg) }
  match encoded with
  | .dimension .ds => exact have ⟨_, set, cube, size⟩ := reaches; ⟨_, e.chosen set, e.cube set sub cube, by simpa⟩
  | .dimension .natarajan | .dimension .exponential | .dimension .graph => exact onto.reaches reaches
  | .teaching =>
    exact have ⟨w, hw, untaught⟩ := reaches; ⟨_, List.mem_map_of_mem hw, e.untaught hG sub (sub hw) untaught⟩
  | .recursiveTeaching =>
    exact ⟨by simpa using reaches.1, List.forall_mem_map.2 fun w hw => e.untaught hG sub (sub hw) (reaches.2 w hw)⟩
  | .noClauses => trivial

/-- The value of a lower bound on a measure whose values are whole. -/
def Bound.least (bound : Bound) : Nat := bound.value.ceil.toNat

/-- The value of an upper bound on such a measure. -/
def Bound.most (bound : Bound) : Nat := bound.value.floor.toNat

variable {bound : Bound} {dimension : Dimension}

theorem Bound.reaches (hH : IsClass k n H) (holds : bound.Holds .atLeast n H) :
    ∃ X ⊆ H, (¬bound.measure.encoded.hasWitness → X = H) ∧ bound.measure.encoded.Reaches n bound.ℓ bound.least X := by
  obtain ⟨measure, ℓ, value⟩ := bound
  cases measure with
  | ds =>
    obtain ⟨S, set, ⟨P, sub, cube⟩, size⟩ := (Dimension.ds.atLeast_iff hH).1 holds
    exact ⟨P, sub, (absurd rfl ·), S, set, cube, size⟩
  | natarajan => exact ⟨H, fun _ => id, fun _ => rfl, (Dimension.natarajan.atLeast_iff hH).1 holds⟩
  | exponential => exact ⟨H, fun _ => id, fun _ => rfl, (Dimension.exponential.atLeast_iff hH).1 holds⟩
  | graph => exact ⟨H, fun _ => id, fun _ => rfl, (Dimension.graph.atLeast_iff hH).1 holds⟩
  | teaching => exact have ⟨w, member, hard⟩ := holds; ⟨H, fun _ => id, fun _ => rfl, w, member, .of_hard hard⟩
  | recursiveTeaching =>
    obtain ⟨W, sub, nonempty, hard⟩ := holds
    exact ⟨W, sub, (absurd rfl ·), nonempty, fun w member => .of_hard (hard w member)⟩
  | littlestone | density => exact ⟨H, fun _ => id, fun _ => rfl, trivial⟩

theorem Bound.not_reaches (hH : IsClass k n H) (holds : bound.Holds .atMost n H)
    (encoded : bound.measure.encoded = .dimension dimension) : ¬dimension.Reaches n bound.ℓ H (bound.most + 1) := by
  obtain ⟨measure, ℓ, value⟩ := bound
  obtain rfl : measure = dimension.measure := by cases measure <;> cases encoded <;> rfl
  exact fun reaches => Nat.not_succ_le_self _ ((Dimension.atMost_iff hH).1 holds _ reaches)

end Sauer
