package cloud.usher.agent;

/** Asked in the middle of a step, so it must not block. */
@FunctionalInterface
public interface Permissions {
  boolean has(int connection, String permission);
}
