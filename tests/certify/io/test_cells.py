"""A cell is what the format's parser returns. A guess may refuse a file, and never changes one."""

import csv
import io
import random
import re
import string

import pytest

from certify import InputError
from certify.io.reading import parse

pytestmark = pytest.mark.usefixtures("as_flags")

QUOTINGS = {
    "minimal": {},
    "all": {"quoting": csv.QUOTE_ALL},
    "nonnumeric": {"quoting": csv.QUOTE_NONNUMERIC},
    "escaped": {"quoting": csv.QUOTE_NONE, "escapechar": "\\"},
}
PIECES = [
    *string.printable[:95],
    *" ,;|\"'[]{}()#%\\" * 3,
    *"éßЖ山",
    "red",
    "Fox ",
    "[EU]",
    "{a}",
    ", ",
    "// ",
]
# How docs/input.md says that a table is refused.
DOCUMENTED = re.compile(
    "could be|could both be|could name|both split|could mean|a list of labels|, which |, whose |a measurement"
    "|and its column also|the only word|differ only in|cells?, but the table has|repeats the header"
    "|quotation mark|the file is|ends in a comment|is empty|holds no rows|totals|strings of bits"
)


def cells(reading):
    H = reading.hypotheses
    return {tuple(map(H.label_name, range(H.coordinates), row)) for row in H}


def random_label(generator):
    while True:
        label = "".join(generator.choices(PIECES, k=generator.randint(1, 4)))
        # Spaces round a cell do not count, and numbers count by value. test_labels.py has those two rules.
        if label == label.strip() and not re.fullmatch(r"[-+.,\deE]*\d[-+.,\deE]*", label):
            return label


def random_table(generator):
    m, n = generator.randint(2, 9), generator.randint(2, 4)
    columns = [[random_label(generator) for _ in range(generator.randint(1, 3))] for _ in range(n)]
    return [tuple(map(generator.choice, columns)) for _ in range(m)]


def partitions(rows):
    """A class up to the names of its labels: how often each label occurs in each column."""
    return [sorted(column.count(label) for label in set(column)) for column in zip(*set(rows), strict=True)]


@pytest.mark.parametrize("quoting", QUOTINGS)
@pytest.mark.parametrize("delimiter", ",;\t| ", ids=["comma", "semicolon", "tab", "bar", "space"])
def test_a_table_of_any_labels_reads_back_or_is_refused_for_a_documented_reason(delimiter, quoting):
    generator, read = random.Random(delimiter + quoting), {"guessing": 0, "told": 0}
    told = {"delimiter": delimiter, "comments": False, "input_format": "csv", "index": False, "wide": True}
    for _ in range(60):
        rows, header, text = random_table(generator), generator.random() < 0.5, io.StringIO()
        names = [[f"x{j}" for j in range(len(rows[0]))]] if header else []
        csv.writer(text, delimiter=delimiter, **QUOTINGS[quoting]).writerows([*names, *rows])
        attempts = {"guessing": {"header": header}} | ({} if quoting == "escaped" else {"told": told})
        for mode, flags in attempts.items():
            flags = flags | {"header": header, "literal": mode == "told"}
            try:
                found, refusal = cells(parse(text.getvalue().encode(), **flags)), ""
            except InputError as error:
                found, refusal = None, str(error)
            if found is None:
                assert DOCUMENTED.search(refusal), text.getvalue()
            elif quoting == "escaped" or (mode, delimiter) == ("guessing", " "):
                # Backslashes stay in the names, and "a ,b" is the same class whichever mark splits it.
                assert partitions(found) == partitions(rows), text.getvalue()
            else:
                assert found == set(rows), text.getvalue()
            read[mode] += found is not None
    assert read["guessing"] >= 3
    assert read["told"] >= 55 or quoting == "escaped"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("red [dark],S [EU]\nblue,M\n", {("red [dark]", "S [EU]"), ("blue", "M")}),
        ("[A] x,{c} y\n[B] x,y\n", {("[A] x", "{c} y"), ("[B] x", "y")}),
        ('"a"" ,b",x\n"a"",b",x\n', {('a" ,b', "x"), ('a",b', "x")}),
        ('"a\tb" x\n"a b" x\n', {("a\tb", "x"), ("a b", "x")}),
        ("New\xa0York x\nNew\xa0Delhi x\n", {("New York", "x"), ("New Delhi", "x")}),
        ('"a" , "b,c"\n"d" , e\n', {("a", "b,c"), ("d", "e")}),
        ('5" disk,7" disk\nb,c\n', {('5" disk', '7" disk'), ("b", "c")}),
        ("0, 1;\n1, 1;\n0, 0\n", {("0", "1"), ("1", "1"), ("0", "0")}),
    ],
)
def test_cells_are_as_the_parser_gives_them(text, rows):
    literal = '"a' in text
    assert cells(parse(text.encode(), header=False, index=False, lists=False, literal=literal)) == rows


def test_a_line_within_a_quoted_cell_is_no_comment_and_no_blank_line():
    text = 'p,note\n0,"see\n\n# below"\n1,x\n2,"and\n# here"\n'
    assert cells(parse(text.encode(), drop="note", comments=True)) == {("0",), ("1",), ("2",)}


def test_a_row_of_other_delimiters_is_a_row():
    assert len(parse(b"a\n;\nb\n", header=False, delimiter=",").hypotheses) == 3


@pytest.mark.parametrize(
    ("text", "flags", "doubt"),
    [
        ("a,0\n#1 fan,x\na,1\nb,1\nb,0\n", {}, "could be a comment or a row"),
        ("#p,q\na,b\na,b\na,b\nb,a\nb,a\nb,a\n", {"header": False}, "could be a comment or a row"),
        ("{polar bear, big cat},x\n{red fox, big cat},y\n", {}, "a list, one label, or several cells"),
        ("'big, red',x\n'big, blue',y\n", {}, "a list, one label, or several cells"),
        ("a\\,b,x\nc\\,d,y\n", {"header": False}, "backslash may escape a delimiter"),
        ("a, b;x\nc, d;y\n", {}, "semicolons and commas both split"),
        ("a,b x\nc,d y\n", {}, "commas and spaces both split"),
        ("p\t#;a\tx\nq\tv;\ty\n" * 2, {"header": False}, "semicolons and tabs both split"),
        ("a;b\na;c\n%c;d\\;e\na;b\n", {"header": False}, "could be a comment or a row"),
        ("a|b,x\nc|d,y\n", {"lists": False}, "commas and bars both split"),
        (",p\n0,0\n1,0\n0,1\n1,1\n", {"header": True}, "has no name, as an index has none"),
        ("q1,q2,q3\nq1,q1,q3\nq2,q2,q1\nq3,q1,q1\n", {}, "could be a header or a row"),
        ("who,A,B,C\nann,A,A,C\nbob,B,A,B\ncy,C,B,A\n", {"drop": 0}, "could be a header or a row"),
        ("the,0\n the,1\nan,0\n", {"literal": True, "header": False}, "differ only in spacing"),
    ],
)
def test_a_guess_refuses_what_it_could_get_wrong(text, flags, doubt):
    with pytest.raises(InputError, match=doubt):
        parse(text.encode(), **flags)


def test_words_that_the_rule_on_spaces_makes_one_label_get_a_note():
    reading = parse(b"the,0\nthe ,1\nan,0\n", header=False, index=False)
    assert cells(reading) == {("the", "0"), ("the", "1"), ("an", "0")}
    assert "'the' and 'the ' in column 1" in reading.notes[0]
    assert parse(b"a, b\nb, a\nb, b\n", header=False).notes == []


def test_with_blanks_for_labels_a_short_phrase_is_a_row_and_no_title():
    assert len(parse(b"Not known,,\n0,1,1\n1,1,0\n", blank="?", header=False, literal=True).hypotheses) == 3


@pytest.mark.parametrize("encoding", ["cp866", "gbk", "mac_cyrillic", "koi8-r", "cp1251"])
def test_different_bytes_are_never_one_label_under_the_assumed_code_page(encoding):
    letters = [c for c in map(chr, [*range(0x410, 0x450), 0x7242, 0x2020]) if c.encode(encoding, "ignore")]
    for letter in letters:
        data = f"x,0\nx{letter},0\nx{letter},1\n".encode(encoding)
        try:
            size, refusal = len(set(parse(data, header=False).hypotheses.label_names[0])), "--encoding"
        except InputError as error:
            size, refusal = 2, str(error)
        assert (size, "--encoding" in refusal) == (2, True), letter
