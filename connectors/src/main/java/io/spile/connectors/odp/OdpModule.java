package io.spile.connectors.odp;

/** The function modules that this package calls. */
public enum OdpModule {
    CONTEXT_GET_LIST,
    CURSOR_GET_LIST,
    ODP_GET_LIST,
    ODP_GET_DETAIL,
    ODP_GET_LAST_MODIF,
    ODP_GET_SUBSCR,
    ODP_READ_DIRECT_XML,
    ODP_OPEN,
    ODP_FETCH_XML,
    ODP_CLOSE,
    ODP_RESET;

    public String sapName() {
        return "RODPS_REPL_" + name();
    }
}
