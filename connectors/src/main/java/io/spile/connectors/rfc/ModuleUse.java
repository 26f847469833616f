package io.spile.connectors.rfc;

/** An SAP function module that a function calls, and that the SAP user so needs the right to call. */
public record ModuleUse(String module, Invocation invocation, String purpose) {
    public enum Invocation {
        ALWAYS,
        /** One of several, chosen by what the system offers. */
        FALLBACK,
        /** The function works without it. */
        OPTIONAL,
        /** It describes what is then read or called. */
        METADATA,
        /** The user names the module. */
        USER_SPECIFIED
    }
}
