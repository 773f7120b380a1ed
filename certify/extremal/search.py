"""The search for a class, or for the largest, with what is known kept up to date in case it is stopped."""

from contextlib import suppress

from certify.extremal import deciding
from certify.extremal.deciding import Answer, Decision, Proof, symmetries
from certify.extremal.encoding import TooLargeError, require_encodable
from certify.extremal.evidence import evidence
from certify.extremal.question import Question
from certify.extremal.starts import starts
from certify.model.certificate import Certificate, Claim
from certify.model.classes import HypothesisClass
from certify.running.runner import Runner
from certify.support.errors import NotVerifiedError
from certify.support.progress import progress

BY_BOUNDS: Proof = {"method": "bounds"}


class Search:
    """`best` is the largest class so far, with its claims. `proof` shows that none has over `upper` rows."""

    def __init__(self, question: Question, largest: bool) -> None:
        self.question, self.largest = question, largest
        self.best: tuple[HypothesisClass, list[Claim]] | None = None
        self.upper = 0 if question.is_contradictory() else question.ceiling("size")
        self.checked_upper = self.upper  # the last refutation counts only once it is checked
        self.proof = BY_BOUNDS
        self.certificate: Certificate | None = None  # of `none` or `largest`, once it is verified
        self.narrowed = not largest

    @property
    def wanted(self) -> int:
        """The fewest rows that would be news."""
        return len(self.best[0]) + 1 if self.best else self.question.floor("size")

    @property
    def settled(self) -> bool:
        return self.wanted > self.upper or (self.best is not None and not self.largest)

    def run(self, runner: Runner) -> None:
        if not self.settled:
            self._start(runner)
        hopeful = [] if self.settled else symmetries(self.question.n, self.question.k)
        while not self.settled:
            self.checked_upper = self.upper
            self._improve(runner, hopeful)

    def conclude(self) -> None:
        """Check the proof, if the search has finished one."""
        if self.settled and (self.largest or self.best is None):
            self.certificate = self._answer().verified()

    def _start(self, runner: Runner) -> None:
        """Where the solver cannot follow, only a start that is the answer will do."""
        try:
            require_encodable(self.question)
        except TooLargeError:
            if not self._try_starts(self.upper if self.largest else self.wanted, runner):
                raise
        else:
            self._try_starts(self.wanted, runner)

    def _try_starts(self, least: int, runner: Runner) -> bool:
        for H in starts(self.question, least, self.largest):
            if (claims := evidence(H, self.question, runner.clock.seconds_left())) is not None:
                self.best = H, claims
                return True
        return False

    def _improve(self, runner: Runner, hopeful: list[deciding.Symmetry]) -> None:
        """Find a class with more rows than the best, or prove that there is none."""
        wanted = self.wanted
        question = self.question.with_size_at_least(wanted) if self.best else self.question
        with progress(self._status(wanted), 1) as tick:
            decision = Decision(question, runner, tick)
            answer = decision.briefly() or decision.within(deciding.FULL, hopeful)
            if answer is None and self.best and not self.narrowed:
                self.narrowed = True
                with suppress(TooLargeError):
                    self._narrow(runner)
                if self.wanted > wanted:
                    return
            self._take(answer or decision.by_cases(), wanted)

    def _narrow(self, runner: Runner) -> None:
        """Before a long search, bisect for an upper bound that is quick to prove."""
        hard = self.wanted
        while hard < self.upper:
            size = (hard + self.upper + 1) // 2
            question = self.question.with_size_at_least(size)
            with progress(self._status(size)) as tick:
                answer = Decision(question, runner, tick).within(deciding.PROBE)
            if answer is None:
                hard = size
                continue
            if not isinstance(answer, HypothesisClass):
                _no_class(question, answer).verified()
            self._take(answer, size)
            self.checked_upper = self.upper
            hard = max(hard, self.wanted)

    def _take(self, answer: Answer, size: int) -> None:
        """Note the answer to whether there is a class of `size` rows or more."""
        if not isinstance(answer, HypothesisClass):
            self.upper, self.proof = size - 1, answer
        elif (claims := evidence(answer, self.question)) is not None:
            self.best = answer, claims
        else:
            raise NotVerifiedError("the solver's class does not meet the conditions")

    def _status(self, size: int) -> str:
        return (
            f"Best so far {len(self.best[0]):,} rows; trying {size:,}" if self.best else "Looking for a class"
        )

    def _answer(self) -> Certificate:
        if self.best is None:
            return _no_class(self.question, self.proof)
        H, claims = self.best
        proof = {"rows": H.rows, "conditions": {claim["kind"]: claim["proof"] for claim in claims}}
        claim = self.question.statement("largest") | {"value": len(H), "proof": proof | {"none": self.proof}}
        return Certificate(self.question.space, [claim])


def class_certificate(H: HypothesisClass, claims: list[Claim], question: Question) -> Certificate:
    """A certificate needs a claim. With bounds on the size alone, it gets one that holds for every class."""
    trivial = {
        "kind": "ds-at-most",
        "list_size": question.list_size,
        "value": question.n,
        "proof": {"tree": []},
    }
    return Certificate(H, claims or [trivial])


def _no_class(question: Question, proof: Proof) -> Certificate:
    return Certificate(question.space, [question.statement("none") | {"proof": proof}])
