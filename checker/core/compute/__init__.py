"""The machinery behind the rules. It rejects nothing, and gives the reason for each shortcut."""
