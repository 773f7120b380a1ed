import Sauer.Parts
import Sauer.Reader.Report

/-! # The program `verified-check`: files in, text and an exit status out -/

open Sauer

def usage : String := "usage: verified-check [--json] [--no-work-limit] [--] FILE...

Checks certificates with code that is proved sound in Lean.
Exit status: 0 VERIFIED, 1 REJECTED, 2 bad usage, 3 UNDECIDED.

  --json           Answer with one line of JSON for each file.
  --no-work-limit  Finish a check that takes more work than the file's size allows."

/-- Stop one block past the limit on size, so that an endless stream is refused too. -/
def readFile (path : String) : IO ByteArray := do
  let handle ← IO.FS.Handle.mk path .read
  let mut bytes := ByteArray.empty
  for _ in [0:fileBytes / 2 ^ 20 + 1] do
    let block ← handle.read (2 ^ 20)
    if block.isEmpty then break
    bytes := bytes ++ block
  return bytes

structure Options where
  limited := true
  json := false

def checkFile (options : Options) (path : String) : IO UInt32 := do
  match ← (readFile path).toBaseIO with
  | .error error =>
    let cause := (toString error).takeWhile (· ≠ '\n')
    IO.eprintln s!"cannot read {escape path.toUTF8}: {escape cause.copy.toUTF8}"
    return 2
  | .ok bytes =>
    let draft := examine (if options.limited then workFor bytes.size else 2 ^ 62) bytes
    let outcome := draft.settle (← Findings.gather (replayParts (path ++ ".parts")) draft.heard)
    IO.print (if options.json then outcome.reportAsJson path else outcome.report path)
    (← IO.getStdout).flush
    return outcome.verdict.exitStatus

/-- The options and the paths, unless the arguments are bad. -/
def readArguments (options : Options) : List String → Option (Options × List String)
  | [] => some (options, [])
  | "--" :: paths => some (options, paths)
  | "--json" :: rest => readArguments { options with json := true } rest
  | "--no-work-limit" :: rest => readArguments { options with limited := false } rest
  | path :: rest =>
    if path.startsWith "-" then none else (readArguments options rest).map (·.map id (path :: ·))

/-- Lean's runtime starts a thread only for a task that finds none idle. So tasks that are queued in one burst can
all fall to a single thread, unless the threads are started beforehand. -/
def startThreads : IO Unit := do
  let busyUntil := (← IO.monoMsNow) + 3
  for _ in [0:64] do
    discard <| IO.asTask do
      let left := busyUntil - (← IO.monoMsNow)
      if 0 < left then IO.sleep left.toUInt32

def run (arguments : List String) : IO UInt32 := do
  -- Even a request for help exits 2: nothing but a verified file gives 0.
  let some (options, paths@(_ :: _)) := readArguments {} arguments | IO.eprintln usage; return 2
  try
    startThreads
    let statuses ← paths.mapM (checkFile options)
    return ([2, 1, 3].find? statuses.contains).getD 0
  catch error =>
    IO.eprintln s!"UNDECIDED: the checker failed: {error}"
    return 3

/-- Returning would wait for tasks that are still running after a verdict. -/
def main (arguments : List String) : IO Unit := do IO.Process.forceExit (← run arguments).toUInt8
