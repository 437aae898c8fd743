package cloud.usher.agent;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Guesses what a mistyped name meant, by the rule of {@code model/text/words.ts}. */
public final class Spelling {
  private static final int MOST_GUESSES = 3;

  private Spelling() {}

  /** The known names that are within a typo of this one, nearest first. All are in lower case. */
  public static List<String> nearest(String name, List<String> known) {
    int allowed = Math.max(2, name.length() / 3);
    return known.stream()
        .filter(other -> isWithin(allowed, name, other) || other.startsWith(name + "-"))
        .sorted(Comparator.comparingInt(other -> edits(name, other)))
        .limit(MOST_GUESSES)
        .toList();
  }

  // The lengths first, so that a long line of nonsense costs the agent's thread nothing.
  private static boolean isWithin(int allowed, String a, String b) {
    return Math.abs(a.length() - b.length()) <= allowed && edits(a, b) <= allowed;
  }

  /** Levenshtein's distance. */
  private static int edits(String a, String b) {
    int[] above = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int[] row = new int[above.length];
      row[0] = i + 1;
      for (int j = 0; j < b.length(); j++) {
        int replaced = above[j] + (a.charAt(i) == b.charAt(j) ? 0 : 1);
        row[j + 1] = Math.min(replaced, Math.min(row[j], above[j + 1]) + 1);
      }
      above = row;
    }
    return above[b.length()];
  }
}
