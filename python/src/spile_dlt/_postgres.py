"""How rows travel to dlt's destination postgres.

dlt would choose CSV, in which it makes blank text NULL, so that no merge finds such a key again, and which holds
neither bytes nor nested values. `insert_values` holds everything, but is slow. Parquet goes through ADBC's binary COPY,
which is quick, but casts nothing: eight characters sent to a bigint column become some number.
"""

from collections.abc import Iterable, Mapping
from importlib import metadata

import dlt
import pyarrow as pa
from dlt.common.configuration.exceptions import ConfigFieldMissingException
from dlt.common.libs.pyarrow import get_column_type_from_py_arrow
from dlt.common.schema.typing import TColumnSchema
from dlt.destinations.exceptions import DestinationConnectionError
from dlt.extract import DltResource
from packaging.version import Version

DRIVER = "adbc-driver-postgresql"
# The oldest whose decimals and times were compared with what PostgreSQL stores.
DRIVER_VERSION = Version("1.13")

# PostgreSQL's types that have the binary form of a type of dlt's.
SAME_BYTES = {
    "text": ("varchar", "text"),
    "binary": ("bytea",),
    "bool": ("bool",),
    "bigint16": ("int2",),
    "bigint32": ("int4",),
    "bigint64": ("int8",),
    "double": ("float8",),
    "decimal": ("numeric",),
    "date": ("date",),
    "time": ("time",),
    "timestamp": ("timestamp", "timestamptz"),
}

SYSTEM_COLUMNS = {"tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"}

COLUMNS = """
    SELECT column_name, udt_name FROM information_schema.columns WHERE table_schema IN (%s, %s) AND table_name = %s"""


def column_names(fields: Iterable[str]) -> list[str]:
    """No table may have a column that is named like one of PostgreSQL's own."""
    return [f"{name}_" if name.lower() in SYSTEM_COLUMNS else name for name in fields]


def takes_parquet(resource: DltResource, table: str | None, columns: pa.Schema) -> bool:
    """Whether the driver is there, and each column has or will get just the type in which it is sent."""
    if table is None or not _has_driver():
        return False
    schema = dlt.current.source_schema()
    name_of = schema.naming.normalize_path
    sent = {name_of(field.name): _kind(get_column_type_from_py_arrow(field.type)) for field in columns}
    if not SAME_BYTES.keys() >= set(sent.values()):
        return False
    hints: list[Mapping[str, TColumnSchema]] = [
        schema.get_table_columns(table) if table in schema.tables else {},
        resource.compute_table_schema().get("columns", {}),
    ]
    for name, hint in (column for each in hints for column in each.items()):
        if "data_type" in hint and sent.get(name_of(name), _kind(hint)) != _kind(hint):
            return False
    try:
        with dlt.current.pipeline().sql_client() as client:
            present = client.execute_sql(COLUMNS, client.dataset_name, client.staging_dataset_name, table) or []
    except (DestinationConnectionError, ConfigFieldMissingException):
        # dlt can extract where it cannot load.
        return False
    return all(kind in SAME_BYTES[sent[name]] for name, kind in present if name in sent)


def _kind(column: Mapping[str, object]) -> str:
    kind = str(column.get("data_type"))
    return f"{kind}{column.get('precision') or 64}" if kind == "bigint" else kind


def _has_driver() -> bool:
    try:
        return Version(metadata.version(DRIVER)) >= DRIVER_VERSION
    except metadata.PackageNotFoundError:
        return False
