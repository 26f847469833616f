package io.spile.sql.bw;

import java.util.List;

/** Loads transformations and their rules. */
final class Transformations {
    private Transformations() {}

    /** Makes the table {@code transformations}. A DataSource's name there has its source system after 30 characters. */
    static void load(Workspace bw, Where where) {
        bw.load("RSTRAN", "TRANID OBJSTAT SOURCETYPE SOURCENAME TARGETTYPE TARGETNAME", where);
        bw.loadTexts("RSTRANT", "TRANID", "TXTLG", Where.covering("TRANID", bw.texts("SELECT TRANID FROM RSTRAN")));
        bw.run("""
                CREATE TABLE transformations AS
                SELECT TRANID, OBJSTAT, SOURCETYPE, SOURCENAME, TARGETTYPE, TARGETNAME, TXTLG,
                       if(SOURCETYPE = 'RSDS', rtrim(left(SOURCENAME, 30)), SOURCENAME) AS source,
                       if(SOURCETYPE = 'RSDS', nullif(substr(SOURCENAME, 31), ''), NULL) AS source_system
                FROM RSTRAN LEFT JOIN RSTRANT USING (TRANID)
                """);
    }

    /** Makes the table {@code rules}: within a rule, each source field with each target field. A constant has no source. */
    static void loadRules(Workspace bw, List<String> ids) {
        bw.load("RSTRANFIELD", "TRANID RULEID PARAMTYPE FIELDNM", Where.covering("TRANID", ids));
        bw.load("RSTRANRULE", "TRANID RULEID RULETYPE", Where.covering("TRANID", ids));
        bw.run("""
                CREATE TABLE rules AS
                SELECT DISTINCT TRANID, RULEID, s.FIELDNM AS source_field, t.FIELDNM AS target_field, RULETYPE
                FROM (FROM RSTRANFIELD WHERE PARAMTYPE = '1' AND FIELDNM <> '') t
                LEFT JOIN (FROM RSTRANFIELD WHERE PARAMTYPE = '0' AND FIELDNM <> '') s USING (TRANID, RULEID)
                LEFT JOIN RSTRANRULE USING (TRANID, RULEID)
                """);
    }
}
