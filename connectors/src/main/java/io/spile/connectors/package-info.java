/** The connectors: a package for each way in. {@link Connectors} lists them. */
@NullMarked
package io.spile.connectors;

import org.jspecify.annotations.NullMarked;
