package io.winnow.cluster.http;

import static java.util.Objects.requireNonNullElse;

import io.winnow.cluster.access.AccessSettings;
import io.winnow.cluster.access.Right;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.regex.Pattern;
import org.glassfish.grizzly.http.Method;
import org.glassfish.grizzly.http.server.Request;

/** Finds out who sends a request, before anything else is done with it. */
record Doorman(AccessSettings access, boolean onLoopback, String host) {
    private static final Pattern LOOPBACK_NAME =
            Pattern.compile("(?i)(.+\\.)?localhost\\.?|127(\\.\\d{1,3}){3}|\\[::1]");

    /** The console's own files hold no data, and are what asks for credentials. */
    private static final Pattern CONSOLE_FILE = Pattern.compile("/|/console/[a-z-]+\\.(js|css|svg)");

    static boolean asksForConsoleFile(Request request) {
        return request.getMethod() == Method.GET
                && CONSOLE_FILE.matcher(request.getRequestURI()).matches();
    }

    /** Returns what the sender may do. */
    Right admit(Request request) {
        refuseOtherSites(request);
        if (asksForConsoleFile(request)
                || (access.openHealth() && request.getRequestURI().equals("/health"))) {
            return Right.READ;
        }
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        return access.rightOf(authorization)
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.UNAUTHORIZED,
                        authorization == null
                                ? "This port needs credentials. Send a bearer token, or a user and password."
                                : "Those credentials are not known here. Check them against the role's properties."));
    }

    /** A browser sends any page's requests to any port, and with the user's credentials. It also says whose they are. */
    private void refuseOtherSites(Request request) {
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = request.getHeader("Origin");
        String addressed = requireNonNullElse(request.getHeader(HttpHeaders.HOST), host);
        boolean foreign = site != null
                ? !site.equals("same-origin") && !site.equals("none")
                : origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(addressed);
        boolean linkToPage =
                request.getMethod() == Method.GET && request.getRequestURI().matches("/(help)?");
        if (foreign && !linkToPage) {
            throw new WinnowException(
                    ErrorCode.FORBIDDEN, "A page of another site sent this request. Enter the address yourself.");
        }
        // A site can point its own name at 127.0.0.1, and its pages then pass for this port's.
        String name = addressed.replaceFirst(":\\d*$", "");
        if (onLoopback
                && access.admins().isEmpty()
                && !LOOPBACK_NAME.matcher(name).matches()
                && !name.replaceAll("[\\[\\]]", "").equalsIgnoreCase(host)) {
            throw new WinnowException(
                    ErrorCode.FORBIDDEN,
                    "Without credentials this port answers only to localhost and its own address. Use one of those, or set "
                            + AccessSettings.ADMINS.key() + ".");
        }
    }
}
