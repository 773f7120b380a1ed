import Sauer.Refutation.Binary

/-! # Replaying the parts of a certificate from their files, on every core -/

namespace Sauer

open Refutation

/-- A link could lead outside the folder, and a pipe may never end. So only a regular file is opened. -/
def replayPart (folder : System.FilePath) (part : Part) : BaseIO (Finding part.problem.Refuted) := do
  let path := folder / s!"{part.name}.lrat"
  let replay : IO (Finding part.problem.Refuted) := do
    if (← path.symlinkMetadata).type != .file then return .undecided "it is not a regular file"
    let handle ← IO.FS.Handle.mk path .read
    replayStream part.problem (handle.read (2 ^ 20))
  return (← replay.toBaseIO).toOption.getD (.undecided "its file is missing, or cannot be read")

/-- Start a task for each part. The result waits for them in order, so it does not depend on which ends first. -/
def startParts (folder : System.FilePath) : (parts : List Part) → BaseIO (Unit → Finding (AllRefuted parts))
  | [] => return fun _ => .proved nofun
  | part :: later => do
    let task ← BaseIO.asTask (replayPart folder part)
    let others ← startParts folder later
    return fun _ => match task.get with
      | .rejected reason => .rejected s!"part '{part.name}': {reason}"
      | .undecided reason => .undecided s!"part '{part.name}': {reason}"
      | .proved first => match others () with
        | .proved rest => .proved (List.forall_mem_cons.2 ⟨first, rest⟩)
        | .rejected reason => .rejected reason
        | .undecided reason => .undecided reason

def replayParts (folder : System.FilePath) (parts : List Part) : IO (Finding (AllRefuted parts)) :=
  return (← startParts folder parts) ()

end Sauer
