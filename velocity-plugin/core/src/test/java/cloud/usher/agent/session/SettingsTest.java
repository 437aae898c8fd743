package cloud.usher.agent.session;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @ParameterizedTest
  @CsvSource({
    "http://127.0.0.1:8080, ws://127.0.0.1:8080/v1/agent",
    "https://usher.example.net/, wss://usher.example.net/v1/agent",
    "https://[::1]:8443/usher, wss://[::1]:8443/usher/v1/agent"
  })
  void findsTheSessionBelowTheBaseUrl(String base, String session) {
    assertEquals(session, withUrl(base).sessionUrl().toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"coordinator:8080", "ftp://example.net", "http://a b", "http:///path"})
  void refusesAUrlThatIsNotHttp(String url) {
    assertEquals(
        "USHER_COORDINATOR_URL must be an http or https URL, not '" + url + "'",
        assertThrows(IllegalArgumentException.class, () -> withUrl(url)).getMessage());
  }

  @Test
  void namesTheVariablesThatItNeeds() {
    assertEquals(
        "USHER_COORDINATOR_URL and USHER_TOKEN_FILE must be set",
        assertThrows(IllegalArgumentException.class, () -> Settings.fromEnvironment(Map.of()))
            .getMessage());
  }

  @Test
  void hasALoginRateLimitOnlyWhenGivenOne() {
    assertEquals(OptionalInt.empty(), withUrl("http://127.0.0.1").agentLimitMs());
    assertEquals(OptionalInt.of(0), withLimit("0").agentLimitMs());
    assertEquals(OptionalInt.of(3000), withLimit("3000").agentLimitMs());
  }

  @ParameterizedTest
  @ValueSource(strings = {"3s", "-1", "1e3", "99999999999"})
  void refusesALimitThatIsNoNumber(String text) {
    assertEquals(
        "USHER_LOGIN_RATE_LIMIT_MS must be a number of milliseconds, not '" + text + "'",
        assertThrows(IllegalArgumentException.class, () -> withLimit(text)).getMessage());
  }

  private static Settings withLimit(String text) {
    return Settings.fromEnvironment(
        Map.of(
            "USHER_COORDINATOR_URL",
            "http://127.0.0.1",
            "USHER_TOKEN_FILE",
            "token",
            "USHER_LOGIN_RATE_LIMIT_MS",
            text));
  }

  private static Settings withUrl(String url) {
    return Settings.fromEnvironment(
        Map.of("USHER_COORDINATOR_URL", url, "USHER_TOKEN_FILE", "token"));
  }
}
