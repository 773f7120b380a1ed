"""Cells of a workbook that a library would pass over."""

import io
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from certify import InputError, read_class
from certify.io.reading import parse

INPUTS = Path(__file__).parents[1] / "inputs"


def edited(data, part, old, new):
    with ZipFile(io.BytesIO(data)) as source, ZipFile(copy := io.BytesIO(), "w") as target:
        assert old in source.read(part)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return copy.getvalue()


def xlsx(last_row):
    """Two plain rows, and then one with these cells."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append([0, 0])
    book.active.append([1, 0])
    book.calculation.fullCalcOnLoad = False
    book.save(file)
    row = f'<row r="3">{last_row}</row></sheetData>'.encode()
    return edited(file.getvalue(), "xl/worksheets/sheet1.xml", b"</sheetData>", row)


def test_calculated_formulas_count_by_their_values():
    data = xlsx('<c r="A3"><f>A2</f><v>1</v></c><c r="B3"><f t="shared" si="0"/><v>1</v></c>')
    assert list(parse(data).hypotheses) == [(0, 0), (1, 0), (1, 1)]
    assert len(parse(xlsx('<c r="A3" t="str"><f>""</f><v></v></c>')).hypotheses) == 2


@pytest.mark.parametrize("formula", ["<f>A2</f>", "<f>A2</f><v/>", '<f t="shared" si="0"/>'])
def test_a_formula_with_no_value_is_refused_though_the_workbook_asks_for_no_calculation(formula):
    with pytest.raises(InputError, match="formulas have no values"):
        parse(xlsx(f'<c r="A3">{formula}</c><c r="B3">{formula}</c>'))


@pytest.mark.parametrize("error", ["#SPILL!", "#CALC!", "#GETTING_DATA", "#BUSY!", "#FIELD!", "#New kind"])
def test_no_error_becomes_a_label(error):
    with pytest.raises(InputError, match=r"row 3, column 1 holds '#.*an error"):
        parse(xlsx(f'<c r="A3" t="e"><v>{error}</v></c><c r="B3" t="e"><v>{error}</v></c>'))


@pytest.mark.parametrize("error", [b"Err:502", b"#WERT!", b""])
def test_nor_does_one_in_ods(error):
    with pytest.raises(InputError, match=r"row 4, column 1 .*an error"):
        parse(edited((INPUTS / "error-row.ods").read_bytes(), "content.xml", b"#N/A", error))


def test_a_column_of_errors_can_be_dropped():
    assert read_class(INPUTS / "error-column.ods", drop=2).hypotheses.shape() == (4, 2, 2)


def test_a_formula_with_no_value_in_xls():
    with pytest.raises(InputError, match="sheet row 4, column 1 is a formula with an empty value or none"):
        read_class(INPUTS / "uncalculated.xls")
