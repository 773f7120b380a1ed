"""The rules of docs/format.md. Each check returns only if its claim is proved."""
