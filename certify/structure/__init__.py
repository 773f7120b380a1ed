"""Classes made from a class, and the symmetries between classes."""
