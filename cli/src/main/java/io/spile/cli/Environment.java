package io.spile.cli;

import static io.spile.spi.ValueType.VARCHAR;

import io.spile.spi.Parameter;
import io.spile.spi.scan.ColumnType;
import io.spile.sql.catalogue.Feature;
import io.spile.sql.catalogue.SqlFunction;

/**
 * {@code getenv}, which DuckDB's own shell has too, and which keeps passwords out of scripts. The driver lacks it,
 * since there the environment is another program's.
 */
final class Environment {
    private static final Parameter<String> NAME = Parameter.required("name", VARCHAR, "The variable's name");

    static final Feature FEATURE = Feature.of(
            "spile",
            "The environment",
            SqlFunction.named("getenv", "An environment variable's value, which is empty if it is not set")
                    .example("SELECT getenv('HOME')")
                    .parameters(NAME)
                    .scalar(ColumnType.Simple.VARCHAR, call -> System.getenv().getOrDefault(call.get(NAME), "")));

    private Environment() {}
}
