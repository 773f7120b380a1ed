import Sauer.Refutation.Replay

/-!
# A refutation in binary LRAT

Nothing is proved of this reader, and nothing needs to be: only a replay can make the proof that it returns.
-/

namespace Sauer.Refutation

/-- Of the clauses that are present at one time, in words of 8 bytes. This holds a part to about 300 MB. -/
def mostWords : Nat := 2 ^ 25

/-- A line is held whole while it is read. -/
def mostLineBytes : Nat := 2 ^ 24

/-- The place of the next byte 0, or the end. A number that has the fewest bytes holds no such byte. -/
def nextZero (bytes : @& ByteArray) (position : Nat) : Nat :=
  if inside : position < bytes.size then (if bytes[position] = 0 then position else nextZero bytes (position + 1))
  else position

/-- A number that is written wrongly is read as this one, which would be the integer -0 and is allowed nowhere. -/
@[inline] def badNumber : UInt32 := 1

/-- Add to `found` the numbers up to `stop`. The one being read has `value` in its lowest `bits` so far. -/
@[specialize] def readNumbers {α : Type} (convert : UInt32 → α) (bytes : @& ByteArray) (position stop : Nat)
    (value bits : UInt32) (found : Array α) : Array α :=
  if position < stop then
    let byte := (bytes.get! position).toUInt32
    if bits = 28 ∧ 16 ≤ byte then found.push (convert badNumber)
    else if byte < 128 then
      readNumbers convert bytes (position + 1) stop 0 0 (found.push (convert (value ||| byte <<< bits)))
    else readNumbers convert bytes (position + 1) stop (value ||| (byte - 128) <<< bits) (bits + 7) found
  else if bits = 0 then found else found.push (convert badNumber)

/-- Numbers of clauses, with 0 in place of any that is not positive. -/
def readIds (bytes : @& ByteArray) (start stop : Nat) : Array Nat :=
  readNumbers (fun number => if number % 2 = 0 then (number / 2).toNat else 0) bytes start stop 0 0
    (.emptyWithCapacity (stop - start))

/-- The number of a clause and its literals, as they are written. -/
def readHead (bytes : @& ByteArray) (start stop : Nat) : Array UInt32 :=
  readNumbers id bytes start stop 0 0 (.emptyWithCapacity (stop - start))

/-- `usedBy` has, for each variable, the number of the last clause that held it. Gives it with this clause
entered from literal `i` on, unless a variable is repeated or is none of the formula's. -/
def enter (id : Nat) (clause : @& Array UInt32) (i : Nat) (usedBy : Array Nat) : Option (Array Nat) :=
  if inside : i < clause.size then
    let v := (clause[i] / 2).toNat
    if usedBy.getD v id = id then none else enter id clause (i + 1) (usedBy.set! v id)
  else some usedBy

inductive Reached (problem : Problem)
  /-- The empty clause ends before `position`. -/
  | refuted (proof : problem.Refuted) (position : Nat)
  /-- The bytes from `position` on are no whole line. -/
  | unfinished (replay : Replay problem) (usedBy : Array Nat) (position : Nat)
  /-- The line at `position` breaks a rule. -/
  | broken (reason : String) (position : Nat)
  | tooLarge

variable {problem : Problem}

/-- Replay the whole lines from `position` on. No line is empty, so the number of bytes is enough `fuel`. -/
def replayLines (bytes : @& ByteArray) (replay : Replay problem) (usedBy : Array Nat) (position : Nat) :
    (fuel : Nat) → Reached problem
  | 0 => .unfinished replay usedBy position
  | fuel + 1 =>
    let kind := Char.ofUInt8 (bytes.get! position)
    let middle := nextZero bytes position
    let stop := if kind = 'a' then nextZero bytes (middle + 1) else middle
    if position < bytes.size ∧ kind ≠ 'a' ∧ kind ≠ 'd' then .broken "a line must start with a or d" position
    else if bytes.size ≤ stop then .unfinished replay usedBy position
    else if kind = 'd' then
      let ids := readIds bytes (position + 1) stop
      if ids.any (· == 0) then .broken "the clauses to delete must be positive numbers, each in its fewest bytes" position
      else replayLines bytes (ids.foldl .delete replay) usedBy (stop + 1) fuel
    else
      let head := readHead bytes (position + 1) middle
      let (number, hints) := (head.getD 0 badNumber, readIds bytes (middle + 1) stop)
      let (id, clause) := ((number / 2).toNat, (head.extract 1).map (· - 2))
      if number % 2 = 1 ∨ id ≤ replay.last then .broken s!"a clause's number must be above {replay.last}" position
      else if hints.any (· == 0) then .broken "the hints must be positive numbers, each in its fewest bytes" position
      else if mostWords < replay.words then .tooLarge
      else match enter id clause 0 usedBy with
        | none => .broken s!"the literals must have distinct variables from 1 to {problem.variables}" position
        | some usedBy =>
          match replay.add id clause hints with
          | .refuted proof => .refuted proof (stop + 1)
          | .broken reason => .broken s!"clause {id}: {reason}" position
          | .continues replay => replayLines bytes replay usedBy (stop + 1) fuel

/-- Replay a stream, holding one block of it at a time. `read` gives the next block, which is empty at the end. -/
def replayStream (problem : Problem) (read : IO ByteArray) : IO (Finding problem.Refuted) := do
  let mut replay := Replay.start problem
  let mut usedBy := Array.replicate problem.variables 0
  let mut (pending, offset) := (ByteArray.empty, 0)
  repeat
    let block ← read
    if block.isEmpty then break
    let bytes := pending ++ block
    match replayLines bytes replay usedBy 0 bytes.size with
    | .refuted proof position =>
      if position = bytes.size ∧ (← read).isEmpty then return .proved proof
      return .rejected s!"byte {offset + position}: the file goes on after the empty clause"
    | .broken reason position => return .rejected s!"byte {offset + position}: {reason}"
    | .tooLarge => return .undecided s!"past the limit on the clauses present at one time, which is {mostWords} words"
    | .unfinished next used position =>
      (replay, usedBy, pending, offset) := (next, used, bytes.extract position bytes.size, offset + position)
    if mostLineBytes < pending.size then return .undecided s!"past the limit on the bytes of a line, which is {mostLineBytes}"
  return .rejected "the file ends before the empty clause"

end Sauer.Refutation
