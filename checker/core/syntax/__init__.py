"""From bytes to values, and the two ways in which a check stops short."""
