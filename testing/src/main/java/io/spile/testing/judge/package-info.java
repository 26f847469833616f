/** Has PostgreSQL say what the calls of a table reader cost a database. */
@NullMarked
package io.spile.testing.judge;

import org.jspecify.annotations.NullMarked;
