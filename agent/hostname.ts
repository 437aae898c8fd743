/**
 * The host that a player typed. Forge appends to it after a NUL, TCPShield after `///`, and an SRV
 * lookup leaves a final dot.
 */
export function cleanHostname(asked: string): string {
  const [beforeNul = ""] = asked.split("\0");
  const [host = ""] = beforeNul.split("///");
  // Java and JavaScript disagree on where a Greek sigma takes its final form.
  return host.replace(/\.$/, "").replaceAll("Σ", "σ").toLowerCase();
}
