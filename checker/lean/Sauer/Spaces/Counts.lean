import Sauer.Spaces.Conditions
import Sauer.Theory.Sums

/-! # Induction over boxes: what lemmas about smaller spaces say of the sizes of a class's slices -/

namespace Sauer

/-- No class in the space with more than `value` rows obeys the claim's upper bounds on measures. -/
structure Lemma where
  space : Space
  value : Nat

/-- The conditions that the proof of a lemma shows no class to meet. -/
def Lemma.conditions (lemma : Lemma) (c : Conditions) : Conditions :=
  { ℓ := c.ℓ, atMost := c.atMost, leastRows := some (lemma.value + 1) }

structure Lemma.Holds (n : Nat) (atMost : List Bound) (lemma : Lemma) : Prop where
  valid : lemma.space.Valid
  coordinates : lemma.space.n = n
  few : ∀ H, H.Nodup → H ⊆ lemma.space.words → (∀ bound ∈ atMost, bound.Holds .atMost n H) → H.length ≤ lemma.value

/-- How a part of the space is limited: by a lemma, with the order of its coordinates, or by its number of words. -/
abbrev Limit := Option (Nat × List Nat)

structure CountEntry where
  j : Nat
  slices : Array Limit
  rests : Array Limit

/-- The class has `N` to `T` rows, and `least[a]` to `most[a]` of them have the label `a` at `j`. -/
structure Counts where
  j : Nat
  k : Nat
  N : Nat
  T : Nat
  least : Array Nat
  most : Array Nat

structure Counts.Hold (counts : Counts) (H : List Word) : Prop where
  size : counts.N ≤ H.length ∧ H.length ≤ counts.T
  labels : ∀ h ∈ H, entry h counts.j < counts.k
  slices : ∀ a < counts.k, label counts.least a ≤ H.countP (entry · counts.j == a) ∧
    H.countP (entry · counts.j == a) ≤ label counts.most a

variable {space : Space} {c : Conditions} {lemmas : Array Lemma} {H : List Word} {j N T : Nat}

/-! ## The limit of one part -/

def Limit.value (lemmas : Array Lemma) (words : List Word) (inPart : Word → Bool) : Limit → Nat
  | none => words.countP inPart
  | some (i, _) => (lemmas[i]?.map (·.value)).getD 0

/-- Once its labels at `j` are renamed and its coordinates reordered, the part lies in the lemma's space. -/
def Limit.check (n : Nat) (lemmas : Array Lemma) (words : List Word) (inPart : Word → Bool) (j : Nat)
    (rename : Permutation) : Limit → Check
  | none => .ok ()
  | some (i, order) =>
    match lemmas[i]?, Permutation.ofList n order with
    | none, _ => .error s!"lemma {i} is not proved before its use"
    | _, none => .error s!"the coordinates of a limit must list each number below {n} once"
    | some lemma, some order =>
      require (lemma.space.holdsAll ((words.filter inPart).map ((Symmetry.renameAt j rename).trans (.reorder order)).apply))
        s!"the space of lemma {i} lacks a word of the part"

theorem Limit.check_sound {limit : Limit} {inPart : Word → Bool} {rename : Permutation} (valid : space.Valid)
    (meets : Meets space c H) (known : ∀ lemma ∈ lemmas, lemma.Holds space.n c.atMost)
    (ok : limit.check space.n lemmas space.words inPart j rename = .ok ()) :
    H.countP inPart ≤ limit.value lemmas space.words inPart := by
  have hH := meets.isClass valid
  have part : IsClass space.k space.n (H.filter inPart) :=
    ⟨hH.1.sublist List.filter_sublist, List.filter_sublist.subset.trans hH.2⟩
  have sub : H.filter inPart ⊆ space.words.filter inPart := List.filter_subset _ meets.allowed
  rw [List.countP_eq_length_filter]
  obtain _ | ⟨i, order⟩ := limit
  · rw [value, List.countP_eq_length_filter]; exact part.1.length_le_of_subset sub
  simp only [check] at ok
  split at ok
  · contradiction
  · contradiction
  next lemma order found _ =>
  generalize (Symmetry.renameAt j rename).trans (.reorder order) = σ at ok
  obtain ⟨lemmaValid, coordinates, few⟩ := known lemma (Array.mem_of_getElem? found)
  have inside := (List.map_subset σ.apply sub).trans (Space.holdsAll_sound (require_ok.1 ok))
  by_cases empty : H.filter inPart = []
  · simp [empty]
  simpa [value, found] using few _ (σ.nodup_map part) inside fun bound member =>
    bound.measure.laws.falls (σ.embeddingBack hH List.filter_sublist.subset)
      ⟨σ.nodup_map part, inside.trans (coordinates ▸ lemmaValid.subset)⟩ hH (by simpa [-List.filter_eq_nil_iff] using empty)
      (meets.atMost bound member)

/-! ## The counts along one coordinate -/

def CountEntry.check (space : Space) (lemmas : Array Lemma) (count : CountEntry) : Check := do
  let (j, k, words) := (count.j, space.alphabet count.j, space.words)
  require (j < space.n) s!"the coordinate {j} is not below {space.n}"
  require (count.slices.size = k ∧ count.rests.size = k) s!"coordinate {j} needs {k} limits of each kind"
  List.range k |> each fun a => within s!"label {a} at coordinate {j}" do
    count.slices[a]!.check space.n lemmas words (entry · j == a) j (.exchange a 0)
    count.rests[a]!.check space.n lemmas words (entry · j != a) j (.toLast a k)

def CountEntry.counts (space : Space) (lemmas : Array Lemma) (N T : Nat) (count : CountEntry) : Counts :=
  let (j, k, words) := (count.j, space.alphabet count.j, space.words)
  let least := ((List.range k).map fun a => N - count.rests[a]!.value lemmas words (entry · j != a)).toArray
  let total := ((List.range k).map (label least)).sum
  let most := (List.range k).map fun a =>
    min (count.slices[a]!.value lemmas words (entry · j == a)) (T - (total - label least a))
  ⟨j, k, N, T, least, most.toArray⟩

theorem countP_below_succ {a : Nat} :
    H.countP (entry · j < a + 1) = H.countP (entry · j < a) + H.countP (entry · j == a) := by
  induction H <;> grind

theorem sum_slices {k : Nat} (labels : ∀ h ∈ H, entry h j < k) :
    ((List.range k).map fun a => H.countP (entry · j == a)).sum = H.length := by
  rw [← List.countP_eq_length.2 fun h hh => decide_eq_true (labels h hh)]
  clear labels
  induction k with
  | zero => simp
  | succ k ih => rw [countP_below_succ, ← ih]; simp [List.range_succ]

theorem CountEntry.check_sound {count : CountEntry} (valid : space.Valid) (meets : Meets space c H)
    (known : ∀ lemma ∈ lemmas, lemma.Holds space.n c.atMost) (size : N ≤ H.length ∧ H.length ≤ T)
    (ok : count.check space lemmas = .ok ()) : (count.counts space lemmas N T).Hold H := by
  simp only [check, bind_ok, require_ok, each_ok, within_ok, List.mem_range] at ok
  obtain ⟨hj, -, limits⟩ := ok
  have labels (h) (hh : h ∈ H) := (valid.inside h (meets.allowed hh)).2 _ hj
  have get {k a : Nat} (f : Nat → Nat) (ha : a < k) : label ((List.range k).map f).toArray a = f a := by simp [label, ha]
  have low (a) (ha : a < space.alphabet count.j) :
      label (count.counts space lemmas N T).least a ≤ H.countP (entry · count.j == a) := by
    have rest := Limit.check_sound valid meets known (limits a ha).2
    have split : H.length = H.countP (entry · count.j == a) + H.countP (entry · count.j != a) := by
      rw [List.length_eq_countP_add_countP (entry · count.j == a)]
      exact congrArg _ (List.countP_congr (by simp))
    simp only [counts, get _ ha]
    omega
  refine ⟨size, labels, fun a ha => ⟨low a ha, ?_⟩⟩
  -- What the slices have beyond their least is at least what this one has.
  change a < space.alphabet count.j at ha
  let extra (b) := H.countP (entry · count.j == b) - label (count.counts space lemmas N T).least b
  have one := le_sum_of_mem (f := extra) (List.mem_range.2 ha)
  have whole := sum_le_sum (xs := List.range (space.alphabet count.j))
    (f := fun b => label (count.counts space lemmas N T).least b + extra b)
    (g := fun b => H.countP (entry · count.j == b)) fun b hb => by have := low b (List.mem_range.1 hb); simp only [extra]; omega
  rw [sum_add, sum_slices labels] at whole
  have own := le_sum_of_mem (f := label (count.counts space lemmas N T).least) (List.mem_range.2 ha)
  have slice := Limit.check_sound valid meets known (limits a ha).1
  have low := low a ha
  simp only [extra, counts] at one whole own low ⊢
  rw [get _ ha]
  omega

def Counts.leaveNoSize (counts : Counts) : Bool :=
  (List.range counts.k).any (fun a => label counts.most a < label counts.least a) ||
    ((List.range counts.k).map (label counts.most)).sum < counts.N

theorem Counts.Hold.leave_size {counts : Counts} (hold : counts.Hold H) : ¬counts.leaveNoSize := by
  have whole := sum_le_sum fun a ha => (hold.slices a (List.mem_range.1 ha)).2
  rw [sum_slices hold.labels] at whole
  simp only [leaveNoSize, Bool.or_eq_true, List.any_eq_true, List.mem_range, decide_eq_true_eq]
  rintro (⟨a, ha, crossed⟩ | few)
  · have := hold.slices a ha; omega
  · exact Nat.not_le_of_lt few (Nat.le_trans hold.size.1 whole)

/-! ## The sizes `N` and `T` -/

/-- Where removing rows can break no other condition, a class with the fewest rows will do. -/
def Conditions.top (space : Space) (c : Conditions) : Nat :=
  let words := space.words.length
  let T := min words (c.mostRows.getD words)
  if c.atLeast.isEmpty ∧ space.required.length ≤ c.floor ∧ 0 < c.floor then min T c.floor else T

theorem Meets.exists_sized (meets : Meets space c H) (valid : space.Valid) :
    ∃ G, Meets space c G ∧ G.length ≤ c.top space := by
  have floor := meets.floor_le
  have words := meets.nodup.length_le_of_subset meets.allowed
  have most : H.length ≤ c.mostRows.getD space.words.length := by
    cases bound : c.mostRows
    · exact words
    · exact meets.mostRows _ bound
  simp only [Conditions.top]
  split
  case isFalse => exact ⟨H, meets, by omega⟩
  next free =>
  obtain ⟨G, nodup, required, sub, size⟩ := exists_between meets.nodup meets.required free.2.1 floor
  have hH := meets.isClass valid
  have nonempty : G ≠ [] := List.length_pos_iff.1 (by omega)
  refine ⟨G, ⟨nodup, nonempty, sub.trans meets.allowed, required, fun most bound => ?_, fun least bound => ?_,
    fun bound member => ?_, by simp [List.isEmpty_iff.1 free.1]⟩, by omega⟩
  · have := meets.mostRows _ bound; omega
  · simp [size, Conditions.floor, bound]
  · exact bound.measure.laws.falls (.ofSubset sub) ⟨nodup, sub.trans hH.2⟩ hH nonempty (meets.atMost bound member)

end Sauer
