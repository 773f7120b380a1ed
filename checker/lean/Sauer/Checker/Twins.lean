import Sauer.Checker.Columns
import Sauer.Checker.Groups
import Sauer.Theory.PseudoCube

/-! # Twin coordinates: a pseudo-cube can be moved onto the first of each set of twins -/

namespace Sauer

variable {κ : Type} [BEq κ] [Hashable κ] [LawfulBEq κ] {n ℓ : Nat} {rows : Array Row}

/-- For each `i < n`, the first index that has the same key. -/
@[inline] def firstAlike (key : Nat → κ) (n : Nat) : Array Nat :=
  let found := groups key (List.range n)
  .ofFn (n := n) fun i => (found.getD (key i) []).headD 0

theorem firstAlike_eq {key : Nat → κ} {i : Nat} (hi : i < n) :
    (firstAlike key n)[i]! = ((List.range n).filter (key · == key i)).headD 0 := by
  simp [firstAlike, hi, getD_groups]

theorem firstAlike_spec (key : Nat → κ) {i : Nat} (hi : i < n) :
    (firstAlike key n)[i]! < n ∧ key (firstAlike key n)[i]! = key i := by
  have member : i ∈ (List.range n).filter (key · == key i) := by simp [hi]
  suffices (firstAlike key n)[i]! ∈ (List.range n).filter (key · == key i) by simpa using this
  rw [firstAlike_eq hi]
  generalize (List.range n).filter _ = group at member
  cases group <;> simp_all

theorem firstAlike_eq_iff (key : Nat → κ) {a b : Nat} (ha : a < n) (hb : b < n) :
    (firstAlike key n)[a]! = (firstAlike key n)[b]! ↔ key a = key b :=
  ⟨fun same => by rw [← (firstAlike_spec key ha).2, same, (firstAlike_spec key hb).2],
    fun same => by rw [firstAlike_eq ha, firstAlike_eq hb, same]⟩

/-- How a column splits the rows, whatever its labels: for each row, the first with its label. -/
def partition (column : Column) : Array Nat :=
  if column.narrow then
    let first := Array.ofFn (n := column.width) fun a => column.labels.findIdx (· == a.val)
    column.labels.map (first.getD · 0)
  else firstAlike (label column.labels) column.labels.size

theorem partition_eq_iff {column : Column} {a b : Nat} (ha : a < column.labels.size) (hb : b < column.labels.size) :
    (partition column)[a]! = (partition column)[b]! ↔ label column.labels a = label column.labels b := by
  unfold partition
  split
  · have value (i) (hi : i < column.labels.size) : label column.labels i = column.labels[i] := by simp [label, hi]
    have found (i) (hi : i < column.labels.size) :
        column.labels[column.labels.findIdx (· == column.labels[i])]? = column.labels[i] := by
      have inside : column.labels.findIdx (· == column.labels[i]) < column.labels.size :=
        Array.findIdx_lt_size_of_exists ⟨_, Array.getElem_mem hi, beq_self_eq_true _⟩
      simpa [inside] using Array.findIdx_getElem (w := inside)
    have belowA := value a ha ▸ column.below a
    have belowB := value b hb ▸ column.below b
    rw [value a ha, value b hb, getElem!_pos _ a (by simpa), getElem!_pos _ b (by simpa)]
    simp only [Array.getElem_map, Array.getD_eq_getD_getElem?, Array.getElem?_ofFn, belowA, belowB, dite_true,
      Option.getD_some]
    exact ⟨fun same => Option.some.inj (by rw [← found a ha, ← found b hb, same]), fun same => by rw [same]⟩
  · exact firstAlike_eq_iff _ ha hb

/-- The coordinates that have no twin with a smaller index. -/
def withoutTwins (columns : Array Column) : List Nat :=
  let partitions := columns.map partition
  let first := firstAlike (partitions[·]!) columns.size
  (List.range columns.size).filter fun j => first[j]! = j

def rootCandidates (n : Nat) (rows : Array Row) : List Nat := withoutTwins (columnsOf n rows)

def Twins (H : List Word) (i j : Nat) : Prop :=
  ∀ p ∈ H, ∀ q ∈ H, entry p i = entry q i ↔ entry p j = entry q j

theorem twins_of_partition {i j : Nat} (same : partition (columnOf rows i) = partition (columnOf rows j)) :
    Twins (classOf rows) i j := by
  intro p hp q hq
  obtain ⟨a, ha, rfl⟩ := mem_classOf.1 hp
  obtain ⟨b, hb, rfl⟩ := mem_classOf.1 hq
  have size (j) : (columnOf rows j).labels.size = rows.size := Array.size_ofFn
  simp only [← label_eq, ← label_columnOf ha, ← label_columnOf hb]
  rw [← partition_eq_iff (size i ▸ ha) (size i ▸ hb), ← partition_eq_iff (size j ▸ ha) (size j ▸ hb), same]

theorem exists_twin (n : Nat) (rows : Array Row) : ∃ twin : Nat → Nat,
    ∀ j < n, twin j ∈ rootCandidates n rows ∧ Twins (classOf rows) (twin j) j := by
  let key (j : Nat) := ((columnsOf n rows).map partition)[j]!
  refine ⟨((firstAlike key n)[·]!), fun j hj => ?_⟩
  obtain ⟨inside, same⟩ := firstAlike_spec key hj
  rw [rootCandidates, withoutTwins, show (columnsOf n rows).size = n from Array.size_ofFn]
  refine ⟨List.mem_filter.2 ⟨List.mem_range.2 inside,
    decide_eq_true ((firstAlike_eq_iff key inside hj).2 same)⟩, twins_of_partition ?_⟩
  have value (j) (hj : j < n) : key j = partition (columnOf rows j) := by simp [key, columnsOf, hj]
  rw [← value _ inside, same, value j hj]

theorem Cube.map_twins {H P : List Word} {S : List Nat} {twin : Nat → Nat} (cube : Cube ℓ S P)
    (hℓ : 0 < ℓ) (sub : P ⊆ H) (nodup : S.Nodup) (twins : ∀ j ∈ S, Twins H (twin j) j) :
    (S.map twin).Nodup ∧ Cube ℓ (S.map twin) P := by
  constructor
  · -- Two rows on a line in direction j differ at j and agree at i, so i and j are not twins.
    refine List.pairwise_map.2 (nodup.imp_of_mem fun {i j} hi hj differ same => ?_)
    obtain ⟨p, hp⟩ := List.exists_mem_of_ne_nil P cube.1
    obtain ⟨N, hN, apart, long, agree⟩ := cube.2 p hp j hj
    match N with
    | [] | [_] => simp at long <;> omega
    | a :: b :: _ =>
      have ha := sub (hN (a := a) (by simp))
      have hb := sub (hN (a := b) (by simp))
      have : entry a j = entry b j := by
        rw [← twins j hj a ha b hb, ← same, twins i hi a ha b hb,
          agree a (by simp) i hi differ, agree b (by simp) i hi differ]
      simp [this] at apart
  · refine ⟨cube.1, fun p hp => List.forall_mem_map.2 fun j hj => ?_⟩
    obtain ⟨N, hN, apart, long, agree⟩ := cube.2 p hp j hj
    refine ⟨N, hN, List.pairwise_map.2 ((List.pairwise_map.1 apart).imp_of_mem ?_), long, ?_⟩
    · exact fun ha hb => mt (twins j hj _ (sub (hN ha)) _ (sub (hN hb))).1
    · exact fun q hq => List.forall_mem_map.2 fun i hi differ =>
        (twins i hi q (sub (hN hq)) p (sub hp)).2 (agree q hq i hi fun same => differ (same ▸ rfl))

end Sauer
