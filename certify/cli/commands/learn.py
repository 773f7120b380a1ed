"""`certify learn`."""

from inspect import signature
from typing import Any

import click

from certify.cli.help import Command
from certify.cli.output import json_option, print_fields, print_json, print_notes
from certify.cli.predictors import read_either
from certify.cli.source import Source, reads_class
from certify.cli.time_limits import time_limit_option
from certify.learning.agnostic import AgnosticLearner, ERMLearner
from certify.learning.estimator import ListLearner
from certify.learning.examples import read_examples
from certify.learning.learners import TIME_LIMIT, AmplifiedLearner, OneInclusionLearner, ThreeStageLearner
from certify.options.common import any_list_size_option
from certify.support.errors import InputError
from certify.support.text import counted, printable
from certify.support.wording import option

LEARNERS: dict[str, type[ListLearner]] = {
    "one-inclusion": OneInclusionLearner,
    "amplified": AmplifiedLearner,
    "three-stage": ThreeStageLearner,
    "erm": ERMLearner,
    "agnostic": AgnosticLearner,
}


@click.command(cls=Command, examples=["certify learn class.csv --sample examples.csv"])
@reads_class
@click.option("--sample", required=True, metavar="S", help="The examples: a CSV headed point,label.")
@any_list_size_option
@click.option(
    "--algorithm",
    type=click.Choice(list(LEARNERS)),
    default="one-inclusion",
    help="If a row fits the labels: Algorithm 1 (the default), Algorithm 2, or the stages of Theorem 3.2. "
    "For any labels: the best row, or Algorithm 1 on the examples that it fits.",
)
@click.option("--prior", metavar="CSV", help="The list μ, headed point,label: a line for each allowed label.")
@click.option("--test", metavar="CSV", help="Examples to measure the error on, headed point,label.")
@click.option("--epsilon", metavar="ε", help="For amplified and three-stage: the error. Default: 0.1.")
@click.option("--delta", metavar="δ", help="The chance that the guarantee fails. Default: 0.05.")
@click.option(
    "--seed",
    "random_state",
    type=click.IntRange(0),
    metavar="N",
    help="For amplified and three-stage. Default: 0.",
)
@click.option(
    "--dimension", type=click.IntRange(0), metavar="D", help="For three-stage: the ℓ-DS dimension, if known."
)
@time_limit_option(TIME_LIMIT, unset=True)
@json_option
def command(
    source: Source, sample: str, algorithm: str, test: str | None, as_json: bool, **options: Any
) -> None:
    """Predict a list of labels for every point of a class, from examples.

    FILE has one row per hypothesis and one column per point; - is standard input. In S a point is a column's
    name, or its index from 0 if there are no names.
    """
    kind, given = LEARNERS[algorithm], {name: value for name, value in options.items() if value is not None}
    for_guarantee = {name: given.pop(name) for name in signature(kind.guarantee).parameters if name in given}
    if idle := sorted(given.keys() - signature(kind).parameters.keys()):
        flag = option(idle[0].replace("random_state", "seed"))
        raise InputError(f"{option('algorithm', algorithm)} has no use for {flag}")
    if [source.path, sample, test, given.get("prior")].count("-") > 1:
        raise InputError("only one of the files can be standard input")
    examples, tests = read_examples(sample), None if test is None else read_examples(test)
    if "prior" in given:
        given["prior"] = read_examples(given["prior"]).as_lists()
    H, described = read_either(source)
    learner = kind(H, **given)
    with examples.blamed():
        learner.fit(examples.points, examples.labels)
    guarantee, m = learner.guarantee(**for_guarantee), len(examples.points)
    summary = [
        ("Read", described),
        ("Sample", f"{counted(m, 'example')} at {counted(len(learner.points_), 'point')}"),
        *learner.history(),
        *guarantee.fields(),
    ]
    result = {"algorithm": algorithm, "list_size": learner.list_size_, "examples": m}
    result["guarantee"] = guarantee.to_json()
    if tests is not None:
        with tests.blamed():
            mistakes = round((1 - learner.score(tests.points, tests.labels)) * len(tests.points))
        result["test_error"] = error = mistakes / len(tests.points)
        summary.append(
            ("Test error", f"{error:.4g} ({mistakes:,} of {counted(len(tests.points), 'example')})")
        )
    points = [H.coordinate_name(x) for x in range(H.coordinates)]
    predictions = [list(map(str, labels)) for labels in learner.predict()]
    print_notes(*learner.notes_, *guarantee.notes)
    if (empty := predictions.count([])) and ("prior" in given or kind is ThreeStageLearner):
        note = f"at {counted(empty, 'point')} the list is empty: the prior or long list has no fitting label"
        print_notes(f"{note}.")
    if as_json:
        print_json(result | {"points": points, "predictions": predictions})
        return
    print_fields(summary)
    click.echo()
    # The learners for noisy labels may overrule an example, so theirs is not the sample's label.
    seen = () if isinstance(learner, ERMLearner | AgnosticLearner) else learner.points_
    lists = [_listed(labels) + " (in the sample)" * (x in seen) for x, labels in enumerate(predictions)]
    print_fields([("Point", "Labels"), *zip(map(printable, points), lists, strict=True)])


def _listed(labels: list[str]) -> str:
    return ", ".join(repr(label) if "," in label else label for label in labels) or "(none)"
