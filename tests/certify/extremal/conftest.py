import pytest

from certify.extremal import deciding, lessons, proofs, search, solvers


@pytest.fixture
def small_budgets(monkeypatch):
    """Small questions then go through every stage."""
    for module, name, conflicts in (solvers, "BRIEF", 1), (search, "BRIEF", 1), (deciding, "PROBE", 2):
        monkeypatch.setattr(module, name, conflicts)
    monkeypatch.setattr(deciding, "FULL", 60)


@pytest.fixture
def in_this_process(monkeypatch):
    """Every task is solved here, which is quicker, and lets a test change the solver's settings."""

    def solved_here(self, task, name):
        self.workspace.put(name, solvers.solve(task))
        return True

    monkeypatch.setattr(solvers.Solvers, "_solved_here", solved_here)


@pytest.fixture
def no_lemmas(monkeypatch):
    monkeypatch.setattr(search, "smaller_boxes", lambda sides: None)


@pytest.fixture
def no_seeds(monkeypatch):
    monkeypatch.setattr(lessons, "SEEDED_CUBES", -1)


@pytest.fixture
def always_in_parts(monkeypatch):
    monkeypatch.setattr(proofs, "INLINE_BYTES", 0)
