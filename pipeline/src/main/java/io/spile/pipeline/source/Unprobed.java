package io.spile.pipeline.source;

import io.spile.pipeline.resource.Outline;
import io.spile.pipeline.resource.Read;
import io.spile.pipeline.resource.Resource;
import io.spile.pipeline.resource.State;
import io.spile.sources.scan.BatchReader;
import java.util.Optional;

/** A resource that cannot be asked for a little: a function module or a query runs whole or not at all. */
record Unprobed(Resource resource) implements Resource {
    @Override
    public Outline outline() {
        return resource.outline();
    }

    @Override
    public int connections() {
        return resource.connections();
    }

    @Override
    public Read open(State stored) {
        return resource.open(stored);
    }

    @Override
    public void check(State stored) {
        resource.check(stored);
    }

    @Override
    public BatchReader snapshot() {
        return resource.snapshot();
    }

    @Override
    public Optional<String> fingerprint() {
        return resource.fingerprint();
    }

    @Override
    public void probe() {}
}
