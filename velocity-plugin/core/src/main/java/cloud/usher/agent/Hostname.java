package cloud.usher.agent;

import java.util.Locale;

final class Hostname {
  private Hostname() {}

  /**
   * The host that a player typed. Forge appends to it after a NUL, TCPShield after three slashes,
   * and an SRV lookup leaves a final dot.
   */
  static String clean(String asked) {
    // Java and JavaScript disagree on where a Greek sigma takes its final form.
    String host = asked.split("\0|///", 2)[0].replace('Σ', 'σ').toLowerCase(Locale.ROOT);
    return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
  }
}
