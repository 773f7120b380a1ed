"""The options that say who runs a search."""

from certify.options.search import scheduler_option, workers_option

__all__ = ["scheduler_option", "workers_option"]
