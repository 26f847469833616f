package io.spile.demo.reader;

import static io.spile.rfc.ScalarType.INT4;
import static io.spile.rfc.ScalarType.STRING;
import static io.spile.rfc.ScalarType.chars;

import io.spile.demo.database.Database;
import io.spile.demo.library.FunctionGroup;
import io.spile.demo.library.LibraryFunction;
import io.spile.rfc.AbapFailure;
import io.spile.rfc.FunctionDescription;
import io.spile.rfc.StructureType;
import io.spile.rfc.TableType;
import java.util.List;

/** The six table readers of a system, and their interfaces. */
public record TableReaders(Database database, ReadMonitor monitor, Quota quota, DatabaseTrouble trouble) {
    private static final FunctionGroup STANDARD = new FunctionGroup("SDTX", "Desktop Access");
    private static final FunctionGroup BBP = new FunctionGroup("BBPB", "Business-to-Business Procurement");
    private static final FunctionGroup BODS = new FunctionGroup("/BODS/BODS", "Data Services, old namespace");
    private static final FunctionGroup SAPDS = new FunctionGroup("/SAPDS/BODS", "Data Services");

    private static final StructureType OPTION =
            StructureType.builder("RFC_DB_OPT").chars("TEXT", 72).build();
    private static final StructureType FIELD = StructureType.builder("RFC_DB_FLD")
            .chars("FIELDNAME", 30)
            .numc("OFFSET", 6)
            .numc("LENGTH", 6)
            .chars("TYPE", 1)
            .chars("FIELDTEXT", 60)
            .build();
    private static final TableType STRING_LINES = new TableType(
            "SDTI_RESULT_TAB",
            StructureType.builder("SDTI_RESULT").field("LINE", STRING).build());

    /** @param standard the program behind RFC_READ_TABLE */
    public List<LibraryFunction> functions(Edition standard) {
        return List.of(
                reader(STANDARD, "RFC_READ_TABLE", standard),
                reader(BBP, "BBP_RFC_READ_TABLE", Edition.BBP),
                reader(BODS, "/BODS/RFC_READ_TABLE", Edition.DATA_SERVICES),
                reader(BODS, "/BODS/RFC_READ_TABLE2", Edition.DATA_SERVICES_2),
                reader(SAPDS, "/SAPDS/RFC_READ_TABLE", Edition.DATA_SERVICES),
                reader(SAPDS, "/SAPDS/RFC_READ_TABLE2", Edition.DATA_SERVICES_2));
    }

    private LibraryFunction reader(FunctionGroup group, String name, Edition edition) {
        return group.function("External access to tables via RFC", description(name, edition), invocation -> {
            TableCall call = TableCall.of(name, invocation);
            try {
                monitor.starting(call);
                new TableRead(this, edition, call, invocation).run();
            } catch (AbapFailure dump) {
                monitor.dumped(dump.runtimeError());
                throw dump;
            }
        });
    }

    private static FunctionDescription description(String name, Edition edition) {
        FunctionDescription.Builder function = FunctionDescription.builder(name)
                .importing("QUERY_TABLE", chars(30))
                .optional("DELIMITER", chars(1), "SPACE")
                .optional("NO_DATA", chars(1), "SPACE")
                .optional("ROWSKIPS", INT4, "0")
                .optional("ROWCOUNT", INT4, "0")
                .tables("OPTIONS", OPTION)
                .tables("FIELDS", FIELD)
                .exceptions(
                        "TABLE_NOT_AVAILABLE",
                        "TABLE_WITHOUT_DATA",
                        "OPTION_NOT_VALID",
                        "FIELD_NOT_VALID",
                        "NOT_AUTHORIZED",
                        "DATA_BUFFER_EXCEEDED");
        for (int length : edition.lineLengths()) {
            function.tables(
                    edition.outputTable(length),
                    StructureType.builder("TAB" + length).chars("WA", length).build());
        }
        if (edition.isRework()) {
            function.optional("GET_SORTED", chars(1))
                    .optional("USE_ET_DATA_4_RETURN", chars(1))
                    .exporting("ET_DATA", STRING_LINES);
        }
        if (edition == Edition.DATA_SERVICES_2) {
            function.exporting("OUT_TABLE", chars(30));
        }
        return function.build();
    }
}
