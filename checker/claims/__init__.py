"""The rules of docs/claims.md, one module for each family of claims. Their machinery is in compute/."""
