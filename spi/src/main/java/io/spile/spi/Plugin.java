package io.spile.spi;

import java.util.List;

/** Adds connectors to every front. Spile finds those on its class path with {@link java.util.ServiceLoader}. */
public interface Plugin {
    List<Connector> connectors();
}
