package io.spile.gateway;

import io.spile.connectors.hana.HanaException;
import java.io.IOException;
import java.util.Objects;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Takes each request through the guard to its route, and makes sure that a failure looks like one. */
final class Dispatcher extends Handler.Abstract {
    private final GatewaySettings settings;
    private final Guard guard;
    private final Routes routes;
    private final RequestLog log;

    Dispatcher(GatewaySettings settings, Routes routes, RequestLog log) {
        this.settings = settings;
        this.guard = new Guard(settings.token, settings.address.isLoopbackAddress());
        this.routes = routes;
        this.log = log;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        // Waiting for HANA is not being idle. The request's own time limit covers that.
        request.addIdleTimeoutListener(_ -> false);
        Exchange exchange = new Exchange(request, response, settings);
        try {
            guard.refuseBrowsers(request);
            if (!Routes.needsNoToken(exchange)) {
                guard.requireToken(request, response);
            }
            routes.serve(exchange);
            log.succeeded(exchange);
            callback.succeeded();
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            Refusal refusal = explain(e);
            log.failed(exchange, refusal, response.isCommitted());
            if (response.isCommitted()) {
                // Sesam deletes what a full read did not bring. So the connection is cut, with the array left open.
                callback.failed(refusal);
            } else {
                Exchange.sendError(response, refusal.status, String.valueOf(refusal.getMessage()), callback);
            }
        }
        return true;
    }

    /** For what Jetty refuses by itself, which it would answer in HTML. */
    static boolean answerMalformed(Request request, Response response, Callback callback) {
        Exchange.sendError(response, response.getStatus(), HttpStatus.getMessage(response.getStatus()), callback);
        return true;
    }

    private static Refusal explain(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return switch (failure) {
            case Refusal refusal -> refusal;
            case HanaException hana -> Refusal.of(hana);
            case HttpException http -> new Refusal(http.getCode(), "The request is malformed: " + http.getReason());
            case IllegalArgumentException _ -> Refusal.badRequest(message);
            case IOException _ -> Refusal.badRequest("The request was broken off: " + message);
            default -> {
                Refusal refusal = new Refusal(HttpStatus.INTERNAL_SERVER_ERROR_500, "The gateway failed: " + failure);
                refusal.initCause(failure);
                yield refusal;
            }
        };
    }
}
