/** Declares the functions {@code sap_odp_*}: ODP over RFC. It keeps the pointers of committed requests. */
@NullMarked
package io.spile.sql.odp;

import org.jspecify.annotations.NullMarked;
