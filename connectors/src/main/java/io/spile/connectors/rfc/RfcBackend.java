package io.spile.connectors.rfc;

import io.spile.rfc.Connector;
import io.spile.rfc.Destination;
import io.spile.rfc.ProtocolException;
import io.spile.rfc.RfcConnection;
import io.spile.rfc.SdkLoader;
import io.spile.rfc.Timeouts;
import io.spile.rfc.WireConnector;
import io.spile.spi.Context;
import io.spile.spi.Setting;
import io.spile.spi.ValueType;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Which code speaks RFC. The first SAP call settles that for the process, as loading SAP's library does. Nothing ever
 * falls back from one backend to the other: users would think that they had SNC, or had tested what they had not.
 */
public final class RfcBackend implements Connector {
    public static final RfcBackend OF_PROCESS = new RfcBackend();

    private static final String PROTO = "proto";
    private static final String NWRFC = "nwrfc";
    private static final String NAME_VARIABLE = "ERPL_RFC_BACKEND";
    private static final String PATH_VARIABLE = "ERPL_RFC_BACKEND_PATH";

    public static final Setting<String> NAME = Setting.of(
                    "erpl_rfc_backend",
                    ValueType.VARCHAR,
                    variable(NAME_VARIABLE).isEmpty() ? PROTO : variable(NAME_VARIABLE),
                    "What speaks RFC: 'proto', which is built in, or 'nwrfc', SAP's NW RFC SDK. The first SAP call"
                            + " settles it for the process. The variable " + NAME_VARIABLE + " overrides it")
            .checkedBy(OF_PROCESS::checkName);

    public static final Setting<String> PATH = Setting.of(
                    "erpl_rfc_backend_path",
                    ValueType.VARCHAR,
                    variable(PATH_VARIABLE),
                    "SAP's library, or its folder. Empty means beside Spile's jars, then the system's library path."
                            + " The variable " + PATH_VARIABLE + " overrides it")
            .checkedBy(OF_PROCESS::checkPath);

    private record Choice(String name, String path, Connector connector) {}

    private volatile @Nullable Choice choice;

    private RfcBackend() {}

    @Override
    public RfcConnection open(Destination destination, Timeouts timeouts) {
        return Objects.requireNonNull(choice).connector().open(destination, timeouts);
    }

    /** Gives the backend's name. A library that can't be loaded settles nothing, so its path can be corrected. */
    public synchronized String settle(Context context) {
        String name = normalised(context.setting(NAME));
        String path = context.setting(PATH);
        if (choice == null) {
            choice = new Choice(name, path, name.equals(PROTO) ? new WireConnector() : loadSdk(path));
        } else if (!context.setting(NAME).equals(NAME.defaultValue())) {
            // This connection made its choice before another one settled it.
            refuseChange(NAME, choice.name(), name);
        }
        return choice.name();
    }

    private void checkName(String value) {
        String name = normalised(value);
        refuseOverridden(NAME, NAME_VARIABLE, name.equalsIgnoreCase(variable(NAME_VARIABLE)));
        Choice settled = choice;
        if (settled != null) {
            refuseChange(NAME, settled.name(), name);
        }
    }

    private void checkPath(String path) {
        refuseOverridden(PATH, PATH_VARIABLE, path.equals(variable(PATH_VARIABLE)));
        Choice settled = choice;
        if (settled != null) {
            refuseChange(PATH, settled.path(), path);
        }
    }

    private static Connector loadSdk(String path) {
        try {
            return ServiceLoader.load(SdkLoader.class, SdkLoader.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "The backend nwrfc is not available here, as it is not in Spark"))
                    .load(path);
        } catch (ProtocolException e) {
            throw new ProtocolException(e.getMessage() + ". Set " + PATH.name() + " to the SDK's lib folder", e);
        }
    }

    private static String normalised(String value) {
        String name = value.strip().toLowerCase(Locale.ROOT);
        if (!name.equals(PROTO) && !name.equals(NWRFC)) {
            throw new IllegalArgumentException("The RFC backend (" + NAME.name() + " or " + NAME_VARIABLE
                    + ") is 'proto' or 'nwrfc', not '" + value + "'");
        }
        return name;
    }

    private static void refuseOverridden(Setting<String> setting, String variable, boolean agrees) {
        if (!variable(variable).isEmpty() && !agrees) {
            throw new IllegalArgumentException(
                    "The variable " + variable + " overrides " + setting.name() + " with '" + variable(variable) + "'");
        }
    }

    private static void refuseChange(Setting<String> setting, String settled, String wanted) {
        if (!settled.equals(wanted)) {
            throw new IllegalStateException(setting.name() + " has been '" + settled
                    + "' since the first SAP call of this process. Start a new process to change it");
        }
    }

    private static String variable(String name) {
        return System.getenv().getOrDefault(name, "").strip();
    }
}
