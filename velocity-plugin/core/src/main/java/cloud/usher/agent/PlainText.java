package cloud.usher.agent;

import java.util.regex.Pattern;

/** Makes a name or a message safe to show in a chat, a terminal or a log. */
public final class PlainText {
  // A client obeys a section sign even in a plain component.
  private static final Pattern FORMATTING = Pattern.compile("(?i)§[0-9a-fk-orx]?");
  private static final Pattern BREAKS = Pattern.compile("\\R|\\t");
  // The two ranges turn the direction of the text that follows.
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  private PlainText() {}

  public static String of(String text) {
    String oneLine = CONTROLS.matcher(BREAKS.matcher(text).replaceAll(" ")).replaceAll("");
    return FORMATTING.matcher(oneLine).replaceAll("");
  }
}
