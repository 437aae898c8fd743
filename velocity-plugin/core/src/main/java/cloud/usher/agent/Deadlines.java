package cloud.usher.agent;

import java.util.LinkedHashMap;
import java.util.Map;

/** Keys that each hold until a time. When it is full, the oldest makes room. */
final class Deadlines {
  private final int capacity;

  /** In the order they were set, which is nearly the order in which they end. */
  private final Map<String, Long> endsAtMs = new LinkedHashMap<>();

  Deadlines(int capacity) {
    this.capacity = capacity;
  }

  void set(String key, long endMs) {
    endsAtMs.remove(key);
    endsAtMs.put(key, endMs);
    if (endsAtMs.size() > capacity) endsAtMs.remove(endsAtMs.keySet().iterator().next());
  }

  boolean holds(String key, long atMs) {
    return atMs < endsAtMs.getOrDefault(key, Long.MIN_VALUE);
  }

  void delete(String key) {
    endsAtMs.remove(key);
  }

  void forgetEndedBy(long atMs) {
    var ends = endsAtMs.values().iterator();
    while (ends.hasNext() && ends.next() <= atMs) ends.remove();
  }
}
