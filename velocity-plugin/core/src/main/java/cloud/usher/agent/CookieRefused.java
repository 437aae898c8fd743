package cloud.usher.agent;

/** Its message is the refusal, in the words that the log and the roster use. */
final class CookieRefused extends Exception {
  private static final long serialVersionUID = 1;

  CookieRefused(String refusal) {
    super(refusal, null, false, false);
  }
}
