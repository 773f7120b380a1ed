"""`certify learn`."""

from dataclasses import fields
from typing import Any

import click

from certify.cli.examples import Examples
from certify.cli.output import json_option, list_size_option, print_fields, print_json, print_notes
from certify.cli.source import Source, reads_class
from certify.learning.learners import AmplifiedLearner, ListLearner, OneInclusionLearner, ThreeStageLearner
from certify.learning.naming import number_points
from certify.learning.reals import probability
from certify.learning.sizes import amplified_size, three_stage_size
from certify.support.errors import InputError
from certify.support.text import counted, printable, readable

LEARNERS: dict[str, type[ListLearner]] = {
    "one-inclusion": OneInclusionLearner,
    "amplified": AmplifiedLearner,
    "three-stage": ThreeStageLearner,
}


@click.command()
@reads_class
@click.option("--sample", required=True, metavar="S", help="The examples: a CSV headed point,label.")
@list_size_option
@click.option(
    "--algorithm",
    type=click.Choice(list(LEARNERS)),
    default="one-inclusion",
    help="Algorithm 1 (the default), Algorithm 2, or the stages of Theorem 3.2.",
)
@click.option("--prior", metavar="CSV", help="The list μ, headed point,label: a line for each allowed label.")
@click.option("--test", metavar="CSV", help="Examples to measure the error on, headed point,label.")
@click.option("--epsilon", metavar="ε", help="For amplified and three-stage: the error. Default: 0.1.")
@click.option("--delta", metavar="δ", help="For those two: the chance of a larger error. Default: 0.05.")
@click.option(
    "--seed", "random_state", type=click.IntRange(0), metavar="N", help="For those two. Default: 0."
)
@click.option(
    "--dimension", type=click.IntRange(0), metavar="D", help="For three-stage: the ℓ-DS dimension, if known."
)
@json_option
def command(
    source: Source,
    sample: str,
    list_size: int,
    algorithm: str,
    test: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Predict a list of labels for every point of a class, from examples.

    FILE has one row per hypothesis and one column per point; - is standard input. In S a point is a column's
    name, or its index from 0 if there are no names.
    """
    given = {name: value for name, value in options.items() if value is not None}
    if idle := sorted(given.keys() - {parameter.name for parameter in fields(LEARNERS[algorithm])}):
        raise InputError(
            f"--algorithm {algorithm} has no use for --{idle[0].replace('random_state', 'seed')}"
        )
    if [source.path, sample, test, given.get("prior")].count("-") > 1:
        raise InputError("only one of the files can be standard input")
    examples, tests = Examples.read(sample), None if test is None else Examples.read(test)
    if "prior" in given:
        given["prior"] = Examples.read(given["prior"]).as_lists()
    reading = source.read()
    H = reading.hypotheses.table()
    learner = LEARNERS[algorithm](H, list_size, **given)
    with examples.blamed():
        learner.fit(examples.points, examples.labels)
    seen = set(number_points(H, examples.points).tolist())
    summary = [
        ("Read", reading.summary),
        ("Sample", f"{counted(len(examples.points), 'example')} at {counted(len(seen), 'point')}"),
        *_how_it_went(learner, len(examples.points)),
    ]
    if "prior" in given:
        summary.append(("Assuming", "that the prior list holds the true label at every point"))
    result: dict[str, Any] = {
        "algorithm": algorithm,
        "list_size": list_size,
        "examples": len(examples.points),
    }
    if tests is not None:
        with tests.blamed():
            mistakes = round((1 - learner.score(tests.points, tests.labels)) * len(tests.points))
        result["test_error"] = error = mistakes / len(tests.points)
        summary.append(
            ("Test error", f"{error:.4g} ({mistakes:,} of {counted(len(tests.points), 'example')})")
        )
    points = [H.coordinate_name(x) for x in range(H.coordinates)]
    predictions = [list(map(str, labels)) for labels in learner.predict()]
    if empty := predictions.count([]):
        note = f"at {counted(empty, 'point')} the list is empty: the prior or long list has no fitting label"
        print_notes(f"{note}.")
    if as_json:
        print_json(result | {"points": points, "predictions": predictions})
        return
    print_fields(summary)
    click.echo()
    lists = [_listed(labels) + " (in the sample)" * (x in seen) for x, labels in enumerate(predictions)]
    print_fields([("Point", "Labels"), *zip(map(printable, points), lists, strict=True)])


def _listed(labels: list[str]) -> str:
    return ", ".join(repr(label) if "," in label else label for label in labels) or "(none)"


def _how_it_went(learner: ListLearner, examples: int) -> list[tuple[str, str]]:
    if not isinstance(learner, AmplifiedLearner | ThreeStageLearner):
        return [
            ("Guarantee", f"expected error at most d/{examples + 1}, for {learner.list_size}-DS dimension d")
        ]
    (runs, per_run, validation), lines = learner.parts_, []
    epsilon, delta = learner.epsilon, learner.delta
    if isinstance(learner, ThreeStageLearner):
        longest, first = max(map(len, learner.long_list_), default=0), learner.first_stage_
        lines = [
            ("Long list", f"at most {counted(longest, 'label')} a point, from {counted(first, 'example')}"),
            ("Filter", f"kept {learner.parts_.total:,} of the other {examples - first:,}"),
        ]
        d = learner.dimension_
        needed = three_stage_size(d, epsilon, delta).total
    else:
        d = max(int((per_run + 1) * probability(epsilon, "ε") / 4), 1)
        needed = amplified_size(d, epsilon, delta).total
    goal = f"ε = {epsilon} and δ = {delta}, for {learner.list_size}-DS dimension up to {d}"
    if examples < needed:
        goal = f"none: it takes {readable(needed)} examples for {goal}"
        print_notes("the sample is too small for a guarantee. Algorithm 1 makes more of it.")
    validated = f"the best made {counted(min(learner.mistakes_), 'mistake')} on {validation:,} more"
    return [
        *lines,
        ("Runs", f"{runs} of {counted(per_run, 'example')} each; {validated}"),
        ("Guarantee", goal),
    ]
