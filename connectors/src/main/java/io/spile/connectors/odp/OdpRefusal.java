package io.spile.connectors.odp;

/** An ODP module answered with an error in ET_RETURN. The message is for the user. */
final class OdpRefusal extends RuntimeException {
    OdpRefusal(String message) {
        super(message);
    }
}
