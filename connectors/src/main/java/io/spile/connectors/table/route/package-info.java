/** The modules that read tables, which of them carries which column whole, and the calls themselves. */
@NullMarked
package io.spile.connectors.table.route;

import org.jspecify.annotations.NullMarked;
