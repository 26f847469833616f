package io.spile.rfc;

/** Loads SAP's NW RFC SDK. The module {@code nwrfc} provides this service, since only it needs Java 25. */
public interface SdkLoader {
    /**
     * @param path SAP's library or its folder; empty to look beside Spile's jars, and then on the system's library path
     * @throws ProtocolException if it can't be loaded
     */
    Connector load(String path);
}
