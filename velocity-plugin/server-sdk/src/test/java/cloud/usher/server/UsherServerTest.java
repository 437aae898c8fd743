package cloud.usher.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cloud.usher.server.UsherServer.Allocation;
import cloud.usher.server.UsherServer.Refusal;
import cloud.usher.server.UsherServer.Self;
import cloud.usher.server.UsherServer.TransferState;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Against the coordinator and the operator that ship, over TLS, in a simulated network. */
@Timeout(120)
class UsherServerTest {
  @TempDir static Path folder;
  private static Process network;
  private static String url;

  private final Path token = folder.resolve("token");
  private final Path ca = folder.resolve("trusted.pem");
  private UsherServer usher;

  @BeforeAll
  static void startNetwork() throws IOException {
    network =
        new ProcessBuilder(
                "node", "--import", "tsx", "test/support/served-sim-main.ts", "" + folder)
            .directory(new File(System.getProperty("usher.repository")))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    url = network.inputReader().readLine();
    assertNotNull(url, "the network did not start");
  }

  @AfterAll
  static void stopNetwork() throws InterruptedException {
    network.destroyForcibly().waitFor();
  }

  @BeforeEach
  void connect() throws IOException {
    Files.writeString(token, "server:arena\n");
    trust("ca.pem");
    usher =
        UsherServer.from(
            Map.of(
                "USHER_COORDINATOR_URL",
                url,
                "USHER_TOKEN_FILE",
                "" + token,
                "USHER_CA_FILE",
                "" + ca));
  }

  @Test
  void playsARound() throws Exception {
    Self before = usher.self().get();
    assertEquals("arena Ready true 1 8 false", describe(before));
    assertTrue(before.name().startsWith("arena-"));

    Round round = new Round(usher);
    round.begin().get();
    assertFalse(usher.self().get().acceptJoins());
    round.finish().get();
    while (!describe(usher.self().get()).equals("arena Ready true 0 8 false")) Thread.sleep(20);
  }

  @Test
  void endsItself() throws Exception {
    Files.writeString(token, "server:duel");
    usher.sendAllToFallback().get();
    usher.end().get();
    while (usher
        .self()
        .thenApply(self -> self.phase().equals("Ready"))
        .exceptionally(gone -> false)
        .get()) Thread.sleep(20);
  }

  @Test
  void readsItsAllocationAndReleasesItself() throws Exception {
    Files.writeString(token, "server:match");
    Allocation allocation = usher.allocation().get().orElseThrow();
    assertEquals("final", allocation.name());
    assertEquals(Map.of("name", "desert", "players", "2"), allocation.labels());
    assertEquals(1, allocation.players().size());
    assertTrue(usher.self().get().name().startsWith("match-"));

    usher.release().get();
    assertTrue(usher.allocation().get().isEmpty());
  }

  @Test
  void saysThatAStrangerIsNotBeingTransferred() throws Exception {
    assertEquals(new TransferState(false, false), usher.transferState(new UUID(7, 7)).get());
  }

  @Test
  void sendsOnlyThePlayersThatItIsGiven() throws Exception {
    usher.send(List.of(), "nowhere").get();
    assertEquals("NotFound", refusalOf(usher.send(List.of(new UUID(7, 7)), "hub")).code());
  }

  @Test
  void carriesAnyTextThereAndBack() {
    String target = "a\"code\":\"b\\ $1 é\n\u0001";
    Refusal refusal = refusalOf(usher.sendAll(target));
    assertEquals("NotFound", refusal.code());
    assertTrue(refusal.getMessage().contains(target), refusal.getMessage());
  }

  @Test
  void readsItsTokenForEachRequest() throws Exception {
    usher.self().get();
    Files.writeString(token, "expired");
    assertEquals("Unauthenticated", refusalOf(usher.self()).code());
    Files.delete(token);
    assertInstanceOf(IOException.class, failureOf(usher.self()));
  }

  @Test
  void trustsOnlyWhatItsCaFileHoldsNow() throws Exception {
    trust("other-ca.pem");
    assertInstanceOf(SSLException.class, failureOf(usher.self()));
    trust("other-ca.pem", "ca.pem");
    assertEquals("arena", usher.self().get().group());
  }

  @Test
  void saysWhenUsherDidNotStartTheServer() {
    var error = assertThrows(IllegalStateException.class, () -> UsherServer.from(Map.of()));
    assertTrue(error.getMessage().contains("USHER_COORDINATOR_URL"));
  }

  private void trust(String... files) throws IOException {
    StringBuilder bundle = new StringBuilder();
    for (String file : files) bundle.append(Files.readString(folder.resolve(file))).append('\n');
    Files.writeString(ca, bundle);
  }

  private static String describe(Self self) {
    return "%s %s %s %s %s %s"
        .formatted(
            self.group(),
            self.phase(),
            self.acceptJoins(),
            self.players().orElse(-1),
            self.slots(),
            self.stale());
  }

  private static Refusal refusalOf(CompletableFuture<?> request) {
    return assertInstanceOf(Refusal.class, failureOf(request));
  }

  private static Throwable failureOf(CompletableFuture<?> request) {
    return assertThrows(ExecutionException.class, request::get).getCause();
  }
}
