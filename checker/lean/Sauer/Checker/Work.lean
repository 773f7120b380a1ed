import Sauer.Checker.Rules
import Sauer.Refutation.Replay

/-!
# Checks that count their work

A `Job` is a sequence of checks with their prices. `Job.Passes` ignores the prices, so no soundness
proof mentions them: a wrong price can cost time or a verdict, and can never verify anything.
A unit of work is meant to take about a nanosecond.
-/

namespace Sauer

/-- The units allowed for a file: in step with its size, so that a small one is answered soon. -/
def workFor (bytes : Nat) : Nat := 10 ^ 9 + 10 ^ 6 * bytes

inductive Job
  | check (rule : Check)
  /-- Pay for what follows. Nothing that follows is computed unless it can be paid for. -/
  | spend (units : Nat)
  /-- Give up at a limit other than work. -/
  | stop (reason : String)
  /-- Written `first >> next`. -/
  | andThen (first : Job) (next : Unit → Job)
  /-- Say where a failure happened. -/
  | located (place : Unit → String) (job : Job)
  /-- The jobs numbered below `count`, on as many cores as there are. -/
  | parallel (count : Nat) (job : Nat → Job)
  /-- A refutation in a file of its own. Running the job only notes that it is owed. -/
  | part (part : Refutation.Part)

namespace Job

instance : Coe Check Job := ⟨check⟩

instance : AndThen Job := ⟨andThen⟩

/-- Every check in the job succeeds. -/
def Passes : Job → Prop
  | check rule => rule = .ok ()
  | spend _ => True
  | stop _ => False
  | andThen first next => first.Passes ∧ (next ()).Passes
  | located _ job => job.Passes
  | parallel count job => ∀ i < count, (job i).Passes
  | part owed => owed.problem.Refuted

@[specialize] def each {α : Type} (job : α → Job) : List α → Job
  | [] => check (.ok ())
  | x :: xs => job x >> each job xs

variable {first : Job} {next : Unit → Job} {job : Nat → Job} {n : Nat}

@[simp] theorem passes_check {rule : Check} : (check rule).Passes ↔ rule = .ok () := .rfl

@[simp] theorem passes_spend : (spend n).Passes ↔ True := .rfl

@[simp] theorem passes_stop {reason : String} : (stop reason).Passes ↔ False := .rfl

@[simp] theorem passes_andThen :
    (HAndThen.hAndThen first next : Job).Passes ↔ first.Passes ∧ (next ()).Passes := .rfl

@[simp] theorem passes_located {place : Unit → String} : (located place first).Passes ↔ first.Passes := .rfl

@[simp] theorem passes_parallel : (parallel n job).Passes ↔ ∀ i < n, (job i).Passes := .rfl

@[simp] theorem passes_each {α : Type} {job : α → Job} {xs : List α} :
    (each job xs).Passes ↔ ∀ x ∈ xs, (job x).Passes := by
  induction xs <;> simp [each, *]

/-- `before`, then the parts of a chain `a >> b >> ⋯`. -/
def links (before : Array Job) : Job → Array Job
  | andThen first next => links (before.push first) (next ())
  | last => before.push last

/-- A chain `a >> b >> ⋯` in parallel. Each part should put its work after a `spend` of its own. -/
def spread (chain : Job) : Job :=
  let parts := links #[] chain
  parallel parts.size fun i => parts.getD i (spend 0)

@[simp] theorem passes_spread {chain : Job} : chain.spread.Passes ↔ chain.Passes := by
  have (before : Array Job) : (∀ part ∈ links before chain, part.Passes) ↔ (∀ part ∈ before, part.Passes) ∧ chain.Passes := by
    fun_induction links before chain <;> simp [Passes, or_imp, forall_and, and_assoc, *]
  have := this #[]
  simp only [Array.not_mem_empty, false_imp_iff, implies_true, true_and] at this
  simp +contextual [← this, spread, Array.forall_mem_iff_forall_getElem]

inductive Result
  /-- The job passes if the parts that are `owed` hold. The last to be met comes first. -/
  | passed (unitsLeft : Nat) (owed : List Refutation.Part)
  | broken (reason : String)
  | undecided (reason : String)

def pastLimit : Result := .undecided "past the limit on work for a file of this size"

/-- Each task began with `given` units. They are charged in order, whichever finished first, so the
result depends on neither the load nor the number of cores. -/
def gather (given left : Nat) (owed : List Refutation.Part) : List (Task Result) → Result
  | [] => .passed left owed
  | task :: tasks =>
    match task.get with
    | .passed unused more =>
      if given - unused ≤ left then gather given (left - (given - unused)) (more ++ owed) tasks else pastLimit
    | stopped => stopped

/-- Run a job with `left` units of work. -/
def run (left : Nat) (owed : List Refutation.Part) : Job → Result
  | check (.ok ()) => .passed left owed
  | check (.error reason) => .broken reason
  | spend units => if units ≤ left then .passed (left - units) owed else pastLimit
  | stop reason => .undecided reason
  | andThen first next =>
    match first.run left owed with
    | .passed left owed => (next ()).run left owed
    | stopped => stopped
  | located place job =>
    match job.run left owed with
    | .broken reason => .broken (place () ++ ": " ++ reason)
    | other => other
  | parallel count job => gather left left owed ((List.range count).map fun i => .spawn fun _ => (job i).run left [])
  | part further => .passed left (further :: owed)

variable {given left after : Nat} {owed all : List Refutation.Part}

theorem passed_of_gather {tasks : List (Task Result)} (passed : gather given left owed tasks = .passed after all) :
    owed ⊆ all ∧ ∀ task ∈ tasks, ∃ unused more, task.get = .passed unused more ∧ more ⊆ all := by
  fun_induction gather given left owed tasks with
  | case1 => cases passed; simp
  | case2 _ _ _ _ _ _ got _ ih =>
    obtain ⟨sub, later⟩ := ih passed
    obtain ⟨more, before⟩ := List.append_subset.1 sub
    exact ⟨before, List.forall_mem_cons.2 ⟨⟨_, _, got, more⟩, later⟩⟩
  | case3 => contradiction
  | case4 _ _ _ _ stopped => exact (stopped _ _ passed).elim

theorem run_sound {job : Job} (passed : job.run left owed = .passed after all) :
    owed ⊆ all ∧ ((∀ part ∈ all, part.problem.Refuted) → job.Passes) := by
  induction job generalizing left after owed all with
  | check rule => cases rule <;> simp_all [run]
  | spend => simp only [run] at passed; split at passed <;> cases passed; simp
  | stop => contradiction
  | andThen first next one two =>
    simp only [run] at passed
    split at passed
    next middle =>
      obtain ⟨⟨before, first⟩, sub, second⟩ := And.intro (one middle) (two () passed)
      exact ⟨before.trans sub, fun paid => ⟨first fun part member => paid part (sub member), second paid⟩⟩
    next stopped => exact (stopped _ _ passed).elim
  | located place job ih =>
    simp only [run] at passed
    split at passed
    · contradiction
    · exact ih passed
  | parallel count job ih =>
    obtain ⟨before, tasks⟩ := passed_of_gather passed
    refine ⟨before, fun paid i hi => ?_⟩
    obtain ⟨_, _, passed, sub⟩ := tasks _ (List.mem_map_of_mem (List.mem_range.2 hi))
    exact (ih i passed).2 fun part member => paid part (sub member)
  | part further => cases passed; exact ⟨by simp, (· further (.head _))⟩

end Job

end Sauer
