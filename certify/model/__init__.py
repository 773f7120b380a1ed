"""The values: classes, fields, bounds and certificates."""
