/** Finds out, step by step and without reading a row, what keeps a user from an SAP system. */
@NullMarked
package io.spile.sql.doctor;

import org.jspecify.annotations.NullMarked;
