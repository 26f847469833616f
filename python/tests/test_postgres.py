"""dlt's destination postgres, on a server of Debian's package."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from datetime import datetime, timezone
from decimal import Decimal
from pathlib import Path

import dlt
import psycopg2
import pytest
from dlt.pipeline.exceptions import PipelineStepFailed

from spile_dlt import _postgres, erpl_invoke_source, erpl_odp_source, erpl_rfc_source


@pytest.fixture(scope="module")
def server():
    initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if initdb is None:
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("PostgreSQL's server is not installed; .ci/run does that")
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:

        def run(program, *arguments):
            command = [initdb.with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text("secret")
        if user:
            shutil.chown(folder, user)
        run("initdb", "-U", "spile", "--pwfile=password", "-A", "md5", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -c unix_socket_directories= -c fsync=off"
        run("pg_ctl", "start", "-w", "-l", "log", "-o", options)
        try:
            yield f"postgresql://spile:secret@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "-w", "-m", "immediate")


class Postgres:
    def __init__(self, url, folder):
        self.url = url
        self.pipeline = dlt.pipeline(
            folder.name, str(folder), destination=dlt.destinations.postgres(url), dataset_name=folder.name
        )

    def formats(self, source, table):
        """Runs the source, and tells in which formats a table's rows went."""
        [package] = self.pipeline.run(source).load_packages
        files = [job.job_file_info for job in package.jobs["completed_jobs"]]
        return {file.file_format for file in files if file.table_name == table} - {"sql"}

    def rows(self, query):
        options = f"-c search_path={self.pipeline.dataset_name}"
        with closing(psycopg2.connect(self.url, options=options)) as connection, connection.cursor() as cursor:
            cursor.execute(query)
            return cursor.fetchall()


@pytest.fixture
def postgres(server, tmp_path):
    return Postgres(server, tmp_path)


@pytest.fixture(params=["parquet", "insert_values"])
def file_format(request, monkeypatch):
    if request.param == "insert_values":
        monkeypatch.setattr(_postgres, "DRIVER", "a-driver-that-is-not-installed")
    elif sys.version_info < (3, 11):
        pytest.skip("ADBC needs Python 3.11")
    return request.param


def stock(sap):
    return erpl_rfc_source(["ZSTOCK"], sap.rfc, cursor_columns={"ZSTOCK": "AEDAT"})


def test_blank_keys_bytes_and_the_end_of_the_day_arrive_once_and_unchanged(sap, postgres, file_format):
    for _ in range(2):
        assert postgres.formats(stock(sap), "zstock") == {file_format}

    assert postgres.rows("SELECT matnr, bwtar, encode(guid, 'hex'), xmaxx::text, note FROM zstock ORDER BY 1, 2") == [
        ("M1", "", "00ff", "24:00:00", ""),
        ("M1", "X", "5c00", "00:00:01", "it's 5%s \\N),\r\n"),
    ]
    assert postgres.rows("SELECT DISTINCT pg_typeof(xmaxx)::text FROM zstock") == [("time without time zone",)]


def test_columns_of_other_types_than_saps_get_their_values_cast(sap, postgres):
    def shifts():
        return erpl_rfc_source(["ZSHIFTS"], sap.rfc, columns={"ZSHIFTS": ["ID"]})

    hinted = shifts()
    hinted.zshifts.apply_hints(table_name="hinted", columns={"ID": {"data_type": "bigint", "precision": 32}})
    postgres.pipeline.run(hinted)
    postgres.pipeline.run(shifts())
    postgres.rows("ALTER TABLE zshifts ALTER id TYPE integer USING NULL; COMMIT; SELECT 1")
    postgres.pipeline.run(shifts())

    assert postgres.rows("SELECT id FROM hinted UNION SELECT id FROM zshifts ORDER BY 1") == [(1,), (2,), (3,)]


@pytest.mark.parametrize(
    ("old_rows", "fault"),
    [
        (
            "ALTER TABLE zstock ALTER bwtar DROP NOT NULL; UPDATE zstock SET bwtar = nullif(bwtar, '')",
            "bwtar .* is NULL",
        ),
        ("UPDATE zstock SET guid = substr(guid, 1, 1)", "GUID is 1 wide"),
    ],
)
def test_rows_of_the_first_release_that_a_merge_would_not_find_stop_it(sap, postgres, old_rows, fault):
    postgres.pipeline.run(stock(sap))
    age_state(postgres.pipeline, "zstock")
    postgres.rows(old_rows + "; COMMIT; SELECT 1")

    with pytest.raises(PipelineStepFailed, match=fault + ".*drop_data"):
        postgres.pipeline.run(stock(sap))
    postgres.pipeline.run(stock(sap), refresh="drop_data")
    age_state(postgres.pipeline, "zstock")
    postgres.pipeline.run(stock(sap))

    assert postgres.rows("SELECT bwtar, length(guid) FROM zstock ORDER BY 1") == [("", 2), ("X", 2)]


def test_every_type_and_nested_values_arrive(sap, postgres, file_format):
    assert postgres.formats(erpl_rfc_source(["ZSHIFTS", "ZTYPES"], sap.rfc), "ztypes") == {file_format}
    call = {"function": "STFC_STRUCTURE", "parameters": {"IMPORTSTRUCT": {"RFCCHAR4": "it's"}}}
    postgres.pipeline.run(erpl_invoke_source([call], sap.rfc))

    assert postgres.rows("SELECT min(net), max(note) FROM zshifts") == [(Decimal("-9999999999999.99"), "it's")]
    assert postgres.rows("SELECT echostruct ->> 'RFCCHAR4' FROM stfc_structure") == [("it's",)]
    columns = sap.rows("SELECT column_name, column_type FROM (DESCRIBE FROM sap_read_table('ZTYPES'))")
    values = ", ".join(f"{name}::text" if kind == "TIME" else name for name, kind in columns)
    # dlt parts a digit from the letter after it.
    in_postgres = re.sub(r"(?<=[0-9])(?=[A-Z])", "_", values)
    in_sap = sap.rows(f"SELECT {values} FROM sap_read_table('ZTYPES')")
    assert plain(postgres.rows(f"SELECT {in_postgres} FROM ztypes")) == plain(in_sap)


def test_a_delta_applies_changes_and_deletions(sap, postgres):
    source = erpl_odp_source(["ZSBOOK$E"], sap.rfc, columns={"ZSBOOK$E": ["LUGGWEIGHT"]})
    postgres.pipeline.run(source)
    sap.change("SBOOK", inserts=2, updates=3, deletes=1)
    postgres.pipeline.run(source)

    bookings = "SELECT carrid, connid, CAST(fldate AS date), bookid, luggweight FROM "
    in_sap = sap.rows(bookings + "sap_read_table('SBOOK')")
    assert sorted(postgres.rows(bookings + "abap_cds_zsbook_e")) == sorted(in_sap)


def age_state(pipeline, resource):
    """Takes out of the state what release 0.1.0 did not write."""
    with pipeline.managed_state() as state:
        stored = state["sources"]["erpl_rfc"]["resources"][resource]["spile"]
        del stored["has_position"]
        stored["state"] = re.sub(r',"format_of_[^"]*":"[^"]*"', "", stored["state"])


def plain(rows):
    """dlt gives every time stamp the zone UTC, and the driver gives bytes as a view."""

    def value(each):
        if isinstance(each, datetime) and each.tzinfo:
            return each.astimezone(timezone.utc).replace(tzinfo=None)
        return bytes(each) if isinstance(each, memoryview) else each

    return Counter(tuple(map(value, row)) for row in rows)
