import Std.Data.HashSet
import Sauer.Checker.Rules
import Sauer.SpaceClaims
import Sauer.Theory.Weights

/-! # The rules of a space, and what follows from them -/

namespace Sauer

namespace Space

/-- The size of the largest alphabet. -/
def k : Space → Nat
  | .power k _ => k
  | .box alphabets .. => alphabets.foldr max 1

def alphabet : Space → Nat → Nat
  | .power k _, _ => k
  | .box alphabets .., j => entry alphabets j

def allowed : Space → Option (List Word)
  | .power .. => none
  | .box _ allowed _ => allowed

/-- A label for each alphabet, and below its size. -/
def inBox : (alphabets : List Nat) → Word → Bool
  | [], [] => true
  | k :: alphabets, a :: w => a < k && inBox alphabets w
  | _, _ => false

theorem inBox_iff {alphabets : List Nat} {w : Word} : inBox alphabets w ↔ w ∈ Box.points alphabets := by
  induction alphabets generalizing w <;> cases w <;> simp [inBox, Box.points, *]

/-- Whether these are all words of the space. A box is not listed, since it may be huge. -/
def holdsAll (ws : List Word) : Space → Bool
  | .power k n => ws.all fun w => w.length = n ∧ ∀ a ∈ w, a < k
  | .box alphabets none _ => ws.all (inBox alphabets)
  | .box _ (some allowed) _ => let index := Std.HashSet.ofList allowed; ws.all index.contains

variable {space : Space} {ws : List Word} {w : Word} {j : Nat}

theorem holdsAll_sound (all : space.holdsAll ws) : ws ⊆ space.words := by
  intro w
  obtain _ | ⟨_, _ | _, _⟩ := space <;> simp [holdsAll, inBox_iff] at all <;> simpa [words, mem_words] using all w

def check : Space → Check
  | .power k _ => require (0 < k) "the alphabet is empty"
  | space@(.box alphabets allowed required) => do
    require (∀ k ∈ alphabets, 0 < k) "an alphabet is empty"
    require (increasing (allowed.getD []) ∧ (allowed.getD []).all (inBox alphabets))
      "the allowed words must be words of the box, in strictly increasing order"
    require (increasing required ∧ space.holdsAll required)
      "the required words must be words of the space, in strictly increasing order"

structure Valid (space : Space) : Prop where
  sorted : space.words.Pairwise (· < ·)
  inside : ∀ w ∈ space.words, w.length = space.n ∧ ∀ j < space.n, entry w j < space.alphabet j
  required : space.required.Nodup

theorem points_sorted {alphabets : List Nat} : (Box.points alphabets).Pairwise (· < ·) := by
  induction alphabets with
  | nil => simp [Box.points]
  | cons k alphabets ih =>
    simp only [Box.points, List.pairwise_flatMap, List.pairwise_map, List.forall_mem_map]
    exact ⟨fun _ _ => ih.imp List.Lex.cons, List.pairwise_lt_range.imp fun lt _ _ _ _ => .rel lt⟩

theorem sorted_of_increasing (ok : increasing ws) : ws.Pairwise (· < ·) := by
  fun_induction increasing ws with
  | case1 x y rest ih =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at ok
    exact .cons (List.forall_mem_cons.2 ⟨ok.1, fun _ hz => List.lt_trans ok.1 (List.rel_of_pairwise_cons (ih ok.2) hz)⟩)
      (ih ok.2)
  | case2 xs short => match xs with
    | [] | [_] => simp
    | x :: y :: rest => exact (short x y rest rfl).elim

theorem valid_power {k n : Nat} : (power k n).Valid :=
  ⟨by rw [words, ← Box.points_replicate]; exact points_sorted, fun _ => mem_words_iff_entry.1, .nil⟩

theorem check_sound (ok : space.check = .ok ()) : space.Valid := by
  obtain _ | ⟨alphabets, allowed, required⟩ := space
  · exact valid_power
  simp only [check, bind_ok, require_ok, List.all_eq_true, inBox_iff] at ok
  obtain ⟨-, ⟨sorted, inside⟩, apart, -⟩ := ok
  cases allowed
  · exact ⟨points_sorted, fun _ => Box.mem_points.1, nodup_of_increasing apart⟩
  · exact ⟨sorted_of_increasing sorted, fun w hw => Box.mem_points.1 (inside w hw), nodup_of_increasing apart⟩

theorem alphabet_le : space.alphabet j ≤ space.k := by
  obtain _ | ⟨alphabets, _, _⟩ := space
  · exact Nat.le_refl _
  · simp only [alphabet, k, entry]
    induction alphabets generalizing j with
    | nil => simp
    | cons a alphabets ih => cases j with
      | zero => exact Nat.le_max_left ..
      | succ j => exact Nat.le_trans ih (Nat.le_max_right ..)

theorem Valid.nodup (valid : space.Valid) : space.words.Nodup :=
  valid.sorted.imp (S := (· ≠ ·)) fun lt same => List.lt_irrefl _ (same ▸ lt)

theorem Valid.subset (valid : space.Valid) : space.words ⊆ Sauer.words space.k space.n := fun w hw =>
  have ⟨length, below⟩ := valid.inside w hw
  mem_words_iff_entry.2 ⟨length, fun j hj => Nat.lt_of_lt_of_le (below j hj) alphabet_le⟩

end Space

theorem Meets.isClass {space : Space} {c : Conditions} {H : List Word} (meets : Meets space c H) (valid : space.Valid) :
    IsClass space.k space.n H :=
  ⟨meets.nodup, fun _ hh => valid.subset (meets.allowed hh)⟩

end Sauer
