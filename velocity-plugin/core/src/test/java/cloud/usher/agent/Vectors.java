package cloud.usher.agent;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.protobuf.MessageLite;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Reads the files that the TypeScript agent is tested against too. */
final class Vectors {
  static final Path FOLDER =
      Path.of(System.getProperty("usher.repository"), "agent-protocol/vectors");

  private Vectors() {}

  static JsonElement read(String file) throws IOException {
    return JsonParser.parseString(Files.readString(FOLDER.resolve(file)));
  }

  static Stream<JsonObject> each(JsonElement list) {
    return list.getAsJsonArray().asList().stream().map(JsonElement::getAsJsonObject);
  }

  static String text(JsonObject object, String name) {
    return object.get(name).getAsString();
  }

  /** Protobuf's lite runtime reads no JSON, so this calls the builder's method for each field. */
  static <T extends MessageLite> T message(Class<T> type, JsonElement json)
      throws ReflectiveOperationException {
    var builder = (MessageLite.Builder) type.getMethod("newBuilder").invoke(null);
    for (var field : json.getAsJsonObject().entrySet()) {
      JsonElement value = field.getValue();
      if (value.isJsonObject() && field.getKey().matches("labels|matchLabels")) {
        var entries = new LinkedHashMap<String, String>();
        value
            .getAsJsonObject()
            .asMap()
            .forEach((key, each) -> entries.put(key, each.getAsString()));
        setter(builder, "putAll" + field.getKey()).invoke(builder, entries);
        continue;
      }
      Method setter = setter(builder, (value.isJsonArray() ? "add" : "set") + field.getKey());
      for (JsonElement item : value.isJsonArray() ? value.getAsJsonArray() : List.of(value)) {
        setter.invoke(builder, convert(setter.getParameterTypes()[0], item));
      }
    }
    return type.cast(builder.build());
  }

  private static Method setter(MessageLite.Builder builder, String name) {
    return Stream.of(builder.getClass().getMethods())
        .filter(
            method -> method.getName().equalsIgnoreCase(name) && method.getParameterCount() == 1)
        .filter(
            method -> !MessageLite.Builder.class.isAssignableFrom(method.getParameterTypes()[0]))
        .findFirst()
        .orElseThrow(() -> new AssertionError("the generated code has no " + name));
  }

  private static Object convert(Class<?> type, JsonElement value)
      throws ReflectiveOperationException {
    if (type == String.class) return value.getAsString();
    if (type == int.class) return value.getAsInt();
    if (type == boolean.class) return value.getAsBoolean();
    if (type.isEnum()) return type.getMethod("forNumber", int.class).invoke(null, value.getAsInt());
    return message(type.asSubclass(MessageLite.class), value);
  }
}
