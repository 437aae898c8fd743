package cloud.usher.test.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import org.yaml.snakeyaml.Yaml;

/** A plugin here is a jar whose plugin.yml has a greeting, which each player is sent on joining. */
final class Plugins {
  private Plugins() {}

  static List<String> greetings(Path folder) throws IOException {
    Files.createDirectories(folder);
    List<String> greetings = new ArrayList<>();
    try (var files = Files.list(folder)) {
      for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
        greetings.add(greetingOf(jar));
      }
    }
    return greetings;
  }

  private static String greetingOf(Path path) throws IOException {
    try (var jar = new JarFile(path.toFile())) {
      var entry = jar.getEntry("plugin.yml");
      if (entry == null) throw new IOException(path + " holds no plugin.yml");
      Map<String, Object> plugin = new Yaml().load(jar.getInputStream(entry));
      return "[%s] %s".formatted(plugin.get("name"), plugin.get("greeting"));
    }
  }
}
