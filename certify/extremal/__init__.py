"""Questions about all the classes in [k]^n. This file imports nothing, so that a solver starts quickly."""
