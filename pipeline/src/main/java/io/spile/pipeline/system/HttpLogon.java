package io.spile.pipeline.system;

import io.spile.sources.odata.http.Access;
import io.spile.sources.odata.http.HttpFailure;
import io.spile.sources.odata.http.Logon;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A user of a system over HTTP, for one run. A few wrong passwords lock an SAP user. So services are opened one at a time
 * until one has answered, and none after SAP has refused the logon.
 */
final class HttpLogon {
    private static final int UNAUTHORIZED = 401;

    private volatile boolean isProven;
    private volatile @Nullable HttpFailure refusal;

    /** What SAP counts failed logons by. Language, proxy and the like do not matter to it. */
    record Account(String origin, Logon logon, Optional<String> client) {
        Account(Access access) {
            this(
                    access.origin(),
                    access.logon(),
                    Optional.ofNullable(access.options().get("sap-client")));
        }
    }

    <T> T use(Supplier<T> request) {
        if (!isProven) {
            synchronized (this) {
                if (!isProven) {
                    return attempt(request);
                }
            }
        }
        return attempt(request);
    }

    private <T> T attempt(Supplier<T> request) {
        HttpFailure refused = refusal;
        if (refused != null) {
            throw refused;
        }
        try {
            T answer = request.get();
            isProven = true;
            return answer;
        } catch (HttpFailure failure) {
            if (failure.status() == UNAUTHORIZED) {
                refusal = failure;
            }
            throw failure;
        }
    }
}
