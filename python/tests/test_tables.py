from datetime import date
from decimal import Decimal

import dlt
import pytest
from dlt.pipeline.exceptions import PipelineStepFailed

from spile_dlt import ErplSettings, SapRfcCredentials, SpileError, erpl_odata_source, erpl_rfc_source

FLIGHTS = "SELECT carrid, connid, fldate, price, seatsocc FROM {} ORDER BY ALL"


def test_types_survive_even_where_another_file_format_is_asked_for(sap, warehouse):
    source = erpl_rfc_source(["ZSHIFTS", "ZTYPES"], sap.rfc, settings=ErplSettings(max_processes=1))
    warehouse.run(source, loader_file_format="insert_values")

    assert warehouse.rows("SELECT id, as4_date, ends::VARCHAR, net, note FROM raw.zshifts ORDER BY id") == [
        ("0001", date(2026, 1, 1), "24:00:00", Decimal("-9999999999999.99"), "Größe"),
        ("0002", None, "00:00:00", Decimal("0.01"), ""),
        ("0003", date(2026, 1, 2), "12:34:56", Decimal("12.50"), "it's"),
    ]
    assert warehouse.rows("SELECT DISTINCT typeof(as4_date), typeof(ends), typeof(net) FROM raw.zshifts") == [
        ("DATE", "TIME", "DECIMAL(15,2)")
    ]
    # dlt gives every time stamp the zone UTC.
    as_text = "SELECT replace(COLUMNS(*)::VARCHAR, '+00', '') FROM {} ORDER BY ALL"
    in_sap = sap.rows(as_text.format("sap_read_table('ZTYPES')"))
    assert warehouse.rows(as_text.format("raw.ztypes")) == in_sap


def test_the_end_of_the_day_is_refused_or_text_for_other_destinations(sap, tmp_path):
    pipeline = dlt.pipeline("files", str(tmp_path), destination=dlt.destinations.filesystem(str(tmp_path / "files")))
    with pytest.raises(PipelineStepFailed, match=r"ENDS holds the time 24:00:00.*times_as_text"):
        pipeline.extract(erpl_rfc_source(["ZSHIFTS"], sap.rfc))

    [batch] = erpl_rfc_source(["ZSHIFTS"], sap.rfc, settings=ErplSettings(times_as_text=True))
    assert batch["ENDS"].to_pylist() == ["24:00:00", "00:00:00", "12:34:56"]


def test_a_projection_reaches_sap(sap):
    def bytes_sent(**arguments):
        sap.cost()
        batches = list(erpl_rfc_source(["SBOOK"], sap.rfc, **arguments))
        return batches[0].schema.names, sap.cost()[1]

    names, narrow = bytes_sent(columns={"SBOOK": ["fldate", "CARRID"]})

    assert names == ["FLDATE", "CARRID"]
    assert narrow < bytes_sent()[1] / 2


@pytest.mark.parametrize("disposition", [None, "append"])
def test_a_cursor_reaches_sap_and_doubles_no_row(sap, warehouse, disposition):
    source = erpl_rfc_source(["SFLIGHT"], sap.rfc, cursor_columns={"SFLIGHT": "FLDATE"}, write_disposition=disposition)
    first = warehouse.run(source)["sflight"]
    sap.cost()

    second = warehouse.run(source)["sflight"]

    assert 0 < second <= sap.cost()[0] < first / 4
    assert warehouse.rows(FLIGHTS.format("raw.sflight")) == sap.rows(FLIGHTS.format("sap_read_table('SFLIGHT')"))


def test_a_read_without_rows_empties_the_table(sap, warehouse):
    warehouse.run(erpl_rfc_source(["ZSHIFTS"], sap.rfc))
    warehouse.run(erpl_rfc_source(["ZSHIFTS"], sap.rfc, abap_filters={"ZSHIFTS": "WAERS = 'JPY'"}))

    assert warehouse.rows("FROM raw.zshifts") == []


def test_the_users_disposition_wins(sap, warehouse):
    for currency in ("EUR", "USD"):
        source = erpl_rfc_source(["ZSHIFTS"], sap.rfc, abap_filters={"ZSHIFTS": f"WAERS = '{currency}'"})
        warehouse.run(source, write_disposition="merge")

    assert warehouse.rows("SELECT id FROM raw.zshifts ORDER BY id") == [("0001",), ("0002",), ("0003",)]


def test_a_disposition_that_would_double_rows_is_refused(sap, warehouse):
    with pytest.raises(PipelineStepFailed, match="but not with append"):
        warehouse.run(
            erpl_rfc_source(["ZSHIFTS"], sap.rfc, cursor_columns={"ZSHIFTS": "AS4DATE"}), write_disposition="append"
        )


@pytest.mark.parametrize(("key", "fault"), [("WAERS", "Several rows have the same WAERS"), ("AS4DATE", "is NULL")])
def test_a_key_that_dlt_would_merge_wrongly_is_refused(sap, warehouse, key, fault):
    with pytest.raises(PipelineStepFailed, match=fault):
        warehouse.run(erpl_rfc_source(["ZSHIFTS"], sap.rfc, primary_keys={"ZSHIFTS": [key]}, write_disposition="merge"))


def test_a_key_of_the_users_merges_and_cannot_become_coarser(sap, warehouse):
    def flights(*key):
        arguments = {"cursor_columns": {"SFLIGHT": "FLDATE"}, "primary_keys": {"SFLIGHT": key}}
        return erpl_rfc_source(["SFLIGHT"], sap.rfc, **arguments)

    warehouse.run(flights("CONNID", "FLDATE"))
    with pytest.raises(PipelineStepFailed, match="was merged by CONNID, FLDATE"):
        warehouse.run(flights("CONNID"))

    assert warehouse.rows(FLIGHTS.format("raw.sflight")) == sap.rows(FLIGHTS.format("sap_read_table('SFLIGHT')"))


def test_parts_may_wait_to_be_loaded_and_are_held_to_their_key(sap, warehouse):
    def part(currency, *key):
        arguments = {"abap_filters": {"ZSHIFTS": f"WAERS = '{currency}'"}, "primary_keys": {"ZSHIFTS": key}}
        return erpl_rfc_source(["ZSHIFTS"], sap.rfc, **arguments)

    warehouse.pipeline.extract(part("EUR", "ID"))
    warehouse.pipeline.extract(part("USD", "ID"))
    warehouse.pipeline.normalize()
    warehouse.pipeline.load()
    with pytest.raises(PipelineStepFailed, match="a merge by ID, WAERS could double rows"):
        warehouse.run(part("USD", "ID", "WAERS"))

    assert warehouse.rows("SELECT count(*) FROM raw.zshifts") == [(3,)]


def test_parallel_resources_take_turns(sap, warehouse):
    tables = ["SCARR", "SPFLI", "T000"]
    source = erpl_rfc_source(tables, sap.rfc, settings=ErplSettings(max_processes=1))

    counts = warehouse.run(source.parallelize())

    for table in tables:
        assert [(counts[table.lower()],)] == sap.rows(f"SELECT count(*) FROM sap_read_table('{table}')")


def test_odata_with_a_cursor(sap, warehouse):
    flights = "/sap/opu/odata/sap/ZFLIGHT_SRV/Flights"
    source = erpl_odata_source([flights], sap.http, cursor_columns={flights: "Fldate"})

    assert warehouse.run(source)["flights"] > warehouse.run(source)["flights"]
    assert warehouse.rows("SELECT count(*), sum(price) FROM raw.flights") == sap.rows(
        "SELECT count(*), sum(PRICE) FROM sap_read_table('SFLIGHT')"
    )


def test_credentials_come_from_erpl_dlts_section(sap, monkeypatch):
    for name, value in sap.rfc.items():
        monkeypatch.setenv(f"SOURCES__ERPL_DLT__CREDENTIALS__{name.upper()}", value)

    source = erpl_rfc_source(table_names=["T000"])

    assert source.name == "erpl_rfc"
    assert "001" in next(iter(source))["MANDT"].to_pylist()


def test_a_password_is_never_shown(sap, warehouse):
    credentials = SapRfcCredentials(**{**sap.rfc, "password": "Tr0ub4dor"})
    with pytest.raises(PipelineStepFailed, match="password") as failure:
        warehouse.run(erpl_rfc_source(["T000"], credentials))

    assert "Tr0ub4dor" not in f"{failure.value} {credentials} {credentials!r} {warehouse.pipeline.last_trace.asdict()}"
    assert not [file for file in warehouse.folder.rglob("*") if file.is_file() and b"Tr0ub4dor" in file.read_bytes()]


def test_the_factory_refuses_a_connection_by_name(sap):
    with pytest.raises(SpileError, match=r"^erpl_rfc_source\.connection: .*another process"):
        erpl_rfc_source(["T000"], sap.rfc, connection=object())
