"""Parquet: named columns, less the index that pandas stored among them."""

import io
from dataclasses import replace

from certify.io.files import File, damaged, require_few_bytes
from certify.labels.cells import shown
from certify.labels.objects import named, object_table
from certify.labels.table import Table
from certify.labels.unclear import EITHER, unclear
from certify.model.classes import require_table_fits
from certify.support.extras import require_extra


def read(file: File) -> Table:
    require_extra("parquet", "a Parquet file")
    from pyarrow.parquet import ParquetFile

    with damaged("Parquet file"):
        source = ParquetFile(io.BytesIO(file.data))
        sizes, schema = source.metadata, source.schema_arrow
        require_table_fits(sizes.num_rows, sizes.num_columns)
        require_few_bytes(sum(sizes.row_group(i).total_byte_size for i in range(sizes.num_row_groups)))
        index = (schema.pandas_metadata or {}).get("index_columns", ())
        columns = [column.to_pylist() for column in source.read(use_threads=False).columns]
    options, table = file.options, named(object_table(zip(*columns, strict=True)), schema.names)
    stored = [j for j, name in enumerate(schema.names) if name in index]
    if stored and options.input_format in ("sets", "edges"):
        unnamed = all(schema.names[j].startswith("__index_level_") for j in stored)
        if options.index is None and not unnamed:
            doubt = f"the stored index {shown(schema.names[stored[0]])} could name the rows or be in them"
            raise unclear(doubt, index=EITHER)
        file.options = replace(options, index=False)
        if options.index is not False:
            file.lossy.update(() if unnamed else ["index"])
            table = table.without(stored)
        else:  # pandas stores the index last, and shows it first
            order = sorted(range(len(columns)), key=lambda j: j not in stored)
            table = named(replace(table, codes=table.codes[:, order]), [schema.names[j] for j in order])
    elif options.index is not False and not options.long:
        file.options = replace(options, drop=(*options.drop, *(schema.names[j] for j in stored)))
    file.state(header=False)
    return table
