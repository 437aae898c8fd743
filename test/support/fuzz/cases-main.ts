// Prints fuzzed input with TypeScript's verdicts on it, for Java's tests to agree with.
import fc from "fast-check";
import { encodeCoordinatorMessage } from "../../../agent-protocol/messages.ts";
import { verifyCookie } from "../../../agent-protocol/verify-cookie.ts";
import { cleanHostname } from "../../../agent/hostname.ts";
import { claims, cookieOf, KEY, oddCookies, tamperedCookies } from "./cookies.ts";
import { askedHosts } from "./hostnames.ts";
import { coordinatorMessages, UUID } from "./messages.ts";
import { mangled, seeded } from "./seeded.ts";

function verdictOn(cookie: string) {
  const said = verifyCookie(cookie, [KEY]);
  if (typeof said === "string") return said;
  const { jti, sub, srv, grp = "", frm = "", knd, net, gen, exp } = said;
  return [jti, sub, srv, grp, frm, knd === "forced", net, gen, BigInt(exp) * 1000n].join(" ");
}

const frames = coordinatorMessages.map(encodeCoordinatorMessage);
const hexOf = (arbitrary, runs) =>
  fc.sample(arbitrary, seeded(runs)).map((bytes) => Buffer.from(bytes).toString("hex"));

console.log(
  JSON.stringify({
    seed: seeded(1).seed,
    key: KEY,
    uuid: UUID,
    hostnames: fc
      .sample(askedHosts, seeded(1_000))
      .map((asked) => ({ asked, host: cleanHostname(asked) })),
    cookies: fc
      .sample(fc.oneof(claims.map(cookieOf), tamperedCookies, oddCookies, oddCookies), seeded(300))
      .map((cookie) => ({ cookie, verdict: verdictOn(cookie) })),
    frames: hexOf(frames, 1_000),
    mangledFrames: hexOf(mangled(frames), 1_000),
  }),
);
