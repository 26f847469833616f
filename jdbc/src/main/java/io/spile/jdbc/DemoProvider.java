package io.spile.jdbc;

import io.spile.spi.Scope;
import io.spile.spi.Secret;
import java.util.List;
import java.util.ServiceLoader;

/** The service behind {@code demo=true}. The driver finds it with {@link java.util.ServiceLoader}. */
public interface DemoProvider {
    /** Starts a private demo system, which is closed with the database. */
    Demo start();

    /** Starts a demo system that ends with a scope, and gives its secrets. */
    static List<Secret> startWithin(Scope scope) {
        Demo demo = ServiceLoader.load(DemoProvider.class, DemoProvider.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "demo=true needs the demo system. Put every jar of Spile's lib folder on the class path"))
                .start();
        return scope.get(Demo.class, () -> demo).secrets();
    }

    interface Demo extends AutoCloseable {
        List<Secret> secrets();

        @Override
        void close();
    }
}
