package cloud.usher.agent.session;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DialerTest {
  private static final String PASSWORD = "password";

  @TempDir Path folder;
  private final List<String> authorizations = new CopyOnWriteArrayList<>();

  @Test
  void readsTheCertificatesAndTheTokenAgainAtEachDial() throws Exception {
    KeyStore own = selfSigned("own");
    String stranger = pem(selfSigned("stranger"));
    Path token = Files.writeString(folder.resolve("token"), "first\n");
    Path authorities = Files.writeString(folder.resolve("ca.pem"), stranger);
    HttpsServer server = serve(own);
    try {
      URI url = URI.create("wss://127.0.0.1:" + server.getAddress().getPort() + "/v1/agent");
      var dialer =
          new Dialer(new Settings(url, token, Optional.of(authorities), OptionalInt.empty()));
      assertInstanceOf(SSLException.class, failureOf(dialer));

      Files.writeString(authorities, stranger + pem(own));
      failureOf(dialer);
      Files.writeString(token, "second");
      failureOf(dialer);
      assertEquals(List.of("Bearer first", "Bearer second"), authorizations);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void keepsABrokenTokenOutOfItsError() throws Exception {
    Path token = Files.writeString(folder.resolve("token"), "secret\nsecond line");
    var dialer =
        new Dialer(
            new Settings(
                URI.create("ws://127.0.0.1:0"), token, Optional.empty(), OptionalInt.empty()));
    assertEquals(token + " does not hold a token", failureOf(dialer).getMessage());
  }

  private static Throwable failureOf(Dialer dialer) {
    return assertThrows(ExecutionException.class, dialer.dial(new WebSocket.Listener() {})::get)
        .getCause();
  }

  /** Notes each request's token and refuses it. */
  private HttpsServer serve(KeyStore identity) throws Exception {
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(identity, PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    HttpsServer server = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(
        "/v1/agent",
        exchange -> {
          authorizations.add(exchange.getRequestHeaders().getFirst("Authorization"));
          exchange.sendResponseHeaders(401, -1);
          exchange.close();
        });
    server.start();
    return server;
  }

  private KeyStore selfSigned(String name) throws Exception {
    Path file = folder.resolve(name + ".p12");
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(
        List.of("-genkeypair", "-keyalg", "EC", "-alias", "key", "-dname", "CN=" + name));
    command.addAll(
        List.of("-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD, "-keystore", "" + file));
    assertEquals(0, new ProcessBuilder(command).start().waitFor());
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }

  private static String pem(KeyStore store) throws Exception {
    String body = Base64.getMimeEncoder().encodeToString(store.getCertificate("key").getEncoded());
    return "-----BEGIN CERTIFICATE-----\n" + body + "\n-----END CERTIFICATE-----\n";
  }
}
