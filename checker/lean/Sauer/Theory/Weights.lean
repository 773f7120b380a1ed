import Sauer.Boxes
import Sauer.Theory.Counting
import Sauer.Theory.Sums
import Sauer.Theory.Words

/-! # The weight of a set counts the points of the box that are high on exactly that set -/

namespace Sauer.Box

variable {k n ℓ d a : Nat} {sizes S : List Nat} {e : Word} {test test' : List Nat → Bool}

theorem mem_points :
    e ∈ points sizes ↔ e.length = sizes.length ∧ ∀ j < sizes.length, entry e j < entry sizes j := by
  induction sizes generalizing e with
  | nil => simp [points]
  | cons k sizes ih => cases e <;> simp [points, ih, Nat.forall_lt_succ_left, entry] <;> grind

theorem nodup_points : (points sizes).Nodup := by
  induction sizes with
  | nil => simp [points]
  | cons k sizes ih =>
    simp only [points, List.Nodup, List.pairwise_flatMap, List.pairwise_map]
    exact ⟨fun _ _ => ih.imp (by simp), List.nodup_range.imp (by grind)⟩

theorem points_replicate : points (List.replicate n k) = words k n := by
  induction n <;> simp [points, words, List.replicate_succ, *]

/-- `coordinateSets` lists the sublists of `0, …, n-1`, and there are `2^n` entries, so it lists each once. -/
theorem coordinateSets_complete : (coordinateSets n).length = 2 ^ n ∧
    ∀ S, S ∈ coordinateSets n ↔ S.Sublist (List.range n) := by
  induction n with
  | zero => simp [coordinateSets]
  | succ n ih =>
    refine ⟨by simp [coordinateSets, ih.1]; omega, fun S => ?_⟩
    simp only [coordinateSets, List.mem_append, List.mem_map, ih.2, List.range_succ_eq_map,
      List.sublist_cons_iff, List.sublist_map_iff]
    exact or_congr (by simp only [eq_comm])
      ⟨fun ⟨_, ⟨T, sub, first⟩, second⟩ => ⟨_, second.symm, T, sub, first.symm⟩,
        fun ⟨_, second, T, sub, first⟩ => ⟨_, ⟨T, sub, first.symm⟩, second.symm⟩⟩

theorem highCoordinates_cons : highCoordinates ℓ (a :: e) =
    if ℓ ≤ a then 0 :: (highCoordinates ℓ e).map (· + 1) else (highCoordinates ℓ e).map (· + 1) := by
  simp [highCoordinates, List.range_succ_eq_map, List.filter_cons, List.filter_map, Function.comp_def, entry]

/-- The first coordinate is outside the set, or inside it. -/
theorem sumOver_cons : sumOver (k :: sizes) ℓ test =
    min ℓ k * sumOver sizes ℓ (fun S => test (S.map (· + 1))) +
      (k - ℓ) * sumOver sizes ℓ (fun S => test (0 :: S.map (· + 1))) := by
  simp [sumOver, coordinateSets, List.filter_map, Function.comp_def, weight, sum_mul]
  rfl

theorem countP_points :
    (points sizes).countP (fun e => test (highCoordinates ℓ e)) = sumOver sizes ℓ test := by
  induction sizes generalizing test with
  | nil => cases passes : test [] <;> simp [points, sumOver, coordinateSets, highCoordinates, weight, passes]
  | cons k sizes ih =>
    rw [sumOver_cons, ← ih, ← ih, show k - ℓ = k - min ℓ k by omega, ← sum_range_split, points,
      List.countP_flatMap]
    congr 2
    funext a
    by_cases high : ℓ ≤ a <;> simp [Function.comp_def, highCoordinates_cons, high]

theorem sumOver_mono (weaker : ∀ S, test S → test' S) : sumOver sizes ℓ test ≤ sumOver sizes ℓ test' := by
  simpa only [← countP_points] using List.countP_mono_left fun e _ => weaker _

/-- With one alphabet for all coordinates, the bound for a box is that of Theorem 2.1. -/
theorem bound_replicate : bound (List.replicate n k) ℓ d = Sauer.bound k n ℓ d := by
  rw [bound, ← countP_points, points_replicate, ← length_allowed, List.countP_eq_length_filter]
  refine congrArg List.length (List.filter_congr fun e he => ?_)
  have := mem_allowed (h := e) (k := k) (n := n) (ℓ := ℓ) (d := d)
  simp only [allowed, List.mem_filter, he, true_and, decide_eq_true_eq] at this
  simp only [this]

/-- The bounds for the dimensions `0, …, d`, by Pascal's rule with weights. -/
def boundsUpTo (ℓ d : Nat) (sizes : List Nat) : List Nat :=
  sizes.foldr (fun k row => List.zipWith (min ℓ k * · + (k - ℓ) * ·) row (0 :: row))
    (List.replicate (d + 1) 1)

theorem boundsUpTo_eq : boundsUpTo ℓ d sizes = (List.range (d + 1)).map (bound sizes ℓ) := by
  induction sizes with
  | nil =>
    exact List.ext_getElem (by simp [boundsUpTo])
      (by simp [boundsUpTo, bound, sumOver, coordinateSets, weight])
  | cons k sizes ih =>
    rw [boundsUpTo, List.foldr_cons, ← boundsUpTo, ih]
    refine List.ext_getElem (by simp) fun i _ _ => ?_
    have none : sumOver sizes ℓ (fun _ => false) = 0 := by simp [← countP_points]
    cases i <;> simp [bound, sumOver_cons, none]

/-- `bound`, in about `n · d` steps. -/
def quickBound (sizes : List Nat) (ℓ d : Nat) : Nat :=
  entry (boundsUpTo ℓ (min d sizes.length) sizes) (min d sizes.length)

theorem quickBound_eq : quickBound sizes ℓ d = bound sizes ℓ d := by
  rw [quickBound, boundsUpTo_eq, entry_eq_getElem (by simp), List.getElem_map, List.getElem_range]
  simp only [bound, ← countP_points]
  refine List.countP_congr fun e he => ?_
  have : (highCoordinates ℓ e).length ≤ (List.range e.length).length := List.length_filter_le ..
  have := (mem_points.1 he).1
  grind

end Sauer.Box
