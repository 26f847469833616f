package io.spile.sources.hana;

import io.spile.sources.hana.HanaException.Reason;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One HANA database. It holds no connection.
 *
 * <p>A few wrong passwords lock a HANA user. So logons go one at a time until one has succeeded, and once HANA has
 * refused one, this object never tries again.
 */
public final class HanaSystem {
    private final HanaLogon logon;
    private final Driver driver;
    private volatile boolean proven;
    private volatile @Nullable String refusal;

    /**
     * Finds the driver, and sends nothing.
     *
     * @param environment in which {@code HANA_DRIVER} may name the driver's jar
     */
    public HanaSystem(HanaLogon logon, Map<String, String> environment) {
        this.logon = logon;
        this.driver = HanaDrivers.find(logon.url(), environment);
    }

    /** Tells this database from the others behind its host and port too. */
    public String identity() {
        return logon.identity();
    }

    /** It connects when it is first used. */
    public HanaSession session() {
        return new HanaSession(this);
    }

    public HanaException failure(SQLException cause) {
        return HanaException.of(logon, cause);
    }

    Connection connect() {
        if (!proven) {
            synchronized (this) {
                if (!proven) {
                    return attempt();
                }
            }
        }
        return attempt();
    }

    private Connection attempt() {
        String refused = refusal;
        if (refused != null) {
            throw new HanaException(Reason.UNREACHABLE, HanaException.LOGON_FAILED, refused);
        }
        try {
            Connection connection = Objects.requireNonNull(driver.connect(logon.url(), logon.properties()));
            proven = true;
            return connection;
        } catch (SQLException e) {
            String cause = logon.withoutCredentials(String.valueOf(e.getMessage()));
            String message = "There is no connection to " + logon + ": " + cause + ". Check host, port and options";
            if (e.getErrorCode() == HanaException.LOGON_FAILED) {
                message = logon + " refused the logon: " + cause + ". Check user and password. Spile does not try"
                        + " them again by itself, since that would lock the user";
                refusal = message;
            }
            throw new HanaException(Reason.UNREACHABLE, e.getErrorCode(), message);
        }
    }

    @Override
    public String toString() {
        return logon.toString();
    }
}
