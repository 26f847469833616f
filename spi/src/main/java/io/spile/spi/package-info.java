/** What a connector declares, and what it is handed. Every front is derived from that. Start at {@link Connector}. */
@NullMarked
package io.spile.spi;

import org.jspecify.annotations.NullMarked;
