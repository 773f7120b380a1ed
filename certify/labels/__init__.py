"""From users' labels to the numbers 0..k-1, for Python objects and for files alike."""
