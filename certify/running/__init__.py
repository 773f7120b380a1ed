"""Who runs the tasks of a search, and for how long. It knows nothing of what a task is."""
