/** The functions that find and describe what a system offers, and the rights that Spile needs there. */
@NullMarked
package io.spile.sql.discovery;

import org.jspecify.annotations.NullMarked;
