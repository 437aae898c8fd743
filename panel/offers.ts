// The buttons of each page: the verbs that make sense as things stand.
import { allows } from "../model/api/grants.ts";
import type { Right } from "../model/api/rights.ts";
import type { NetworkView, PlayerView } from "../model/api/views.ts";
import type { WaitReason } from "../model/api/wait.ts";
import { isOnTrial, type Release } from "../model/resources/release.ts";
import type { Group, Member } from "../view/outline.ts";
import type { Offer } from "./board.ts";

const MOST_CHOICES = 200;
const WAITS_FOR_A_WORD = new Set<WaitReason>([
  "Canary",
  "Probation",
  "WaitingForWindow",
  "GatheringChanges",
]);

type GroupView = NetworkView["proxyGroups" | "serverGroups"][number];

const MESSAGE = { name: "message", label: "What players read" };

export function networkOffers({ closed }: NetworkView): Offer[] {
  return [
    { label: "Tell everyone", action: { verb: "alert" }, field: { ...MESSAGE, isRequired: true } },
    closed
      ? { label: "Open the network", action: { verb: "open" } }
      : { label: "Close the network", action: { verb: "close" }, field: MESSAGE },
  ];
}

export function rollOffers(group: GroupView, { waits }: Group): Offer[] {
  const { name, changeover, release } = group;
  const waitsFor = (reason: WaitReason) => waits.some((wait) => wait.reason === reason);
  const isRejected = waitsFor("ReleaseRejected") || release?.stage === "Rejected";
  const isNew = changeover !== undefined || (release !== undefined && isOnTrial(release));
  const waitsForAWord = waits.some(({ reason }) => WAITS_FOR_A_WORD.has(reason));
  // The view leaves out a release that is through, and one that has no pod yet.
  const isTried = release ? isOnTrial(release) : waitsForAWord || changeover === "Waiting";
  const canGoBack = "proxies" in group || (group.type ?? "Ephemeral") === "Ephemeral";
  const offer = (label: string, verb: Right, when: boolean) =>
    when ? [{ label, action: { verb, name }, group: name }] : [];
  return [
    ...offer("Promote", "promote", waitsForAWord),
    ...offer("Resume", "resume", waitsFor("Paused")),
    ...offer("Pause", "pause", changeover !== undefined && !waitsFor("Paused") && !isRejected),
    ...offer("Abort", "abort", canGoBack && isTried && !isRejected),
    ...offer("Retry", "retry", isRejected),
    ...offer("Undo", "undo", !group.gitOps && (isNew || isRejected)),
  ];
}

/** For a group at rest, whose releases alone tell whether there is something to go back to. */
export function undoOffers(group: GroupView, outline: Group, releases: Release[]): Offer[] {
  const [{ name }, [newest, ...older]] = [group, releases];
  const isOffered = rollOffers(group, outline).some(({ action }) => action.verb === "undo");
  const hasWayBack = older.some(
    ({ stage, content }) => stage === "Good" && content !== newest?.content,
  );
  return hasWayBack && !isOffered && !group.gitOps
    ? [{ label: "Undo", action: { verb: "undo", name }, group: name }]
    : [];
}

export function groupOffers(
  group: GroupView,
  outline: Group,
  view: NetworkView,
  grants: string[],
): Offer[] {
  const { name, closed } = group;
  const rolling = rollOffers(group, outline);
  const isRejected = rolling.some(({ action }) => action.verb === "retry");
  const offers: Offer[] = [
    ...rolling,
    ...(isRejected ? [] : [{ label: "Restart", action: { verb: "restart" as const, name } }]),
    closed
      ? { label: "Open", action: { verb: "open", name } }
      : { label: "Close", action: { verb: "close", name }, field: MESSAGE },
    ...("servers" in group ? [sendOffer(name, true, view, grants)] : []),
    {
      label: "Run a command",
      action: { verb: "exec", target: name },
      field: { name: "command", label: "Command, for every member", isRequired: true },
    },
  ];
  return offers.map((offer) => ({ ...offer, group: name }));
}

export function memberOffers(
  member: Member,
  { name: group, role }: Group,
  view: NetworkView,
  grants: string[],
) {
  const { name, phase, doorClosed, world, allocation, leaveReason } = member;
  const isUp = role === "server" && (phase === "Ready" || phase === "Retiring");
  const offer = (label: string, verb: Right, when: unknown, more = {}) =>
    when ? [{ label, action: { verb, name, ...more } }] : [];
  const offers: Offer[] = [
    ...offer("Wake", "wake", world && (world.rests || world.stop), { wait: false }),
    ...offer("Open the door", "door", isUp && doorClosed, { door: "Open" }),
    ...offer("Close the door", "door", isUp && !doorClosed, { door: "Closed" }),
    ...(isUp ? [sendOffer(name, true, view, grants)] : []),
    ...offer("Back up", "backup", world),
    ...offer(
      "Stop",
      "stop",
      isUp &&
        world &&
        !world.rests &&
        !world.stop &&
        !isFallback(group, [...view.proxyGroups, ...view.serverGroups]),
    ),
    ...offer("End the match", "release", allocation),
    ...offer("Retire", "retire", phase === "Ready"),
    ...offer(
      "Unretire",
      "unretire",
      role === "server" && phase === "Retiring" && leaveReason !== "Rotation",
    ),
  ];
  return offers.map((each): Offer => ({ ...each, group }));
}

export function playerOffers(
  name: string,
  online: PlayerView | undefined,
  view: NetworkView,
  grants: string[],
) {
  const forget: Offer = { label: "Erase history", action: { verb: "forget", player: name } };
  if (!online) return [forget];
  const isThere = ({ name: server }: { name: string }) => server === online.server;
  const group = view.serverGroups.find(({ servers }) => servers.some(isThere))?.name;
  const reason = { name: "reason", label: "Reason, which they read" };
  const offers: Offer[] = [
    { ...sendOffer(name, false, view, grants), group },
    { label: "Kick", action: { verb: "kick", player: name }, field: reason, group },
  ];
  return [...offers, forget];
}

function isFallback(group: string, of: GroupView[]): boolean {
  return of.some(({ fallbackGroups }) => fallbackGroups.includes(group));
}

function sendOffer(
  player: string,
  orEveryone: boolean,
  view: NetworkView,
  grants: string[],
): Offer {
  const label = orEveryone ? "Send everyone" : "Send";
  const serverGroups = view.serverGroups.filter(
    ({ name }) => allows(grants, "send", name) || isFallback(name, view.proxyGroups),
  );
  const servers = serverGroups.flatMap((group) => group.servers);
  const targets = [
    ...serverGroups,
    ...servers.filter(({ phase, world }) => phase === "Ready" || world),
  ];
  const choices = targets.slice(0, MOST_CHOICES).map(({ name }) => name);
  const field = { name: "target", label: "To a server or a group", isRequired: true, choices };
  return { label, action: { verb: "send", player, orEveryone }, field };
}

/** For a shell. Every wait gets at least one. */
export function commandsFor(group: GroupView, outline: Group): string[] {
  const { name } = group;
  const doors = "proxies" in group ? group.proxies.flatMap(({ staying }) => staying) : [];
  const closed = new Set(
    doors.flatMap((stay) => (stay.reason === "DoorClosed" ? stay.server : [])),
  );
  const words = rollOffers(group, outline)
    .map(({ action }) => action.verb)
    .filter((verb) => verb === "promote" || verb === "resume" || verb === "retry");
  const failed = outline.members.find(({ phase }) => phase === "Failed");
  const commands = [
    ...words.map((verb) => `usher rollout ${verb} ${name}`),
    ...(words.includes("retry") && !group.gitOps ? [`usher rollout undo ${name}`] : []),
    ...[...closed].slice(0, 3).map((server) => `usher door ${server} open`),
    ...(failed ? [`usher logs ${failed.name}`] : []),
    ...(outline.refusal ? ["usher doctor"] : []),
  ];
  return commands.length > 0 ? commands : [`usher why ${name}`];
}
