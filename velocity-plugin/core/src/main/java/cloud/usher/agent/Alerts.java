package cloud.usher.agent;

import cloud.usher.protocol.Player;
import java.util.List;

/** Shows an admin's message to every player, as the plain text that it is. */
final class Alerts {
  private Alerts() {}

  static void show(String message, Roster roster, Turn turn) {
    var text = new Text("usher.alert", "[Alert] %s", List.of(PlainText.of(message)));
    for (Player player : roster.players()) {
      if (!player.getServer().isEmpty()) turn.emit(new Effect.Chat(player.getConnection(), text));
    }
  }
}
