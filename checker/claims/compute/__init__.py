"""The machinery behind the further claims. It rejects nothing, and gives the reason for each shortcut."""
