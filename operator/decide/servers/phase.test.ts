import { expect, it } from "vitest";
import {
  agoMs,
  ALLOCATED,
  BEGAN_MS,
  EMPTY,
  type Given,
  shown,
  situation,
} from "../../../test/support/members.ts";
import { serverStep } from "./phase.ts";

const STALE = { context: { stale: true } };
const MUTE = { answersPings: false, unansweredSinceMs: agoMs(60) };
const PATIENT = { startup: { timeoutSeconds: 1001 } };
const leaving = (leaveReason: string) => ({ status: { leaveReason } });
const rolled = { ...leaving("Roll"), ...STALE };
const departing = (seconds: number) => ({ departingSinceMs: agoMs(seconds) });

const TABLE: [from: string, when: string, Given, to: string][] = [
  ["Pending", "its pod runs", { pod: "booting" }, "Starting"],
  ["Pending", "it is stale before it has a pod", { pod: "none", ...STALE }, "Terminating Roll"],
  ["Pending", "its group is deleted", { context: { groupDeleted: true } }, "Terminating Deleted"],
  ["Starting", "it answers a ping", {}, "Ready"],
  ["Starting", "it answers no ping yet", { seen: MUTE, group: PATIENT }, "stays"],
  ["Starting", "it answers no ping in time", { seen: MUTE }, "Failed StartupTimeout"],
  ["Starting", "nobody has pinged it", { seen: { answersPings: false } }, "stays"],
  ["Starting", "it is too new", { group: { startup: { minReadySeconds: 11 } } }, "stays"],
  ["Starting", "it exits", { pod: "crashed" }, "Failed StartFailed"],
  ["Starting", "its pod is gone", { pod: "none" }, "Terminating Deleted"],
  ["Starting", "it is retired", { spec: { retire: true } }, "Terminating Retired"],
  ["Starting", "its node departs", departing(0), "Terminating NodeDeparting"],

  ["Ready", "it is only stale", STALE, "stays"],
  ["Ready", "it crashes", { pod: "crashed" }, "Failed Crashed"],
  ["Ready", "it exits with code 0", { pod: "finished" }, "Terminating Finished"],
  ["Ready", "its pod is deleted", { pod: "deleted" }, "Draining Deleted"],
  ["Ready", "it is retired", { spec: { retire: true } }, "Retiring Retired"],
  ["Ready", "it is mute and empty", { seen: MUTE, players: 0 }, "Draining Unresponsive"],
  ["Ready", "it has players, and no server answers a ping", { seen: MUTE }, "stays"],
  ["Ready", "no guest came in time", { spec: ALLOCATED, players: 0 }, "Retiring Unclaimed"],
  ["Ready", "its guests cannot be counted", { spec: ALLOCATED, players: "unknown" }, "stays"],
  [
    "Ready",
    "its guests have left",
    { spec: ALLOCATED, players: 0, status: { joined: true } },
    "stays",
  ],
  [
    "Ready",
    "its match is within the node's grace",
    { spec: ALLOCATED, ...departing(899) },
    "stays",
  ],
  [
    "Ready",
    "its match outlasts the node's grace",
    { spec: ALLOCATED, ...departing(900) },
    "Draining NodeDeparting",
  ],
  ["Ready", "it is released stale", { status: { allocated: true }, ...STALE }, "Retiring Roll"],

  ["Retiring", "it has players", rolled, "stays"],
  ["Retiring", "it reads zero unfenced", { ...rolled, players: 0 }, "stays"],
  [
    "Retiring",
    "it was empty in another phase",
    { ...rolled, seen: { emptyInPhaseOfMs: BEGAN_MS - 1 } },
    "stays",
  ],
  ["Retiring", "it is empty", { ...rolled, ...EMPTY }, "Terminating Roll"],
  [
    "Retiring",
    "maxStaleSeconds is up",
    { ...rolled, group: { update: { maxStaleSeconds: 1000 } } },
    "Draining Roll",
  ],
  ["Retiring", "its roll is reverted", leaving("Roll"), "Ready"],
  ["Retiring", "it is held", { ...rolled, spec: { hold: true } }, "Ready"],
  [
    "Retiring",
    "it is held with an old secret",
    { ...leaving("Rotation"), spec: { hold: true } },
    "stays",
  ],
  ["Retiring", "it was not idle after all", leaving("Idle"), "Ready"],
  [
    "Retiring",
    "its node departs, and no other server stays",
    { ...rolled, ...departing(59) },
    "stays",
  ],
  [
    "Retiring",
    "its node can wait no longer",
    { ...rolled, ...departing(60) },
    "Draining NodeDeparting",
  ],

  ["Draining", "it has time left", { group: { drain: { timeoutSeconds: 1001 } } }, "stays"],
  ["Draining", "its time is up", leaving("Roll"), "Terminating Roll"],
  ["Draining", "its time is up with no coordinator", { context: { seen: undefined } }, "stays"],
  ["Failed", "its pod is gone", { pod: "none" }, "stays"],
];

it.each(TABLE.map(([from, when, given, to]) => ({ from, when, given, to })))(
  "a server that is $from, when $when: $to",
  ({ from, given, to }) => expect(shown(serverStep(...situation(from, given)))).toBe(to),
);
