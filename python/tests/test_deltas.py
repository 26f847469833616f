import json
import os
import subprocess
import sys
from pathlib import Path

import dlt
import pytest
from dlt.pipeline.exceptions import PipelineStepFailed

import spile_dlt
from spile_dlt import ErplSettings, erpl_odp_odata_source, erpl_odp_source

BOOKINGS = "SELECT carrid, connid, fldate, bookid, loccuram FROM {} ORDER BY ALL"
TABLE = "abap_cds_zsbook_e"

ELSEWHERE = """
import json, sys, dlt
from spile_dlt import erpl_odp_source

name, folder, file, credentials = json.load(sys.stdin)
pipeline = dlt.pipeline(name, folder, destination=dlt.destinations.duckdb(file), dataset_name="raw")
pipeline.run(erpl_odp_source(["ZSBOOK$E"], credentials))
print(pipeline.last_trace.last_normalize_info.row_counts["abap_cds_zsbook_e"])
"""


def bookings(sap, **arguments):
    return erpl_odp_source(["ZSBOOK$E"], sap.rfc, **arguments)


def assert_as_in_sap(sap, warehouse, table=TABLE):
    loaded = warehouse.rows(BOOKINGS.format(f"raw.{table}").replace("fldate", "fldate::DATE"))
    assert loaded == sap.rows(BOOKINGS.format("sap_read_table('SBOOK')"))


def test_a_delta_with_deletes_survives_a_new_process_on_a_new_machine(sap, warehouse):
    warehouse.run(bookings(sap))
    sap.change("SBOOK", inserts=3, updates=4)
    sap.change("SBOOK", updates=4, deletes=5)

    job = [warehouse.pipeline.pipeline_name, str(warehouse.folder / "empty"), str(warehouse.file), sap.rfc]
    loaded = subprocess.check_output(
        [sys.executable, "-c", ELSEWHERE],
        input=json.dumps(job),
        text=True,
        env={**os.environ, "PYTHONPATH": str(Path(spile_dlt.__file__).parent.parent)},
    )

    assert 5 <= int(loaded) <= 16
    assert_as_in_sap(sap, warehouse)


def test_the_first_read_replaces_and_a_read_without_changes_keeps_all(sap, warehouse):
    warehouse.run(bookings(sap, full_refresh=True))
    sap.change("SBOOK", deletes=2)
    source = bookings(sap)
    warehouse.run(source)
    assert_as_in_sap(sap, warehouse)

    assert sum(batch.num_rows for batch in bookings(sap)) > 0, "A loop reads all rows, and leaves the delta alone"
    assert warehouse.run(source).get(TABLE, 0) == 0
    assert_as_in_sap(sap, warehouse)


def test_changes_that_were_extracted_but_not_loaded_are_not_confirmed(sap, warehouse):
    warehouse.run(bookings(sap))
    sap.change("SBOOK", inserts=2, deletes=2)
    warehouse.pipeline.extract(bookings(sap))

    with pytest.raises(PipelineStepFailed, match="not loaded yet"):
        warehouse.pipeline.extract(bookings(sap))
    warehouse.pipeline.abort_packages()

    assert warehouse.run(bookings(sap))[TABLE] == 4
    assert_as_in_sap(sap, warehouse)


def test_changes_that_the_destination_refused_come_again(sap, warehouse):
    warehouse.run(bookings(sap))
    sap.change("SBOOK", inserts=2)
    warehouse.pipeline.extract(bookings(sap))
    [package] = warehouse.pipeline.normalize().load_packages
    [job] = [job for job in package.jobs["new_jobs"] if job.job_file_info.table_name == TABLE]
    Path(job.file_path).write_bytes(b"damaged")
    with pytest.raises(PipelineStepFailed, match="Parquet"):
        warehouse.pipeline.load()
    [(stuck, _)] = warehouse.pipeline.list_pending_retry_jobs_in_package(package.load_id)
    warehouse.pipeline.fail_pending_job(package.load_id, Path(stuck).name)
    warehouse.pipeline.load()

    assert warehouse.run(bookings(sap))[TABLE] == 2
    assert_as_in_sap(sap, warehouse)


def test_a_load_that_may_have_failed_unseen_is_not_confirmed_elsewhere(sap, warehouse, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv(f"{warehouse.pipeline.pipeline_name.upper()}__LOAD__RAISE_ON_FAILED_JOBS", "false")
        warehouse.run(bookings(sap))
    with pytest.raises(PipelineStepFailed, match="raise_on_failed_jobs"):
        warehouse.from_folder("empty").run(bookings(sap))

    assert warehouse.run(bookings(sap)).get(TABLE, 0) == 0, "Its own folder knows that no job failed"


def test_a_key_that_does_not_tell_the_rows_apart_is_refused(sap, warehouse):
    with pytest.raises(PipelineStepFailed, match="Several rows have the same CARRID"):
        warehouse.run(bookings(sap, primary_keys={"ZSBOOK$E": ["CARRID"]}))


def test_another_subscriber_process_is_refused_until_the_table_is_loaded_anew(sap, warehouse):
    warehouse.run(bookings(sap))
    other = bookings(sap, subscriber_processes={"ZSBOOK$E": "ANOTHER"})

    with pytest.raises(PipelineStepFailed, match=r"follows the subscriber process DLT_TEST_ANOTHER.*drop_data"):
        warehouse.run(other)
    warehouse.run(other, refresh="drop_data")

    assert_as_in_sap(sap, warehouse)


def test_a_delta_over_odata_applies_deletes(sap, warehouse):
    source = erpl_odp_odata_source(["/sap/opu/odata/sap/ZSBOOK_ODP_SRV/EntityOfZSBOOK"], sap.http)
    warehouse.run(source)
    sap.change("SBOOK", inserts=1, updates=2, deletes=3)

    assert 3 <= warehouse.run(source)["entityofzsbook"] <= 6
    assert_as_in_sap(sap, warehouse, "entityofzsbook")


def test_an_additive_delta_is_appended(sap, warehouse):
    source = erpl_odp_source(["ZFLIGHT$F"], sap.rfc, context="BW")
    first = warehouse.run(source)["bw_zflight_f"]
    sap.change("SFLIGHT", updates=2)

    second = warehouse.run(source)["bw_zflight_f"]

    [(seats,)] = sap.rows("SELECT sum(SEATSOCC) FROM sap_read_table('SFLIGHT')")
    assert second > 0
    assert warehouse.rows("SELECT count(*), sum(seatsocc) FROM raw.bw_zflight_f") == [(first + second, seats)]


def test_a_copy_of_a_pipeline_is_refused_until_it_is_told_to_take_over(sap, warehouse, tmp_path):
    warehouse.run(bookings(sap))
    destination = dlt.destinations.duckdb(str(tmp_path / "copy.duckdb"))
    copy = dlt.pipeline(
        warehouse.pipeline.pipeline_name, str(tmp_path / "copy"), destination=destination, dataset_name="raw"
    )

    copy.run(bookings(sap, full_refresh=True))
    with pytest.raises(PipelineStepFailed, match="take_over=True"):
        copy.run(bookings(sap))
    copy.run(bookings(sap, settings=ErplSettings(take_over=True)))
    assert copy.last_trace.last_normalize_info.row_counts[TABLE] > 1000
