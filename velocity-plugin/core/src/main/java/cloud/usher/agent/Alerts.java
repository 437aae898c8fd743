package cloud.usher.agent;

import cloud.usher.protocol.Player;
import java.util.List;
import java.util.regex.Pattern;

/** Shows an admin's message to every player, as the plain text that it is. */
final class Alerts {
  // A client obeys a section sign even in a plain component.
  private static final Pattern FORMATTING = Pattern.compile("(?i)§[0-9a-fk-orx]?");
  private static final Pattern BREAKS = Pattern.compile("\\R|\\t");
  private static final Pattern CONTROLS = Pattern.compile("\\p{Cc}");

  private Alerts() {}

  static void show(String message, Roster roster, Turn turn) {
    var text = new Text("usher.alert", "[Alert] %s", List.of(plain(message)));
    for (Player player : roster.players()) {
      if (!player.getServer().isEmpty()) turn.emit(new Effect.Chat(player.getConnection(), text));
    }
  }

  private static String plain(String message) {
    String oneLine = CONTROLS.matcher(BREAKS.matcher(message).replaceAll(" ")).replaceAll("");
    return FORMATTING.matcher(oneLine).replaceAll("");
  }
}
