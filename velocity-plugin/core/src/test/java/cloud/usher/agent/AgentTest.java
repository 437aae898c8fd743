package cloud.usher.agent;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cloud.usher.protocol.Hello;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class AgentTest {
  private static final Hello HELLO =
      Hello.newBuilder().setAcceptsTransfers(true).setLoginRateLimitMs(3000).build();

  @TestFactory
  List<DynamicNode> replaysTheTranscripts() throws IOException {
    var files = new ArrayList<DynamicNode>();
    try (var paths = Files.newDirectoryStream(Vectors.FOLDER.resolve("transcripts"))) {
      for (Path path : paths) {
        var scenarios = Stream.of(Files.readString(path).split("(?m)^== ")).skip(1);
        files.add(dynamicContainer("" + path.getFileName(), scenarios.map(AgentTest::scenario)));
      }
    }
    return files;
  }

  private static DynamicNode scenario(String text) {
    var lines =
        text.lines().skip(1).filter(line -> !line.isEmpty() && !line.startsWith("#")).toList();
    return dynamicTest(
        text.lines().findFirst().orElseThrow(),
        () -> assertEquals(String.join("\n", lines), String.join("\n", new Replay().of(lines))));
  }

  /**
   * Plays the events of a scenario, and writes the scenario out again with the effects that came.
   */
  private static final class Replay {
    private final TranscriptEvents events;
    private final TranscriptEffects effects;
    private final List<String> caused = new ArrayList<>();
    private Agent agent;
    private long nowMs = 1_893_456_000_000L;
    private long stoodStillMs;
    private long tickAtMs = Time.NEVER;

    Replay() throws GeneralSecurityException {
      events = new TranscriptEvents();
      effects = new TranscriptEffects(events.labels);
      agent = new Agent(HELLO, OptionalInt.empty(), events);
    }

    List<String> of(List<String> lines) throws GeneralSecurityException {
      var replayed = new ArrayList<String>();
      for (String text : lines) {
        if (text.startsWith("<")) continue;
        caused.clear();
        var line = TranscriptLine.parse(text.replaceFirst("^(given|>) ", ""));
        if (line.verb().equals("wait")) waitUntil(nowMs + line.number(0));
        else if (line.verb().equals("stand-still")) stoodStillMs += line.number(0);
        else if (line.verb().equals("start")) start(line);
        else events.parse(line, nowMs).forEach(this::handle);
        replayed.add(text);
        if (text.startsWith(">")) caused.forEach(effect -> replayed.add("< " + effect));
      }
      return replayed;
    }

    private void start(TranscriptLine line) {
      var hello = HELLO.toBuilder();
      if (line.has("kick-existing")) {
        agent = new Agent(hello.setKicksExistingPlayers(true).build(), OptionalInt.empty(), events);
      } else {
        hello.setLoginRateLimitMs(line.option("proxy-limit", 0));
        agent = new Agent(hello.build(), OptionalInt.of(line.option("agent-limit", 0)), events);
      }
      tickAtMs = Time.NEVER;
    }

    private void waitUntil(long endMs) {
      while (tickAtMs <= endMs) {
        nowMs = tickAtMs;
        handle(new Event.Tick());
      }
      nowMs = endMs;
    }

    private void handle(Event event) {
      Agent.Step step = agent.handle(event, new Time(nowMs, nowMs + stoodStillMs));
      tickAtMs = nowMs + step.tickInMs();
      for (Effect effect : step.effects()) caused.addAll(effects.describe(effect));
    }
  }
}
