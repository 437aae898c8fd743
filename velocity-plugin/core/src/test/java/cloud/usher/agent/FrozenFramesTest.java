package cloud.usher.agent;

import static cloud.usher.agent.Vectors.each;
import static cloud.usher.agent.Vectors.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cloud.usher.protocol.AgentMessage;
import cloud.usher.protocol.CoordinatorMessage;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.protobuf.MessageLite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class FrozenFramesTest {
  private static final Path VERSIONS =
      Path.of(System.getProperty("usher.repository"), "test/frozen/versions");

  @TestFactory
  List<DynamicTest> readsAndWritesTheFramesOfEveryVersion() throws IOException {
    var tests = new ArrayList<DynamicTest>();
    try (var versions = Files.newDirectoryStream(VERSIONS)) {
      for (Path version : versions) {
        String json = Files.readString(version.resolve("frames.json"));
        JsonObject frames = JsonParser.parseString(json).getAsJsonObject();
        each(frames.get("fromAgent"))
            .forEach(frame -> tests.add(check(version, frame, AgentMessage.class)));
        each(frames.get("fromCoordinator"))
            .forEach(frame -> tests.add(check(version, frame, CoordinatorMessage.class)));
      }
    }
    return tests;
  }

  private static DynamicTest check(
      Path version, JsonObject frame, Class<? extends MessageLite> type) {
    return dynamicTest(
        "version " + version.getFileName() + ": " + text(frame, "name"),
        () -> {
          MessageLite message = Vectors.message(type, frame.get("message"));
          byte[] bytes = HexFormat.of().parseHex(text(frame, "hex"));
          assertEquals(message, message.getParserForType().parseFrom(bytes));
          assertEquals(text(frame, "hex"), HexFormat.of().formatHex(message.toByteArray()));
        });
  }
}
