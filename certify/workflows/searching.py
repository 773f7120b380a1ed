"""One search of `find` from start to end: running it, checking what it reached, and keeping that."""

import errno
from contextlib import suppress
from dataclasses import replace

from certify.extremal import answers
from certify.extremal.inequalities import ceiling, fewest_rows, most_rows
from certify.extremal.search import Search
from certify.extremal.solvers import solvers_on
from certify.extremal.space import TooLargeError
from certify.extremal.workspace import Workspace
from certify.model.bounds import natarajan_bound
from certify.model.parts import Parts
from certify.model.saving import KEPT, store
from certify.running.clock import OutOfTime, PastLimit
from certify.running.runner import Runner, terminated_as_interrupted
from certify.support.progress import announce
from certify.support.text import in_bytes
from certify.support.wording import option, worded
from certify.workflows.finding import Finding, SearchInterrupted

INTERRUPTED = "the search was interrupted"


def run_search(search: Search, runner: Runner, output: str | None, force: bool) -> Finding:
    """Whatever ends the search, all that it has proved is checked and saved."""
    workspace = Workspace.beside(output, (search.question, search.goal))
    run = _Run(search, workspace, output, force)
    with terminated_as_interrupted():
        try:
            return run.concluded(run.searched(runner))
        except KeyboardInterrupt:
            raise SearchInterrupted(run.interrupted()) from None


class _Run:
    def __init__(self, search: Search, workspace: Workspace, output: str | None, force: bool) -> None:
        self.search, self.workspace, self.output, self.force = search, workspace, output, force
        self.finding: Finding | None = None  # once it is checked and saved

    def searched(self, runner: Runner) -> str | None:
        """Why the search stopped, if it did."""
        try:
            with solvers_on(runner, self.workspace) as solvers:
                self.search.run(solvers)
        except OutOfTime:
            return "the time ran out"
        except PastLimit as limit:
            return str(limit)
        except TooLargeError as error:
            if self.search.best is None:
                raise
            return str(error)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            return f"the disk is full ({error.strerror})"
        return None

    def concluded(self, stopped: str | None) -> Finding:
        if stopped is None or self.search.settled:
            self.finding = self._saved(self._answer())
            return self.finding
        # The class is saved first, since the check of a better limit than the theorems' may take long.
        self.finding = self._saved(self._best_so_far(stopped))
        if stopped != INTERRUPTED:
            self.finding = self._with_proved_limit(self.finding)
        return self.finding

    def interrupted(self) -> Finding:
        if self.finding is None and self.search.settled:
            announce("the proof is finished, and is being checked; interrupt again to give it up")
            with suppress(KeyboardInterrupt):
                self.concluded(INTERRUPTED)
        return self.finding or self._saved(self._best_so_far(INTERRUPTED))

    def _answer(self) -> Finding:
        question, goal, best = self.search.question, self.search.goal, self.search.best
        if best is None:
            certificate = answers.no_class(question, self.search.argument, self.workspace).verified()
            size = None if goal is None else 0
            return Finding("none", question.space, goal, None, certificate, None, size, size)
        finding = self._with_class(Finding("found", question.space, goal))
        if goal is None:
            return finding
        certificate = answers.best_class(
            best, question, goal, self.search.argument, self.workspace
        ).verified()
        return replace(
            finding, certificate=certificate, lower=len(best.hypotheses), upper=len(best.hypotheses)
        )

    def _best_so_far(self, stopped: str) -> Finding:
        """A refutation counts only once it is checked, so the limit on the size is that of the theorems."""
        question, goal = self.search.question, self.search.goal
        finding = self._with_class(Finding("unknown", question.space, goal, stopped=stopped))
        rows = len(finding.hypotheses or ())
        if goal == "smallest":
            return replace(finding, lower=fewest_rows(question), upper=rows or None)
        if goal is None:
            return finding
        upper, space, ell = most_rows(question), question.space, question.list_size
        if rows:  # the Natarajan bound has no certificate, so it may narrow the gap but never close it
            d = int(ceiling(question, "natarajan", ell))
            upper = min(upper, max(rows + 1, natarajan_bound(space.coordinates, space.alphabet_size, ell, d)))
        return replace(finding, lower=rows, upper=upper)

    def _with_proved_limit(self, finding: Finding) -> Finding:
        search, end = self.search, "lower" if self.search.goal == "smallest" else "upper"
        if search.best is None or (getattr(finding, end) - search.limit) * search.step <= 0:
            return finding
        answers.no_class(
            search.beyond(search.limit + search.step), search.argument, self.workspace
        ).verified()
        return (
            replace(finding, lower=search.limit) if end == "lower" else replace(finding, upper=search.limit)
        )

    def _with_class(self, finding: Finding) -> Finding:
        question, best = self.search.question, self.search.best
        if best is None:
            return finding
        short_of = finding.goal if finding.stopped else None
        certificate = alone = answers.about_the_class(best, question, short_of).verified()
        if question.space.alphabets is not None and (finding.stopped or finding.goal is None):
            certificate = answers.some_class(best, question, short_of).verified()
        return replace(finding, hypotheses=best.hypotheses, certificate=certificate, class_certificate=alone)

    def _saved(self, finding: Finding) -> Finding:
        if self.output is None:
            return finding
        saved, notes = None, []
        if finding.certificate is None:
            notes.append(f"nothing is proved, so {self.output} was not written.")
        elif not store(finding.certificate, self.output, force=self.force):
            notes.append(f"{KEPT.format(self.output)}; {option('force', True)} replaces it.")
        else:
            saved = self.output
            notes += ["the certificate shows only that this class meets the conditions."] * bool(
                finding.stopped
            )
        if finding.stopped:
            notes += self._on_the_work()
        elif finding.certificate and (saved or finding.certificate.parts is None):
            if finding.certificate.parts is not None:
                finding.certificate.parts = Parts.beside(self.output)
            self.workspace.remove()
        return replace(finding, saved=saved, notes=tuple(notes))

    def _on_the_work(self) -> list[str]:
        if self.workspace.place is None or not self.workspace.known:
            return []
        closed = (
            "" if self.search.cases is None else f", with {self.search.cases.closed:.0%} of the cases closed"
        )
        again = worded(python="call", command_line="command")
        kept = f"{self.workspace.place.parent} keeps {in_bytes(self.workspace.bytes_used)} of finished work"
        return [f"{kept}{closed}. The same {again} goes on from there."]
