"""The one-inclusion graph: its edges, density, orientations and shifting (section 3.3)."""
