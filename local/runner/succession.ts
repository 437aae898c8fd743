// Whose files a new proxy starts with, and whose are kept for how long.
import * as z from "zod";
import { MAX_KEPT_DAYS, MAX_KEPT_PODS } from "../../model/limits.ts";

const DAY_MS = 86_400_000;

/** What is known of a pod with a folder of its own. It lies in that folder, and outlives the pod. */
export const PodNote = z.object({
  name: z.string(),
  role: z.enum(["proxy", "server"]),
  group: z.string(),
  /** The same for pods of one hash and one forwarding secret. */
  spec: z.string(),
  /** The last that it was in. */
  state: z.enum(["starting", "serving", "leaving"]),
  replaces: z.string().optional(),
  startedAtMs: z.number(),
  /** When it began to leave. */
  leftAtMs: z.number().optional(),
  endedAtMs: z.number().optional(),
  /** Measured once it has ended. */
  bytes: z.number().optional(),
});
export type PodNote = z.infer<typeof PodNote>;

/**
 * The proxy that a new one replaces: one of an older spec that still serves, one that ended with no
 * drain, by a crash or a stop, or one that was retired. Each has one heir.
 */
export function replacedBy({ group, spec }: PodNote, notes: PodNote[]): PodNote | undefined {
  const { serving, fallen, rest } = lineOf(group, notes);
  const hasHeir = ({ name }: PodNote) =>
    notes.some(
      (heir) =>
        heir.replaces === name && heir.spec === spec && isRunning(heir) && heir.state !== "leaving",
    );
  // While the group serves, one of another spec that is gone or going was a release taken back.
  return [
    ...serving.filter((note) => note.spec !== spec),
    ...fallen.filter((note) => serving.length === 0 || note.spec === spec),
    ...rest.filter((note) => isRunning(note) && note.spec === spec),
  ].find((note) => !hasHeir(note));
}

/** For a proxy that replaces none. */
export function lastGoodOf(group: string, notes: PodNote[]): PodNote | undefined {
  const { serving, fallen, rest } = lineOf(group, notes);
  return [...serving, ...fallen, ...rest][0];
}

/** The ended pods that are past the limits. A proxy whose heir has yet to come is never among them. */
export function expiredOf(
  notes: PodNote[],
  { proxyGroups, roomBytes, nowMs }: { proxyGroups: string[]; roomBytes: number; nowMs: number },
): PodNote[] {
  const awaited = proxyGroups.flatMap((group) => {
    const { serving, fallen, rest } = lineOf(group, notes);
    return serving.length > 0 ? [] : fallen.length > 0 ? fallen : rest.slice(0, 1);
  });
  const worthOf = ({ role, state }: PodNote) =>
    state === "starting" ? 0 : role === "proxy" ? 2 : 1;
  let [keptBytes, keptPods] = [0, 0];
  return notes
    .filter((note) => !isRunning(note) && !awaited.includes(note))
    .toSorted((a, b) => worthOf(b) - worthOf(a) || byLatestEnd(a, b))
    .filter(({ endedAtMs = 0, bytes = 0 }) => {
      if (nowMs - endedAtMs > MAX_KEPT_DAYS * DAY_MS) return true;
      if (keptBytes + bytes > roomBytes || keptPods === MAX_KEPT_PODS) return true;
      keptBytes += bytes;
      keptPods++;
      return false;
    });
}

/** A group's proxies that have served: which still do, which ended while they did, and the others. */
function lineOf(group: string, notes: PodNote[]): Record<"serving" | "fallen" | "rest", PodNote[]> {
  const served = notes
    .filter((note) => note.role === "proxy" && note.group === group && note.state !== "starting")
    .toSorted(byLatestEnd);
  const undrained = served.filter(({ state }) => state === "serving");
  const serving = undrained.filter(isRunning);
  // Once a proxy that started after its end has served, its files are history.
  const fallen = undrained.filter(
    ({ endedAtMs }) =>
      endedAtMs !== undefined && !served.some(({ startedAtMs }) => startedAtMs >= endedAtMs),
  );
  // One that drains for hours may outlive its heir, whose files are the newer ones all the same.
  const servedUntil = ({ leftAtMs, endedAtMs }: PodNote) => leftAtMs ?? endedAtMs ?? 0;
  const rest = served
    .filter((note) => !serving.includes(note))
    .toSorted((a, b) => servedUntil(b) - servedUntil(a));
  return { serving, fallen, rest };
}

/** Those that still run come first, the eldest ahead. */
function byLatestEnd(a: PodNote, b: PodNote): number {
  const endOf = ({ endedAtMs }: PodNote) => endedAtMs ?? Number.MAX_SAFE_INTEGER;
  return endOf(b) - endOf(a) || a.startedAtMs - b.startedAtMs;
}

export function isRunning({ endedAtMs }: PodNote): boolean {
  return endedAtMs === undefined;
}
