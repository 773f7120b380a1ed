"""The measures of a class, each described once. `table` lists them, and `record` explains the fields."""
