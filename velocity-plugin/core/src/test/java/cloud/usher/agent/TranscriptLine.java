package cloud.usher.agent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An event of a transcript, taken apart. agent-protocol/vectors/README.md has the grammar. */
record TranscriptLine(String verb, List<String> words, Map<String, String> options) {
  static TranscriptLine parse(String text) {
    var words = new ArrayList<String>();
    var options = new HashMap<String, String>();
    for (String token : text.split(" ")) {
      String[] pair = token.split("=", 2);
      if (pair.length == 2) options.put(pair[0], pair[1]);
      else words.add(token);
    }
    return new TranscriptLine(words.remove(0), words, options);
  }

  /** Empty past the last one. */
  String word(int index) {
    return index < words.size() ? words.get(index) : "";
  }

  int number(int index) {
    return Integer.parseInt(word(index));
  }

  boolean has(String flag) {
    return words.contains(flag);
  }

  String option(String name, String otherwise) {
    return options.getOrDefault(name, otherwise);
  }

  int option(String name, int otherwise) {
    return Integer.parseInt(option(name, "" + otherwise));
  }

  List<String> list(String name, String... otherwise) {
    return List.of(options.containsKey(name) ? options.get(name).split(",") : otherwise);
  }
}
