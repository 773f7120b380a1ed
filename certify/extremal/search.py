"""The search for a class, with what is known kept up to date in case it is stopped."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Literal

from certify.extremal import deciding
from certify.extremal.deciding import Answer, Decision
from certify.extremal.encoding import Plan, require_encodable
from certify.extremal.evidence import Evidence, evidence
from certify.extremal.inequalities import fewest_rows, is_contradictory, most_rows
from certify.extremal.lemmas import Lemmas, smaller_boxes
from certify.extremal.proofs import Argument
from certify.extremal.question import Question
from certify.extremal.solvers import BRIEF, Solvers, Tick
from certify.extremal.space import TooLargeError
from certify.extremal.starts import require_room, starts
from certify.extremal.swaps import Symmetry, cycles, further_swaps
from certify.model.classes import HypothesisClass
from certify.support.errors import NotVerifiedError
from certify.support.progress import progress
from certify.support.text import in_bytes

Goal = Literal["largest", "smallest"]


class Search:
    """The search for any class that meets the conditions or, with a `goal`, for the largest or the smallest.

    `best` is the best class so far. `argument` proves that none is better than the size `limit`, or, once the
    question is `refuted`, that there is none at all.
    """

    def __init__(self, question: Question, goal: Goal | None, start: Evidence | None = None) -> None:
        self.question, self.goal, self.best = question, goal, start
        self.step = -1 if goal == "smallest" else 1  # from a size to the next better one
        self.refuted = is_contradictory(question)
        self.limit = fewest_rows(question) if goal == "smallest" else most_rows(question)
        self.argument = Argument()
        self.lemmas: Lemmas | None = None
        self.cases: Decision | None = None  # the decision that is being made case by case
        self.hopeful: list[Symmetry] = []
        self.narrowed = False

    @property
    def wanted(self) -> int:
        """The size to ask for next: one better than the best class so far."""
        return len(self.best.hypotheses) + self.step if self.best else fewest_rows(self.question)

    @property
    def settled(self) -> bool:
        if self.best is None:
            return self.refuted
        return self.goal is None or len(self.best.hypotheses) == self.limit

    def beyond(self, size: int) -> Question:
        """The question for a class of this size or a better one."""
        if self.goal == "smallest":
            return self.question.with_size_at_most(size)
        return self.question.with_size_at_least(size)

    def run(self, solvers: Solvers) -> None:
        self._climb(solvers)
        if not self.settled and (boxes := self._boxes()):
            self._prove_lemmas(Lemmas(self.question, boxes), solvers)
            self._climb_on(solvers)
        while not self.settled:
            self._decide(solvers)
            self._climb_on(solvers)

    def _climb(self, solvers: Solvers) -> None:
        """Get as far as known classes, brief runs and symmetric classes go."""
        if not self.settled:
            self._start(solvers)
        if not self.settled:
            self.hopeful = cycles(self.question.space)
        if not self.settled and self.best is None:
            self._try_briefly(solvers)
        if self.best:
            self._bisect(BRIEF, solvers)
            self._climb_on(solvers)

    def _start(self, solvers: Solvers) -> None:
        """Where the solver cannot follow, only a start that is the answer will do."""
        try:
            require_encodable(self.question)
        except TooLargeError:
            least = self.limit if self.goal == "largest" else fewest_rows(self.question)
            if not self._try_starts(least, solvers):
                require_room(self.question, least)
                raise
        else:
            self._try_starts(self.wanted if self.goal == "largest" else fewest_rows(self.question), solvers)

    def _try_starts(self, least: int, solvers: Solvers) -> bool:
        question = self.beyond(self.wanted) if self.best else self.question
        for H in starts(question, least, self.goal == "largest"):
            if isinstance(found := evidence(H, self.question, solvers.runner.clock), Evidence):
                self.best = found
                return True
        return False

    def _climb_on(self, solvers: Solvers) -> None:
        while not self.settled and self._try_briefly(solvers):
            pass

    def _try_briefly(self, solvers: Solvers) -> bool:
        """Whether a brief run, or one among symmetric classes, answers the next question."""
        decision = self._next()
        with self._shown(self.wanted, solvers) as tick:
            answer = decision.within(BRIEF, solvers, tick)
            if answer is None:
                answer = decision.among_symmetric(self.hopeful, deciding.PROBE, solvers, tick)
        return self._take(answer, self.wanted)

    def _bisect(self, conflicts: int, solvers: Solvers) -> None:
        """Move the best class and the limit towards each other, as far as runs of so many conflicts do."""
        hard: list[int] = []  # the sizes at which such a run has failed
        while not self.settled:
            sizes = range(self.wanted, self.limit + self.step, self.step)
            hard = [size for size in hard if size in sizes]
            edges = sorted(map(sizes.index, hard))
            # Sizes between two hard ones are hard too.
            easy = (sizes[: edges[0]] or sizes[edges[-1] + 1 :]) if edges else sizes
            if not easy:
                return
            size = easy[(len(easy) - 1) // 2]
            with self._shown(size, solvers) as tick:
                answer = self._decision(self.beyond(size)).within(conflicts, solvers, tick)
            if not self._take(answer, size):
                hard.append(size)

    def _boxes(self) -> list[tuple[int, ...]] | None:
        """The smaller boxes, if lemmas about them may help."""
        question = self.question
        if self.goal == "smallest" or self.wanted == 1 or not question.upper or question.space.allowed:
            return None
        return smaller_boxes(question.space.sides)

    def _prove_lemmas(self, lemmas: Lemmas, solvers: Solvers) -> None:
        def enough() -> bool:
            if self.best is None:
                self._take(lemmas.by_counts(self.question), self.wanted)
            elif better := lemmas.most_by_counts(self.question, self.limit):
                self.limit, self.argument = better
            return self.settled

        known = self.best
        if known is None:  # a large class saves the lemmas from looking for their own
            space = replace(self.question.space, required=())
            relaxed = Search(Question(space, self.question.list_size, self.question.upper), "largest")
            relaxed._climb(solvers)
            known = relaxed.best
        lemmas.inherit(self.question.space.sides, list(known.hypotheses) if known else [])
        with progress("Lemmas on smaller boxes", 1, lambda: in_bytes(solvers.workspace.bytes_used)) as tick:
            lemmas.prove(deciding.FULL, solvers, tick, enough)
        self.lemmas, self.hopeful = lemmas, cycles(self.question.space)
        if not self.settled:
            enough()

    def _decide(self, solvers: Solvers) -> None:
        """Find a better class than the best, or prove that there is none, however long it takes."""
        wanted, decision = self.wanted, self._next()
        decision.plan = decision.plan._replace(symmetries=further_swaps(self.question.space))
        with self._shown(wanted, solvers) as tick:
            if self._take(decision.within(deciding.FULL, solvers, tick), wanted):
                return
        if self.best and not self.narrowed:  # before a long search, get a limit that is quick to prove
            self.narrowed = True
            with suppress(TooLargeError):
                self._bisect(deciding.PROBE, solvers)
            if self.settled or self.wanted != wanted:
                return
        self.cases = decision
        with self._shown(wanted, solvers, 1) as tick:
            self._take(decision.by_cases(solvers, tick), wanted)
        self.cases = None

    def _next(self) -> Decision:
        return self._decision(self.beyond(self.wanted) if self.best else self.question)

    def _decision(self, question: Question) -> Decision:
        return self.lemmas.decision(question) if self.lemmas else Decision(Plan(question))

    def _take(self, answer: Answer | None, size: int) -> bool:
        """Note the answer, if there is one, to whether a class has this size or a better one."""
        if isinstance(answer, Argument):
            self.limit, self.argument, self.refuted = size - self.step, answer, self.best is None
        elif answer is not None:
            found = evidence(
                HypothesisClass.from_labels(answer, self.question.space.alphabet_size), self.question
            )
            if not isinstance(found, Evidence):
                raise NotVerifiedError(f"the solver's class breaks the condition that {found}")
            self.best = found
        return answer is not None

    @contextmanager
    def _shown(self, size: int, solvers: Solvers, total: int | None = None) -> Iterator[Tick]:
        what = "Looking for a class"
        if self.best:
            what = f"Best so far {len(self.best.hypotheses):,} rows; trying {size:,}"
        with progress(what, total, lambda: in_bytes(solvers.workspace.bytes_used)) as tick:
            yield tick
