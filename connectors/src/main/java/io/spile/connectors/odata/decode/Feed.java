package io.spile.connectors.odata.decode;

import java.io.IOException;

/** The rows of one page, in some format. */
interface Feed {
    /** Adds the next row. False means that the page has been read to its very end, and was whole. */
    boolean readRow(StructCells rows) throws IOException;
}
