"""Files in the shapes that tools and published data have. None may pass for another class."""

import io
import json
import lzma
import random

import openpyxl
import pytest

from certify import InputError, dimension, read_class
from certify.io.reading import parse
from certify.model.classes import SetFamily

ROWS = [[0, 0, 1, 1], [0, 1, 1, 0], [1, 0, 0, 1], [1, 1, 1, 1], [0, 0, 0, 0]]
CELLS = [(u, j, label) for u, row in enumerate(ROWS) for j, label in enumerate(row)]
FANO = [[(i + step) % 7 for step in (0, 1, 3)] for i in range(7)]
SETS = {"input_format": "sets"}


def lines(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def shape(data, **flags):
    H = parse(data.encode() if isinstance(data, str) else data, **flags).hypotheses
    return len(H), H.coordinates


def workbook(rows, **cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        (lines((u + 1, 7 * j, a, 9000 + u * j) for u, j, a in CELLS), {"long": "0,1,2"}, (5, 4)),
        (lines((300 + u, 0, f"doc{j}", a) for u, j, a in CELLS), {"long": "0,2,3"}, (5, 4)),
        ("task,worker,label\n" + lines(CELLS + CELLS[:9]), {"long": "task,worker,label"}, (5, 4)),
        (
            "who,what,said,a,b,c,d,e,f\n" + lines((f"w{u}", f"i{j}", a, *[1] * 6) for u, j, a in CELLS),
            {"long": "who,what,said"},
            (5, 4),
        ),
        (lines(FANO), SETS, (7, 7)),
        (lines([f"v{j + 6}" for j in sorted(block)] for block in FANO), SETS, (7, 7)),
        (lines(random.Random(u).sample(range(20), 6) for u in range(40)), SETS, (40, 20)),
        ("Source,Target,Weight\n2,1,5\n2,3,5\n", {"input_format": "edges"}, (3, 3)),
        ("0 1 {}\n1 2 {'weight': 4}\n", {"input_format": "edges"}, (3, 3)),
        (lines((u, u + 1, 1) for u in range(1, 12)), {"input_format": "edges"}, (12, 12)),
        ("animal,p,q\nfrog,0,1\nfrog,1,1\nowl,0,0\ncod,1,0\nant,1,1\n", {"drop": "animal"}, (4, 2)),
        ("p,q,seed\n0,1,42\n1,1,7\n0,0,123\n", {"drop": "seed"}, (3, 2)),
        ("1,0,1\n2,1,1\n3,0,0\n4,1,0\n", {"drop": 0}, (4, 2)),
        ("4,3,5\n0,4,3\n1,2,2\n3,1,0\n4,4,1\n", {"skip": 1}, (4, 3)),
        ("5\n" + lines(ROWS).replace(",", ""), {"skip": 1}, (5, 4)),
        ("p,q,r\n0,1,2\n0,0,1\n1,1,0\n1,0,1\n1,1,1\n", {"skip": 1, "header": True}, (4, 3)),
        ("Model A,,Model B,\n0,1,0,1\n" + lines(ROWS), {"skip": 1, "header": True}, (5, 4)),
        ("p,q\n1.0,0.0\n,\n0.0,0.0\n", {"blank_lines": "keep", "blank": "?"}, (3, 2)),
    ],
)
def test_the_refusal_names_the_flag_that_gives_the_class(text, flags, expected):
    with pytest.raises(InputError, match=f"{next(iter(flags))}="):
        shape(text)
    assert shape(text, **flags) == expected


@pytest.mark.parametrize(
    "rows",
    [
        [[(r + c) % 130 for c in range(130)] for r in range(130)],
        [[r, (r + c + 1) % 3, (r + 2 * c + 2) % 3] for r in range(3) for c in range(3)],
        [[r, c] for r in (2, 1, 0) for c in range(3) if r != c],
        [[4, 7, 1], [8, 2, 7], [3, 7, 3], [5, 2, 6], [2, 2, 8], [3, 9, 8]],
    ],
    ids=["large Latin square", "orthogonal array from 0,1,2", "hexagon", "digits"],
)
def test_plain_tables_need_no_flag(rows):
    assert shape(lines(rows)) == (len(rows), len(rows[0]))


def test_a_marked_row_with_a_slip_is_not_dropped():
    text = "model,p,q\n#2,{},1\nv,1,0\nw,1,1\nx,0,0\n"
    assert shape(text.format(0), drop="model") == (4, 2)
    with pytest.raises(InputError, match="the only word among numbers"):
        shape(text.format("O"), drop="model")


def test_a_count_of_vertices_is_no_lone_vertex():
    with pytest.raises(InputError, match="could be a header or an edge"):
        shape("4\n0 1\n1 2\n2 3\n", input_format="edges")
    assert shape("4\n0 1\n1 2\n2 3\n", input_format="edges", header=True) == (4, 4)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"A6": "=A1", "B6": "=B2", "C6": "=C1", "D6": "=D2"}, "formulas have no values"),
        (dict.fromkeys(["A6", "B6", "C6", "D6"], "#N/A"), "row 6, column 1 holds '#N/A'"),
        ({"XFD1048576": 1}, "as far as column XFD and row 1048576"),
    ],
)
def test_cells_of_a_workbook_that_would_vanish_or_fill_memory(cells, message):
    assert shape(workbook(ROWS)) == (5, 4)
    with pytest.raises(InputError, match=message):
        shape(workbook(ROWS, **cells))


def test_lzma_and_scipys_unsigned_matrices():
    assert shape(lzma.compress(lines(ROWS).encode(), lzma.FORMAT_ALONE)) == (5, 4)
    assert shape("%%MatrixMarket matrix coordinate unsigned-integer general\n2 3 1\n1 1 2\n") == (2, 3)


def test_a_certificate_about_sets_stands_for_its_class():
    sets = [[], [0], [0, 1]]
    data = dimension(SetFamily.from_lists(sets, 2), certificate=True, form="sets").certificate.data
    assert parse(data).hypotheses.listed() == sets
    with pytest.raises(InputError, match="points below"):
        shape(json.dumps(json.loads(data)["class"] | {"coordinates": 1}))


def test_the_path_may_be_a_keyword(tmp_path):
    (tmp_path / "a.csv").write_text(lines(ROWS))
    assert read_class(path=tmp_path / "a.csv").hypotheses.rows.tolist() == sorted(ROWS)
