/** {@code sap_rfc_invoke}: when a module runs, and in which SAP session. */
@NullMarked
package io.spile.sql.function;

import org.jspecify.annotations.NullMarked;
