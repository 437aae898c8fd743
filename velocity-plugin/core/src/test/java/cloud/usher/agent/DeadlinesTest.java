package cloud.usher.agent;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeadlinesTest {
  private final Deadlines deadlines = new Deadlines(2);

  @Test
  void dropsTheOneSetLongestAgoWhenFull() {
    for (String key : List.of("a", "b", "a", "c")) deadlines.set(key, 10);
    assertEquals(List.of("a", "c"), kept());
  }

  @Test
  void forgetsOnlyThoseThatHaveEnded() {
    deadlines.set("a", 10);
    deadlines.set("b", 11);
    deadlines.forgetEndedBy(10);
    assertEquals(List.of("b"), kept());
  }

  private List<String> kept() {
    return Stream.of("a", "b", "c").filter(key -> deadlines.holds(key, 0)).toList();
  }
}
