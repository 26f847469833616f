package io.spile.connectors.table.page;

/** A region has more rows than one call can bring, and no clause tells them apart. */
public final class IndivisibleRegionException extends RuntimeException {
    private final Region region;
    private final int rows;

    IndivisibleRegionException(Region region, int rows) {
        super(null, null, false, false);
        this.region = region;
        this.rows = rows;
    }

    Region region() {
        return region;
    }

    /** How many it has at least. */
    public int rows() {
        return rows;
    }
}
