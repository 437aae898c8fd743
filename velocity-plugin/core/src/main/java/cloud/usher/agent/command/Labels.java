package cloud.usher.agent.command;

import static cloud.usher.agent.command.Words.joined;
import static cloud.usher.agent.command.Words.plain;
import static cloud.usher.agent.command.Words.say;

import cloud.usher.agent.Spelling;
import cloud.usher.protocol.MemberInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The small parts that many lines share. */
final class Labels {
  private static final Pattern RESOURCE_NAME = Pattern.compile("[a-z0-9.-]{1,200}");

  private Labels() {}

  /** Of a group, a server or a proxy. A click shows it in detail. */
  static Words name(String name) {
    Words words = plain(name).in(Words.Tone.STRONG);
    return RESOURCE_NAME.matcher(name).matches()
        ? words.linking(new Words.Link("info", name, true))
        : words;
  }

  static Words phase(String phase) {
    return plain(phase).in(toneOf(phase));
  }

  /** "3 Ready, 1 Retiring (2 allocated)" */
  static Words phases(List<MemberInfo> members) {
    if (members.isEmpty()) return say("none", "none");
    var counts =
        members.stream()
            .collect(Collectors.groupingBy(MemberInfo::getPhase, Collectors.counting()));
    var order =
        Comparator.comparing((String phase) -> phase.equals("Sleeping"))
            .thenComparing(Labels::toneOf)
            .thenComparing(Comparator.naturalOrder());
    Words phases =
        joined(
            counts.keySet().stream()
                .sorted(order)
                .map(phase -> say("in-phase", "%s %s", counts.get(phase), phase).in(toneOf(phase)))
                .toList(),
            ", ");
    long allocated = members.stream().filter(member -> !member.getAllocation().isEmpty()).count();
    return allocated == 0 ? phases : say("with-allocated", "%s (%s allocated)", phases, allocated);
  }

  static Words players(boolean known, int count) {
    if (!known) return say("players.unknown", "players unknown");
    return count == 1 ? say("players.one", "1 player") : say("players.many", "%s players", count);
  }

  static Words refusal(Words reason) {
    return say("refused", "Sorry: %s", reason).in(Words.Tone.BAD);
  }

  static List<String> nearest(String typed, Stream<String> known) {
    return Spelling.nearest(typed.toLowerCase(Locale.ROOT), known.toList());
  }

  static Words unknown(Words complaint, List<String> near) {
    if (near.isEmpty()) return refusal(complaint);
    return refusal(say("near", "%s; did you mean %s?", complaint, String.join(", ", near)));
  }

  private static Words.Tone toneOf(String phase) {
    return switch (phase) {
      case "Ready" -> Words.Tone.GOOD;
      case "Pending", "Starting" -> Words.Tone.COMING;
      case "Retiring", "Draining", "Terminating" -> Words.Tone.LEAVING;
      case "Failed" -> Words.Tone.BAD;
      default -> Words.Tone.QUIET;
    };
  }
}
