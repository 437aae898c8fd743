package cloud.usher.test.ranks;

import com.google.inject.Inject;
import com.velocitypowered.api.command.CommandManager;
import com.velocitypowered.api.command.SimpleCommand;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import com.velocitypowered.api.event.proxy.ProxyShutdownEvent;
import com.velocitypowered.api.plugin.annotation.DataDirectory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;

/** Keeps ranks as a permissions plugin does: in an H2 file that stays open while the proxy runs. */
public final class Ranks implements SimpleCommand {
  private final CommandManager commands;
  private final Path folder;
  private Connection database;

  @Inject
  public Ranks(CommandManager commands, @DataDirectory Path folder) {
    this.commands = commands;
    this.folder = folder;
  }

  @Subscribe
  public synchronized void open(ProxyInitializeEvent event) throws SQLException {
    // With no write delay, a rank is in the file by the time that the player is told so.
    String url = "jdbc:h2:file:%s;WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE";
    database =
        new org.h2.Driver()
            .connect(url.formatted(folder.toAbsolutePath().resolve("ranks")), new Properties());
    try (var statement = database.createStatement()) {
      statement.execute("CREATE TABLE IF NOT EXISTS ranks (name VARCHAR PRIMARY KEY, rank VARCHAR)");
    }
    commands.register(commands.metaBuilder("rank").plugin(this).build(), this);
  }

  @Subscribe
  public synchronized void close(ProxyShutdownEvent event) throws SQLException {
    if (database != null) database.close();
  }

  @Override
  public synchronized void execute(Invocation invocation) {
    String answer;
    try {
      answer = answer(invocation.arguments());
    } catch (SQLException failure) {
      answer = "the database failed: " + failure.getMessage();
    }
    invocation.source().sendPlainMessage("[Ranks] " + answer);
  }

  private String answer(String[] words) throws SQLException {
    if (words.length == 3 && words[0].equals("set")) return set(words[1], words[2]);
    if (words.length == 2 && words[0].equals("get")) return get(words[1]);
    return "use /rank set NAME RANK, or /rank get NAME";
  }

  private String set(String name, String rank) throws SQLException {
    try (var statement = database.prepareStatement("MERGE INTO ranks KEY (name) VALUES (?, ?)")) {
      statement.setString(1, name);
      statement.setString(2, rank);
      statement.executeUpdate();
    }
    return name + " is now " + rank;
  }

  private String get(String name) throws SQLException {
    try (var statement = database.prepareStatement("SELECT rank FROM ranks WHERE name = ?")) {
      statement.setString(1, name);
      try (var rows = statement.executeQuery()) {
        return rows.next() ? name + " is " + rows.getString(1) : name + " has no rank";
      }
    }
  }
}
