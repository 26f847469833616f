/** SAP's conversion exit ALPHA, which pads the numbers of documents, customers and accounts with zeros. */
@NullMarked
package io.spile.sql.alpha;

import org.jspecify.annotations.NullMarked;
