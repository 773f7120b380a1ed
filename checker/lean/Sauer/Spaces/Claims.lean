import Sauer.Spaces.Census
import Sauer.Spaces.NoClass

/-! # The claims about all the classes in a space -/

namespace Sauer

variable {space : Space} {c : Conditions} {proof : Json}

/-- Go on with the number of the proof's `rows`, once they are seen to meet the conditions. -/
def withClass (space : Space) (c : Conditions) (keys : List String) (proof : Json) (next : Nat → Job) : Job :=
  .reading (do
    proof.plainProof ("rows" :: "conditions" :: keys)
    let proofs ← proof.member "conditions"
    proofs.only "conditions" (c.named.map (·.1))
    return (← readRows (← proof.member "rows"), proofs)) fun (rows, proofs) =>
  Job.check (do
    checkClass space.k space.n rows
    require (space.holdsAll (classOf rows)) "a row is no word of the space"
    require (space.required.all (Std.HashSet.ofList (classOf rows)).contains) "the class lacks a required word"
    require (c.mostRows.all (rows.size ≤ ·) ∧ c.leastRows.all (· ≤ rows.size)) s!"{rows.size} rows are outside the bounds on the size") >>
  (c.named |> Job.each fun (name, side, bound) => .located (fun _ => s!"the condition {name}") <|
    .reading (proofs.member name) (checkOfLabels space.k space.n rows (.bound bound.measure side bound.ℓ bound.value))) >>
  next rows.size

theorem withClass_sound {keys : List String} {next : Nat → Job} (ok : (withClass space c keys proof next).Passes) :
    ∃ H, Meets space c H ∧ (next H.length).Passes := by
  obtain ⟨⟨rows, proofs⟩, shaped, bounded, ok⟩ := Job.of_reading ok
  simp only [Job.passes_check, bind_ok, require_ok, Option.all_eq_true, decide_eq_true_eq] at shaped
  obtain ⟨table, allowed, required, most, least⟩ := shaped
  have hH := checkClass_sound table
  have size : (classOf rows).length = rows.size := by simp [classOf]
  have holds (side) (bound) (member : bound ∈ c.bounds side) : bound.Holds side space.n (classOf rows) :=
    have ⟨_, named⟩ := Conditions.mem_named.2 member
    (Job.of_reading (Job.passes_located.1 (Job.passes_each.1 bounded _ named))).elim fun _ => checkOfLabels_sound hH
  exact ⟨_, ⟨hH.1, classOf_ne_nil table, Space.holdsAll_sound allowed, fun w hw => by simpa using List.all_eq_true.1 required w hw,
    size ▸ most, size ▸ least, holds .atMost, holds .atLeast⟩, size ▸ ok⟩

/-- A class of `value` rows meets the conditions, and none meets those that are `beyond` it. -/
def checkExtreme (space : Space) (c beyond : Conditions) (value : Nat) (proof : Json) : Job :=
  withClass space c ["none"] proof fun size =>
    .check (require (size = value) s!"the class has {size} rows, but the value is {value}") >>
    Job.reading (proof.member "none") (checkNone space beyond)

theorem checkExtreme_sound {beyond : Conditions} {value : Nat} (valid : space.Valid) (stated : beyond.Valid)
    (ok : (checkExtreme space c beyond value proof).Passes) :
    (∃ H, Meets space c H ∧ H.length = value) ∧ ∀ H, ¬Meets space beyond H :=
  have ⟨H, meets, size, ok⟩ := withClass_sound ok
  ⟨⟨H, meets, require_ok.1 size⟩, fun _ => (Job.of_reading ok).elim fun _ => checkNone_sound valid stated⟩

def checkOfSpace (space : Space) (proof : Json) : SpaceStatement → Job
  | .noClass c => .check (c.check space.n) >> checkNone space c proof
  | .someClass c => .check (c.check space.n) >> withClass space c [] proof fun _ => .spend 0
  | .largest c value => .check (c.check space.n) >> checkExtreme space c { c with leastRows := some (value + 1) } value proof
  | .smallest c value => .check (c.check space.n) >> checkExtreme space c { c with mostRows := some (value - 1) } value proof
  | .census ℓ d classes => match space with
    | .power k n => checkCensus k n ℓ d classes proof
    | .box .. => ofAnotherClass

theorem checkOfSpace_sound {statement : SpaceStatement} (valid : space.Valid) (ok : (checkOfSpace space proof statement).Passes) :
    statement.Holds space := by
  match statement, space with
  | .noClass _, _ => exact fun _ => checkNone_sound valid (Conditions.check_sound ok.1) ok.2
  | .someClass _, _ => exact (withClass_sound ok.2).imp fun _ => (·.1)
  | .largest c value, _ =>
    have stated := Conditions.check_sound ok.1
    obtain ⟨found, none⟩ := checkExtreme_sound valid (by exact ⟨nofun, stated.atMost, stated.atLeast⟩) ok.2
    exact ⟨found, fun H meets => Nat.le_of_not_lt fun large => none H { meets with leastRows := by rintro _ ⟨⟩; exact large }⟩
  | .smallest c value, _ =>
    have stated := Conditions.check_sound ok.1
    obtain ⟨found, none⟩ := checkExtreme_sound valid (by exact ⟨stated.leastRows, stated.atMost, stated.atLeast⟩) ok.2
    exact ⟨found, fun H meets => Nat.le_of_not_lt fun small => none H { meets with mostRows := by rintro _ ⟨⟩; omega }⟩
  | .census .., .power k n => exact ⟨k, n, rfl, checkCensus_sound ok⟩
  | .census .., .box .. => exact ok.elim

end Sauer
