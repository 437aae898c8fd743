package cloud.usher.agent;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cloud.usher.protocol.Hello;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** Reading the cookie ahead of the join, which only a proxy with plugins asks for. */
class EarlyCookieTest {
  private static final Effect STRANGER = new Effect.Identified(1, Optional.empty());

  private final TranscriptEvents events = new TranscriptEvents();
  private final Agent agent = new Agent(Hello.getDefaultInstance(), OptionalInt.empty(), events);
  private long nowMs = 1_893_456_000_000L;

  EarlyCookieTest() throws GeneralSecurityException {
    play("open");
    play("table 1 lobby-1 arena-1");
  }

  @Test
  void aValidCookieIsReadOnceAndStillDecidesTheJoin() throws Exception {
    play("enter Notch transfer");
    assertEquals(List.of(new Effect.RequestCookie(1)), handle(new Event.Identify(1)));
    var trip = new Effect.Trip("t1", "arena-1", true);
    assertEquals(
        List.of(new Effect.Identified(1, Optional.of(trip))),
        play("signed Notch t1 arena-1 forced"));
    assertEquals(List.of(new Effect.Route(1, "arena-1")), play("join Notch"));
  }

  @Test
  void anOrdinaryLoginDoesNotWait() throws Exception {
    play("enter Notch");
    assertEquals(List.of(STRANGER), handle(new Event.Identify(1)));
  }

  @Test
  void aForgedCookieIsNoArrival() throws Exception {
    play("enter Notch transfer");
    handle(new Event.Identify(1));
    assertEquals(List.of(STRANGER), play("cookie Notch forged"));
  }

  @Test
  void aSilentClientWaitsOnlyOnce() throws Exception {
    play("enter Notch transfer");
    handle(new Event.Identify(1));
    nowMs += 2_000;
    assertEquals(List.of(STRANGER), handle(new Event.Tick()));
    assertEquals(List.of(new Effect.Route(1, "lobby-1")), play("join Notch"));
  }

  private List<Effect> play(String line) throws GeneralSecurityException {
    var parsed = events.parse(TranscriptLine.parse(line), nowMs);
    return parsed.stream().flatMap(event -> handle(event).stream()).toList();
  }

  private List<Effect> handle(Event event) {
    var effects = agent.handle(event, new Time(nowMs, nowMs)).effects();
    return effects.stream().filter(Effect.OnPlayer.class::isInstance).toList();
  }
}
