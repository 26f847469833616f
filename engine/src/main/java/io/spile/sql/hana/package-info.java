/** SAP HANA in SQL: the {@code hana} secret and the functions that read with it. */
@NullMarked
package io.spile.sql.hana;

import org.jspecify.annotations.NullMarked;
