import Sauer.Spaces.Measures
import Sauer.Spaces.Space

/-! # The rules that conditions must keep, and the names of their bounds -/

namespace Sauer

/-- The bound's key in a claim whose own list size is `ℓ`, such as `ds` or `ds@2`. -/
def Bound.key (ℓ : Nat) (bound : Bound) : String :=
  let description := bound.measure.description
  if description.hasListSize ∧ bound.ℓ ≠ ℓ then s!"{description.name}@{bound.ℓ}" else description.name

namespace Conditions

def bounds (c : Conditions) : BoundSide → List Bound
  | .atMost => c.atMost
  | .atLeast => c.atLeast

/-- Each bound with its side, under the name that a proof calls it by, such as `ds@2-at-most`. -/
def named (c : Conditions) : List (String × BoundSide × Bound) :=
  [BoundSide.atMost, .atLeast].flatMap fun side =>
    (c.bounds side).map fun bound => (s!"{bound.key c.ℓ}-{side.name}", side, bound)

variable {n : Nat} {c : Conditions}

theorem mem_named {side : BoundSide} {bound : Bound} : (∃ name, (name, side, bound) ∈ c.named) ↔ bound ∈ c.bounds side := by
  simp only [named, List.mem_flatMap, List.mem_map, Prod.mk.injEq]
  exact ⟨fun ⟨_, _, _, _, member, _, same, also⟩ => same ▸ also ▸ member,
    fun member => ⟨_, side, by cases side <;> simp, bound, member, rfl, rfl, rfl⟩⟩

structure Valid (c : Conditions) : Prop where
  leastRows : c.leastRows ≠ some 0
  atMost : ∀ bound ∈ c.atMost, 0 ≤ bound.value
  atLeast : ∀ bound ∈ c.atLeast, 0 < bound.least

def check (n : Nat) (c : Conditions) : Check := do
  require (0 < c.ℓ ∧ ∀ bound ∈ c.atMost ++ c.atLeast, 0 < bound.ℓ) "the list size is 0"
  require (c.leastRows ≠ some 0 ∧ ∀ bound ∈ c.atLeast, 0 < bound.least) "a lower bound is 0"
  require (∀ bound ∈ c.atMost, 0 ≤ bound.value ∧ bound.value ≤ n)
    s!"an upper bound on a measure is above the number of coordinates, {n}"

theorem check_sound (ok : c.check n = .ok ()) : c.Valid := by
  simp only [check, bind_ok, require_ok] at ok
  exact ⟨ok.2.1.1, fun bound member => (ok.2.2 bound member).1, ok.2.1.2⟩

/-- The fewest rows that the conditions allow. -/
def floor (c : Conditions) : Nat := c.leastRows.getD 1

end Conditions

variable {space : Space} {c : Conditions} {H : List Word}

theorem Meets.floor_le (meets : Meets space c H) : c.floor ≤ H.length := by
  cases bound : c.leastRows <;> simp only [Conditions.floor, bound, Option.getD]
  · exact List.length_pos_iff.2 meets.nonempty
  · exact meets.leastRows _ bound

theorem Meets.holds {side : BoundSide} {bound : Bound} (meets : Meets space c H) (member : bound ∈ c.bounds side) :
    bound.Holds side space.n H := by
  cases side
  · exact meets.atLeast bound member
  · exact meets.atMost bound member

end Sauer
