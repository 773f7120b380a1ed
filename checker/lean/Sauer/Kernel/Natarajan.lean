import Sauer.Kernel.Search
import Sauer.Theory.Natarajan

/-! # Both bounds on the Natarajan dimension -/

noncomputable section

namespace Sauer.Kernel

variable {H : List Word} {k n ℓ d M j a : Nat} {S U : List Nat} {Y : Nat → List Nat}

/-- Some `count` of the parts, with those in `side`, pass the test. -/
def someSide (test : Column → Bool) (parts : Column) : (count : Nat) → (side : Column) → Bool :=
  parts.rec (fun count side => pick (Nat.beq count 0) (test side) false) fun a later rest count side =>
    pick (Nat.beq count 0) (test side) <| pick (Nat.ble (Nat.add later.length 2) count) false <|
      pick (rest (Nat.sub count 1) (a :: side)) true (rest count side)

theorem someSide_of_countP {test : Column → Bool} {good : Nat → Bool} {parts side : Column} {count : Nat}
    (passes : ∀ side, (∀ a ∈ side, good a) → test side) (many : count ≤ parts.countP good)
    (start : ∀ a ∈ side, good a) : someSide test parts count side := by
  induction parts generalizing count side with
  | nil => show pick (Nat.beq count 0) (test side) false = true; simp at many; simp [many, passes side start]
  | cons a parts ih =>
    show pick (Nat.beq count 0) (test side) (pick (Nat.ble (parts.length + 2) count) false
      (pick (someSide test parts (count - 1) (a :: side)) true (someSide test parts count side))) = true
    have := List.countP_le_length (l := parts) (p := good)
    have take := @ih (a :: side) (count - 1)
    have skip := @ih side count
    have here := passes side start
    clear ih passes
    simp only [pick_eq, Nat.beq_eq, Nat.ble_eq, List.countP_cons] at many ⊢
    grind

/-- Each of the `cells` shows one and the same cube on the columns. -/
def hasCube (ℓ : Nat) (chosen : List Column) : (cells : List Nat) → Bool :=
  chosen.rec (fun _ => true) fun parts _ deeper cells =>
    someSide (fun side => deeper (side.flatMap fun a => mapped (Nat.land · a) cells))
      (kept (fun a => every (fun M => Nat.ble 1 (Nat.land M a)) cells) parts) (ℓ + 1) []

/-- The rows in the set `M` show every choice from the sides `Y` on `S`. -/
def Shows (H : List Word) (S : List Nat) (Y : Nat → List Nat) (M : Nat) : Prop :=
  ∀ c : Nat → Nat, (∀ j ∈ S, c j ∈ Y j) → ∃ h ∈ H, Holds H M h ∧ ∀ j ∈ S, entry h j = c j

theorem Shows.and_part (shows : Shows H (j :: U) Y M) (fresh : j ∉ U) (ha : a ∈ Y j) :
    Shows H U Y (M &&& part H j a) := fun c hc => by
  obtain ⟨h, hh, holds, agree⟩ := shows (withLabel c j a) (by grind [withLabel])
  exact ⟨h, hh, by simp [holds_part, holds, hh, agree, withLabel], by grind [withLabel]⟩

theorem hasCube_of_shows {cells : List Nat} (nodup : U.Nodup)
    (sides : ∀ j ∈ U, (Y j).Nodup ∧ (Y j).length = ℓ + 1) (used : ∀ j ∈ U, ∀ a ∈ Y j, ∃ h ∈ H, entry h j = a)
    (shows : ∀ M ∈ cells, Shows H U Y M) : hasCube ℓ (U.map (column H)) cells := by
  induction U generalizing cells with
  | nil => rfl
  | cons j U ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    obtain ⟨⟨apart, size⟩, sides⟩ := List.forall_mem_cons.1 sides
    obtain ⟨usedHere, used⟩ := List.forall_mem_cons.1 used
    obtain ⟨c, hc⟩ := exists_choice sides
    refine someSide_of_countP (good := (· ∈ (Y j).map (part H j))) (fun side good => ?_) ?_ (by simp)
    · refine ih nodup sides used fun M' member => ?_
      simp only [List.mem_flatMap, mapped_eq, List.mem_map] at member
      obtain ⟨_, inSide, M, hM, rfl⟩ := member
      obtain ⟨a, ha, rfl⟩ := List.mem_map.1 (of_decide_eq_true (good _ inSide))
      exact (shows M hM).and_part fresh ha
    · rw [kept_eq, List.countP_filter, ← size]
      refine le_countP_column apart fun a ha => ⟨usedHere a ha, ?_⟩
      simp only [Bool.and_eq_true, decide_eq_true_eq, every_eq, List.all_eq_true, Nat.ble_eq]
      refine ⟨List.mem_map_of_mem ha, fun M hM => ?_⟩
      obtain ⟨_, -, holds, -⟩ := (shows M hM).and_part fresh ha c hc
      exact Nat.pos_of_ne_zero holds.ne_zero

theorem natarajanAtMost {candidates : List Column} (all : HasColumns n H candidates)
    (ok : checkAtMost ℓ d H.length (fun chosen M => hasCube ℓ chosen [M]) candidates) :
    NatarajanAtMost n ℓ H d := by
  refine natarajanAtMost_iff.2 fun ⟨S, ⟨nodup, range, Y, sides, (shows : ShowsAll H S Y)⟩, size⟩ => ?_
  refine checkAtMost_sound all ok nodup range List.filter_sublist.subset (shows.cube sides) ?_ size
  intro U sub distinct M covers
  refine hasCube_of_shows (Y := Y) distinct (fun j hj => sides j (sub hj)) (fun j hj a ha => ?_) ?_
  · simpa using shows.mono sides (T := [j]) (by simpa using sub hj) (fun _ => a) (by simpa)
  · refine List.forall_mem_singleton.2 fun c hc => ?_
    obtain ⟨h, hh, agree⟩ := shows.inside.mono sides sub c hc
    exact ⟨h, (covers h hh).1, (covers h hh).2, agree⟩

/-- Every choice of one part from each side meets `M`. -/
def meetsAll (sides : List Column) : Nat → Bool :=
  sides.rec (Nat.ble 1) fun side _ deeper M => every (fun a => deeper (Nat.land M a)) side

theorem shows_of_meetsAll (distinct : H.Nodup)
    (ok : meetsAll (S.map fun j => (Y j).map (part H j)) (M &&& allRows H.length)) : Shows H S Y M := by
  intro c hc
  induction S generalizing M with
  | nil => simpa using exists_holds distinct (Nat.ne_of_gt (Nat.le_of_ble_eq_true ok))
  | cons j S ih =>
    obtain ⟨here, hc⟩ := List.forall_mem_cons.1 hc
    have : meetsAll _ (M &&& allRows H.length &&& part H j (c j)) :=
      List.all_eq_true.1 ((every_eq ..).symm.trans ok) _ (List.mem_map_of_mem here)
    rw [Nat.and_assoc, Nat.and_comm (allRows _), ← Nat.and_assoc] at this
    obtain ⟨h, hh, holds, agree⟩ := ih this hc
    simp only [holds_and, holds_part] at holds
    exact ⟨h, hh, holds.1, List.forall_mem_cons.2 ⟨holds.2.2, agree⟩⟩

/-- `sides` lists the labels of the cube at each of the coordinates `S`. -/
def checkCube (n ℓ d : Nat) (H : List Word) (S : List Nat) (sides : List (List Nat)) : Bool :=
  let Y j := sides.getD (S.idxOf j) []
  (S.Nodup ∧ S.length = d ∧ ∀ j ∈ S, j < n ∧ (Y j).Nodup ∧ (Y j).length = ℓ + 1) &&
    meetsAll (S.map fun j => (Y j).map (part H j)) (allRows H.length)

theorem natarajanAtLeast (hH : IsClass k n H) (S : List Nat) (sides : List (List Nat))
    (ok : checkCube n ℓ d H S sides) : NatarajanAtLeast n ℓ H d := by
  simp only [checkCube, Bool.and_eq_true, decide_eq_true_eq] at ok
  obtain ⟨⟨nodup, size, valid⟩, meets⟩ := ok
  rw [← Nat.and_self (allRows _)] at meets
  refine ⟨S, ⟨nodup, fun j hj => (valid j hj).1, _, fun j hj => (valid j hj).2, fun c hc => ?_⟩, size⟩
  obtain ⟨h, hh, -, agree⟩ := shows_of_meetsAll hH.1 meets c hc
  exact ⟨h, hh, agree⟩

end Sauer.Kernel
