import Sauer.Checker.Supports
import Sauer.Checker.Work

/-! # The values of a step's polynomial, on its own row and the later ones -/

namespace Sauer

open Lean.Grind (Field)

/-- The value at each row where some term is not 0. -/
abbrev Values (F : Type) := Std.HashMap Nat F

variable {F : Type} [Field F] (ι : Nat → F) (scalar : Rat → F) (bits : F → Nat) (k : Nat)

/-- Of adding the term at `row` to `total`. Reducing a fraction takes time quadratic in its length. -/
def Term.price (term : Term) (row : Row) (total : F) : Nat :=
  let roots := term.factors.foldl (init := 0) fun roots f =>
    if label row f.j = f.v then roots else roots + (f.roots.getD []).length + 1
  let length := bits total + bits (scalar term.coefficient) + 2 * roots * bits (ι k)
  (4 * roots + 2) * (300 + length) + (min roots term.factors.length + 1) * length * length / 500

def Term.addTo (term : Term) (rows : Array Row) (Q : Values F) (i : Nat) : Values F :=
  Q.insert i (scalar term.coefficient * productAt ι rows[i]! term.factors + Q.getD i 0)

/-- Add the terms to `Q`, and go on with the sum. Finding a term's rows is paid for afterwards: for
one term it is no more than a pass over the class for each root. -/
def evaluating (table : Table) (t : Nat) (known : Supports) (Q : Values F) (terms : List Term)
    (next : Supports → Values F → Job) : Job :=
  match terms with
  | [] => next known Q
  | term :: terms =>
    let found := support table t table.all known term.factors
    let alive := found.live.toList.filter fun i => t ≤ label table.ranks i && !term.vanishes table.rows[i]!
    let length := term.factors.foldl (fun length f => length + 4 + (f.roots.getD []).length) 10
    Job.spend (alive.foldl (fun price i => price + term.price ι scalar bits k table.rows[i]! (Q.getD i 0))
      (found.cost + found.live.size * length)) >>
    evaluating table t found.supports (alive.foldl (term.addTo ι scalar table.rows) Q) terms next

variable {ι scalar bits k} {n t : Nat} {rows : Array Row} {ranks : Array Nat}

theorem getD_foldl_addTo {term : Term} {alive : List Nat} {Q : Values F} {i : Nat} (nodup : alive.Nodup) :
    (alive.foldl (term.addTo ι scalar rows) Q).getD i 0 =
      if i ∈ alive then scalar term.coefficient * productAt ι rows[i]! term.factors + Q.getD i 0 else Q.getD i 0 := by
  induction alive generalizing Q with
  | nil => simp
  | cons u alive ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    rw [List.foldl_cons, ih nodup, Term.addTo, Std.HashMap.getD_insert]
    by_cases same : u = i
    · simp [← same, fresh]
    · simp [same, Ne.symm same]

theorem evaluating_sound {known : Supports} {Q : Values F} {terms : List Term} {next : Supports → Values F → Job}
    (hold : known.Hold rows (Later rows ranks t))
    (passes : (evaluating ι scalar bits k (.of n rows ranks) t known Q terms next).Passes) :
    ∃ known sum, Supports.Hold rows (Later rows ranks t) known ∧
      (∀ i, Later rows ranks t i → sum.getD i 0 = sumAt ι scalar rows[i]! (Q.getD i 0) terms) ∧
      (next known sum).Passes := by
  induction terms generalizing known Q with
  | nil => exact ⟨known, Q, hold, fun _ _ => rfl, passes⟩
  | cons term terms ih =>
    obtain ⟨hold, nodup, listed⟩ := support_sound (n := n) (live := (Table.of n rows ranks).all) term.factors
      ⟨by simp [Table.of, List.nodup_range], fun i later => Array.mem_range.2 later.1⟩ (fun _ => id) hold
    obtain ⟨known, sum, hold, values, passes⟩ := ih hold passes.2
    refine ⟨known, sum, hold, fun i later => (values i later).trans ?_, passes⟩
    rw [getD_foldl_addTo (nodup.sublist List.filter_sublist), sumAt]
    cases zero : term.vanishes rows[i]!
    · have member := listed i ⟨later, by simpa [Term.vanishes] using zero⟩
      rw [if_pos (List.mem_filter.2 ⟨Array.mem_toList_iff.2 member, Bool.and_eq_true_iff.2
        ⟨decide_eq_true later.2, congrArg not zero⟩⟩)]
      rfl
    · simp [Table.of, zero]

end Sauer
