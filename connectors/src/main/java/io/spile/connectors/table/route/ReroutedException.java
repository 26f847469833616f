package io.spile.connectors.table.route;

/** A call has shown that its layout won't do. {@link Routes} has learnt from it: plan again, and repeat the call. */
public final class ReroutedException extends RuntimeException {
    public ReroutedException() {
        super(null, null, false, false);
    }
}
