/**
 * Everything that Spile adds to SQL. {@link io.spile.sql.Features} is the one list of it; each feature has a package
 * of its own, and is written against {@link io.spile.sql.catalogue}.
 */
@NullMarked
package io.spile.sql;

import org.jspecify.annotations.NullMarked;
