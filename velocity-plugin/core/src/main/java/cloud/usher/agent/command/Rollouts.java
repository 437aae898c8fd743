package cloud.usher.agent.command;

import static cloud.usher.agent.command.Words.plain;
import static cloud.usher.agent.command.Words.say;

import cloud.usher.protocol.ReleaseInfo;
import cloud.usher.protocol.Reply;
import cloud.usher.protocol.Request;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** What rollout asks for, and what it shows. */
final class Rollouts {
  static final List<String> WORDS = List.of("history", "undo", "promote", "abort", "retry");

  private Rollouts() {}

  static Request.Builder request(String word, String group) {
    Request.Builder request = Request.newBuilder();
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "undo" -> request.setUndo(group);
      case "promote" -> request.setPromote(group);
      case "abort" -> request.setAbort(group);
      case "retry" -> request.setRetry(group);
      default -> request.setHistory(group);
    };
  }

  static List<Words> lines(Reply reply) {
    if (reply.getLinesCount() > 0)
      return reply.getLinesList().stream().map(line -> Words.of(line).in(Words.Tone.GOOD)).toList();
    if (reply.getReleasesCount() == 0)
      return List.of(say("no-releases", "It has had no release yet.").in(Words.Tone.QUIET));
    return reply.getReleasesList().stream().map(Rollouts::release).toList();
  }

  private static Words release(ReleaseInfo release) {
    Words.Tone tone =
        switch (release.getStage()) {
          case "Good" -> Words.Tone.GOOD;
          case "Rejected" -> Words.Tone.BAD;
          case "Replaced" -> Words.Tone.QUIET;
          default -> Words.Tone.COMING;
        };
    Words stage = plain(release.getStage()).in(tone);
    if (!release.getRejection().isEmpty()) stage = stage.hovering(plain(release.getRejection()));
    Words cost =
        say(
            "release.cost",
            "%s players, %s dropped, %s disconnected",
            release.getReached(),
            release.getDropped(),
            release.getDisconnected());
    return say(
            "release",
            "%s. %s, at %s by %s: %s",
            release.getNumber(),
            stage,
            Instant.ofEpochSecond((long) release.getAtMs() / 1000),
            release.getBy().isEmpty() ? "-" : release.getBy(),
            release.getChangesCount() == 0 ? "-" : String.join(", ", release.getChangesList()))
        .in(Words.Tone.QUIET)
        .hovering(cost);
  }
}
