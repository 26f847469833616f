package io.spile.sql.engine;

import io.spile.duckdb.SqlText;
import io.spile.spi.Parameter;
import io.spile.sql.catalogue.Catalogue;
import io.spile.sql.catalogue.SqlFunction;
import io.spile.sql.script.SqlStatement;
import io.spile.sql.script.TokenEdits;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Calls such as {@code erp.sap_read_table(…)}, which use the system that is attached as {@code erp}. DuckDB does not tell
 * a function how its call was qualified, so the qualifier is turned into arguments.
 */
final class QualifiedCalls {
    private QualifiedCalls() {}

    static String resolve(SqlStatement statement, Catalogue catalogue, Attachments attachments) {
        TokenEdits edits = new TokenEdits(statement);
        for (int name = 2; name < statement.tokens().size(); name++) {
            if (!statement.has(name - 1, ".") || !(statement.has(name + 1, "(") || statement.startsWith("PRAGMA"))) {
                continue;
            }
            boolean hasSchema = statement.has(name - 3, ".")
                    && statement
                            .nameAt(name - 2)
                            .filter("main"::equalsIgnoreCase)
                            .isPresent();
            int first = hasSchema ? name - 4 : name - 2;
            Optional<Attachment> attachment = statement.nameAt(first).flatMap(attachments::named);
            Optional<SqlFunction> function =
                    statement.nameAt(name).flatMap(text -> catalogue.find(SqlFunction.class, text));
            if (attachment.isPresent() && function.isPresent()) {
                statement.tokens().subList(first, name).forEach(token -> edits.replace(token, " "));
                addArguments(statement, name, function.get(), attachment.get(), edits);
            }
        }
        return edits.sql();
    }

    private static void addArguments(
            SqlStatement statement, int name, SqlFunction function, Attachment attachment, TokenEdits edits) {
        boolean hasList = statement.has(name + 1, "(");
        int last = hasList ? statement.closing(name + 1) : name;
        if (last == statement.tokens().size()) {
            return;
        }
        Set<String> given = namedArguments(statement, name + 2, last);
        if (given.contains(Parameter.SECRET.name())) {
            throw new IllegalArgumentException(attachment.name() + "." + function.name() + " uses the secret that "
                    + attachment.name() + " was attached with. Leave out either the qualifier or secret");
        }
        StringJoiner added = new StringJoiner(", ", last > name + 2 && !statement.has(last - 1, ",") ? ", " : "", "")
                .setEmptyValue("");
        attachment.namedArguments().forEach((parameter, value) -> {
            boolean isTaken = function.parameters().stream()
                    .anyMatch(declared -> declared.name().equalsIgnoreCase(parameter));
            if (isTaken && !given.contains(parameter.toLowerCase(Locale.ROOT))) {
                added.add(parameter + " = " + SqlText.literal(value));
            }
        });
        edits.replace(statement.tokens().get(last), (hasList ? "" : function.name() + "(") + added + ")");
    }

    private static Set<String> namedArguments(SqlStatement statement, int from, int to) {
        Set<String> names = new HashSet<>();
        for (int at = from; at < to; at++) {
            if (statement.has(at, "(") || statement.has(at, "[") || statement.has(at, "{")) {
                at = statement.closing(at);
            } else if (statement.has(at + 1, "=") || statement.has(at + 1, ":=") || statement.has(at + 1, "=>")) {
                statement.nameAt(at).ifPresent(name -> names.add(name.toLowerCase(Locale.ROOT)));
            }
        }
        return names;
    }
}
