import Sauer.Checker.Work
import Sauer.Theory.Symmetry

/-!
# No two classes of a list are isomorphic

Rows get colours that every isomorphism keeps, and only classes with the same sum of colours are compared.
Between two of those, a search tries to match the rows one by one so that the columns group them alike.
-/

namespace Sauer.Distinct

variable {k n : Nat} {G H : List Word} {v w : Word} {σ : Symmetry n}

/-- Rows, each with its colour. -/
abbrev Coloured := List (Word × Nat)

/-- The number of coordinates at which two rows agree. -/
def agreement (coordinates : List Nat) (v w : Word) : Nat :=
  coordinates.countP fun j => entry v j == entry w j

/-- A row's next colour sums up how far it is from the rows of each colour. -/
def recolour (coordinates : List Nat) (rows : Coloured) : Coloured :=
  rows.map fun row =>
    (row.1, (rows.map fun other => (hash (other.2, agreement coordinates row.1 other.1)).toUInt32.toNat).sum)

/-- More rounds leave fewer classes to the search. Any number is sound. -/
def rounds : Nat := 6

def colour (n : Nat) (H : List Word) : Coloured := rounds.repeat (recolour (List.range n)) (H.map (·, 0))

/-- For each column, the first row that agrees there with each row. -/
def groupings (n : Nat) (rows : List Word) : List (List Nat) :=
  (List.range n).map fun j => rows.map fun row => rows.findIdx (entry · j == entry row j)

/-- The rows `matched` have been given these `images`. Check that this cannot go on through all of `rest`. -/
def noMatching (n : Nat) (targets : Coloured) (failure : Unit → String) (matched images : List Word) :
    (rest : Coloured) → Job
  | [] => .check (.error (failure ()))
  | (row, own) :: rest =>
    Job.spend (10 * targets.length) >> Job.each (fun (image, _) =>
      Job.spend (20 * (n + 1) ^ 2 * (matched.length + 2) ^ 2) >>
        if (groupings n (image :: images)).isPerm (groupings n (row :: matched)) then
          noMatching n targets failure (row :: matched) (image :: images) rest
        else .check (.ok ())) (targets.filter (·.2 == own))

/-- A class with its place in the list, and the sum of its colours. -/
structure Entry where
  place : Nat
  rows : Coloured
  total : Nat

def Entry.of (n : Nat) (rows : Array Row) (place : Nat) : Entry :=
  let rows := colour n (classOf rows)
  ⟨place, rows, (rows.map (·.2)).sum⟩

def checkPair (n : Nat) (a b : Entry) : Job :=
  Job.spend (10 * a.rows.length) >>
    if a.rows.length = b.rows.length then
      noMatching n b.rows (fun _ => s!"the classes {a.place} and {b.place} are isomorphic") [] [] a.rows
    else .check (.ok ())

/-- The entries are sorted by their totals, so those with one total stand together. -/
def checkSorted (n : Nat) : List Entry → Job
  | [] => .check (.ok ())
  | a :: later => Job.each (checkPair n a) (later.takeWhile (·.total ≤ a.total)) >> checkSorted n later

theorem perm_source (σ : Symmetry n) : ((List.range n).map σ.source.apply).Perm (List.range n) := by
  refine (List.perm_ext_iff_of_nodup (List.pairwise_map.2 (List.nodup_range.imp (by simp))) List.nodup_range).2
    fun j => ?_
  simp only [List.mem_map, List.mem_range]
  exact ⟨fun ⟨i, hi, same⟩ => same ▸ (σ.source_lt i).2 hi, fun hj => ⟨_, σ.undo_lt.2 hj, by simp⟩⟩

theorem agree_apply {j : Nat} (hj : j ∈ List.range n) : (entry (σ.apply v) j == entry (σ.apply w) j) =
    (entry v (σ.source.apply j) == entry w (σ.source.apply j)) := by
  rw [Bool.eq_iff_iff]
  simp [Symmetry.entry_apply (List.mem_range.1 hj)]

theorem agreement_apply : agreement (List.range n) (σ.apply v) (σ.apply w) = agreement (List.range n) v w := by
  rw [agreement, agreement, ← (perm_source σ).countP_eq (fun j => entry v j == entry w j), List.countP_map]
  exact List.countP_congr fun j hj => by rw [agree_apply hj]; rfl

theorem groupings_apply (rows : List Word) : (groupings n (rows.map σ.apply)).Perm (groupings n rows) := by
  refine .trans (.of_eq ?_) ((perm_source σ).map _)
  rw [List.map_map]
  exact List.map_congr_left fun j hj => by
    simp only [List.map_map, List.findIdx_map, Function.comp_def, agree_apply hj]

/-- An isomorphism keeps the colours. -/
theorem colour_apply (image : H.Perm (G.map σ.apply)) :
    (colour n H).Perm ((colour n G).map fun row => (σ.apply row.1, row.2)) := by
  unfold colour
  induction rounds with
  | zero => simpa [Nat.repeat, Function.comp_def] using image.map (·, 0)
  | succ r ih =>
    refine (ih.map _).trans (.of_eq ?_)
    simp only [Nat.repeat]
    rw [recolour, List.map_map, List.map_map]
    refine List.map_congr_left fun row _ => ?_
    simp only [Function.comp_def, (ih.map _).sum_nat, List.map_map, agreement_apply]

theorem noMatching_fails {targets rest : Coloured} {failure : Unit → String} (matched : List Word)
    (kept : ∀ row ∈ rest, (σ.apply row.1, row.2) ∈ targets) :
    ¬(noMatching n targets failure matched (matched.map σ.apply) rest).Passes := by
  induction rest generalizing matched with
  | nil => simp [noMatching]
  | cons row rest ih =>
    obtain ⟨first, kept⟩ := List.forall_mem_cons.1 kept
    intro ok
    have := (Job.passes_each.1 ok.2 _ (List.mem_filter.2 ⟨first, by simp⟩)).2
    dsimp only at this
    rw [← List.map_cons, if_pos (List.isPerm_iff.2 (groupings_apply _))] at this
    exact ih (row.1 :: matched) kept this

/-- Some symmetry maps the rows of `a` onto those of `b`, and keeps their colours. -/
def Entry.Matches (n : Nat) (a b : Entry) : Prop :=
  a.total = b.total ∧ ∃ σ : Symmetry n, b.rows.Perm (a.rows.map fun row => (σ.apply row.1, row.2))

theorem matches_of_isomorphic {a b : Array Row} {i j : Nat} (ha : IsClass k n (classOf a))
    (hb : IsClass k n (classOf b)) (iso : Isomorphic n (classOf a) (classOf b)) :
    (Entry.of n a i).Matches n (.of n b j) := by
  obtain ⟨σ, same⟩ := iso
  have perm := colour_apply ((List.perm_ext_iff_of_nodup hb.1 (σ.nodup_map ha)).2 same)
  exact ⟨by simpa [Entry.of, Function.comp_def] using (perm.map (·.2)).sum_nat.symm, σ, perm⟩

theorem checkSorted_sound {entries : List Entry} (sorted : entries.Pairwise (·.total ≤ ·.total))
    (ok : (checkSorted n entries).Passes) : entries.Pairwise (¬Entry.Matches n · ·) := by
  induction sorted with
  | nil => exact .nil
  | @cons a later _ sorted ih =>
    refine .cons (fun b hb ⟨total, σ, perm⟩ => ?_) (ih ok.2)
    have near : b ∈ later.takeWhile (·.total ≤ a.total) := by
      clear ih ok perm
      induction sorted <;> grind [List.takeWhile_cons]
    have := (Job.passes_each.1 ok.1 b near).2
    dsimp only at this
    rw [if_pos (by simpa using perm.length_eq.symm)] at this
    exact noMatching_fails (σ := σ) [] (fun _ member => perm.mem_iff.2 (List.mem_map_of_mem member)) this

end Distinct

open Distinct in
/-- No symmetry maps one of these classes on `n` coordinates onto another. -/
def checkDistinct (n : Nat) (classes : List (Array Row)) : Job :=
  Job.spend (classes.map fun rows => 1000 + rounds * rows.size ^ 2 * (50 + 2 * (n + 2) ^ 2)).sum >>
    checkSorted n ((classes.zipIdx.map fun (rows, i) => Entry.of n rows i).mergeSort (·.total ≤ ·.total))

open Distinct in
theorem checkDistinct_sound {k n : Nat} {classes : List (Array Row)}
    (valid : ∀ rows ∈ classes, IsClass k n (classOf rows)) (ok : (checkDistinct n classes).Passes) :
    classes.Pairwise fun a b => ¬Isomorphic n (classOf a) (classOf b) := by
  have apart := checkSorted_sound ((List.pairwise_mergeSort (by grind) (by grind) _).imp (by simp)) ok.2
  have either := (List.mergeSort_perm _ _).pairwise
    (apart.imp (S := fun a b => ¬(a.Matches n b ∧ b.Matches n a)) fun differ both => differ both.1)
    fun differ both => differ both.symm
  rw [← List.zipIdx_map_fst 0 classes, List.pairwise_map]
  refine (List.pairwise_map.1 either).imp_of_mem fun ha hb differ iso => ?_
  have ha := valid _ (List.fst_mem_of_mem_zipIdx ha)
  have hb := valid _ (List.fst_mem_of_mem_zipIdx hb)
  exact differ ⟨matches_of_isomorphic ha hb iso, matches_of_isomorphic hb ha (iso.symm ha)⟩

end Sauer
