package cloud.usher.agent.command;

import static cloud.usher.agent.command.Words.plain;
import static cloud.usher.agent.command.Words.say;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Keeps a listing within what an open chat window shows. */
final class Pages {
  static final int ROWS = 15;

  private Pages() {}

  static List<Words> first(List<Words> rows) {
    if (rows.size() <= ROWS) return rows;
    var lines = new ArrayList<>(rows.subList(0, ROWS));
    lines.add(say("more", "And %s more.", rows.size() - ROWS).in(Words.Tone.QUIET));
    return lines;
  }

  /** A page past the end stands for the last. {@code subject} is what /cloud list was given. */
  static <T> List<Words> under(
      Words heading, List<T> items, Function<T, Words> row, int wanted, String subject) {
    int pages = Math.max(1, (items.size() + ROWS - 1) / ROWS);
    int page = Math.min(wanted, pages);
    var lines = new ArrayList<>(List.of(heading));
    items.stream().skip((page - 1L) * ROWS).limit(ROWS).map(row).forEach(lines::add);
    if (page < pages) {
      var next = new Words.Link("list", (subject + " " + (page + 1)).strip(), true);
      Words command = plain(next.command()).in(Words.Tone.STRONG).linking(next);
      lines.add(say("page", "Page %s of %s. Next: %s", page, pages, command).in(Words.Tone.QUIET));
    } else if (pages > 1) {
      lines.add(say("last-page", "Page %s of %s.", page, pages).in(Words.Tone.QUIET));
    }
    return lines;
  }
}
