import Sauer.Descriptions
import Sauer.Kinds.Density
import Sauer.Kinds.Exponential
import Sauer.Kinds.Graph
import Sauer.Kinds.ListDs
import Sauer.Kinds.Littlestone
import Sauer.Kinds.Natarajan
import Sauer.Kinds.Teaching

/-! # The rules of each measure. `Descriptions.lean` says what they prove. -/

namespace Sauer

/-- The rule for each side of a measure. -/
abbrev Rules (description : Description Word) := (side : BoundSide) → Rule (description.Bounded side)

def Rules.whole {name : String} {hasListSize : Bool} {AtLeast AtMost : (n ℓ : Nat) → List Word → Nat → Prop}
    (atLeast : Rule AtLeast) (atMost : Rule AtMost) : Rules (.whole name hasListSize AtLeast AtMost)
  | .atLeast => ⟨fun k n rows ℓ value => atLeast.check k n rows ℓ value.ceil.toNat, atLeast.sound⟩
  | .atMost => ⟨fun k n rows ℓ value => atMost.check k n rows ℓ value.floor.toNat, atMost.sound⟩

def Measure.rules : (measure : Measure) → Rules measure.description
  | .ds => Rules.whole dsAtLeast dsAtMost
  | .natarajan => Rules.whole natarajanAtLeast natarajanAtMost
  | .exponential => Rules.whole Exponential.atLeast Exponential.atMost
  | .graph => Rules.whole Graph.atLeast Graph.atMost
  | .teaching => Rules.whole Teaching.atLeast Teaching.atMost
  | .recursiveTeaching => Rules.whole Teaching.recursiveAtLeast Teaching.recursiveAtMost
  | .littlestone => Rules.whole Littlestone.atLeast Littlestone.atMost
  | .density => fun | .atLeast => Density.atLeast | .atMost => Density.atMost

def ListMeasure.check (k n : Nat) (rows : Array ListRow) (ℓ : Nat) (value : Rat) : ListMeasure → BoundSide → Json → Job
  | .ds, .atLeast => listAtLeast n rows ℓ value.ceil.toNat
  | .ds, .atMost => listAtMost k n rows ℓ value.floor.toNat
  | .graph, .atLeast => Graph.ofListsAtLeast k n rows false value.ceil.toNat
  | .graph, .atMost => Graph.ofListsAtMost n rows false value.floor.toNat
  | .graphDistinct, .atLeast => Graph.ofListsAtLeast k n rows true value.ceil.toNat
  | .graphDistinct, .atMost => Graph.ofListsAtMost n rows true value.floor.toNat

theorem ListMeasure.check_sound {k n ℓ : Nat} {rows : Array ListRow} {value : Rat} {proof : Json} :
    (measure : ListMeasure) → (side : BoundSide) → (check k n rows ℓ value measure side proof).Passes →
      measure.description.Bounded side n ℓ (predictorsOf rows) value
  | .ds, .atLeast => listAtLeast_sound
  | .ds, .atMost => listAtMost_sound
  | .graph, .atLeast | .graphDistinct, .atLeast => Graph.ofListsAtLeast_sound
  | .graph, .atMost | .graphDistinct, .atMost => Graph.ofListsAtMost_sound

end Sauer
