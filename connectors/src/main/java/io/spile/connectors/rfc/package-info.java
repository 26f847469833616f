/** What all sources that read over RFC have in common. */
@NullMarked
package io.spile.connectors.rfc;

import org.jspecify.annotations.NullMarked;
