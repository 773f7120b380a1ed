"""Spreadsheets: xlsx, xls and ods. Formulas count by the values that were saved with them."""

import io
import re
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from certify.io.files import File, Rows, damaged, require_few_bytes
from certify.labels.cells import shown
from certify.labels.objects import cell_text
from certify.model.classes import require_table_fits
from certify.support.errors import InputError
from certify.support.wording import option

_FILLED_CELL = re.compile(r' r="([A-Z]{1,3})(\d+)"[^<>]*(?<!/)>')


def read(file: File) -> Rows:
    wanted, skip = file.options.sheet, file.options.skip
    with damaged("workbook"):
        data = _vetted(file.data) if file.data.startswith(b"PK") else file.data
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        chosen = [name for name in book.sheet_names if wanted in (None, name)]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in chosen]
        sheets = [sheet for sheet in sheets if wanted or sheet.height]
        if len(sheets) != 1:
            fault = f"no sheet {shown(wanted)}" if wanted else f"{len(sheets)} sheets that hold cells"
            names = ", ".join(map(shown, book.sheet_names[:20]))
            raise InputError(f"the workbook has {fault}; choose one of {names} with {option('sheet')}")
        require_table_fits(*(last + 1 for last in sheets[0].end or (0, 0)))
        rows = sheets[0].to_python(skip_empty_area=False)
    if len(book.sheet_names) > 1:
        file.facts.append(f"sheet {shown(sheets[0].name)}")
    file.skipped["line"] = min(skip, len(rows))
    return Rows(((n, [*map(cell_text, row)]) for n, row in enumerate(rows[skip:], skip + 1)), "sheet row")


def _vetted(data: bytes) -> bytes:
    """The workbook with its errors as text, as in CSV. The library would give empty cells for them."""
    archive, copy = ZipFile(io.BytesIO(data)), io.BytesIO()
    require_few_bytes(sum(part.file_size for part in archive.filelist))
    parts = {name: archive.read(name) for name in archive.namelist()}
    uncalculated = b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"")
    with ZipFile(copy, "w") as written:
        for name, xml in parts.items():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                # Programs that write formulas and cannot calculate leave no value, or 0.
                if uncalculated and b"</f>" in xml and not re.search(rb"</f><v>(?!0?</v>)", xml):
                    raise InputError("the formulas have no values yet; open the workbook and save it again")
                _require_compact(_FILLED_CELL.findall(xml.decode()))
                xml = xml.replace(b' t="e"', b' t="str"')
            written.writestr(name, xml)
    return copy.getvalue()


def _require_compact(cells: list[tuple[str, str]]) -> None:
    """The library sets aside memory for every cell up to the last row and column."""
    column = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters), default="")
    width = sum(26**place * (ord(letter) - 64) for place, letter in enumerate(reversed(column)))
    height = max((int(row) for _, row in cells), default=0)
    if width * height > max(2**22, 100 * len(cells)):
        raise InputError(f"a sheet has stray cells as far as column {column} and row {height}; delete them")
