"""Spreadsheets: xlsx, xlsb, xls and ods. Formulas count by the values that were saved with them."""

import io
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError

from certify.io.files import File, Rows, damaged, require_few_bytes
from certify.labels.cells import is_missing, shown
from certify.labels.objects import cell_text
from certify.labels.unclear import unclear
from certify.model.classes import require_table_fits
from certify.support.errors import InputError

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d+)"[^<>]*(?<!/)>')
_FORMULA = re.compile(rb"[<:]f[\s/>]|:formula\s*=")
_NO_VALUES = "some formulas have no values yet; open the workbook, let it calculate, and save it again"


def read(file: File) -> Rows:
    wanted, skip = file.options.sheet, file.options.skip
    with damaged("workbook"):
        formulas_seen = file.data.startswith(b"PK") and _vet_xml(ZipFile(io.BytesIO(file.data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        chosen = [name for name in book.sheet_names if wanted in (None, name)]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in chosen]
        sheets = [sheet for sheet in sheets if wanted or sheet.height]
        if not (sheets or wanted):
            raise InputError("the workbook holds no cells")
        if len(sheets) != 1:
            fault = f"no sheet {shown(wanted)}" if wanted else f"{len(sheets)} sheets that hold cells"
            raise unclear(f"the workbook has {fault}", sheet=book.sheet_names[:20])
        require_table_fits(*(last + 1 for last in sheets[0].end or (0, 0)))
        rows = sheets[0].to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
    for number, row in enumerate(rows[skip:], skip + 1) if not formulas_seen else ():
        if "" in row:  # in the binary formats, that is all there is to see of a formula with no value
            place = f"sheet row {number}, column {row.index('') + 1}"
            raise InputError(f"{place} is a formula with an empty value or none; save the workbook as xlsx")
    if len(book.sheet_names) > 1:
        file.facts.append(f"sheet {shown(sheets[0].name)}")
        file.lossy.add("sheet")
    file.skipped["line"] = min(skip, len(rows))
    return Rows(((n, [*map(_text, row)]) for n, row in enumerate(rows[skip:], skip + 1)), "sheet row")


def _text(value: Any) -> str:
    """An error is the text that a CSV file would hold for it, which is known to be no label."""
    if isinstance(value, CellError):
        return value.value if is_missing(value.value) else "#VALUE!"
    return cell_text(value)


def _vet_xml(archive: ZipFile) -> bool:
    """Refuse what the library would pass over or choke on. Return whether the sheets are in XML at all."""
    require_few_bytes(sum(part.file_size for part in archive.filelist))
    names = archive.namelist()
    stale = "xl/workbook.xml" in names and b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    sheets = [name for name in names if re.fullmatch(r"(?i)xl/worksheets/.*\.xml|content\.xml", name)]
    for xml in map(archive.read, sheets):
        _require_compact(_FILLED_CELL.findall(xml))
        values = [*_formula_values(xml)] if _FORMULA.search(xml) else []
        # Programs that write formulas and cannot calculate leave no value, or 0 and a request to calculate.
        if None in values or (stale and values and {*values} <= {"", "0"}):
            raise InputError(_NO_VALUES)
    return bool(sheets)


def _formula_values(xml: bytes) -> Iterator[str | None]:
    """The saved value of each formula on a sheet of xlsx or in an ods file, or None where there is none."""
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        tag = _local(element.tag)
        if tag == "c" and element.find("{*}f") is not None:
            value = element.findtext("{*}v", element.findtext("{*}is"))
            yield value if value or element.get("t") in ("str", "inlineStr") else None
        elif tag.endswith("table-cell") and "formula" in (keys := {*map(_local, element.attrib)}):
            # LibreOffice gives an empty result no type, and an empty paragraph.
            shows = element.findtext("{*}p")
            typed = any(key.endswith("value") for key in keys) or ("value-type" in keys and shows is not None)
            yield "" if typed or shows == "" else None
        elif tag in ("row", "table-row"):
            element.clear()


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _require_compact(cells: list[tuple[bytes, bytes]]) -> None:
    """The library sets aside memory for every cell up to the last row and column."""
    column = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters), default=b"")
    width = sum(26**place * (letter - 64) for place, letter in enumerate(reversed(column)))
    height = max((int(row) for _, row in cells), default=0)
    if width * height > max(2**22, 100 * len(cells)):
        corner = f"column {column.decode()} and row {height}"
        raise InputError(f"a sheet has stray cells as far as {corner}; delete them")
