package cloud.usher.server;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * This game server, as Usher knows it. It needs only the JDK, so it can be shaded or copied.
 *
 * <p>No request blocks, and any thread may make one. A future completes on another thread than the
 * server's main one. It fails with a {@link Refusal} if the coordinator says no, and with an {@link
 * IOException} if that cannot be reached. Nothing is retried, and requests that overlap may arrive
 * in any order.
 */
public final class UsherServer {
  private static final Duration TIMEOUT = Duration.ofSeconds(90);
  private static final String TEXT = "\"((?:[^\"\\\\]++|\\\\.)*+)\"";
  private static final Pattern FIELD = Pattern.compile(TEXT + ":(?:" + TEXT + "|(\\w+))");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|(.))");

  // No label, name or UUID can hold a bracket.
  private static final Pattern ALLOCATION =
      Pattern.compile("\"allocation\":\\{((?:[^{}]++|\\{[^{}]*+\\})*+)\\}");
  private static final Pattern LABELS = Pattern.compile("\"labels\":\\{([^}]*+)\\}");
  private static final Pattern PLAYERS = Pattern.compile("\"players\":\\[([^\\]]*+)\\]");
  private static final Pattern ID = Pattern.compile("[-\\p{XDigit}]{36}");

  private final URI coordinator;
  private final Path tokenFile;
  private final String caFile;
  private HttpClient client;
  private String trusted = "";

  /**
   * What Usher knows of this server.
   *
   * @param name its name
   * @param group its ServerGroup
   * @param phase such as {@code Ready}, {@code Retiring} or {@code Draining}
   * @param acceptJoins whether its door is open
   * @param players empty while the count is not known
   * @param slots how many players it takes
   * @param stale whether its group has changed since it started
   */
  public record Self(
      String name,
      String group,
      String phase,
      boolean acceptJoins,
      OptionalInt players,
      int slots,
      boolean stale) {}

  /**
   * The match that this server was claimed for.
   *
   * @param name the allocation's name
   * @param labels what the matchmaker put on it, such as a map or a mode
   * @param players who may join
   */
  public record Allocation(String name, Map<String, String> labels, List<UUID> players) {}

  /**
   * How to read a player's join or quit. A transfer between proxies looks like a quit and a join.
   *
   * @param arrivedByTransfer the latest join is only the end of a transfer
   * @param leavingByTransfer the quit is only the start of one
   */
  public record TransferState(boolean arrivedByTransfer, boolean leavingByTransfer) {}

  /** The coordinator's no. Its message names the cause. */
  public static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The API's error code. */
    private final String code;

    private Refusal(String code, String message) {
      super(message);
      this.code = code;
    }

    /** {@return the API's error code, such as {@code OperatorAway} or {@code NotMoved}} */
    public String code() {
      return code;
    }
  }

  private UsherServer(URI coordinator, Path tokenFile, String caFile) {
    this.coordinator = coordinator;
    this.tokenFile = tokenFile;
    this.caFile = caFile;
  }

  /**
   * {@return the server that this process is} Make one and keep it.
   *
   * @throws IllegalStateException if Usher did not start this process
   */
  public static UsherServer fromEnvironment() {
    return from(System.getenv());
  }

  static UsherServer from(Map<String, String> environment) {
    String url = environment.getOrDefault("USHER_COORDINATOR_URL", "");
    String tokenFile = environment.getOrDefault("USHER_TOKEN_FILE", "");
    if (url.isEmpty() || tokenFile.isEmpty()) {
      throw new IllegalStateException(
          "USHER_COORDINATOR_URL and USHER_TOKEN_FILE are not set; was this server started by"
              + " Usher?");
    }
    return new UsherServer(
        URI.create(url), Path.of(tokenFile), environment.getOrDefault("USHER_CA_FILE", ""));
  }

  /** {@return what Usher knows of this server now} */
  public CompletableFuture<Self> self() {
    return call("GET", "", "").thenApply(UsherServer::selfOf);
  }

  /** {@return what this server is allocated for now, if anything} */
  public CompletableFuture<Optional<Allocation>> allocation() {
    return call("GET", "", "")
        .thenApply(json -> part(ALLOCATION, json).map(UsherServer::allocationOf));
  }

  /**
   * Opens or closes the door. Behind a closed one nobody joins, and no roll transfers a player.
   *
   * @param accept false closes it, which takes effect at once
   * @return completes once the change is stored
   */
  public CompletableFuture<Void> acceptJoins(boolean accept) {
    return command("PUT", "/door", "{\"acceptJoins\":" + accept + "}");
  }

  /**
   * {@return whether a player's join or quit is only a transfer}
   *
   * @param player who has just joined or quit
   */
  public CompletableFuture<TransferState> transferState(UUID player) {
    return call("GET", "/players/" + player + "/transfer", "")
        .thenApply(UsherServer::fieldsOf)
        .thenApply(
            fields ->
                new TransferState(
                    isTrue(fields, "arrivedByTransfer"), isTrue(fields, "leavingByTransfer")));
  }

  /**
   * Sends some of this server's players elsewhere.
   *
   * @param players who must all be on this server
   * @param target a server or a group
   * @return completes once all have moved
   */
  public CompletableFuture<Void> send(Collection<UUID> players, String target) {
    if (players.isEmpty()) return CompletableFuture.completedFuture(null);
    String list = players.stream().map(id -> quote(id.toString())).collect(Collectors.joining(","));
    return command(
        "POST", "/send", "{\"target\":" + quote(target) + ",\"players\":[" + list + "]}");
  }

  /**
   * Sends all of this server's players elsewhere.
   *
   * @param target a server or a group
   * @return completes once all have moved
   */
  public CompletableFuture<Void> sendAll(String target) {
    return command("POST", "/send", "{\"target\":" + quote(target) + "}");
  }

  /**
   * Sends each of this server's players to their next fallback.
   *
   * @return completes once all have moved
   */
  public CompletableFuture<Void> sendAllToFallback() {
    return command("POST", "/send", "{}");
  }

  /**
   * Ends this server: its players move to a fallback, and then it is stopped.
   *
   * @return completes once that is stored
   */
  public CompletableFuture<Void> end() {
    return command("POST", "/end", "");
  }

  /**
   * Ends this server's allocation, and returns it to the pool. It can be allocated again once it is
   * empty and its door is open. If its group has changed meanwhile, it is replaced.
   *
   * @return completes once that is stored
   */
  public CompletableFuture<Void> release() {
    return command("POST", "/release", "");
  }

  private CompletableFuture<Void> command(String method, String path, String body) {
    return call(method, path, body).thenAccept(json -> {});
  }

  private CompletableFuture<String> call(String method, String path, String body) {
    // Even the files are read off the caller's thread, which may be the one that ticks the game.
    return CompletableFuture.supplyAsync(() -> start(method, path, body))
        .thenCompose(Function.identity())
        .thenApply(UsherServer::bodyOrRefusal);
  }

  private CompletableFuture<HttpResponse<String>> start(String method, String path, String body) {
    try {
      HttpRequest request =
          HttpRequest.newBuilder(coordinator.resolve("/v1/self" + path))
              .timeout(TIMEOUT)
              // Kubernetes replaces the token before it expires.
              .header("Authorization", "Bearer " + Files.readString(tokenFile).strip())
              .header("Content-Type", "application/json")
              .method(method, BodyPublishers.ofString(body))
              .build();
      return client().sendAsync(request, BodyHandlers.ofString());
    } catch (IOException | GeneralSecurityException cause) {
      throw new CompletionException(cause);
    }
  }

  /** The cluster's CA is renewed while servers run, and a client cannot change whom it trusts. */
  private synchronized HttpClient client() throws IOException, GeneralSecurityException {
    String authorities = caFile.isEmpty() ? "" : Files.readString(Path.of(caFile));
    if (client == null || !authorities.equals(trusted)) {
      HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
      if (!caFile.isEmpty()) builder.sslContext(trusting(Path.of(caFile)));
      client = builder.build();
      trusted = authorities;
    }
    return client;
  }

  private static SSLContext trusting(Path file) throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream pem = Files.newInputStream(file)) {
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        store.setCertificateEntry("ca-" + store.size(), each);
      }
    }
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  private static String bodyOrRefusal(HttpResponse<String> response) {
    if (response.statusCode() == 200) return response.body();
    Map<String, String> fields = fieldsOf(response.body());
    throw new Refusal(
        fields.getOrDefault("code", "Internal"),
        fields.getOrDefault("message", "the answer had the status " + response.statusCode()));
  }

  /** Reads texts, counts and flags flat, so a part that may repeat a name is cut out first. */
  private static Map<String, String> fieldsOf(String json) {
    Map<String, String> fields = new HashMap<>();
    for (Matcher field = FIELD.matcher(json); field.find(); ) {
      fields.put(field.group(1), field.group(2) == null ? field.group(3) : unquote(field.group(2)));
    }
    return fields;
  }

  private static Optional<String> part(Pattern pattern, String json) {
    return pattern.matcher(json).results().findFirst().map(found -> found.group(1));
  }

  private static Allocation allocationOf(String json) {
    return new Allocation(
        fieldsOf(LABELS.matcher(json).replaceFirst("")).get("name"),
        Map.copyOf(fieldsOf(part(LABELS, json).orElse(""))),
        ID.matcher(part(PLAYERS, json).orElse(""))
            .results()
            .map(MatchResult::group)
            .map(UUID::fromString)
            .toList());
  }

  private static Self selfOf(String json) {
    Map<String, String> fields = fieldsOf(ALLOCATION.matcher(json).replaceFirst(""));
    String players = fields.get("players");
    return new Self(
        fields.get("name"),
        fields.get("group"),
        fields.get("phase"),
        isTrue(fields, "acceptJoins"),
        players.equals("unknown") ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(players)),
        Integer.parseInt(fields.get("slots")),
        isTrue(fields, "stale"));
  }

  private static boolean isTrue(Map<String, String> fields, String name) {
    return Boolean.parseBoolean(fields.get(name));
  }

  private static String quote(String text) {
    return text.chars()
        .mapToObj(c -> c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : "" + (char) c)
        .collect(Collectors.joining("", "\"", "\""));
  }

  private static String unquote(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape.group(1), escape.group(2))));
  }

  private static String unescape(String hex, String letter) {
    if (hex != null) return Character.toString(Integer.parseInt(hex, 16));
    return letter.equals("/") ? letter : ("\\" + letter).translateEscapes();
  }
}
