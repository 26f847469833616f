package io.spile.demo.erp;

import io.spile.demo.erp.MasterData.Customer;
import io.spile.demo.erp.MasterData.Material;
import java.util.Locale;
import java.util.stream.Stream;

/** The rows of companies, customers and materials. */
record MasterRows(ErpDictionary dictionary) {
    private static final int SORT_FIELD_LENGTH = 10;

    WorkArea t001(Company company) {
        return dictionary
                .row("T001")
                .set("BUKRS", company.code)
                .set("BUTXT", company.title)
                .set("ORT01", company.city)
                .set("LAND1", company.country)
                .set("WAERS", company.currency.name())
                .set("SPRAS", company.language)
                .set("KTOPL", Company.CHART_OF_ACCOUNTS)
                .set("PERIV", "K4");
    }

    WorkArea kna1(Customer customer) {
        Company company = customer.partner().company();
        String name = customer.name();
        return dictionary
                .row("KNA1")
                .set("KUNNR", customer.partner().number())
                .set("LAND1", company.country)
                .set("NAME1", name)
                .set("ORT01", company.city)
                .set(
                        "SORTL",
                        name.substring(0, Math.min(name.length(), SORT_FIELD_LENGTH))
                                .strip()
                                .toUpperCase(Locale.ROOT))
                .set("STRAS", customer.street())
                .setDate("ERDAT", MasterData.CREATED.date())
                .set("ERNAM", MasterData.CREATED.user())
                .set("KTOKD", "0001")
                .set("SPRAS", company.language);
    }

    WorkArea mara(Material material) {
        WorkArea row = dictionary
                .row("MARA")
                .set("MATNR", material.number())
                .setDate("ERSDA", MasterData.CREATED.date())
                .set("ERNAM", MasterData.CREATED.user())
                .set("MTART", "HAWA")
                .set("MBRSH", "M")
                .set("MATKL", material.group())
                .set("MEINS", Material.UNIT)
                .set("BRGEW", WorkArea.quantity(material.grossGrams()))
                .set("NTGEW", WorkArea.quantity(material.netGrams()))
                .set("GEWEI", "KG");
        Stamp changed = material.changed();
        return changed == null ? row : row.setDate("LAEDA", changed.date()).set("AENAM", changed.user());
    }

    Stream<WorkArea> makt(Material material) {
        return Stream.of(makt(material, "D", material.germanText()), makt(material, "E", material.englishText()));
    }

    private WorkArea makt(Material material, String language, String text) {
        return dictionary
                .row("MAKT")
                .set("MATNR", material.number())
                .set("SPRAS", language)
                .set("MAKTX", text)
                .set("MAKTG", text.toUpperCase(Locale.ROOT));
    }
}
