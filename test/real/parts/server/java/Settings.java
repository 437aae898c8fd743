package cloud.usher.test.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import net.minestom.server.Auth;
import org.yaml.snakeyaml.Yaml;

/** What Paper's files say. Unlike Paper, it binds loopback unless they say otherwise. */
record Settings(
    String host,
    int port,
    int maxPlayers,
    String levelName,
    String motd,
    Auth auth,
    String serverName) {

  static Settings read() throws IOException {
    if (!Boolean.parseBoolean(properties("eula.txt").getProperty("eula"))) {
      throw new IOException("You need to agree to the EULA in order to run the server");
    }
    Properties properties = properties("server.properties");
    if (!properties.getProperty("online-mode", "true").equals("false")) {
      throw new IOException("server.properties: online-mode must be false behind a proxy");
    }
    String host = properties.getProperty("server-ip", "");
    return new Settings(
        host.isEmpty() ? "127.0.0.1" : host,
        Integer.parseInt(properties.getProperty("server-port", "25565")),
        Integer.parseInt(properties.getProperty("max-players", "20")),
        properties.getProperty("level-name", "world"),
        properties.getProperty("motd", "A Minecraft Server"),
        readAuth(),
        readServerName());
  }

  private static Auth readAuth() throws IOException {
    String paper = "config/paper-global.yml";
    if (yaml(paper, "proxies", "velocity", "enabled").equals("true")) {
      return new Auth.Velocity(yaml(paper, "proxies", "velocity", "secret"));
    }
    boolean isLegacy = yaml("spigot.yml", "settings", "bungeecord").equals("true");
    return isLegacy ? new Auth.Bungee() : new Auth.Offline();
  }

  /** A server that is run by hand goes by the name of its folder. */
  private static String readServerName() {
    String folder = Path.of("").toAbsolutePath().getFileName().toString();
    String name = System.getenv().getOrDefault("USHER_SERVER_NAME", folder);
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_.-]", "-");
  }

  private static Properties properties(String file) throws IOException {
    Properties properties = new Properties();
    if (Files.exists(Path.of(file))) {
      try (var reader = Files.newBufferedReader(Path.of(file))) {
        properties.load(reader);
      }
    }
    return properties;
  }

  /** Empty if the file or a key is missing. */
  private static String yaml(String file, String... keys) throws IOException {
    if (!Files.exists(Path.of(file))) return "";
    Object value = new Yaml().load(Files.readString(Path.of(file)));
    for (String key : keys) value = value instanceof Map<?, ?> map ? map.get(key) : null;
    return value == null ? "" : value.toString();
  }
}
