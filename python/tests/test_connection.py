"""spile.connect(), as a notebook and as a program of PEP 249 use it."""

import os
import signal
import threading
import uuid
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal

import pandas
import polars
import pyarrow as pa
import pytest

import spile

FOREVER = "FROM sap_rfc_invoke('RFC_PING_AND_WAIT', {SECONDS: 300})"


@pytest.fixture(scope="module")
def shared(surroundings):
    with spile.connect(demo=True) as connection:
        yield connection


def test_a_session_keeps_what_it_has_attached_and_outlives_an_error(shared):
    shared.execute("ATTACH '' AS erp (TYPE sap_rfc)")
    with pytest.raises(spile.ProgrammingError, match="NOPE"):
        shared.execute("SELECT NOPE FROM erp.SCARR")
    with pytest.raises(spile.DataError):
        shared.execute("SELECT if(i < 300000, '1', 'x')::INTEGER FROM range(300001) t(i)")

    cursor = shared.execute("SELECT CARRID, FLDATE, PRICE FROM erp.SFLIGHT WHERE CARRID = ?", ["LH"])

    assert [column[1] for column in cursor.description] == [pa.string(), pa.date32(), pa.decimal128(15, 2)]
    assert [column[1] for column in cursor.description] == [spile.STRING, spile.DATETIME, spile.NUMBER]
    first, more, rest = cursor.fetchone(), cursor.fetchmany(2), list(cursor)
    assert (first[0], len(more), 3 + len(rest), cursor.fetchall()) == ("LH", 2, cursor.rowcount, [])


@pytest.mark.parametrize(
    "value",
    [
        None,
        True,
        -(2**31),
        2**63 - 1,
        10**37,
        0.1,
        float("inf"),
        Decimal("-0.000000000000000000001"),
        Decimal("1E+3"),
        "it's 😀",
        "",
        b"\x00\xff",
        b"",
        date(1582, 10, 10),
        time(23, 59, 59, 999999),
        datetime(2026, 3, 29, 2, 30, 0, 1),
        datetime(2026, 1, 1, tzinfo=timezone(timedelta(hours=9))),
        [1, None, 2**40],
        [Decimal("1.005"), 2],
        [],
        [b"\\a"],
        {"A b": "x", "ROWS": [{"DAY": date(2026, 1, 1), "N": None}]},
    ],
    ids=repr,
)
def test_a_parameter_comes_back_as_it_went(shared, value):
    assert shared.execute("SELECT ?", [value]).fetchall() == [(value,)]


@pytest.mark.parametrize(
    "parameters", ["a", {"a": 1}, [[1, "a"]], [10**38], [Decimal("NaN")], [pandas.NaT], [], [1, 2]], ids=repr
)
def test_parameters_that_do_not_fit_are_refused(shared, parameters):
    with pytest.raises(spile.DatabaseError):
        shared.execute("SELECT ?", parameters)


def test_frames_are_exact(shared):
    query = "FROM (VALUES (9007199254740993, 0.10, '007'), (NULL, NULL, NULL)) t(n, amount, code)"
    expected = {"n": 9007199254740993, "amount": Decimal("0.10"), "code": "007"}

    assert shared.execute(query).arrow().to_pylist()[0] == expected
    assert shared.execute(query).pl().to_dicts()[0] == expected
    assert shared.execute(query).df().iloc[0].to_dict() == expected
    with pytest.raises(spile.DataError, match="24:00:00"):
        shared.execute("SELECT TIME '24:00:00'")
    with pytest.warns(spile.Warning, match="leading zeros"):
        shared.execute("FROM sap_read_table('KNA1') WHERE KUNNR = '42'")


@pytest.mark.parametrize("frame", [pandas.DataFrame, polars.DataFrame, pa.table])
def test_the_keys_of_a_local_frame_reach_sap(shared, frame):
    stats = "SELECT ROWS_READ FROM sap_rfc_invoke('Z_DEMO_STATS', {RESET: 'X'})"
    shared.register('my "keys"', frame({"KUNNR": ["0000000042", "CPD100"]}))
    shared.execute(stats)

    rows = shared.execute(
        '''FROM sap_read_table('KNA1') JOIN "my ""keys""" USING (KUNNR) WHERE ERDAT >= ?''', [date(2000, 1, 1)]
    )

    assert rows.rowcount == 2
    assert shared.execute(stats).fetchone()[0] < 300
    shared.unregister('my "keys"')


def test_ctrl_c_ends_the_statement_and_keeps_the_session(shared):
    shared.execute("SET VARIABLE kept = 7")
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        shared.execute("CREATE TABLE finished AS " + FOREVER)
    assert shared.execute("FROM duckdb_tables() WHERE table_name = 'finished'").fetchall() == []
    threading.Timer(1, shared.interrupt).start()
    with pytest.raises(spile.OperationalError, match="cancelled"):
        shared.execute(FOREVER)

    assert shared.execute("SELECT getvariable('kept'), sap_rfc_live_connections()").fetchall() == [(7, 0)]


def test_a_delta_is_delivered_only_when_all_its_rows_were_taken(shared):
    delta = f"FROM sap_odp_read_delta('BW', 'ZFLIGHT$F', 'P{uuid.uuid4().hex[:8].upper()}')"
    shared.execute(delta + "; SELECT 1")
    assert len(shared.execute(delta).fetchmany(94)) == 94

    cursor = shared.execute(delta)
    shared.execute("SELECT 1")

    assert len(cursor.df()) == 94
    assert shared.execute(delta).fetchall() == []


def test_transactions_and_the_file(tmp_path):
    file = tmp_path / "kept.duckdb"
    with spile.connect(file) as connection:
        connection.execute("CREATE TABLE t (n INTEGER PRIMARY KEY)")
        for number, end in [(1, connection.commit), (3, connection.rollback), (5, connection.close)]:
            connection.begin()
            assert connection.executemany("INSERT INTO t VALUES (?)", [[number], [number + 1]]).rowcount == 2
            end()
    with pytest.raises(spile.InterfaceError):
        connection.execute("SELECT 1")

    with spile.connect(file, read_only=True) as connection:
        assert connection.execute("FROM t").fetchall() == [(1,), (2,)]
        with pytest.raises(spile.DatabaseError, match="read-only"):
            connection.execute("DELETE FROM t")
    with pytest.raises(spile.OperationalError, match="missing"):
        spile.connect(tmp_path / "missing/file.duckdb")


def test_a_frame_arrives_as_it_is(shared):
    years = pandas.DataFrame({"year": [2025, 2026], "term": [timedelta(days=1), None]}).set_index("year")
    for frame, rows in [
        (years, [(2025, "24:00:00"), (2026, None)]),
        (pandas.DataFrame({"year": [1, 5, 3], "term": "a"}).query("year != 5"), [(1, "a"), (3, "a")]),
        (polars.DataFrame({"year": [1], "term": polars.Series(["a"], dtype=polars.Categorical)}), [(1, "a")]),
    ]:
        shared.register("frame", frame)
        assert shared.execute("SELECT * REPLACE (term::VARCHAR AS term) FROM frame").fetchall() == rows
    assert shared.execute("SELECT [9007199254740993, NULL] AS l").df()["l"][0] == [9007199254740993, None]


@pytest.mark.parametrize(
    "values",
    [
        [Decimal("12345678901234567.89"), Decimal(1) / 3],
        pandas.period_range("2024-01", periods=2, freq="M"),
        [date(2026, 1, 1), datetime(2026, 1, 1, 12)],
    ],
)
def test_a_column_that_would_change_is_refused(shared, values):
    with pytest.raises(spile.DataError, match="odd"):
        shared.register("frame", pandas.DataFrame({"odd": values}))
