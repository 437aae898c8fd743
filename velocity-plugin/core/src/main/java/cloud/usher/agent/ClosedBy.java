package cloud.usher.agent;

/** Who ended a connection. */
public enum ClosedBy {
  CLIENT,
  /** The client was told to go elsewhere, by anyone, in the last 10 s, whoever then closed it. */
  TRANSFER,
  /** Includes its plugins, and a client that timed out. */
  PROXY,
  SHUTDOWN
}
