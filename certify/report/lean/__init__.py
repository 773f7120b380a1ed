"""A certificate as a Lean file.

For the kernel alone, `writing` lays out `theorems`, whose cost `rehearsal` has counted. `native` serves every
kind of claim, by compiled evaluation.
"""
