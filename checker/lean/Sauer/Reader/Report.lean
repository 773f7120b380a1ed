import Sauer.Reader.Digest
import Sauer.Verify

/-! # An outcome as text. Only ASCII is printed, and text from outside is escaped. -/

namespace Sauer

def Verdict.name : Verdict → String
  | .verified => "VERIFIED"
  | .rejected _ => "REJECTED"
  | .undecided _ => "UNDECIDED"

def Verdict.explanation : Verdict → String
  | .verified => ""
  | .rejected reason | .undecided reason => s!" ({reason})"

def Bounds.describe (side : String) (bounds : Bounds) : String :=
  String.join <| (("size", bounds.size) :: Dimension.all.map fun d => (d.name, bounds.dimension d)).filterMap
    fun (measure, bound) => bound.map (s!", {side} {measure} {·}")

def Conditions.describe (c : Conditions) : String :=
  s!"list size {c.ℓ}{c.atMost.describe "at most"}{c.atLeast.describe "at least"}"

def Statement.describe : Statement → String
  | .sauer ℓ d p => s!"sauer, list size {ℓ}, degree {d}, over {if p = 0 then "Q" else s!"GF({p})"}"
  | .sauerOverExtension ℓ d p modulus =>
    s!"sauer, list size {ℓ}, degree {d}, over GF({p})[x] modulo {" ".intercalate (modulus.map toString)}"
  | .atLeast ℓ value => s!"ds-at-least, list size {ℓ}, value {value}"
  | .atMost ℓ value => s!"ds-at-most, list size {ℓ}, value {value}"
  | .natarajanAtLeast ℓ value => s!"natarajan-at-least, list size {ℓ}, value {value}"
  | .natarajanAtMost ℓ value => s!"natarajan-at-most, list size {ℓ}, value {value}"
  | .exponentialAtLeast ℓ value => s!"exponential-at-least, list size {ℓ}, value {value}"
  | .exponentialAtMost ℓ value => s!"exponential-at-most, list size {ℓ}, value {value}"
  | .graphAtLeast distinct value => s!"graph{if distinct then "-distinct" else ""}-at-least, value {value}"
  | .graphAtMost distinct value => s!"graph{if distinct then "-distinct" else ""}-at-most, value {value}"
  | .density ℓ p q outdegree =>
    s!"density, list size {ℓ}, value {p}{if q = 1 then "" else s!"/{q}"}, max outdegree {outdegree}"
  | .listAtLeast ℓ value => s!"list-ds-at-least, list size {ℓ}, value {value}"
  | .listAtMost ℓ value => s!"list-ds-at-most, list size {ℓ}, value {value}"
  | .noClass c => s!"none, {c.describe}"
  | .largest c value => s!"largest, {c.describe}, value {value}"

def Subject.digest : Subject → String
  | .labels k n rows => classDigest k n rows
  | .lists k n rows => sha256 <| String.toUTF8 <| rows.foldl (init := s!"list-predictors {k} {n}\n") fun text row =>
    text ++ " ".intercalate (row.toList.map fun labels => s!"[{",".intercalate (labels.map toString)}]") ++ "\n"
  | .sets n family => sha256 (family.foldl pushLine s!"sets {n}\n".toUTF8)
  | .space k n => sha256 s!"space {k} {n}\n".toUTF8

def Subject.describe : Subject → String
  | .labels k n rows => s!"rows {rows.size}, coordinates {n}, alphabet size {k}"
  | .lists k n rows => s!"list predictors {rows.size}, coordinates {n}, alphabet size {k}"
  | .sets n family => s!"sets {family.size}, coordinates {n}"
  | .space k n => s!"all classes, coordinates {n}, alphabet size {k}"

def Outcome.report (outcome : Outcome) (path : String) : String := Id.run do
  let mut text := s!"{outcome.verdict.name} {escape path.toUTF8}\n"
  let some c := outcome.certificate | return text ++ s!" {outcome.verdict.explanation}\n"
  text := text ++ s!"  class {c.subject.digest}\n  {c.subject.describe}, claims {c.claims.length}\n"
  for ((claim, verdict), i) in outcome.results.zipIdx do
    let statement := (claim.statement.map (": " ++ ·.describe)).getD ""
    text := text ++ s!"  claim {i} {verdict.name}{statement}{verdict.explanation}\n"
  return text

end Sauer
