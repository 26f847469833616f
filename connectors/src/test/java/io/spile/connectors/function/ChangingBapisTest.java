package io.spile.connectors.function;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangingBapisTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "BAPI_ACC_DOCUMENT_POST",
                "BAPI_ACC_DOCUMENT_REV_POST",
                "BAPI_PO_CREATE1",
                "BAPI_SALESORDER_CREATEFROMDAT2",
                "BAPI_OUTB_DELIVERY_CREATE_SLS",
                "BAPI_MATERIAL_SAVEDATA",
                "BAPI_COSTCENTER_CHANGEMULTIPLE",
                "BAPI_BUPA_ADDRESS_ADD",
                "BAPI_GOODSMVT_CANCEL",
                "BAPI_ALM_ORDER_MAINTAIN",
                "BAPI_PO_RELEASE",
                "BAPI_MATPHYSINV_POSTDIFF",
                "BAPI_INSPLOT_SETUSAGEDECISION",
                "BAPI_INCOMINGINVOICE_PARK",
                "BAPI_PRODORD_COMPLETE_TECH",
                "BAPI_COSTCENTER_ACTIVATEMULTIPLE",
                "BAPI_EQUI_INSTALL",
                "BAPI_HU_PACK",
                "BAPI_INSPOPER_RECORDRESULTS",
                "BAPI_INSPCHAR_SETRESULT",
                "BAPI_CHECKLIST_CREATE",
                "/NS/BAPI_ORDER_DELETE",
                "Z_BAPI_ORDER_CHANGE"
            })
    void changes(String function) {
        assertThat(ChangingBapis.isChanging(function)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BAPI_ACC_GL_POSTING_CHECK",
                "BAPI_SALESORDER_SIMULATE",
                "BAPI_ADDRESSORG_GETDETAIL",
                "BAPI_PO_GETITEMSREL",
                "BAPI_CHANGEDOC_GET_LIST",
                "BAPI_PO_EXISTENCECHECK",
                "BAPI_ORDER_CREATE_CHECK",
                "BAPI_MDDATASET_CREATE_OBJECT",
                "BAPI_EXCHANGERATE_GETDETAIL",
                "BAPI_MATERIAL_AVAILABILITY",
                "BAPI_ADDRESS_DETAIL",
                "BAPI_SETTLEMENT_OVERVIEW",
                "BAPI_TRANSACTION_COMMIT",
                "Z_DEMO_CHANGE"
            })
    void leavesNoWork(String function) {
        assertThat(ChangingBapis.isChanging(function)).isFalse();
    }
}
