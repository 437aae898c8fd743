package cloud.usher.agent;

import static cloud.usher.agent.Vectors.each;
import static cloud.usher.agent.Vectors.text;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cloud.usher.protocol.CookieKey;
import cloud.usher.protocol.CoordinatorMessage;
import cloud.usher.protocol.Hello;
import com.google.gson.JsonObject;
import com.google.protobuf.InvalidProtocolBufferException;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FuzzTest {
  private static final int FRAMES_PER_AGENT = 25;

  @Test
  void cleansAnyHostnameAsTypeScriptDoes() {
    expectAgreement("hostnames", "host", each -> Hostname.clean(text(each, "asked")));
  }

  @Test
  void readsAnyCookieAsTypeScriptDoes() throws Exception {
    var keys = List.of(Vectors.message(CookieKey.class, FuzzedCases.get("key")));
    expectAgreement("cookies", "verdict", each -> verdictOn(text(each, "cookie"), keys));
  }

  @Test
  void takesAnyMessagesWhilePlayersComeAndGo() throws InvalidProtocolBufferException {
    Random random = FuzzedCases.random();
    List<byte[]> frames = FuzzedCases.bytes("frames");
    for (int first = 0; first < frames.size(); first += FRAMES_PER_AGENT) {
      var hello = Hello.newBuilder().setAcceptsTransfers(true).build();
      var agent = new Agent(hello, OptionalInt.of(0), (connection, permission) -> true);
      long nowMs = 0;
      for (Event event : opening()) agent.handle(event, new Time(nowMs, nowMs));
      for (byte[] frame : frames.subList(first, first + FRAMES_PER_AGENT)) {
        nowMs += random.nextInt(1_000);
        var now = new Time(nowMs, nowMs);
        for (Event event :
            List.of(new Event.Message(CoordinatorMessage.parseFrom(frame)), play(random))) {
          assertDoesNotThrow(() -> agent.handle(event, now), event::toString);
        }
      }
    }
  }

  private static List<Event> opening() {
    String uuid = FuzzedCases.get("uuid").getAsString();
    return List.of(
        new Event.SessionOpened(),
        new Event.Handshake(1, "::1", "lobby", 25565, false),
        new Event.LoginStart(1, "Notch"),
        new Event.Login(1, uuid, "Notch", 767),
        new Event.Join(1));
  }

  private static Event play(Random random) {
    String server = List.of("lobby-1", "lobby", "survival-0").get(random.nextInt(3));
    return switch (random.nextInt(13)) {
      case 0 -> new Event.Connect(1, server);
      case 1 -> new Event.Connected(1, server);
      case 2 -> new Event.ServerCommand(1, server);
      case 3 ->
          new Event.Kicked(
              1, server, any(KickCause.values(), random), server, random.nextBoolean());
      case 4 -> new Event.Cookie(1, server);
      case 5 -> new Event.Authenticated(1, server, server);
      case 6 -> new Event.Silent(1, server, random.nextInt(30_000), random.nextBoolean());
      case 7 -> new Event.ServerChecked(server, random.nextBoolean());
      case 8 -> new Event.Alive(1);
      case 9 -> new Event.ConnectFailed(1, server);
      case 10 -> new Event.Vetoed(1, server);
      case 11 -> new Event.TransferVetoed(1);
      default -> new Event.Tick();
    };
  }

  private static <T> T any(T[] values, Random random) {
    return values[random.nextInt(values.length)];
  }

  private static String verdictOn(String cookie, List<CookieKey> keys) {
    try {
      var said = CookieVerifier.verify(cookie, keys);
      return Stream.of(
              said.transferId(),
              said.uuid(),
              said.server(),
              said.group(),
              said.from(),
              said.forced(),
              said.network(),
              said.secretGeneration(),
              said.expiresAtMs())
          .map(String::valueOf)
          .collect(Collectors.joining(" "));
    } catch (CookieVerifier.Refused refused) {
      return refused.getMessage();
    } catch (RuntimeException e) {
      return e.toString();
    }
  }

  private static void expectAgreement(
      String cases, String answer, Function<JsonObject, String> inJava) {
    var disagreements =
        each(FuzzedCases.get(cases))
            .filter(each -> !inJava.apply(each).equals(text(each, answer)))
            .map(each -> "\n" + each + " but in Java " + inJava.apply(each))
            .toList();
    assertEquals(0, disagreements.size(), () -> "" + disagreements.stream().limit(5).toList());
  }
}
