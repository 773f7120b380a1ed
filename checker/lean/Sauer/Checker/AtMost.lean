import Sauer.Checker.Twins
import Sauer.Checker.Varying
import Sauer.Checker.Walk

/-! # The claim `ds-at-most`, whose cases also serve `natarajan-at-most` -/

namespace Sauer

def dsRefiner (columns : Array Column) (planes : Planes) (digits : Nat) (case : Case) : Refiner Case where
  refine j next := case.splitting columns[j]! fun cells =>
    next (if cells.isEmpty then none else some (.of case.base case.ℓ (case.chosen + 1) (case.needed - 1) cells))
  closed j := case.testing columns[j]!
  sieve left next :=
    .spend (50 * left.size + min planes.size left.size * (2 * digits * case.rowCount + 100 * case.cells.size * case.chosen)) >>
    next (case.sift planes 0 0 [] [] left.toList)

/-- Check a tree whose cases are those of `refine`. `close` checks the labels of an entry. -/
def checkPseudoCubes (n : Nat) (rows : Array Row) (ℓ value : Nat) (close : Case → List Nat → Job) (tree : Tree) : Job :=
  Job.spend (100 * rows.size * (n + 1)) >>
  let columns := columnsOf n rows
  let base := columns.foldl (max · ·.width) 0
  let digits := (base - 1).log2 + 1
  let planes := if columns.all (·.width ≤ 2 ^ digits) then planesOf columns rows.size digits else #[]
  walk { enter := fun case _ _ => dsRefiner columns planes digits case, close }
    (.of base ℓ 0 value #[⟨[], .range rows.size⟩]) value (withoutTwins columns) tree

/-- The choices `U` so far and those in `V` make up `T`, and the cells cover the pseudo-cube `P` on `T`. -/
def Case.Open (columns : Array Column) (ℓ : Nat) (T : List Nat) (P : List Word) (case : Case) (V : List Nat) : Prop :=
  ∃ U, case.Follows columns U P ∧ (U ++ V).Perm T ∧ case.ℓ = ℓ ∧ case.needed = V.length - 1

variable {k n ℓ value : Nat} {rows : Array Row} {tree : Tree} {T V : List Nat} {P : List Word}

theorem Case.testing_answers {case : Case} {column : Column} {next : Bool → Job} (ok : (case.testing column next).Passes) :
    ∃ closed, (next closed).Passes := by
  simp only [testing, refining, settling] at ok
  split at ok
  · exact ⟨_, ok.2⟩
  have ok := ok.2
  dsimp only at ok
  split at ok
  · exact ⟨_, ok⟩
  have ok := ok.2
  dsimp only at ok
  split at ok
  · exact ⟨_, ok⟩
  · exact ⟨_, ok.2⟩

theorem dsRefiner_keeps {columns : Array Column} {planes : Planes} {digits : Nat} {case : Case} (hℓ : 0 < ℓ) (cube : Cube ℓ T P)
    (nodup : T.Nodup) (separates : ∀ j ∈ T, ∀ found, planes[j / blockWidth]? = some found → Separates columns j found.get)
    (stays : case.Open columns ℓ T P V) : (dsRefiner columns planes digits case).Keeps (Case.Open columns ℓ T P) V := by
  obtain ⟨U, follows, perm, rfl, needed⟩ := stays
  have moved {j} (hj : j ∈ V) : (j :: U ++ V.erase j).Perm T :=
    (((List.perm_cons_erase hj).append_left U).trans List.perm_middle).symm.trans perm
  have choice {j} (hj : j ∈ V) : Choice case.ℓ case.least j U (V.erase j) P :=
    ⟨cube.mono (moved hj).subset, (moved hj).symm.nodup nodup, by simpa [hj, needed] using follows.least⟩
  refine ⟨fun j hj next ok => ?_, fun j hj _ => Case.testing_sound follows (choice hj), Case.testing_answers,
    fun sub ok => ⟨_, fun j hj => ?_, ok.2⟩⟩
  · dsimp only [dsRefiner] at ok
    obtain ⟨cells, covers, ok⟩ := Case.splitting_sound follows (choice hj) ok
    rw [covers.not_empty cube.1, follows.chosen] at ok
    exact ⟨_, ⟨j :: U, Case.follows_of covers, moved hj, rfl, by simp [Case.of, hj, needed]⟩, ok⟩
  · exact Case.mem_sift (fun found _ listed => Case.testBit_openIn follows hℓ (choice hj)
      (separates j ((moved hj).subset (.head _)) found listed)) (.inl (Std.TreeSet.mem_toList.2 (sub j hj)))

/-- No pseudo-cube on `value + 1` of the first candidates escapes the tree, if no labels can close its cases. -/
theorem checkPseudoCubes_sound {close : Case → List Nat → Job} (hH : IsClass k n (classOf rows)) (hℓ : 0 < ℓ)
    (sub : P ⊆ classOf rows) (cube : Cube ℓ T P) (nodup : T.Nodup) (size : T.length = value + 1) (first : T ⊆ rootCandidates n rows)
    (stays : ∀ {case V labels}, Case.Open (columnsOf n rows) ℓ T P case V → ¬(close case labels).Passes) :
    ¬(checkPseudoCubes n rows ℓ value close tree).Passes := fun ok => by
  refine walk_sound (Open := Case.Open (columnsOf n rows) ℓ T P) ⟨fun covered _ _ _ => dsRefiner_keeps hℓ cube nodup ?_ covered, stays⟩
    ok.2 nodup size first ⟨[], Case.follows_of (U := []) fun p _ => ⟨_, Array.mem_singleton.2 rfl, rfl, fun q hq _ => ?_⟩,
      .rfl, rfl, by simp [Case.of, size]⟩
  · intro j hj found listed
    have hj : j < (columnsOf n rows).size := List.mem_range.1 (List.mem_filter.1 (first hj)).1
    split at listed
    next narrow =>
      refine planesOf_separates listed hj ?_ (of_decide_eq_true (Array.all_eq_true'.1 narrow _ (by simp [hj])))
      rw [getElem!_pos (columnsOf n rows) j hj]
      simp [columnsOf, columnOf, Column.of]
    next => simp at listed
  · obtain ⟨i, hi, rfl⟩ := mem_classOf.1 (sub hq)
    exact ⟨i, Array.mem_range.2 hi, wordAt_columnsOf hH hi⟩

def checkAtMost (n : Nat) (rows : Array Row) (ℓ value : Nat) : Tree → Job := checkPseudoCubes n rows ℓ value fun _ => noLabels

/-- If the tree is accepted, no set of more than `value` coordinates is shattered. -/
theorem checkAtMost_sound (hH : IsClass k n (classOf rows)) (hℓ : 0 < ℓ) (ok : (checkAtMost n rows ℓ value tree).Passes) :
    DimensionAtMost n ℓ (classOf rows) value := by
  refine dimensionAtMost_iff.2 fun ⟨S, shattered, size⟩ => ?_
  obtain ⟨nodup, range, P, sub, cube⟩ := shatters_iff.1 shattered
  obtain ⟨twin, twins⟩ := exists_twin n rows
  obtain ⟨nodup, cube⟩ := cube.map_twins hℓ sub nodup fun j hj => (twins j (range j hj)).2
  exact checkPseudoCubes_sound hH hℓ sub cube nodup (by simpa) (List.forall_mem_map.2 fun j hj => (twins j (range j hj)).1)
    (fun _ => by simp [noLabels]) ok

def dsAtMost : Rule DimensionAtMost where
  check _ n rows ℓ value proof := .check (checkValue n value) >> Job.reading (readTree proof) (checkAtMost n rows ℓ value)
  sound hH hℓ ok := (Job.of_reading ok.2).elim fun _ => checkAtMost_sound hH hℓ

end Sauer
