"""Parquet: named columns, less the index that pandas stored among them."""

import io
from dataclasses import replace

from pyarrow.parquet import ParquetFile

from certify.io.files import File, damaged, require_few_bytes
from certify.labels.objects import named, object_table
from certify.labels.table import Table
from certify.model.classes import require_table_fits


def read(file: File) -> Table:
    with damaged("Parquet file"):
        source = ParquetFile(io.BytesIO(file.data))
        sizes, schema = source.metadata, source.schema_arrow
        require_table_fits(sizes.num_rows, sizes.num_columns)
        require_few_bytes(sum(sizes.row_group(i).total_byte_size for i in range(sizes.num_row_groups)))
        index = (schema.pandas_metadata or {}).get("index_columns", ())
        columns = [column.to_pylist() for column in source.read(use_threads=False).columns]
    if file.options.index is None and not file.options.long:
        stored = [name for name in schema.names if name in index]
        file.options = replace(file.options, drop=(*file.options.drop, *stored))
    file.state(header=False)
    return named(object_table(zip(*columns, strict=True)), schema.names)
