/** The {@code sap_bics_*} functions that run and describe BW queries, and the state of their workflow. */
@NullMarked
package io.spile.sql.bw;

import org.jspecify.annotations.NullMarked;
