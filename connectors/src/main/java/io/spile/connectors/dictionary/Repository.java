package io.spile.connectors.dictionary;

import io.spile.connectors.rfc.ReadConnections;
import io.spile.rfc.AbapException;
import io.spile.rfc.AbapFailure;
import io.spile.rfc.Call;
import io.spile.rfc.Languages;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.RfcSystem;
import io.spile.rfc.Structure;
import io.spile.rfc.trace.Trace;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.Logger;

/**
 * A system's function modules and groups. A pattern takes {@code *}, in any letter case. A language is an ISO code or
 * SAP's key, or empty for that of the logon.
 */
public record Repository(RfcSystem system) {
    public static final String FUNCTION_SEARCH = "RFC_FUNCTION_SEARCH";
    public static final String GROUP_SEARCH = "RFC_GROUP_SEARCH";
    public static final String FUNCTION_READ = "RPY_FUNCTIONMODULE_READ";

    private static final Logger LOG = Trace.logger(Repository.class);

    /** @param remoteCall {@code R} for a module that RFC can call */
    public record Listing(String text, String group, String remoteCall, String source) {}

    /** Rows with FUNCNAME, GROUPNAME, APPL, HOST and STEXT. An empty group pattern means any group. */
    public List<Structure> functions(String namePattern, String groupPattern, String language) {
        return ReadConnections.lookUp(system, connection -> {
            Call call = search(connection, FUNCTION_SEARCH, language).with("FUNCNAME", upperCase(namePattern));
            return found(connection, call.with("GROUPNAME", upperCase(groupPattern)), "FUNCTIONS", "NO_FUNCTION_FOUND");
        });
    }

    /** Rows with GROUPNAME and STEXT. */
    public List<Structure> groups(String pattern, String language) {
        return ReadConnections.lookUp(system, connection -> {
            Call call = search(connection, GROUP_SEARCH, language).with("GROUPNAME", upperCase(pattern));
            return found(connection, call, "GROUPS", "NO_GROUP_FOUND");
        });
    }

    /** Empty where SAP refuses: the user may lack the right, and any source line over 72 characters makes it fail. */
    public Optional<Listing> listing(String function) {
        try {
            Structure reply = ReadConnections.lookUp(
                    system,
                    connection -> connection.call(Call.of(system.describe(connection, FUNCTION_READ))
                            .with("FUNCTIONNAME", function)
                            .only("SHORT_TEXT", "FUNCTION_POOL", "REMOTE_CALL", "SOURCE")));
            return Optional.of(new Listing(
                    reply.text("SHORT_TEXT"),
                    reply.text("FUNCTION_POOL"),
                    reply.text("REMOTE_CALL"),
                    reply.table("SOURCE").stream()
                            .map(line -> line.text("LINE"))
                            .collect(Collectors.joining("\n"))));
        } catch (AbapException | AbapFailure e) {
            LOG.debug("No listing of {}: {}", function, e.getMessage());
            return Optional.empty();
        }
    }

    private Call search(RfcConnection connection, String module, String language) {
        Call call = Call.of(system.describe(connection, module));
        return language.isEmpty() ? call : call.with("LANGUAGE", Languages.key(language));
    }

    private static List<Structure> found(RfcConnection connection, Call call, String table, String nothingFound) {
        try {
            return connection.call(call).table(table);
        } catch (AbapException e) {
            if (e.key().equals(nothingFound)) {
                return List.of();
            }
            throw e;
        }
    }

    private static String upperCase(String pattern) {
        return pattern.strip().toUpperCase(Locale.ROOT);
    }
}
