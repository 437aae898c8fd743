package cloud.usher.agent;

import java.util.ArrayList;
import java.util.List;

/** The event in hand: its time, and the effects that the parts of the agent have added so far. */
final class Turn {
  private final List<Effect> effects = new ArrayList<>();
  Time time = new Time(0, 0);

  void emit(Effect effect) {
    effects.add(effect);
  }

  List<Effect> finish() {
    List<Effect> finished = List.copyOf(effects);
    effects.clear();
    return finished;
  }
}
