/** Finds the tables, function modules and function groups of a system. */
@NullMarked
package io.spile.connectors.dictionary;

import org.jspecify.annotations.NullMarked;
