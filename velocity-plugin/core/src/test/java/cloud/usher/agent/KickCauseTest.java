package cloud.usher.agent;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KickCauseTest {
  @ParameterizedTest
  @CsvSource({
    "'', LOST",
    "velocity.error.internal-server-connection-error, LOST",
    "multiplayer.disconnect.server_shutdown, SHUTDOWN",
    "Server closed, SHUTDOWN",
    "Server is restarting, SHUTDOWN",
    "multiplayer.disconnect.server_full, FULL",
    "The server is full!, FULL",
    "multiplayer.disconnect.banned.reason, OTHER",
    "multiplayer.disconnect.duplicate_login, DUPLICATE",
    "You logged in from another location, DUPLICATE",
    "You are banned. Server closed to you., OTHER"
  })
  void tellsAServerThatCannotFromOneThatWillNot(String reason, KickCause cause) {
    assertEquals(cause, KickCause.of(reason));
  }
}
