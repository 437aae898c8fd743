package cloud.usher.api;

import java.util.Optional;

/** Why a call failed. The message is plain English, and says whether anything may have changed. */
public final class UsherException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** An argument is empty, too long or out of range. */
  public static final String BAD_REQUEST = "BadRequest";

  /** Nothing has that name. The message offers the nearest names. */
  public static final String NOT_FOUND = "NotFound";

  /** The server or the proxy is in a phase that does not allow it. */
  public static final String WRONG_PHASE = "WrongPhase";

  /** The player did not arrive. */
  public static final String NOT_MOVED = "NotMoved";

  /** The console of a server or a proxy cannot be reached, so the command was not run there. */
  public static final String NO_CONSOLE = "NoConsole";

  /** No server is free for an allocation, and none could be started. */
  public static final String UNAVAILABLE = "Unavailable";

  /** The idempotency key belongs to an allocation that asked for something else. */
  public static final String ALLOCATION_CONFLICT = "AllocationConflict";

  /** The idempotency key belongs to an allocation that has ended. */
  public static final String ALLOCATION_ENDED = "AllocationEnded";

  /** The group's wake policy does not let this player wake the world. */
  public static final String WAKE_NOT_ALLOWED = "WakeNotAllowed";

  /** A Job or a lock holds the world. */
  public static final String UNDER_MAINTENANCE = "UnderMaintenance";

  /** The world was woken a moment ago. The message says how long to wait. */
  public static final String WAKE_COOLDOWN = "WakeCooldown";

  /** As many worlds are running as the network or the group allows. */
  public static final String AT_CAPACITY = "AtCapacity";

  /** The world's server did not start. */
  public static final String START_FAILED = "StartFailed";

  /** Too many of this proxy's calls are waiting for an answer. */
  public static final String TOO_MANY_REQUESTS = "TooManyRequests";

  /** The operator, which stores changes, is away. */
  public static final String OPERATOR_AWAY = "OperatorAway";

  /** The coordinator cannot be reached, or is stopping. */
  public static final String NOT_RUNNING = "NotRunning";

  /** The call was sent and no answer came, so a change may or may not have been made. */
  public static final String NO_ANSWER = "NoAnswer";

  /** The code. */
  private final String code;

  /**
   * Makes an exception.
   *
   * @param code the kind of failure
   * @param message its cause
   */
  public UsherException(String code, String message) {
    super(message);
    this.code = code;
  }

  /**
   * Finds the refusal in what a future failed with, which may have wrapped it.
   *
   * @param failure as given to {@code exceptionally}, or thrown by {@code join}
   * @return empty if the failure is not Usher's
   */
  public static Optional<UsherException> in(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UsherException refusal) return Optional.of(refusal);
    }
    return Optional.empty();
  }

  /**
   * Names the kind of failure.
   *
   * @return one of this class's constants, or another code of the HTTP API
   */
  public String code() {
    return code;
  }
}
