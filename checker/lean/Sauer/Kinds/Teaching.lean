import Std.Data.HashSet
import Sauer.Checker.Rule
import Sauer.Checker.Twins
import Sauer.Theory.Teaching

/-! # The claims about the teaching dimension and the recursive teaching dimension -/

namespace Sauer.Teaching

variable {k n u v value : Nat} {rows : Array Row} {S : List Nat}

/-- Rows `u` and `v` have the same label at each coordinate of `S`. -/
@[inline] def agree (rows : Array Row) (u v : Nat) (S : List Nat) : Bool :=
  let (first, second) := (rows[u]!, rows[v]!)
  S.all fun j => label second j == label first j

theorem agree_iff : agree rows u v S ↔ ∀ j ∈ S, entry rows[v]!.toList j = entry rows[u]!.toList j := by
  simp [agree]

theorem row_mem (hu : u < rows.size) : rows[u]!.toList ∈ classOf rows := mem_classOf.2 ⟨u, hu, rfl⟩

theorem row_inj (hH : IsClass k n (classOf rows)) (hu : u < rows.size) (hv : v < rows.size)
    (same : rows[v]!.toList = rows[u]!.toList) : v = u := by
  have index (u) (hu : u < rows.size) : (classOf rows).idxOf rows[u]!.toList = u := by
    simpa [classOf, hu] using hH.1.idxOf_getElem u (by simpa [classOf])
  rw [← index v hv, same, index u hu]

/-! ## Upper bounds: a teaching set for each row -/

/-- For each coordinate and label, the rows that show it. -/
def holders (n : Nat) (rows : Array Row) : Array (Std.HashMap Nat (Array Nat)) :=
  .ofFn (n := n) fun j => (groups (fun v => label rows[v]! j) (List.range rows.size)).map fun _ group => group.toArray

/-- The shortest of the lists of rows that share a label of row `u` on `S`. Every rival is in it. -/
def suspects (holders : Array (Std.HashMap Nat (Array Nat))) (row : Row) (best : Array Nat) : List Nat → Array Nat
  | [] => best
  | j :: S =>
    let sharing := (holders[j]?.bind (·[label row j]?)).getD best
    suspects holders row (if sharing.size < best.size then sharing else best) S

theorem mem_suspects {best : Array Nat} (hv : v < rows.size) (member : v ∈ best) (same : agree rows u v S) :
    v ∈ suspects (holders n rows) rows[u]! best S := by
  induction S generalizing best with
  | nil => exact member
  | cons j S ih =>
    obtain ⟨here, later⟩ := List.forall_mem_cons.1 (agree_iff.1 same)
    refine ih ?_ (agree_iff.2 later)
    split <;> try exact member
    cases found : (holders n rows)[j]?.bind (·[label rows[u]! j]?) with
    | none => exact member
    | some sharing =>
      simp only [holders, Array.getElem?_ofFn, Option.bind_eq_some_iff, Option.dite_none_right_eq_some,
        Option.some.injEq] at found
      obtain ⟨_, ⟨_, rfl⟩, found⟩ := found
      obtain ⟨group, grouped, rfl⟩ := Option.map_eq_some_iff.1 (Std.HashMap.getElem?_map.symm.trans found)
      have := eq_of_mem_toList_groups (Std.HashMap.mem_toList_iff_getElem?_eq_some.2 grouped)
      simpa [this] using ⟨hv, here⟩

/-- Each row has a teaching set among the rows whose `rank` is no lower than its own. -/
def checkTaught (n : Nat) (rows : Array Row) (value : Nat) (rank : Nat → Nat) (taught : List (Nat × List Nat)) : Job :=
  .spend (100 * rows.size * (n + 1)) >>
  let (holders, all) := (holders n rows, Array.range rows.size)
  taught |> Job.each fun (u, S) =>
    let suspects := suspects holders rows[u]! all S
    .spend (100 * (S.length + 1) + 2 * suspects.size * (S.length + 3)) >> Job.check do
    require (increasing S ∧ ∀ j ∈ S, j < n) s!"a teaching set must be strictly increasing and below {n}"
    require (S.length ≤ value) s!"row {u} has {S.length} coordinates, above the value {value}"
    require (suspects.all fun v => !agree rows u v S || v == u || rank v < rank u)
      s!"another row agrees with row {u} on its set"

theorem checkTaught_sound {rank : Nat → Nat} {taught : List (Nat × List Nat)} {W : List Word}
    (ok : (checkTaught n rows value rank taught).Passes) (listed : u ∈ taught.map (·.1))
    (later : ∀ w ∈ W, ∃ v < rows.size, rows[v]!.toList = w ∧ rank u ≤ rank v) :
    ∃ S, Teaches n W rows[u]!.toList S ∧ S.length ≤ value := by
  obtain ⟨⟨u, S⟩, member, rfl⟩ := List.mem_map.1 listed
  have ok := (Job.passes_each.1 ok.2 _ member).2
  simp only [Job.passes_check, bind_ok, require_ok] at ok
  obtain ⟨⟨sorted, range⟩, small, alone⟩ := ok
  refine ⟨S, ⟨nodup_of_increasing sorted, range, fun w hw same => ?_⟩, small⟩
  obtain ⟨v, hv, rfl, high⟩ := later w hw
  have := Array.all_eq_true'.1 alone v (mem_suspects hv (Array.mem_range.2 hv) (agree_iff.2 same))
  simp only [agree_iff.2 same, Bool.not_true, Bool.false_or, Bool.or_eq_true, beq_iff_eq, decide_eq_true_eq] at this
  rw [this.resolve_right (Nat.not_lt.2 high)]

def readSets (proof : Json) : Reading (List (List Nat)) :=
  proof.itemsAt "sets" fun set => (·.toList) <$> set.integers "a teaching set"

def checkCount (what : String) (count m : Nat) : Check := require (count = m) s!"there are {count} {what} for {m} rows"

def atMost : Rule fun n _ => TeachingAtMost n where
  check _ n rows _ value proof := .check (checkValue n value) >>
    Job.reading (do proof.plainProof ["sets"]; readSets proof) fun sets =>
      .check (checkCount "sets" sets.length rows.size) >>
        checkTaught n rows value (fun _ => 0) ((List.range rows.size).zip sets)
  sound _ _ ok w member := by
    obtain ⟨sets, count, ok⟩ := Job.of_reading ok.2
    obtain ⟨u, hu, rfl⟩ := mem_classOf.1 member
    refine checkTaught_sound ok ?_ fun w hw => have ⟨v, hv, same⟩ := mem_classOf.1 hw; ⟨v, hv, same, Nat.le_refl _⟩
    rw [List.map_fst_zip (by simp [require_ok.1 count])]
    exact List.mem_range.2 hu

theorem exists_least {α : Type} (f : α → Nat) {xs : List α} (nonempty : xs ≠ []) : ∃ x ∈ xs, ∀ y ∈ xs, f x ≤ f y := by
  induction xs with
  | nil => contradiction
  | cons x xs ih =>
    by_cases empty : xs = []
    · simp [empty]
    obtain ⟨y, member, least⟩ := ih empty
    by_cases low : f x ≤ f y
    · exact ⟨x, .head _, by grind⟩
    · exact ⟨y, .tail _ member, by grind⟩

def recursiveAtMost : Rule fun n _ => RecursiveTeachingAtMost n where
  check _ n rows _ value proof := .check (checkValue n value) >>
    Job.reading (do proof.plainProof ["order", "sets"]; return (← proof.listAt "order", ← readSets proof))
      fun (order, sets) =>
      .check (require (order.mergeSort = List.range rows.size) s!"the order must name each of the {rows.size} rows once") >>
      .check (checkCount "sets" sets.length order.length) >>
      let places := order.zipIdx.foldl (fun places (u, i) => places.setIfInBounds u i) (.replicate rows.size 0)
      checkTaught n rows value (label places) (order.zip sets)
  sound {_ _ _ rows _ _} _ _ ok W sub nonempty := by
    obtain ⟨⟨order, sets⟩, whole, count, ok⟩ := Job.of_reading ok.2
    dsimp only at ok
    generalize label _ = rank at ok
    have index (w) (hw : w ∈ W) : ∃ v ∈ (List.range rows.size).filter (rows[·]!.toList ∈ W), rows[v]!.toList = w :=
      have ⟨v, hv, same⟩ := mem_classOf.1 (sub hw)
      ⟨v, List.mem_filter.2 ⟨List.mem_range.2 hv, decide_eq_true (same ▸ hw)⟩, same⟩
    obtain ⟨_, some⟩ := List.exists_mem_of_ne_nil W nonempty
    obtain ⟨u, hu, first⟩ := exists_least rank ((index _ some).elim fun _ found => List.ne_nil_of_mem found.1)
    obtain ⟨inside, member⟩ := List.mem_filter.1 hu
    refine ⟨_, of_decide_eq_true member, checkTaught_sound ok ?_ fun w hw => ?_⟩
    · rw [List.map_fst_zip (Nat.le_of_eq (require_ok.1 count).symm)]
      exact List.mem_mergeSort.1 (require_ok.1 whole ▸ inside)
    · obtain ⟨v, hv, same⟩ := index w hw
      exact ⟨v, List.mem_range.1 (List.mem_filter.1 hv).1, same, first v hv⟩

/-! ## Lower bounds: steps that leave a row a rival in every case -/

inductive Step
  | split (j : Nat)
  | rivals (rivals : List Nat)

/-- Up to `room` of the candidates may be added to the coordinates that are chosen. -/
structure Case where
  chosen : List Nat
  candidates : List Nat
  room : Nat

/-- Whatever is added, another row of the subclass agrees with row `u` on it all. -/
def Case.Hard (rows : Array Row) (inside : Nat → Bool) (u : Nat) (case : Case) : Prop :=
  ∀ T ⊆ case.candidates, T.length ≤ case.room →
    ∃ v < rows.size, v ≠ u ∧ inside v ∧ agree rows u v case.chosen ∧ agree rows u v T

def checkRivals (rows : Array Row) (inside : Nat → Bool) (u : Nat) (case : Case) (rivals : List Nat) : Check := do
  require (rivals ≠ [] ∧ increasing rivals) "the rivals must be one or more, and strictly increasing"
  rivals |> each fun v => require (v < rows.size ∧ v ≠ u ∧ inside v ∧ agree rows u v case.chosen) s!"row {v} is no rival"
  if case.room ≠ 0 then
    case.candidates |> each fun j =>
      let own := label rows[u]! j
      require (case.room * rivals.countP (label rows[·]! j != own) < rivals.length)
        s!"{rivals.length} rivals are too few for {case.room} more coordinates such as {j}"

variable {inside : Nat → Bool} {case : Case}

theorem checkRivals_sound {rivals : List Nat} (ok : checkRivals rows inside u case rivals = .ok ()) :
    case.Hard rows inside u := fun T sub small => by
  simp only [checkRivals, bind_ok, require_ok, each_ok] at ok
  obtain ⟨⟨nonempty, -⟩, valid, few⟩ := ok
  have some := List.length_pos_iff.2 nonempty
  suffices told : rivals.countP (!agree rows u · T) < rivals.length by
    obtain ⟨v, member, same⟩ : ∃ v ∈ rivals, agree rows u v T := by
      simpa using mt List.countP_eq_length.2 (Nat.ne_of_lt told)
    exact have ⟨hv, other, inside, chosen⟩ := valid v member; ⟨v, hv, other, inside, chosen, same⟩
  by_cases full : case.room = 0
  · simpa [List.eq_nil_of_length_eq_zero (Nat.le_zero.1 (full ▸ small)), agree] using some
  simp only [ne_eq, full, not_false_eq_true, if_true, each_ok, require_ok] at few
  have each (T : List Nat) (sub : T ⊆ case.candidates) :
      case.room * rivals.countP (!agree rows u · T) ≤ T.length * (rivals.length - 1) := by
    induction T with
    | nil => simp [agree]
    | cons j T ih =>
      have union (vs : List Nat) : vs.countP (!agree rows u · (j :: T)) ≤
          vs.countP (label rows[·]! j != label rows[u]! j) + vs.countP (!agree rows u · T) := by
        induction vs <;> simp only [List.countP_cons, List.countP_nil, agree, List.all_cons] at * <;> grind
      have := Nat.mul_le_mul_left case.room (union rivals)
      have := few j (sub (.head _))
      have := ih fun _ later => sub (.tail _ later)
      simp only [List.length_cons, Nat.mul_add, Nat.add_mul] at *
      omega
  have := Nat.le_of_mul_le_mul_left (Nat.le_trans (each T sub) (Nat.mul_le_mul_right _ small)) (Nat.pos_of_ne_zero full)
  omega

def checkSteps (rows : Array Row) (inside : Nat → Bool) (u : Nat) : List Case → List Step → Job
  | cases, [] => require cases.isEmpty s!"{cases.length} cases are left after the last step"
  | [], _ :: _ => .check (.error "no case is left for a step")
  | case :: cases, .rivals rivals :: steps =>
    .spend (100 + 5 * rivals.length * (case.chosen.length + case.candidates.length)) >>
    .check (checkRivals rows inside u case rivals) >> checkSteps rows inside u cases steps
  | case :: cases, .split j :: steps =>
    .spend (100 + 50 * case.candidates.length) >>
    .check (require (j ∈ case.candidates ∧ 0 < case.room) s!"coordinate {j} is no candidate, or there is no room for it") >>
    let others := case.candidates.filter (· != j)
    checkSteps rows inside u (⟨j :: case.chosen, others, case.room - 1⟩ :: { case with candidates := others } :: cases) steps

theorem checkSteps_sound {cases : List Case} {steps : List Step} (ok : (checkSteps rows inside u cases steps).Passes) :
    ∀ case ∈ cases, case.Hard rows inside u := by
  fun_induction checkSteps rows inside u cases steps with
  | case1 => simp_all
  | case2 => simp
  | case3 _ _ _ _ ih => exact List.forall_mem_cons.2 ⟨checkRivals_sound ok.2.1, ih ok.2.2⟩
  | case4 case cases j _ ih =>
    have all := ih ok.2.2
    simp only [List.forall_mem_cons] at all ⊢
    refine ⟨fun T sub small => ?_, all.2.2⟩
    by_cases chosen : j ∈ T
    · have shorter : (T.filter (· != j)).length < T.length := List.length_filter_lt_length_iff_exists.2 ⟨j, chosen, by simp⟩
      obtain ⟨v, hv, other, inside, here, there⟩ := all.1 _ (List.filter_subset _ sub) (show _ ≤ case.room - 1 by omega)
      simp only [agree_iff, List.forall_mem_cons] at here there ⊢
      exact ⟨v, hv, other, inside, here.2, by grind⟩
    · exact all.2.1 T (fun i hi => List.mem_filter.2 ⟨sub hi, by grind⟩) small

/-- Row `u` has no teaching set of fewer than `value` coordinates among the rows that are `inside`. -/
def checkHard (rows : Array Row) (candidates : List Nat) (inside : Nat → Bool) (value u : Nat) (steps : List Step) : Job :=
  .located (fun _ => s!"row {u}") <| .check (require (u < rows.size) s!"it is not below {rows.size}") >>
    checkSteps rows inside u (if value = 0 then [] else [⟨[], candidates, value - 1⟩]) steps

theorem checkHard_sound {steps : List Step} {W : List Word} (hH : IsClass k n (classOf rows))
    (ok : (checkHard rows (rootCandidates n rows) inside value u steps).Passes)
    (sub : ∀ v < rows.size, inside v → rows[v]!.toList ∈ W) :
    u < rows.size ∧ ∀ S, Teaches n W rows[u]!.toList S → value ≤ S.length := by
  have hu := require_ok.1 ok.1
  refine ⟨hu, fun S teaches => Nat.le_of_not_lt fun small => ?_⟩
  obtain ⟨twin, twins⟩ := exists_twin n rows
  obtain ⟨v, hv, other, inside, -, same⟩ := checkSteps_sound ok.2 ⟨[], rootCandidates n rows, value - 1⟩ (by grind)
    (S.map twin) (List.forall_mem_map.2 fun j hj => (twins j (teaches.2.1 j hj)).1) (by simp; omega)
  refine other (row_inj hH hu hv (teaches.2.2 _ (sub v hv inside) fun j hj => ?_))
  exact ((twins j (teaches.2.1 j hj)).2 _ (row_mem hv) _ (row_mem hu)).1 (agree_iff.1 same _ (List.mem_map_of_mem hj))

def readSteps (json : Json) : Reading (List Step) := do
  (← json.items "the steps").toList.mapM fun
    | step@(.array _) => return .rivals (← step.integers "the rivals").toList
    | step => return .split (← step.integer "a step's coordinate")

def atLeast : Rule fun n _ => TeachingAtLeast n where
  check _ n rows _ value proof := .check (checkValue n value) >>
    Job.reading (do proof.plainProof ["row", "steps"]; return (← proof.integerAt "row", ← readSteps (← proof.member "steps")))
      fun (u, steps) => .spend (100 * rows.size * (n + 1)) >> checkHard rows (rootCandidates n rows) (fun _ => true) value u steps
  sound hH _ ok :=
    have ⟨_, ok⟩ := Job.of_reading ok.2
    have ⟨hu, hard⟩ := checkHard_sound hH ok.2 fun _ hv _ => row_mem hv
    ⟨_, row_mem hu, hard⟩

def recursiveAtLeast : Rule fun n _ => RecursiveTeachingAtLeast n where
  check _ n rows _ value proof := .check (checkValue n value) >>
    Job.reading (do proof.plainProof ["rows", "steps"]; return (← proof.listAt "rows", ← proof.itemsAt "steps" readSteps))
      fun (subclass, steps) =>
      .check (require (subclass ≠ [] ∧ increasing subclass) "the rows must be one or more, and strictly increasing") >>
      .check (checkCount "lists of steps" steps.length subclass.length) >> .spend (100 * rows.size * (n + 1)) >>
      let (inside, candidates) := (Std.HashSet.ofList subclass, rootCandidates n rows)
      subclass.zip steps |> Job.each fun (u, steps) => checkHard rows candidates inside.contains value u steps
  sound {_ n _ rows value _} hH _ ok := by
    obtain ⟨⟨subclass, steps⟩, some, count, -, ok⟩ := Job.of_reading ok.2
    have hard (u) (member : u ∈ subclass) : u < rows.size ∧
        ∀ S, Teaches n (subclass.map (rows[·]!.toList)) rows[u]!.toList S → value ≤ S.length := by
      rw [← List.map_fst_zip (Nat.le_of_eq (require_ok.1 count).symm)] at member
      obtain ⟨pair, found, rfl⟩ := List.mem_map.1 member
      exact checkHard_sound hH (Job.passes_each.1 ok pair found) fun _ _ inside =>
        List.mem_map_of_mem (by simpa using inside)
    exact ⟨_, List.forall_mem_map.2 fun u member => row_mem (hard u member).1, by simpa using (require_ok.1 some).1,
      List.forall_mem_map.2 fun u member => (hard u member).2⟩

end Sauer.Teaching
