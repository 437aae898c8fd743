/** Tokens in a cluster, and transfer cookies. */
const SIGNED = /\beyJ[\w-]+\.[\w-]+\.[\w-]+/g;
/** 32 bytes in base64url, as Usher makes them. The capital tells one from a resource's name. */
const GENERATED = /(?<![\w.-])(?=[\w-]*[A-Z])[\w-]{43}(?![\w-])/g;
/** As the stock image prints its settings when it is told to. */
const RCON_PASSWORD = /(rcon[._]password=)\S+/gi;
/** As Java prints a peer. The address that a program could not bind is nobody's. */
const PEER =
  /(?<!\/)\/(?!0\.0\.0\.0:)(?:\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:.]+(?:%\w+)?\])(?::\d+)?/gi;

/** For the end of a pod's log, which is quoted in statuses, in events and so in Usher's own log. */
export function masked(text: string): string {
  return text
    .replace(RCON_PASSWORD, "$1<secret>")
    .replace(SIGNED, "<secret>")
    .replace(GENERATED, "<secret>")
    .replace(PEER, "<address>");
}
