package io.spile.rfc;

import static io.spile.rfc.ScalarType.INT4;
import static io.spile.rfc.ScalarType.chars;

/** The interfaces that a client must know before it can ask a system for any other. */
public final class StandardFunctions {
    /** A row of RFC_GET_FUNCTION_INTERFACE: one parameter or exception. */
    public static final StructureType RFC_FUNINT = StructureType.builder("RFC_FUNINT")
            .chars("PARAMCLASS", 1)
            .chars("PARAMETER", 30)
            .chars("TABNAME", 30)
            .chars("FIELDNAME", 30)
            .chars("EXID", 1)
            .field("POSITION", INT4)
            .field("OFFSET", INT4)
            .field("INTLENGTH", INT4)
            .field("DECIMALS", INT4)
            .chars("DEFAULT", 21)
            .chars("PARAMTEXT", 79)
            .chars("OPTIONAL", 1)
            .build();

    /**
     * A row of DDIF_FIELDINFO_GET: one field. It ends with the last column that the client uses, since releases differ
     * in how many follow, and a row may be longer than described but not shorter.
     */
    public static final StructureType DFIES = StructureType.builder("DFIES")
            .chars("TABNAME", 30)
            .chars("FIELDNAME", 30)
            .chars("LANGU", 1)
            .numc("POSITION", 4)
            .numc("OFFSET", 6)
            .chars("DOMNAME", 30)
            .chars("ROLLNAME", 30)
            .chars("CHECKTABLE", 30)
            .numc("LENG", 6)
            .numc("INTLEN", 6)
            .numc("OUTPUTLEN", 6)
            .numc("DECIMALS", 6)
            .chars("DATATYPE", 4)
            .chars("INTTYPE", 1)
            .chars("REFTABLE", 30)
            .chars("REFFIELD", 30)
            .chars("PRECFIELD", 30)
            .chars("AUTHORID", 3)
            .chars("MEMORYID", 20)
            .chars("LOGFLAG", 1)
            .chars("MASK", 20)
            .numc("MASKLEN", 4)
            .chars("CONVEXIT", 5)
            .numc("HEADLEN", 2)
            .numc("SCRLEN1", 2)
            .numc("SCRLEN2", 2)
            .numc("SCRLEN3", 2)
            .chars("FIELDTEXT", 60)
            .chars("REPTEXT", 55)
            .chars("SCRTEXT_S", 10)
            .chars("SCRTEXT_M", 20)
            .chars("SCRTEXT_L", 40)
            .chars("KEYFLAG", 1)
            .chars("LOWERCASE", 1)
            .chars("MAC", 1)
            .chars("GENKEY", 1)
            .chars("NOFORKEY", 1)
            .chars("VALEXI", 1)
            .chars("NOAUTHCH", 1)
            .chars("SIGN", 1)
            .chars("DYNPFLD", 1)
            .chars("F4AVAILABL", 1)
            .chars("COMPTYPE", 1)
            .chars("LFIELDNAME", 132)
            .build();

    public static final FunctionDescription RFC_PING =
            FunctionDescription.builder("RFC_PING").build();

    public static final FunctionDescription SYSTEM_RESET_RFC_SERVER =
            FunctionDescription.builder("SYSTEM_RESET_RFC_SERVER").build();

    /** The part of the interface that the client uses. */
    public static final FunctionDescription RFC_GET_FUNCTION_INTERFACE = FunctionDescription.builder(
                    "RFC_GET_FUNCTION_INTERFACE")
            .importing("FUNCNAME", chars(30))
            .tables("PARAMS", RFC_FUNINT)
            .exceptions("FU_NOT_FOUND", "NAMETAB_FAULT")
            .build();

    /** The part of the interface that the client uses. */
    public static final FunctionDescription DDIF_FIELDINFO_GET = FunctionDescription.builder("DDIF_FIELDINFO_GET")
            .importing("TABNAME", chars(30))
            .optional("LANGU", chars(1), "SY-LANGU")
            .optional("ALL_TYPES", chars(1))
            .optional("UCLEN", ScalarType.raw(1))
            .exporting("DDOBJTYPE", chars(8))
            .exporting("DFIES_WA", DFIES)
            .tables("DFIES_TAB", DFIES)
            .exceptions("NOT_FOUND", "INTERNAL_ERROR")
            .build();

    private StandardFunctions() {}
}
