/**
 * What exists only so that scripts written for ERPL run unchanged.
 */
@NullMarked
package io.spile.sql.compat;

import org.jspecify.annotations.NullMarked;
