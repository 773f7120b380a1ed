import Sauer.Reader.Claims

/-! # Reading the claims about a family of sets -/

namespace Sauer

/-- The proof of `ds-at-most`. Any other method leaves the claim undecided. -/
def readBranches (json : Json) : Reading Proof := do
  let method ← json.nameAt "method"
  if method ≠ "branches" then return .unread (outOfScope "proof method" method)
  json.only "the proof" ["method", "tree"]
  return .node (← readNode nesting (← json.member "tree"))

def readSetsClaim (json : Json) : Reading Claim := do
  if (← json.nameAt "kind") = "ds-at-most" then
    return .known (← readDimension .atMost json) (← readBranches (← json.member "proof"))
  readClaim [("ds-at-least", readDimension .atLeast)] 2 json

end Sauer
