"""Spreadsheets: xlsx, xls and ods. Formulas count by the values that were saved with them."""

import io
import zipfile

from python_calamine import CalamineWorkbook

from certify.io.files import File, Rows, damaged, require_few_bytes
from certify.labels.cells import shown
from certify.labels.objects import cell_text
from certify.model.classes import require_table_fits
from certify.support.errors import InputError
from certify.support.options import option


def read(file: File) -> Rows:
    wanted, skip = file.options.sheet, file.options.skip
    with damaged("workbook"):
        if file.data.startswith(b"PK"):
            require_few_bytes(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(file.data)).filelist))
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        chosen = [name for name in book.sheet_names if wanted in (None, name)]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in chosen]
        sheets = [sheet for sheet in sheets if wanted or sheet.height]
        if len(sheets) != 1:
            fault = f"no sheet {shown(wanted)}" if wanted else f"{len(sheets)} sheets that hold cells"
            names = ", ".join(map(shown, book.sheet_names[:20]))
            raise InputError(f"the workbook has {fault}; choose one of {names} with {option('sheet')}")
        require_table_fits(*(last + 1 for last in sheets[0].end or (0, 0)))
        rows = sheets[0].to_python(skip_empty_area=False)
    file.facts += [f"sheet {shown(sheets[0].name)}"] * (len(book.sheet_names) > 1)
    file.skipped["line"] = min(skip, len(rows))
    return Rows(((n, [*map(cell_text, row)]) for n, row in enumerate(rows[skip:], skip + 1)), "sheet row")
