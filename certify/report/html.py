"""A report as one page, which loads nothing from anywhere."""

import re
from base64 import b64encode
from collections.abc import Hashable
from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files
from typing import Any, TypeVar

import jinja2
from markupsafe import Markup, escape

from certify.report import drawing
from certify.report.document import SCRIPT, Document, Line, Math, Name, Peeling, Ratio, Span, pieces
from certify.report.limits import PRINTED_STEPS
from certify.report.marks import marked

Key = TypeVar("Key", bound=Hashable)


def render(document: Document, *, framed: bool = False) -> str:
    style, *scripts = (
        files("certify.report").joinpath("templates", name).read_text("utf-8")
        for name in ("page.css", "frames.js", "steps.js", "stepper.js")
    )
    script = "\n".join(['"use strict";', *scripts])
    # The page's policy lets this one script run, and nothing be fetched.
    digest = b64encode(sha256(script.encode()).digest()).decode()
    page = _environment().get_template("page.html")
    return page.render(
        document=document,
        style=Markup(style),
        script=Markup(script),
        script_digest=digest,
        mark=marked("html"),
        framed=framed,
    )


def embed(document: Document) -> str:
    """For a notebook: the page in a frame, where its style and script touch nothing else."""
    page = render(document, framed=True)
    return _environment().get_template("notebook.html").render(subject=document.subject, page=page)


def refusal(verdict: str) -> str:
    return _environment().get_template("notebook.html").render(refusal=verdict)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("certify.report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {"inline": _inline, "kind": lambda block: type(block).__name__}
    environment.globals |= {"drawing": drawing, "stepper_data": _stepper_data}
    return environment


def _stepper_data(peeling: Peeling) -> tuple[dict[str, Any], list[Markup]]:
    """The steps for the script, and the pieces of markup that they name by index. Most pieces repeat."""
    fragments: dict[Line, int] = {}
    columns: dict[tuple[int, ...], int] = {}

    def label(span: Span) -> int:
        return _index(fragments, (span,))

    def polynomial(terms: list[Line]) -> list[list[int]]:
        return [[_index(fragments, (span,)) for span in term] for term in terms]

    steps = [
        [
            step.number,
            step.row,
            step.direction,
            _index(columns, tuple(step.cells)),
            list(map(label, step.cells.values())),
            [[near.step, near.coordinate, label(near.label)] for near in step.neighbours],
            _index(fragments, (*step.remark, ".")),
            polynomial(step.terms),
            polynomial(step.monomials),
        ]
        for step in peeling.steps
    ]
    coordinates = {j: _index(fragments, (name,)) for j, name in peeling.coordinates.items()}
    data: dict[str, Any] = {
        "steps": steps,
        "coordinates": coordinates,
        "columns": list(columns),
        "printed": PRINTED_STEPS,
    }
    data |= {"total": peeling.total, "whole": peeling.whole_rows, "matrixSteps": peeling.matrix.steps}
    return data, list(map(_inline, fragments))


def _index(table: dict[Key, int], key: Key) -> int:
    return table.setdefault(key, len(table))


def _inline(line: Line | str) -> Markup:
    return Markup().join(escape(span) if isinstance(span, str) else _part(span) for span in pieces(line))


@lru_cache(2**14)
def _part(part: str | Name | Ratio | Math) -> Markup:
    match part:
        case Name(text, full):
            return Markup('<bdi title="{1}">{0}</bdi>' if full else "<bdi>{0}</bdi>").format(text, full)
        case Math(parts, high):
            classes = "math high" if high else "math"
            return Markup('<span class="{}">{}</span>').format(classes, Markup().join(map(_part, parts)))
        case Ratio(above, below):
            sides = (Markup().join(map(_part, side)) for side in (above, below))
            return Markup('<span class="ratio"><span>{}</span><span>{}</span></span>').format(*sides)
    # Our own mathematics: letters are variables, and escapes such as &lt; must stay whole.
    text = re.sub(r"(&\w+;)|([A-Za-z])", lambda m: m[1] or f"<i>{m[2]}</i>", escape(part.replace("-", "−")))
    return Markup(SCRIPT.sub(lambda m: "<{0}>{1}</{0}>".format("sub" if m[1] == "_" else "sup", m[2]), text))
