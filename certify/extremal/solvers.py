"""Where the outcome of a task comes from: an earlier run, this process, or the runner's workers."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from certify.extremal.encoding import encode
from certify.extremal.processes import Processes
from certify.extremal.solver import solve
from certify.extremal.tasks import Open, Outcome, Task
from certify.extremal.workspace import Workspace, digest
from certify.running.runner import Runner

BRIEF = 4_000  # conflicts, of which the solver gets through about 20,000 a second
BRIEF_CLAUSES = 20_000  # up to here, a brief run takes less time than starting a process

Tick = Callable[[float], object]


class Solvers:
    def __init__(self, runner: Runner, workspace: Workspace, processes: Processes) -> None:
        self.runner, self.workspace, self.processes = runner, workspace, processes
        self.started = False  # whether any task has needed a process

    @contextmanager
    def outcomes(self, tasks: deque[Task], tick: Tick) -> Iterator[Iterator[tuple[Task, Outcome]]]:
        """The outcomes in the order of the queue, which the caller may extend, however many run at once.

        Each is kept as soon as it is there, even if an earlier one is still running.
        """
        awaited: deque[tuple[Task, str]] = deque()
        unsolved: deque[Task] = deque()

        def in_order() -> Iterator[tuple[Task, Outcome]]:
            while tasks or awaited:
                self.runner.clock.mind_the_time()
                # While outcomes come at once, the caller may stop before the later tasks are looked at.
                while tasks and (self.started or not awaited):
                    task, name = tasks[0], digest(tasks.popleft())
                    awaited.append((task, name))
                    if self.workspace.get(name) is None and not self._solved_here(task, name):
                        unsolved.append(task)
                task, name = awaited.popleft()
                while (outcome := self.workspace.known.get(name)) is None:
                    finished, result = next(results)
                    self.workspace.put(digest(finished), result)
                yield task, outcome

        with self.runner.results(self.processes, unsolved, tick, in_order=False) as results:
            yield in_order()

    def _solved_here(self, task: Task, name: str) -> bool:
        """Most questions never need a process. A run that ends within a smaller budget is the same run."""
        if not self.started and not task.every and len(encode(task.plan).clauses) <= BRIEF_CLAUSES:
            result = solve(task._replace(conflicts=min(task.conflicts, BRIEF)))
            if task.conflicts <= BRIEF or not isinstance(result[0], Open):
                self.workspace.put(name, result)
                return True
        self.started = True
        return False


@contextmanager
def solvers_on(runner: Runner, workspace: Workspace) -> Iterator[Solvers]:
    """Enter the runner. Once the block is left, no solver is running or waiting on this machine."""
    processes = Processes()
    try:
        with runner:
            yield Solvers(runner, workspace, processes)
    finally:
        processes.close()
