"""Mutation test of the checker's deciding code: `python -m tools.mutate [FILE ...]`.

It fails unless the mutants that survive the tests are exactly those in tools/equivalent_mutants.txt.
No file is changed: each mutant lives in the memory of a forked process, which runs the tests that reach
its line, the likeliest killers first, and stops at the first failure.
"""

import argparse
import ast
import gc
import mmap
import os
import resource
import signal
import sys
import time
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path
from types import CodeType
from typing import Any

import coverage
import pytest
from _pytest.runner import runtestprotocol

from tools.mutants import Mutant, mutants_of

CORE = [Path("checker/__init__.py"), *sorted(Path("checker/core").rglob("*.py"))]
FURTHER = [
    *sorted(Path("checker/claims").rglob("*.py")),
    Path("checker/records.py"),
    Path("checker/kinds.py"),
]
DECIDING = [*CORE, *FURTHER]
EQUIVALENT = Path(__file__).with_name("equivalent_mutants.txt")
TESTS = ["tests/checker/core", "tests/checker/claims"]
# These read the files or start processes, and so cannot see a mutant, or are too slow for what they add.
LEFT_OUT = ["test_processes.py", "test_real_use.py", "test_soundness.py", "test_fuzzing.py"]
SELECTED = "not z3"  # a second opinion decides nothing
MEMORY = 2**32


def module_name(path: Path) -> str:
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def imported_by(source: str) -> list[str]:
    """The names that could be modules of the checker: in `from a import b`, both a and a.b."""
    imports = [node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)]
    inner = [f"{node.module}.{alias.name}" for node in imports for alias in node.names]
    return [str(node.module) for node in imports] + inner


def reload(code: dict[str, CodeType]) -> None:
    """Run each module again in place. Whoever imported one of its functions or tables gets the new one."""
    users = [vars(module) for name, module in sys.modules.items() if name.startswith(("checker", "tests"))]
    for name, module in code.items():
        names = vars(sys.modules[name])
        old = {key: value for key, value in names.items() if callable(value) or key == "KINDS"}
        exec(module, names)
        for user in users:
            for key in old.keys() & user.keys():
                if user[key] is old[key]:
                    user[key] = names[key]


def shared_integers(count: int) -> memoryview:
    """Zeros, which a forked process can change for its parent too."""
    return memoryview(mmap.mmap(-1, 8 * count)).cast("q")


class Campaign:
    """A pytest plugin that takes over the running of the collected tests."""

    def __init__(self, mutants: dict[Path, list[Mutant]], skipped: set[str]) -> None:
        self.mutants, self.skipped, self.mutating = mutants, skipped, False
        self.kills: Counter[tuple[object, ...]] = Counter()
        self.survivors: Counter[str] = Counter()
        self.running = shared_integers(1)
        sources = {module_name(path): path.read_text("utf-8") for path in DECIDING}
        imports = {name: set(imported_by(text)) - {name} for name, text in sources.items()}
        order = [name for name in TopologicalSorter(imports).static_order() if name in sources]
        self.code = {name: compile(sources[name], name, "exec") for name in order}
        self.needs: dict[str, set[str]] = {}  # each module, and all that it imports by any chain
        for name in order:
            self.needs[name] = {name}.union(*(self.needs.get(other, ()) for other in imports[name]))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if self.mutating and call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(1)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.tests = session.items
        reached = self.trace()
        gc.freeze()  # or each forked process would copy the heap, in looking through it
        # A run without a mutant shows that reloading does no harm, and times the tests with warm caches.
        self.microseconds = shared_integers(len(self.tests))
        if session.testsfailed or not self.survives(self.code, self.everything(), timing=True):
            pytest.exit("the tests fail without a mutant", 1)
        for path, mutants in self.mutants.items():
            lines = reached.contexts_by_lineno(str(path.resolve()))
            outcomes = Counter(self.attempt(path, each, lines.get(each.line, [])) for each in mutants)
            print(f"\n{path}: {outcomes.total()} mutants, {dict(outcomes)}", end="", flush=True)
        return True

    def trace(self) -> Any:
        """Which tests reach which line."""
        tracer = coverage.Coverage(data_file=None, include=list(map(str, self.mutants)))
        with tracer.collect():
            for i, test in enumerate(self.tests):
                tracer.switch_context(str(i))
                runtestprotocol(test)
        return tracer.get_data()

    def everything(self) -> list[int]:
        return list(range(len(self.tests)))

    def attempt(self, path: Path, mutant: Mutant, reaching: list[str]) -> str:
        def cost(i: int) -> float:
            promise = 1 + 5 * self.kills[i, path] + 100 * self.kills[i, path, mutant.line]
            return self.microseconds[i] / promise

        tests = sorted([int(i) for i in reaching if i] or self.everything(), key=cost)
        if mutant.name in self.skipped or self.survives(self.code_with(path, mutant), tests):
            self.survivors[mutant.name] += 1
            print(f"\n  survived: {mutant.name}", end="", flush=True)  # a run that is cut short still tells
            return "survived"
        self.kills.update([(self.running[0], path), (self.running[0], path, mutant.line)])
        return "timed out" if self.timed_out else "killed"

    def code_with(self, path: Path, mutant: Mutant) -> dict[str, CodeType]:
        """The mutated module, and then those that depend on it."""
        changed = module_name(path)
        code = self.code | {changed: compile(mutant.source, path, "exec")}
        return {name: module for name, module in code.items() if changed in self.needs[name]}

    def survives(self, code: dict[str, CodeType], tests: list[int], timing: bool = False) -> bool:
        if child := os.fork():
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            self.timed_out = status == -signal.SIGPROF
            return status == 0
        try:
            self.mutating = True
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            signal.setitimer(signal.ITIMER_PROF, 2)
            reload(code)
            for i in tests:
                self.running[0], start = i, time.thread_time_ns()
                signal.setitimer(signal.ITIMER_PROF, 0 if timing else 1 + 10 * self.microseconds[i] / 1e6)
                runtestprotocol(self.tests[i], log=False)
                if timing:
                    self.microseconds[i] = (time.thread_time_ns() - start) // 1000
            os._exit(0)
        finally:
            os._exit(1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=DECIDING)
    parser.add_argument(
        "--skip-listed", action="store_true", help="take the listed mutants to survive, unrun"
    )
    parser.add_argument("--tests", nargs="+", default=TESTS, metavar="PATH", help="run only these tests")
    arguments = parser.parse_args()
    prefixes = tuple(f"{path.as_posix()}: " for path in arguments.paths)
    listed = Counter(line for line in EQUIVALENT.read_text("utf-8").splitlines() if line.startswith(prefixes))
    # A name that several mutants share is run in any case, since only some of them may be equivalent.
    mutants = {path: list(mutants_of(path)) for path in arguments.paths}
    names = Counter(mutant.name for each in mutants.values() for mutant in each)
    skipped = {name for name in listed if arguments.skip_listed and listed[name] == names[name]}
    campaign = Campaign(mutants, skipped)
    ignored = [f"--ignore-glob=*/{name}" for name in LEFT_OUT]
    options = ["-qs", "-p", "no:cacheprovider", "-k", SELECTED, *ignored]
    if status := pytest.main([*options, *arguments.tests], plugins=[campaign]):
        return status
    for name in (campaign.survivors - listed).elements():
        print("Survived, but not listed:", name)
    for name in (listed - campaign.survivors).elements():
        print("Listed, but did not survive:", name)
    print(f"{campaign.survivors.total()} mutants survived, and {listed.total()} are listed as equivalent.")
    return int(campaign.survivors != listed)


if __name__ == "__main__":
    sys.exit(main())
