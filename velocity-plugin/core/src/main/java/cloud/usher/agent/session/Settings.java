package cloud.usher.agent.session;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Where the coordinator is, the files with which each side proves who it is, and the login rate
 * limit that the agent is to enforce, if any.
 */
public record Settings(
    URI sessionUrl, Path tokenFile, Optional<Path> caFile, OptionalInt agentLimitMs) {
  /** Throws an IllegalArgumentException whose message says what to set. */
  public static Settings fromEnvironment(Map<String, String> environment) {
    String url = environment.getOrDefault("USHER_COORDINATOR_URL", "");
    String tokenFile = environment.getOrDefault("USHER_TOKEN_FILE", "");
    String caFile = environment.getOrDefault("USHER_CA_FILE", "");
    if (url.isEmpty() || tokenFile.isEmpty()) {
      throw new IllegalArgumentException("USHER_COORDINATOR_URL and USHER_TOKEN_FILE must be set");
    }
    return new Settings(
        sessionUrl(url),
        Path.of(tokenFile),
        caFile.isEmpty() ? Optional.empty() : Optional.of(Path.of(caFile)),
        limitMs(environment.getOrDefault("USHER_LOGIN_RATE_LIMIT_MS", "")));
  }

  private static OptionalInt limitMs(String text) {
    if (text.isEmpty()) return OptionalInt.empty();
    if (text.matches("\\d{1,9}")) return OptionalInt.of(Integer.parseInt(text));
    throw new IllegalArgumentException(
        "USHER_LOGIN_RATE_LIMIT_MS must be a number of milliseconds, not '" + text + "'");
  }

  private static URI sessionUrl(String base) {
    String problem = "USHER_COORDINATOR_URL must be an http or https URL, not '" + base + "'";
    if (!base.matches("https?://[^?#]+")) throw new IllegalArgumentException(problem);
    try {
      URI url = new URI(base.replaceFirst("http", "ws").replaceFirst("/*$", "/v1/agent"));
      if (url.getHost() == null) throw new IllegalArgumentException(problem);
      return url;
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }
}
