/** What both routes of ODP need to keep their positions in tables of the user's database. */
@NullMarked
package io.spile.sql.state;

import org.jspecify.annotations.NullMarked;
