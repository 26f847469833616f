package io.spile.sql.bw;

import java.util.List;

/** Loads InfoObjects with their types, which lie in other tables for characteristics than for key figures. */
final class InfoObjects {
    private InfoObjects() {}

    /** Makes the table {@code infoobjects}. */
    static void load(Workspace bw, Where where) {
        bw.load("RSDIOBJ", "IOBJNM IOBJTP FIELDNM ATRONLYFL", where);
        List<String> names = bw.texts("SELECT IOBJNM FROM RSDIOBJ");
        bw.loadTexts("RSDIOBJT", "IOBJNM", "TXTLG", Where.covering("IOBJNM", names));
        bw.load("RSDKYF", "KYFNM DATATP KYFDECIM FIXCUKY FIXUNIT", Where.covering("KYFNM", names));
        bw.load("RSDIOBJCMP", "IOBJNM POSIT IOBJCMP", Where.covering("IOBJNM", names));
        bw.load("RSDCHA", "CHANM CHABASNM", Where.covering("CHANM", names));
        List<String> bases = bw.texts("SELECT CHABASNM FROM RSDCHA UNION SELECT IOBJNM FROM RSDIOBJ");
        bw.load("RSDCHABAS", "CHABASNM DATATP INTLEN ATTRIBFL", Where.covering("CHABASNM", bases));
        bw.run("""
                CREATE TABLE infoobjects AS
                SELECT o.IOBJNM AS name, o.IOBJTP AS kind, o.FIELDNM AS field, coalesce(k.DATATP, b.DATATP) AS data_type,
                       try_cast(b.INTLEN AS INTEGER) AS length, try_cast(k.KYFDECIM AS INTEGER) AS decimals,
                       k.FIXUNIT, k.FIXCUKY, b.ATTRIBFL, o.ATRONLYFL, t.TXTLG AS text,
                       (SELECT string_agg(IOBJCMP, ',' ORDER BY POSIT) FROM RSDIOBJCMP p WHERE p.IOBJNM = o.IOBJNM) AS compound
                FROM RSDIOBJ o
                LEFT JOIN RSDIOBJT t ON t.IOBJNM = o.IOBJNM
                LEFT JOIN RSDKYF k ON k.KYFNM = o.IOBJNM
                LEFT JOIN RSDCHA c ON c.CHANM = o.IOBJNM
                LEFT JOIN RSDCHABAS b ON b.CHABASNM = coalesce(c.CHABASNM, o.IOBJNM)
                """);
    }
}
