"""The words of a report: what explains each kind of proof, and the keys to its names and numbers."""
