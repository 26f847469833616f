/**
 * The {@code sap_rfc} secret, and the way from it to a system, which every function over RFC shares.
 */
@NullMarked
package io.spile.sql.rfc;

import org.jspecify.annotations.NullMarked;
