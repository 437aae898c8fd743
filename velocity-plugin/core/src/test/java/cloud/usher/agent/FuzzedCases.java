package cloud.usher.agent;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;

/** Seeded input with TypeScript's verdicts on it, from test/support/fuzz/cases-main.ts. */
public final class FuzzedCases {
  private static final JsonObject CASES = generate();

  private FuzzedCases() {}

  static JsonElement get(String name) {
    return CASES.get(name);
  }

  public static List<byte[]> bytes(String name) {
    return get(name).getAsJsonArray().asList().stream()
        .map(hex -> HexFormat.of().parseHex(hex.getAsString()))
        .toList();
  }

  public static Random random() {
    return new Random(get("seed").getAsLong());
  }

  private static JsonObject generate() {
    var node =
        new ProcessBuilder("node", "--import", "tsx", "test/support/fuzz/cases-main.ts")
            .directory(new File(System.getProperty("usher.repository")))
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    try (var output = node.start().inputReader(StandardCharsets.UTF_8)) {
      return JsonParser.parseReader(output).getAsJsonObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
