import { expect, it } from "vitest";
import {
  ago,
  agoMs,
  ALLOCATED,
  EMPTY,
  type Given,
  shown,
  situation,
} from "../../../test/support/members.ts";
import { worldStep } from "./phase.ts";

const LOCKED = { maintenance: { asks: true } };
const SLEEPY = { sleepsAfterMs: 60_000 };
const TURN = { stale: true, turn: { noticeAtMs: Infinity } };
const stopping = (seconds: number) => ({
  world: { stop: { at: ago(-seconds), reason: "Stopped" } },
});
const idle = (seconds: number) => ({ players: 0, status: { world: { idleSince: ago(seconds) } } });
const closed = (leaveReason: string, world = {}) => ({ status: { leaveReason, world } });
const down = (leaveReason: string, world = {}): Given => ({
  pod: "none",
  ...closed(leaveReason, world),
});

const TABLE: [from: string, when: string, Given, to: string][] = [
  [
    "Pending",
    "it is stale before it has a pod",
    { pod: "none", context: TURN, group: { startup: { timeoutSeconds: 1001 } } },
    "stays",
  ],
  ["Starting", "it answers a ping", {}, "Ready"],
  ["Starting", "the roll comes to it", { context: TURN }, "Terminating Roll"],
  ["Starting", "its lock is asked for", { context: LOCKED }, "Terminating Maintenance"],
  ["Starting", "it is past replicas", { context: { surplus: true } }, "Terminating Surplus"],

  ["Ready", "it has been idle a while", { ...idle(59), context: SLEEPY }, "stays"],
  ["Ready", "it has been idle long enough", { ...idle(60), context: SLEEPY }, "Retiring Idle"],
  [
    "Ready",
    "it is idle and held",
    { ...idle(60), context: SLEEPY, spec: { hold: true } },
    "Retiring Idle",
  ],
  [
    "Ready",
    "it is idle and awaited",
    { ...idle(60), context: SLEEPY, seen: { waiting: ["a"] } },
    "stays",
  ],
  ["Ready", "its count is unknown", { ...idle(60), context: SLEEPY, players: "unknown" }, "stays"],
  ["Ready", "the roll finds players on it", { context: TURN }, "stays"],
  ["Ready", "the roll finds it empty", { context: TURN, players: 0 }, "Retiring Roll"],
  [
    "Ready",
    "the roll can wait no longer",
    { context: { turn: { noticeAtMs: agoMs(0) } } },
    "warns Roll",
  ],
  ["Ready", "its lock is asked for", { context: LOCKED }, "warns Maintenance"],
  ["Ready", "its group is deleted", { context: { groupDeleted: true } }, "warns Deleted"],
  ["Ready", "no proxy has its secret", { context: { unreachable: true } }, "warns Rotation"],
  ["Ready", "its node departs", { departingSinceMs: agoMs(0) }, "warns NodeDeparting"],
  ["Ready", "its pod is deleted", { pod: "deleted" }, "Draining Deleted"],
  ["Ready", "it crashes", { pod: "crashed" }, "Failed Crashed"],
  ["Ready", "its notice runs", { status: stopping(1) }, "warns Stopped"],
  ["Ready", "its notice is over", { status: stopping(0) }, "Draining Stopped"],
  ["Ready", "nobody needs notice", { status: stopping(30), players: 0 }, "Draining Stopped"],
  [
    "Ready",
    "it crashes during the notice",
    { status: stopping(1), pod: "crashed" },
    "Terminating Stopped",
  ],
  [
    "Ready",
    "it becomes a fallback during the notice",
    { status: stopping(0), context: { isFallback: true } },
    "stays",
  ],

  ["Retiring", "it is empty", { ...closed("Idle"), ...EMPTY }, "Terminating Idle"],
  [
    "Retiring",
    "it is empty and held",
    { ...closed("Idle"), ...EMPTY, spec: { hold: true } },
    "Terminating Idle",
  ],
  ["Retiring", "it is woken", { ...closed("Idle", { wake: true }), ...EMPTY }, "Ready"],
  [
    "Retiring",
    "someone joins as it closes for a roll",
    { ...closed("Roll"), context: TURN },
    "Ready",
  ],
  ["Retiring", "it is within replicas again", closed("Surplus"), "Ready"],
  [
    "Retiring",
    "maxStaleSeconds is up",
    { ...closed("Retired"), spec: { retire: true }, group: { update: { maxStaleSeconds: 1000 } } },
    "warns Retired",
  ],

  ["Terminating", "its pod is still there", closed("Roll"), "stays"],
  ["Terminating", "its pod is gone", down("Roll"), "Pending"],
  ["Terminating", "it was stopped", down("Stopped"), "Sleeping Stopped"],
  [
    "Terminating",
    "its lock is asked for",
    { ...down("Roll"), context: LOCKED },
    "Sleeping Maintenance",
  ],
  ["Sleeping", "nobody wakes it", { ...down("Idle"), context: SLEEPY }, "stays"],
  ["Sleeping", "it is woken", { ...down("Idle", { wake: true }), context: SLEEPY }, "Pending"],
  [
    "Sleeping",
    "it is woken while locked",
    { ...down("Idle", { wake: true }), context: LOCKED },
    "stays",
  ],
  [
    "Sleeping",
    "it becomes a fallback",
    { ...down("Stopped"), context: { isFallback: true } },
    "Pending",
  ],
  [
    "Sleeping",
    "no guest came in time",
    { ...down("Stopped"), spec: ALLOCATED },
    "Terminating Unclaimed",
  ],
  ["Failed", "its group backs off", { pod: "crashed" }, "stays"],
  [
    "Failed",
    "its group may try again",
    { pod: "crashed", context: { mayStart: true } },
    "Terminating Crashed",
  ],
];

it.each(TABLE.map(([from, when, given, to]) => ({ from, when, given, to })))(
  "a world that is $from, when $when: $to",
  ({ from, given, to }) => {
    const spec = { worldClaim: "world-hub-0", ...given.spec };
    const { step, stop } = worldStep(...situation(from, { ...given, spec }));
    expect(stop ? `warns ${stop.reason}` : shown(step)).toBe(to);
  },
);
