"""Fuzz the checker with atheris: `python -m tools.fuzz [SECONDS]`, counted in CPU time.

Every verdict is judged by tests/fuzzing/judge.py. A wrong one ends the run, and its input is kept in build/.
"""

# The judge and the edits are test code, which has no annotations.
# mypy: allow-untyped-calls

import argparse
import json
import os
import random
import sys
import time
from collections import Counter, deque
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["checker"]):
    import checker  # noqa: F401

from tests.fuzzing.edits import edited
from tests.fuzzing.judge import judged
from tests.fuzzing.seeds import (
    core_certificate,
    further_certificate,
    method_certificate,
    one_claim_each,
    sets_certificate,
    space_certificate,
    teaching_certificate,
)
from tests.fuzzing.spaces import proof_from_lemmas, with_a_part, written_example

ROOT = Path(__file__).parent.parent
LONGEST = 12000  # bytes, which keeps a class within the reach of brute force
# How often each makes the next seed.
SEEDS = {core_certificate: 2, further_certificate: 3, sets_certificate: 1, space_certificate: 1}
SEEDS |= {written_example: 1, proof_from_lemmas: 2, teaching_certificate: 2, method_certificate: 3}


class Campaign:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.verdicts: Counter[str] = Counter()
        self.kinds: Counter[str] = Counter()
        self.seen: set[int] = set()
        self.valid: deque[bytes] = deque(maxlen=200)

    def mutate(self, data: bytes, longest: int, seed: int) -> Any:
        """Coverage favours broken files, and a false proof is likeliest next to a valid one: so use both."""
        rng = random.Random(seed)
        if not self.valid or rng.random() < 0.02:
            field = rng.choice(["Q", "Q", "Q", 5, 7, 8, 9])
            make = rng.choices(list(SEEDS), list(SEEDS.values()))[0]
            fresh = core_certificate(rng, field) if make is core_certificate else make(rng)
            self.valid += (json.dumps(file).encode() for file in one_claim_each(json.loads(fresh)) * 5)
            if make in (written_example, proof_from_lemmas):
                self.valid += [with_a_part(rng, fresh)] * 5
        if rng.random() < 0.7:
            data = rng.choice(self.valid)
        return atheris.Mutate(data, longest) if rng.random() < 0.15 else edited(rng, data)[:longest]

    def run(self, data: bytes) -> None:
        verdict = judged(data)
        if hash(data) not in self.seen:
            self.seen.add(hash(data))
            self.verdicts[verdict.status] += 1
            if verdict:
                about = verdict.class_kind or "labels"
                self.kinds.update(f"{about}: {claim['kind']}" for claim in verdict.claims)
                if (verdict.hypotheses.m or 0) <= 24 and random.random() < 0.5:
                    self.valid.append(data)
        if time.process_time() > self.seconds:
            print(f"No wrong verdict on {len(self.seen):,} distinct files in {self.seconds:g} s of CPU time.")
            for name, count in [*self.verdicts.most_common(), *sorted(self.kinds.items())]:
                print(f"{count:>10,} {name}", flush=True)
            os._exit(0)  # libFuzzer stops by the clock only, and takes SystemExit for a crash


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float, nargs="?", default=600)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    random.seed(arguments.seed)
    campaign, corpus = Campaign(arguments.seconds), ROOT / "build" / "fuzz"
    corpus.mkdir(parents=True, exist_ok=True)
    options = [f"-max_len={LONGEST}", "-len_control=0", f"-seed={arguments.seed}", "-verbosity=0"]
    folders = [f"-artifact_prefix={corpus}-", str(corpus), str(ROOT / "tests" / "conformance")]
    atheris.Setup([sys.argv[0], *options, *folders], campaign.run, custom_mutator=campaign.mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
