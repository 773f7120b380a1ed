import Sauer.Theory.Density
import Sauer.Theory.PseudoCube
import Sauer.Theory.Symmetry

/-! # The maximum density does not fall under an embedding, and is at most `n` -/

namespace Sauer

variable {k n ℓ j : Nat} {G H W : List Word} {g h : Word} {μ : Rat}

/-- The term of `excess` for one direction. -/
def excessAt (ℓ j : Nat) (H : List Word) : Nat :=
  ((H.map (·.eraseIdx j)).eraseDups.map fun f => (edge H j f).length - ℓ).sum

theorem excessAt_le_length : excessAt ℓ j H ≤ H.length := by
  have total := sum_filter_le (xs := H) (f := fun _ => 1) (nodup_eraseDups (H.map (·.eraseIdx j))) (·.eraseIdx j)
  simp only [sum_const, Nat.one_mul] at total
  exact Nat.le_trans (sum_le_sum fun _ _ => Nat.sub_le ..) total

theorem densityAtMost_self : DensityAtMost n ℓ H n := fun W _ nonempty => by
  have small : excess n ℓ W ≤ W.length * n := by
    simpa [sum_const, excess, excessAt] using sum_le_sum (xs := List.range n) fun j _ => excessAt_le_length (ℓ := ℓ) (j := j) (H := W)
  have := div_le_div (a := excess n ℓ W) (p := n) (List.length_pos_iff.2 nonempty) Nat.one_pos (by grind)
  grind [density]

theorem eraseIdx_eq_iff (first : g.length = n) (second : h.length = n) :
    g.eraseIdx j = h.eraseIdx j ↔ ∀ i < n, i ≠ j → entry g i = entry h i := by
  constructor
  · intro same i _ differs
    have := congrArg (·[if i < j then i else i - 1]?) same
    simp only [List.getElem?_eraseIdx] at this
    grind [entry]
  · refine fun agree => List.ext_getElem? fun i => ?_
    have := agree i
    have := agree (i + 1)
    grind [entry]

theorem exists_edge_rows (j : Nat) (H : List Word) :
    ∃ R ⊆ H, R.map (·.eraseIdx j) = (H.map (·.eraseIdx j)).eraseDups :=
  exists_preimage fun _ => List.mem_eraseDups.1

namespace Embedding

variable (e : Embedding n G H) {k' : Nat}

theorem same_edge_iff (hG : IsClass k n G) (hH : IsClass k' n H) (hg : g ∈ G) (hh : h ∈ G) (hj : j < n) :
    (e.image g).eraseIdx (e.place j) = (e.image h).eraseIdx (e.place j) ↔ g.eraseIdx j = h.eraseIdx j := by
  rw [eraseIdx_eq_iff (hG.length_eq hg) (hG.length_eq hh),
    eraseIdx_eq_iff (hH.length_eq (e.image_mem g hg)) (hH.length_eq (e.image_mem h hh))]
  constructor
  · refine fun agree i hi differs => (e.agree_iff hg hh hi).1 (agree _ (e.place_lt i hi) fun same => differs ?_)
    rw [← e.back_place i hi, same, e.back_place j hj]
  · intro agree i hi differs
    rw [← e.place_back i hi] at differs ⊢
    exact (e.agree_iff hg hh (e.back_lt i hi)).2 (agree _ (e.back_lt i hi) fun same => differs (by rw [same]))

/-- Each edge goes into an edge of its own. -/
theorem excessAt_le (hG : IsClass k n G) (hH : IsClass k' n H) (hj : j < n) :
    excessAt ℓ j G ≤ excessAt ℓ (e.place j) H := by
  obtain ⟨R, sub, named⟩ := exists_edge_rows j G
  have apart : (R.map fun g => (e.image g).eraseIdx (e.place j)).Nodup :=
    List.pairwise_map.2 <| (List.pairwise_map.1 (named ▸ nodup_eraseDups _)).imp_of_mem fun hg hh =>
      mt (e.same_edge_iff hG hH (sub hg) (sub hh) hj).1
  refine Nat.le_trans ?_ (sum_le_of_support apart <| List.forall_mem_map.2 fun g hg _ =>
    List.mem_eraseDups.2 (List.mem_map_of_mem (f := (·.eraseIdx (e.place j))) (e.image_mem g (sub hg))))
  rw [excessAt, ← named, List.map_map, List.map_map]
  refine sum_le_sum fun g hg => Nat.sub_le_sub_right ?_ ℓ
  rw [← List.length_map e.image]
  refine ((e.nodup_image hG).sublist (List.filter_sublist.map _)).length_le_of_subset (List.forall_mem_map.2 fun h hh => ?_)
  obtain ⟨hh, on⟩ := List.mem_filter.1 hh
  exact List.mem_filter.2 ⟨e.image_mem h hh, beq_iff_eq.2 ((e.same_edge_iff hG hH hh (sub hg) hj).2 (eq_of_beq on))⟩

include e

theorem excess_le (hG : IsClass k n G) (hH : IsClass k' n H) : excess n ℓ G ≤ excess n ℓ H := by
  have apart : ((List.range n).map e.place).Nodup :=
    List.pairwise_map.2 <| List.nodup_range.imp_of_mem fun {i j} hi hj differ same => differ <| by
      rw [← e.back_place i (List.mem_range.1 hi), same, e.back_place j (List.mem_range.1 hj)]
  refine Nat.le_trans ?_ (sum_le_of_support (f := (excessAt ℓ · H)) apart <|
    List.forall_mem_map.2 fun j hj _ => List.mem_range.2 (e.place_lt j (List.mem_range.1 hj)))
  rw [List.map_map]
  exact sum_le_sum fun j hj => e.excessAt_le hG hH (List.mem_range.1 hj)

theorem densityAtLeast (hG : IsClass k n G) (hH : IsClass k' n H) (least : DensityAtLeast n ℓ G μ) :
    DensityAtLeast n ℓ H μ := by
  obtain ⟨W, sub, nonempty, dense⟩ := least
  have hW : IsClass k n W := ⟨hG.1.sublist sub, fun _ hw => hG.2 (sub.subset hw)⟩
  let V := H.filter (· ∈ W.map e.image)
  have hV : IsClass k' n V := ⟨hH.1.sublist List.filter_sublist, fun _ hv => hH.2 (List.mem_filter.1 hv).1⟩
  have into : Embedding n W V := { e with
    image_mem := fun w hw => List.mem_filter.2 ⟨e.image_mem w (sub.subset hw), decide_eq_true (List.mem_map_of_mem hw)⟩
    entry_image := fun w hw => e.entry_image w (sub.subset hw) }
  have size : V.length = W.length := Nat.le_antisymm
    (List.length_map (as := W) e.image ▸ hV.1.length_le_of_subset fun _ hv => of_decide_eq_true (List.mem_filter.1 hv).2)
    (into.length_le hW)
  have some := List.length_pos_iff.2 nonempty
  refine ⟨V, List.filter_sublist, List.length_pos_iff.1 (size ▸ some), Rat.le_trans dense (div_le_div some (size ▸ some) ?_)⟩
  rw [size, Nat.mul_comm]
  exact Nat.mul_le_mul_right _ (into.excess_le hW hV)

theorem densityAtMost (hG : IsClass k n G) (hH : IsClass k' n H) (most : DensityAtMost n ℓ H μ) :
    DensityAtMost n ℓ G μ := fun W sub nonempty =>
  have ⟨V, inside, hasRows, denser⟩ := e.densityAtLeast hG hH ⟨W, sub, nonempty, Rat.le_refl⟩
  Rat.le_trans denser (most V inside hasRows)

end Embedding

end Sauer
