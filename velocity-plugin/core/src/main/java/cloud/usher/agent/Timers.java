package cloud.usher.agent;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keys that each wait for a time. There are few at once, so the next one is searched for. */
final class Timers<K> {
  private final Map<K, Long> atMs = new LinkedHashMap<>();

  long nextAtMs() {
    long nextAtMs = Time.NEVER;
    for (long each : atMs.values()) nextAtMs = Math.min(nextAtMs, each);
    return nextAtMs;
  }

  boolean has(K key) {
    return atMs.containsKey(key);
  }

  void set(K key, long dueMs) {
    atMs.put(key, dueMs);
  }

  /** Whether it was waiting. */
  boolean delete(K key) {
    return atMs.remove(key) != null;
  }

  /** In the order they were set. */
  List<K> takeDue(long byMs) {
    var due = new ArrayList<K>();
    for (var entry : atMs.entrySet()) if (entry.getValue() <= byMs) due.add(entry.getKey());
    due.forEach(atMs::remove);
    return due;
  }
}
