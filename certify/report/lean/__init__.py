"""A certificate as a Lean file: `writing` lays out `theorems`, whose cost `rehearsal` has counted."""
