package io.spile.connectors.rfc;

import io.spile.rfc.Destination;
import io.spile.rfc.LogonParameter;
import io.spile.spi.Secret;
import io.spile.spi.SecretType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The {@code sap_rfc} secret, whose fields are the logon parameters. */
public final class RfcSecret {
    /** The one field that is no logon parameter. */
    public static final String READ_MODULE = "read_table_function";

    private static final Pattern ROUTE_PASSWORD = Pattern.compile("(?i)/[WP]/");

    public static final SecretType TYPE = new SecretType(
            "sap_rfc",
            "An SAP system and the logon to it, over RFC",
            "CREATE SECRET my_sap (TYPE sap_rfc, ASHOST 'sap.example.com', SYSNR '00', CLIENT '100', "
                    + "USER 'ANNA', PASSWD '...')",
            fields(),
            RfcSecret::check,
            RfcSecret::portable);

    private RfcSecret() {}

    private static List<SecretType.Field> fields() {
        List<SecretType.Field> fields = new ArrayList<>();
        for (LogonParameter parameter : LogonParameter.values()) {
            List<String> aliases = parameter == LogonParameter.PASSWD ? List.of("password") : List.of();
            fields.add(new SecretType.Field(
                    parameter.key(),
                    parameter.description(),
                    parameter.isCredential(),
                    aliases,
                    value -> holdsCredential(parameter, value)));
        }
        fields.add(new SecretType.Field(READ_MODULE, "The default for read_table_function on this system", false));
        return fields;
    }

    /** A host may be written as a route, and a route may have no password. */
    private static boolean holdsCredential(LogonParameter parameter, String value) {
        return ROUTE_PASSWORD.matcher(value).find()
                || (parameter.isCredential() && parameter != LogonParameter.SAPROUTER);
    }

    private static Secret portable(Secret secret) {
        Map<String, String> fields = new HashMap<>(Destination.of(logon(secret)).parameters());
        Optional.ofNullable(secret.fields().get(READ_MODULE)).ifPresent(module -> fields.put(READ_MODULE, module));
        return new Secret(secret.name(), secret.type(), secret.scope(), fields);
    }

    static Map<String, String> logon(Secret secret) {
        Map<String, String> logon = new HashMap<>(secret.fields());
        logon.remove(READ_MODULE);
        return logon;
    }

    /** With {@code dest}, the rest comes from a file that need not be there until the secret is used. */
    private static void check(Secret secret) {
        if (!secret.fields().containsKey(LogonParameter.DEST.key())) {
            Destination.of(logon(secret));
        }
    }
}
