package cloud.usher.api;

/** Whether a server takes new players. */
public enum Door {
  /** It takes them. */
  OPEN,
  /** It takes none, and those behind it are left undisturbed. */
  CLOSED
}
