"""Advice offers only readings that succeed, each with the shape that it gives."""

import re
import shlex

import pytest

from certify.io import advice

OFFER = re.compile(r"(?:give|\),|\) or) (--.*?) \((\d+) (?:row|set|list predictor)s? on (\d+) points?")
TEXTS = {
    "a header": "0,1,2\n1,1,0\n",
    "a header and names": "model,a,b\nvit,x,y\nvgg,y,y\n",
    "ragged": "tea,jam\ntea\njam,oats,tea\n",
    "padded": "tea,jam,\ntea,,\njam,oats,tea\n",
    "long form": "worker,item,label\nw,a,0\nw,b,1\nv,a,1\nv,b,1\n",
    "edges": "source,target\n2,1\n2,3\n",
    "a comment": "#,.\n.,#\n#,#\n",
    "two delimiters": "a;b,a\nb;b,b\n",
    "a measurement under a doubtful header": "0,1,2\n1,1,0.5\n",
}


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_each_offer_succeeds_with_its_shape(shell, tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    message = shell.refusal("dimension a.txt")
    offers = OFFER.findall(message)
    assert offers
    assert message.count("--") == sum(flags.count("--") for flags, _, _ in offers)
    for flags, rows, points in offers:
        read = shell.json("dimension a.txt", *shlex.split(flags))["read"]
        assert (read["rows"], read["coordinates"]) == (int(rows), int(points))


def test_lines_that_repeat_an_element_are_never_offered_as_sets(shell, tmp_path):
    (tmp_path / "a.txt").write_text("1 2 3\n1 2\n2 3 4\n")
    assert "--input-format sets (3 sets on 4 points)" in shell.refusal("prove a.txt")
    (tmp_path / "a.txt").write_text("1 2 3\n1 2\n2 3 3\n")
    assert shell.refusal("prove a.txt").endswith("column 3 is missing; correct it\n")


def test_the_fault_of_a_reading_that_fails_is_named_without_its_flag(shell, tmp_path):
    (tmp_path / "a.txt").write_text("Ch\nCr\n")
    message = shell.refusal("prove a.txt")
    assert ("holds 2 graphs" in message, "graph6" in message) == (True, False)


def test_a_large_file_is_refused_without_trials_and_says_so(shell, tmp_path, monkeypatch):
    monkeypatch.setattr(advice, "MAX_TRIED_BYTES", 2**20)
    (tmp_path / "a.txt").write_text("0,1,2\n1,1,0" + " " * 2**20)
    assert "--header or --no-header. The file is too large to try" in shell.refusal("prove a.txt")
