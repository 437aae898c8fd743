package cloud.usher.agent;

/** {@code nowMs} counts from 1970, and no timer is held against it. */
public record Time(long nowMs, long monotonicMs) {
  static final long NEVER = Long.MAX_VALUE;

  public static Time now() {
    return new Time(System.currentTimeMillis(), Math.floorDiv(System.nanoTime(), 1_000_000));
  }
}
