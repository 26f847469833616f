"""What a connector declares, from Python."""

import pytest

from spile_dlt import ErplSettings, SpileError, erpl_rfc_source, spile_source


def values(source, column):
    return [value for batch in source for value in batch.column(column).to_pylist()]


def test_a_plugin_is_a_source_whose_options_are_checked():
    settings = ErplSettings(spile_settings={"toy_count": 4})
    source = spile_source("multiples", series="sevens", factor=7, settings=settings)

    assert list(source.resources) == ["sevens"]
    assert values(source, "multiple") == [7, 14, 21, 28]
    with pytest.raises(SpileError, match="factor: must be a whole number"):
        spile_source("multiples", series="sevens", factor="7")


def test_a_factory_takes_the_other_parameters_of_its_connector(sap):
    assert values(erpl_rfc_source(["SCARR"], sap.rfc, filter="CARRID = 'LH'", fetch_size=100), "CARRID") == ["LH"]
    with pytest.raises(SpileError, match="no sap_rfc secret 'elsewhere'"):
        erpl_rfc_source(["SCARR"], sap.rfc, secret="elsewhere")
    with pytest.raises(SpileError, match="no key 'amount'"):
        erpl_rfc_source(["SCARR"], sap.rfc, amount="actual")
