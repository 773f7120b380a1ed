import Sauer.Results.Maximum
import Sauer.Spaces.Bounds
import Sauer.Spaces.Cases
import Sauer.Spaces.Distinct

/-! # The claim `census`: a list that has each maximum class in `[k]^n` exactly once, up to symmetry -/

namespace Sauer

open Encoding Formula

variable {k n ℓ d : Nat}

/-- `bound`, without Pascal's triangle. -/
def quickBound (k n ℓ d : Nat) : Nat :=
  ((List.range (d + 1)).map fun i => quickChoose n i * (k - min ℓ k) ^ i * min ℓ k ^ (n - i)).sum

@[simp] theorem quickBound_eq : quickBound k n ℓ d = bound k n ℓ d := by simp [quickBound, bound, quickChoose_eq]

def maximumConditions (ℓ d size : Nat) : Conditions := { ℓ, mostRows := size, leastRows := size, atMost := [⟨.ds, ℓ, d⟩] }

theorem meets_maximum {H : List Word} (positive : 0 < bound k n ℓ d) :
    Meets (.power k n) (maximumConditions ℓ d (bound k n ℓ d)) H ↔ IsMaximum k n ℓ d H := by
  have ds : (⟨.ds, ℓ, d⟩ : Bound).Holds .atMost n H ↔ DimensionAtMost n ℓ H d := .rfl
  constructor
  · exact fun meets => ⟨⟨meets.nodup, meets.allowed⟩, ds.1 (meets.atMost _ (.head _)),
      Nat.le_antisymm (meets.mostRows _ rfl) (meets.leastRows _ rfl)⟩
  · exact fun ⟨hH, small, size⟩ => ⟨hH.1, List.length_pos_iff.1 (size ▸ positive), hH.2, nofun,
      by rintro _ ⟨⟩; omega, by rintro _ ⟨⟩; omega, List.forall_mem_singleton.2 (ds.2 small), nofun⟩

/-- Part 7 of the formula: every projection on `d + 1` coordinates is maximum, and the class holds no copy. -/
def censusPart (k n ℓ d : Nat) (copies : List (List Word)) : Formula Variable :=
  let patterns := quickBound k (d + 1) ℓ d
  (forSets (.power k n) (d + 1) fun S =>
    atMost (.power k n) (.patterns ℓ S false) patterns >> atLeast (.power k n) (.patterns ℓ S true) patterns) >>
  forEach copies fun copy => notAllOf ((copy.mergeSort fun v w => !w < v).map fun w => .atom (.member (.H, w)))

theorem holds_censusPart {copies : List (List Word)} {c : Conditions} {swaps : List (Symmetry (Space.power k n).n)} {world : World}
    (hk : 0 < k) (hℓ : 0 < ℓ) (maximum : IsMaximum k n ℓ d (world .H)) (nonempty : world .H ≠ [])
    (noCopy : ∀ copy ∈ copies, ¬copy ⊆ world .H) : (censusPart k n ℓ d copies).Holds (meaning (.power k n) c swaps world) := by
  refine ⟨holds_forSets fun S chosen size => ?_, holds_forEach.2 fun copy member => holds_notAllOf.2 fun all =>
    noCopy copy member fun w hw => value_member.1 (List.forall_mem_map.1 all w (List.mem_mergeSort.2 hw))⟩
  have count : patternCount S (world .H) = quickBound k (d + 1) ℓ d := by
    rw [quickBound_eq, ← size]
    exact (Results.maximum_projection hk hℓ maximum chosen.1 chosen.2 (nodup_eraseDups _) fun _ => List.mem_eraseDups).2.2
  have sub : world .H ⊆ (Space.power k n).words := maximum.1.2
  refine ⟨holds_atMost ?_, holds_atLeast ?_ ?_⟩
  · rw [count_negative (by simp [Counter.literals]), count_patterns sub, count]
    exact Nat.le_refl _
  · obtain ⟨_, member⟩ := List.exists_mem_of_ne_nil _ nonempty
    exact count ▸ List.length_pos_of_mem (List.mem_eraseDups.2 (List.mem_map_of_mem member))
  · rw [count_positive (by simp [Counter.literals]), count_patterns sub, count]
    exact Nat.le_refl _

/-- The class with its symmetry. -/
def readCopy (k n : Nat) (classes : Array (List Word)) : Json → Reading ({ H // H ∈ classes } × Symmetry n)
  | .array #[i, symmetry] => do
    let i ← i.integer "the class of a copy"
    if listed : i < classes.size then return (⟨classes[i], by simp⟩, ← readSymmetry (.power k n) symmetry)
    else malformed s!"the class of a copy must be below {classes.size}"
  | _ => malformed "a copy must be [class, symmetry]"

def tableOf (H : List Word) : Array Row := (H.map List.toArray).toArray

@[simp] theorem classOf_tableOf {H : List Word} : classOf (tableOf H) = H := by simp [classOf, tableOf, Function.comp_def]

def checkCensus (k n ℓ d : Nat) (classes : List (List Word)) (proof : Json) : Job :=
  .reading (do
    proof.plainProof ["maximum", "copies", "symmetries", "tree"]
    return (← proof.itemsAt "maximum" pure, ← proof.itemsAt "copies" (readCopy k n classes.toArray), ← proof.member "tree"))
    fun (proofs, copies, tree) =>
  .check (require (0 < k ∧ 0 < ℓ ∧ d ≤ n) s!"the list size must be above 0, and the degree at most {n}") >>
  .check (require (classes ≠ [] ∧ proofs.length = classes.length) "there must be one or more classes, with a proof for each") >>
  payForWords (.power k n) >> .spend ((d + 1) ^ 2 * (n + 100)) >>
  let size := quickBound k n ℓ d
  (classes.zip proofs |> Job.each fun (H, proof) => .check (checkClass k n (tableOf H)) >>
    .check (require (H.length = size) s!"a class has {H.length} rows, but the bound is {size}") >>
    checkOfLabels k n (tableOf H) (.bound .ds .atMost ℓ d) proof) >>
  checkDistinct n (classes.map tableOf) >>
  withSwaps (.power k n) proof fun swaps =>
    let c := maximumConditions ℓ d size
    .spend (copies.length * size * 100 * (n + 1)) >>
    refute (.power k n) c (formula (.power k n) c [] swaps >> censusPart k n ℓ d (copies.map fun (H, σ) => H.1.map σ.apply)) tree

theorem checkCensus_sound {classes : List (List Word)} {proof : Json} (ok : (checkCensus k n ℓ d classes proof).Passes) :
    IsCensus k n ℓ d classes := by
  obtain ⟨⟨proofs, copies, tree⟩, ok⟩ := Job.of_reading ok
  simp only [Job.passes_andThen, Job.passes_check, require_ok, Job.passes_each, quickBound_eq] at ok
  obtain ⟨⟨hk, hℓ, -⟩, ⟨listed, count⟩, -, -, each, distinct, ok⟩ := ok
  have maximum (H) (member : H ∈ classes) : IsMaximum k n ℓ d H ∧ H ≠ [] := by
    rw [← List.map_fst_zip (Nat.le_of_eq count.symm)] at member
    obtain ⟨pair, found, rfl⟩ := List.mem_map.1 member
    obtain ⟨table, size, small⟩ := each pair found
    have small : DimensionAtMost n ℓ (classOf (tableOf pair.1)) d := checkOfLabels_sound (checkClass_sound table) small
    exact ⟨⟨by simpa using checkClass_sound table, by simpa using small, size⟩, by simpa using classOf_ne_nil table⟩
  have positive : 0 < bound k n ℓ d := have ⟨H, member⟩ := List.exists_mem_of_ne_nil _ listed
    (maximum H member).1.2.2 ▸ List.length_pos_iff.2 (maximum H member).2
  refine ⟨fun H member => (maximum H member).1, ?_, fun H given => Classical.byContradiction fun missing => ?_⟩
  · simpa [List.pairwise_map] using checkDistinct_sound (k := k)
      (List.forall_mem_map.2 fun H member => by simpa using (maximum H member).1.1) distinct
  obtain ⟨swaps, areSwaps, -, ok⟩ := withSwaps_sound ok
  have stated : (maximumConditions ℓ d (bound k n ℓ d)).Valid :=
    ⟨fun zero => Nat.ne_of_gt positive (Option.some.inj zero), List.forall_mem_singleton.2 Rat.natCast_nonneg, nofun⟩
  obtain ⟨world, meets, iso, holds⟩ :=
    formula_satisfied (counts := []) Space.valid_power stated ((meets_maximum positive).2 given) areSwaps (by simp)
  have image := (meets_maximum positive).1 meets
  refine refute_sound Space.valid_power stated meets (holds_andThen.2 ⟨holds, holds_censusPart hk hℓ image meets.nonempty ?_⟩) ok
  refine List.forall_mem_map.2 fun (⟨G, member⟩, σ) _ sub => ?_
  have member : G ∈ classes := by simpa using member
  have listed := (maximum G member).1
  refine missing ⟨G, member, Isomorphic.trans ⟨σ, fun w => ⟨fun hw => ?_, (sub ·)⟩⟩ (iso.symm given.1)⟩
  -- The copy has as many rows as the class that holds it.
  refine Classical.byContradiction fun outside => ?_
  have := (List.nodup_cons.2 ⟨outside, σ.nodup_map listed.1⟩).length_le_of_subset (List.cons_subset.2 ⟨hw, sub⟩)
  simp [listed.2.2, image.2.2] at this
  omega

end Sauer
