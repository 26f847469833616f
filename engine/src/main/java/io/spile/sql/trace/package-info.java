/** The settings and pragmas that turn a trace on, and the files that it goes to. */
@NullMarked
package io.spile.sql.trace;

import org.jspecify.annotations.NullMarked;
