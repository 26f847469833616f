/** The traces that settings and pragmas ask for. */
@NullMarked
package io.spile.connectors.trace;

import org.jspecify.annotations.NullMarked;
