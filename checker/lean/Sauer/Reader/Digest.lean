/-! # The class digest: SHA-256, after FIPS 180-4. It names the class, and no verdict depends on it. -/

namespace Sauer

/-- The first 32 bits of the fractional part of a root of each of the first `count` primes. -/
def rootsOfPrimes (degree count : Nat) : Array UInt32 :=
  let primes := (Array.range 312).filter fun p => 2 ≤ p && (List.range p).all fun a => a < 2 || p % a != 0
  (primes.take count).map fun p => .ofNat <| Nat.foldRev 40 (init := 0) fun bit _ root =>
    if (root + 2 ^ bit) ^ degree ≤ p * 2 ^ (32 * degree) then root + 2 ^ bit else root

def roundConstants : Array UInt32 := rootsOfPrimes 3 64

@[inline] def rotate (x bits : UInt32) : UInt32 := x >>> bits ||| x <<< (32 - bits)

/-- The message schedule of the block at `start`, written over `w` from word `i` on. -/
def schedule (message : ByteArray) (start : Nat) (w : Array UInt32) (i : Nat) : Array UInt32 :=
  if i < 16 then
    let word : UInt32 := message.foldl (fun word byte => word <<< 8 ||| byte.toUInt32) 0 (start + 4 * i) (start + 4 * i + 4)
    schedule message start (w.set! i word) (i + 1)
  else if i < 64 then
    let (x, y) := (w.getD (i - 15) 0, w.getD (i - 2) 0)
    let word := w.getD (i - 16) 0 + (rotate x 7 ^^^ rotate x 18 ^^^ x >>> 3) +
      w.getD (i - 7) 0 + (rotate y 17 ^^^ rotate y 19 ^^^ y >>> 10)
    schedule message start (w.set! i word) (i + 1)
  else w
termination_by 64 - i

def rounds (w : Array UInt32) (i : Nat) (a b c d e f g h : UInt32) : Array UInt32 :=
  if i < 64 then
    let t₁ := h + (rotate e 6 ^^^ rotate e 11 ^^^ rotate e 25) + (e &&& f ^^^ ~~~e &&& g) +
      roundConstants.getD i 0 + w.getD i 0
    let t₂ := (rotate a 2 ^^^ rotate a 13 ^^^ rotate a 22) + (a &&& b ^^^ a &&& c ^^^ b &&& c)
    rounds w (i + 1) (t₁ + t₂) a b c (d + t₁) e f g
  else #[a, b, c, d, e, f, g, h]
termination_by 64 - i

def compress (v : Array UInt32) (message : ByteArray) (start : Nat) : Array UInt32 :=
  let w := schedule message start (.replicate 64 0) 0
  (rounds w 0 v[0]! v[1]! v[2]! v[3]! v[4]! v[5]! v[6]! v[7]!).mapIdx fun i word => word + v[i]!

def sha256 (message : ByteArray) : String :=
  let length := (List.range 8).reverse.map fun i => UInt8.ofNat ((8 * message.size) >>> (8 * i))
  let padded := (0x80 :: List.replicate ((119 - message.size % 64) % 64) 0 ++ length).foldl ByteArray.push message
  let state := (padded.size / 64).fold (fun i _ state => compress state padded (64 * i)) (rootsOfPrimes 2 8)
  String.join (state.toList.map (·.toBitVec.toHex))

def pushDecimal (text : ByteArray) (value : Nat) : ByteArray :=
  (if value < 10 then text else pushDecimal text (value / 10)).push (48 + value % 10).toUInt8
decreasing_by omega

/-- Add the numbers, with one space between them, and a line feed. -/
def pushLine (text : ByteArray) (numbers : Array Nat) : ByteArray :=
  if numbers.isEmpty then text.push 10 else
    (numbers.foldl (fun text value => pushDecimal (text.push 32) value) (pushDecimal text numbers[0]!) 1).push 10

def classDigest (k n : Nat) (rows : Array (Array Nat)) : String :=
  sha256 (rows.foldl pushLine (pushLine .empty #[k, n]))

end Sauer
