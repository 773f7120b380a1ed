import Sauer.Boxes
import Sauer.Theory.Sums

/-! # The labels that a column uses -/

namespace Sauer

variable {k j a : Nat} {H P : List Word}

theorem mem_columnLabels : a ∈ columnLabels H j ↔ ∃ h ∈ H, entry h j = a := by simp [columnLabels]

theorem nodup_columnLabels : (columnLabels H j).Nodup := nodup_eraseDups _

theorem length_columnLabels_le (below : ∀ h ∈ H, entry h j < k) : (columnLabels H j).length ≤ k := by
  simpa using (nodup_columnLabels (H := H) (j := j)).length_le_of_subset (l₂ := List.range k)
    fun a ha => by grind [mem_columnLabels]

theorem length_columnLabels_mono (sub : P ⊆ H) : (columnLabels P j).length ≤ (columnLabels H j).length :=
  nodup_columnLabels.length_le_of_subset fun _ ha =>
    mem_columnLabels.2 ((mem_columnLabels.1 ha).imp fun _ h => ⟨sub h.1, h.2⟩)

end Sauer
