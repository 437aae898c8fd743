import fc from "fast-check";
import { expect, test } from "vitest";
import {
  decodeCoordinatorMessage,
  encodeAgentMessage,
  encodeCoordinatorMessage,
} from "../agent-protocol/messages.ts";
import { verifyCookie } from "../agent-protocol/verify-cookie.ts";
import { claims, cookieOf, KEY, tamperedCookies } from "../test/support/fuzz/cookies.ts";
import { askedHosts } from "../test/support/fuzz/hostnames.ts";
import { coordinatorMessages, UUID } from "../test/support/fuzz/messages.ts";
import { seeded } from "../test/support/fuzz/seeded.ts";
import { Agent } from "./agent.ts";
import { cleanHostname } from "./hostname.ts";

test("a host is found under whatever a mod, a shield or an SRV record adds", () => {
  const added = fc.tuple(fc.constantFrom("\0", "///"), askedHosts).map((parts) => parts.join(""));
  const dot = fc.constantFrom("", ".");
  const found = fc.property(fc.domain(), dot, fc.option(added), (host, end, tail) => {
    expect(cleanHostname(host.toUpperCase() + end + (tail ?? ""))).toBe(host);
  });
  fc.assert(found, seeded(500));
});

test("a cookie says what was signed", () => {
  const read = fc.property(claims, (said) => {
    expect(verifyCookie(cookieOf(said), [KEY])).toEqual(said);
  });
  fc.assert(read, seeded(100));
});

test("a cookie that was changed in any way is refused", () => {
  const refused = fc.property(tamperedCookies, (cookie) => {
    expect(verifyCookie(cookie, [KEY])).toBeOneOf(["malformed", "forged"]);
  });
  fc.assert(refused, seeded(300));
});

test("whatever it is told, an agent numbers its changes and speaks only of its own players", () => {
  const server = fc.constantFrom("lobby-1", "lobby", "survival-0");
  const play = fc.record({
    type: fc.constantFrom("connect", "connected", "serverCommand", "kicked", "cookie", "tick"),
    connection: fc.constant(1),
    server,
    target: server,
    cookie: server,
    cause: fc.constantFrom("shutdown", "other"),
    reason: server,
    keptServer: fc.boolean(),
  });
  const told = coordinatorMessages.map((message) => ({
    type: "message",
    message: decodeCoordinatorMessage(encodeCoordinatorMessage(message)),
  }));
  const opening = [
    { type: "sessionOpened" },
    { type: "handshake", connection: 1, address: "::1", host: "lobby", port: 25_565 },
    { type: "loginStart", connection: 1, name: "Notch" },
    { type: "login", connection: 1, uuid: UUID, name: "Notch", protocolVersion: 767 },
    { type: "join", connection: 1 },
  ];
  const events = fc.array(fc.oneof(told, told, play), { maxLength: 40, size: "max" });
  const sane = fc.property(events, (rest) => {
    const agent = new Agent({ hello: { acceptsTransfers: true }, agentLimitMs: 0 });
    const effects = [...opening, ...rest].flatMap(
      (event, at) => agent.handle(event, { nowMs: 400 * at, monotonicMs: 400 * at }).effects,
    );
    expect(effects.filter(({ connection = 1 }) => connection !== 1)).toEqual([]);
    const sent = effects.filter(({ type }) => type === "send").map(({ message }) => message);
    for (const message of sent) encodeAgentMessage(message);
    const reports = sent.filter(({ change, roster }) => change ?? roster);
    const follows = ({ change }, at) =>
      !change ||
      change.sequence - 1 === (reports[at - 1].change ?? reports[at - 1].roster).sequence;
    expect(reports.filter(follows)).toEqual(reports);
  });
  fc.assert(sane, seeded(100));
});
