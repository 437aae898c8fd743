package cloud.usher.agent.command;

import static cloud.usher.agent.command.Words.plain;
import static cloud.usher.agent.command.Words.say;

import cloud.usher.protocol.PlayerInfo;
import cloud.usher.protocol.TransferInfo;
import cloud.usher.protocol.TransferKind;
import java.util.List;

/** What find and transfers show. */
final class PlayerLines {
  private PlayerLines() {}

  static Words whereabouts(PlayerInfo player) {
    Words name = plain(player.getName()).in(Words.Tone.STRONG).hovering(plain(player.getUuid()));
    Words proxy = Labels.name(player.getProxy());
    Words line =
        player.getServer().isEmpty()
            ? say("found-between", "%s is between servers, through %s.", name, proxy)
            : say(
                "found", "%s is on %s, through %s.", name, Labels.name(player.getServer()), proxy);
    return line.in(Words.Tone.QUIET);
  }

  static List<Words> transfers(List<TransferInfo> transfers) {
    if (transfers.isEmpty())
      return List.of(say("no-transfers", "No transfer is on record.").in(Words.Tone.QUIET));
    return transfers.stream().map(PlayerLines::transfer).toList();
  }

  private static Words transfer(TransferInfo transfer) {
    Words player = plain(transfer.getPlayer()).in(Words.Tone.STRONG);
    Words route =
        transfer.getTo().isEmpty()
            ? say("transfer.from", "from %s", transfer.getFrom())
            : say("transfer.from-to", "from %s to %s", transfer.getFrom(), transfer.getTo());
    Words cause =
        transfer.getKind() == TransferKind.TRANSFER_KIND_SWITCH
            ? say("transfer.switch", "With a change of server, to %s", transfer.getServer())
            : say("transfer.forced", "Forced, while on %s", transfer.getServer());
    return say(
            "transfer",
            "%s ago: %s %s, %s",
            age(transfer.getAgeMs()),
            player,
            route,
            outcome(transfer))
        .in(Words.Tone.QUIET)
        .hovering(cause);
  }

  private static Words outcome(TransferInfo transfer) {
    String outcome = transfer.getOutcome();
    if (outcome.isEmpty()) return say("transfer.under-way", "under way").in(Words.Tone.COMING);
    if (outcome.equals("landed"))
      return say("transfer.landed", "landed in %s ms", transfer.getDurationMs())
          .in(Words.Tone.GOOD);
    Words words =
        transfer.getReason().isEmpty()
            ? plain(outcome)
            : say("transfer.because", "%s (%s)", outcome, transfer.getReason());
    return words.in(
        switch (outcome) {
          case "lost", "refused", "rejoined" -> Words.Tone.BAD;
          case "quit" -> Words.Tone.QUIET;
          default -> Words.Tone.LEAVING;
        });
  }

  private static Words age(int ageMs) {
    long seconds = Integer.toUnsignedLong(ageMs) / 1000;
    if (seconds < 120) return say("seconds", "%s s", seconds);
    return seconds < 7200
        ? say("minutes", "%s min", seconds / 60)
        : say("hours", "%s h", seconds / 3600);
  }
}
