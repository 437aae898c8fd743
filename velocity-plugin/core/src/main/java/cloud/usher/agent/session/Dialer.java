package cloud.usher.agent.session;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Opens WebSockets to the coordinator. Tokens and CAs rotate, so it reads their files each time.
 */
final class Dialer {
  private static final String SUBPROTOCOL = "usher.agent.v1";
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  // Files and the first use of TLS are slow, and players wait for the agent's own thread.
  private static final Executor ASIDE = task -> AgentThread.daemon(task, "usher-dial").start();

  private final Settings settings;
  private byte @Nullable [] trusted;
  private @Nullable HttpClient client;

  Dialer(Settings settings) {
    this.settings = settings;
  }

  CompletableFuture<WebSocket> dial(WebSocket.Listener listener) {
    return CompletableFuture.completedFuture(listener).thenComposeAsync(this::open, ASIDE);
  }

  private CompletableFuture<WebSocket> open(WebSocket.Listener listener) {
    try {
      String token = Files.readString(settings.tokenFile()).strip();
      // The JDK would quote a bad header, and so the token, in its error.
      if (!token.matches("\\p{Graph}+")) {
        throw new IOException(settings.tokenFile() + " does not hold a token");
      }
      return client()
          .newWebSocketBuilder()
          .subprotocols(SUBPROTOCOL)
          .header("Authorization", "Bearer " + token)
          .connectTimeout(TIMEOUT)
          .buildAsync(settings.sessionUrl(), listener);
    } catch (IOException | GeneralSecurityException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  // A client has a thread and cannot be closed before Java 21, so one serves while the CAs last.
  private synchronized HttpClient client() throws IOException, GeneralSecurityException {
    byte[] pem = settings.caFile().isEmpty() ? null : Files.readAllBytes(settings.caFile().get());
    if (client == null || !Arrays.equals(pem, trusted)) {
      var builder = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY);
      client = (pem == null ? builder : builder.sslContext(trusting(pem))).build();
      trusted = pem;
    }
    return client;
  }

  private static SSLContext trusting(byte[] pem) throws IOException, GeneralSecurityException {
    KeyStore authorities = KeyStore.getInstance(KeyStore.getDefaultType());
    authorities.load(null, null);
    var x509 = CertificateFactory.getInstance("X.509");
    for (Certificate authority : x509.generateCertificates(new ByteArrayInputStream(pem))) {
      authorities.setCertificateEntry("ca-" + authorities.size(), authority);
    }
    var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(authorities);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
