"""Turns a factory's arguments into dlt resources."""

import threading
from collections.abc import Iterator, Mapping
from typing import Any

import dlt
import pyarrow as pa
from dlt.common.schema.typing import TFileFormat
from dlt.common.storages.exceptions import CurrentLoadPackageStateNotAvailable
from dlt.extract import DltResource

from . import _hints
from ._config import Credentials, ErplSettings
from ._errors import SpileError
from ._pool import borrow
from ._state import StateStore
from ._times import refuse_end_of_day, spell_times, time_columns

TIMES_AS_TEXT = "Pass settings=ErplSettings(times_as_text=True)."
DUCKDB = "dlt.destinations.duckdb"
POSTGRES = "dlt.destinations.postgres"
# Parquet takes the time 24:00:00 to DuckDB unchanged. For PostgreSQL dlt would choose CSV, in which it makes blank text
# NULL, so that no merge finds such a key again, and which holds neither bytes nor nested values.
EXACT_FORMATS: dict[str, TFileFormat] = {DUCKDB: "parquet", POSTGRES: "insert_values"}


def resources(
    kind: str, credentials: Credentials, settings: ErplSettings | None, connection: object, **arguments: object
) -> list[DltResource]:
    settings = settings or ErplSettings()
    if settings.max_processes < 1:
        raise SpileError("max_processes must be at least 1.")
    source = {
        **arguments,
        "type": kind,
        "secret": settings.secret,
        "credentials": None if settings.secret else credentials.given() or None,
        "connection": None if connection is None else True,
    }
    request = {
        "factory": f"erpl_{kind}_source",
        "source": source,
        "spile_settings": settings.spile_settings,
        "times_as_text": settings.times_as_text,
    }
    with borrow() as process:
        names = process.ask({**request, "do": "declare"})["names"]
        process.end()
    turns = threading.Semaphore(settings.max_processes)
    return [_resource(name, {**request, "do": "read", "resource": name}, turns) for name in names]


def _resource(name: str, request: Mapping[str, object], turns: threading.Semaphore) -> DltResource:
    def read() -> Iterator[pa.RecordBatch | None]:
        try:
            load_id = dlt.current.load_package_state()["load_id"]
        except CurrentLoadPackageStateNotAvailable:
            yield from _preview(request)
            return
        # dlt starts all resources at once, in one thread, and goes on to the next when it gets None.
        while not turns.acquire(blocking=False):
            yield None
        try:
            yield from _extract(request, load_id)
        finally:
            turns.release()

    return dlt.resource(read, name=name, write_disposition=_hints.disposition("append"))


def _extract(request: Mapping[str, object], load_id: str) -> Iterator[pa.RecordBatch]:
    pipeline = dlt.current.pipeline()
    resource = dlt.current.resource()
    store = StateStore(pipeline, dlt.current.resource_state(), load_id)
    previous = None if _hints.users_disposition(resource) == "replace" else store.loaded()
    destination = pipeline.destination.destination_type if pipeline.destination else None
    if destination in EXACT_FORMATS:
        resource.apply_hints(file_format=EXACT_FORMATS[destination])
    with borrow() as process:
        load = process.ask({**request, "pipeline": pipeline.pipeline_name, "state": previous})
        batches = process.rows()
        empty = next(batches)
        _hints.apply(resource, load, empty.schema.names)
        # PostgreSQL has 24:00:00 too, but Python has not, so times travel there as text.
        spelled = time_columns(empty.schema) if destination == POSTGRES else []
        _hints.keep_times(resource, spelled)
        has_rows = False
        for typed in batches:
            batch = spell_times(typed, spelled)
            refuse_end_of_day(batch, TIMES_AS_TEXT, nested_only=destination == DUCKDB)
            has_rows = True
            yield batch
        end = process.end()
    if not has_rows:
        # It creates the table, and empties one that is to be replaced.
        yield empty
    store.save(previous, end.get("state"), _table(resource), has_position=end.get("has_position", True))


def _preview(request: Mapping[str, Any]) -> Iterator[pa.RecordBatch]:
    """For a loop over a resource. Nothing is loaded, so a pipeline's subscription must be left alone."""
    source = request["source"]
    if "full_refresh" in source:
        source = {**source, "full_refresh": True, "recover": None}
    with borrow() as process:
        process.ask({**request, "source": source})
        for batch in process.rows():
            refuse_end_of_day(batch, TIMES_AS_TEXT)
            if batch.num_rows:
                yield batch
        process.end()


def _table(resource: DltResource) -> str | None:
    name = resource.table_name
    return dlt.current.source_schema().naming.normalize_tables_path(name) if isinstance(name, str) else None
