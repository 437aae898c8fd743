// Judges what every group would run, before a manifest is stored or anything is started.
import { messageOf, UsherError } from "../../model/errors.ts";
import { sameJson } from "../../model/merge.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { isDeleted } from "../../model/resources/meta.ts";
import { roleOfGroup, type Variables, variablesOf } from "../../model/resources/variables.ts";
import {
  describeUpgrades,
  downgradeProblem,
  type WorldVersion,
} from "../../model/resources/world.ts";
import { isOlder, pinIn, releaseOf, VERSION_VARIABLE } from "../../model/versions.ts";
import { mismatchesIn } from "../../operator/decide/proxies/versions.ts";
import {
  groupsOf,
  isServerGroup,
  networkOf,
  type Snapshot,
} from "../../operator/decide/snapshot.ts";
import { downgradeIn } from "../../operator/decide/worlds/versions.ts";
import { versionIn } from "../../operator/preview/snapshots.ts";
import { ignoredEdits } from "../supervisor/ignored.ts";
import type { StateDir } from "../state/state-dir.ts";
import { namedJar, PROGRAMS } from "./choice.ts";
import type { Programs, Prospect } from "./programs.ts";
import { worldsOnDisk } from "./worlds-on-disk.ts";

export interface Change {
  /** `plan` downloads nothing. `up` starts every group, and not only those that are edited. */
  step: "plan" | "apply" | "up";
  before: Snapshot;
  after: Snapshot;
  stateDir: StateDir;
}

/** The pods of a group that run the same program. Unpinned worlds each stay at their own. */
interface Start {
  group: Group;
  env: Variables;
  /** The group's variables until now. Undefined for a new group. */
  had: Variables | undefined;
  isEdited: boolean;
  isDue: boolean;
  isHeld: boolean;
  worlds: WorldVersion[];
  /** Undefined for a practice program. */
  prospect?: Prospect;
}

interface Problem {
  text: string;
  refuses?: boolean;
}

/**
 * Resolves to warnings, or throws if an edit cannot run. What is wrong with a group that is stored
 * already is only a warning, so that one world cannot keep a whole network from starting.
 */
export async function checkPrograms(programs: Programs, change: Change): Promise<string[]> {
  const { step, before, after } = change;
  const groups = groupsOf(after).filter((group) => !isDeleted(group));
  const starts = (await Promise.all(groups.map((group) => startsOf(group, change)))).flat();
  const judge = async (fetches: boolean) => {
    const problems: Problem[] = [];
    for (const start of starts) problems.push(...(await examine(start, programs, fetches, change)));
    problems.push(...proxyProblems(starts, after));
    const refusals = new Set(problems.filter(({ refuses }) => refuses).map(({ text }) => text));
    if (refusals.size > 0) throw new UsherError("CannotStart", [...refusals].join("\n"));
    return problems.map(({ text }) => text);
  };
  // Before any download is waited for, and again when it is known what the newest version is.
  const expected = await judge(false);
  const warnings = step === "plan" ? expected : await judge(true);
  return [...new Set([...warnings, ...ignoredEdits(before, after)])];
}

async function startsOf(group: Group, change: Change): Promise<Start[]> {
  const { before, after, step, stateDir } = change;
  const old = versionIn(before, group);
  const env = variablesOf(group, networkOf(after), after);
  const had = old && variablesOf(old, networkOf(before), before);
  const isEdited = !sameJson([old?.spec, had], [group.spec, env]);
  const isDue = isEdited || step === "up";
  const usual = { group, env, had, isEdited, isDue, isHeld: false, worlds: [] };
  if (!isServerGroup(group) || !group.spec.storage || !isDue) return [usual];

  const worlds = await worldsOnDisk(group, after, stateDir);
  if (pinIn("server", env)) return [{ ...usual, worlds }];
  const releases = worlds.flatMap(({ version }) => releaseOf(version) ?? []);
  const held = [...new Set(releases)].map((release) => ({
    ...usual,
    env: { ...env, VERSION: release },
    isHeld: true,
    worlds: worlds.filter(({ version }) => releaseOf(version) === release),
  }));
  const isAllHeld = held.length > 0 && releases.length === group.spec.replicas;
  return isAllHeld ? held : [usual, ...held];
}

async function examine(
  start: Start,
  programs: Programs,
  fetches: boolean,
  change: Change,
): Promise<Problem[]> {
  const { group, env, isEdited, isDue, isHeld } = start;
  const { name } = group.metadata;
  const role = roleOfGroup(group);
  try {
    if (fetches && isDue) await programs.find(role, env);
    start.prospect = await programs.inspect(role, env);
  } catch (error) {
    if (isEdited || (isDue && !isHeld)) throw error;
    const text = `${name}: its worlds of Minecraft ${env["VERSION"]} cannot start: ${messageOf(error)}`;
    return isHeld ? [{ text }] : [];
  }
  if (!isDue) return [];
  const { needsDownload, version = "" } = start.prospect ?? {};
  const download = `${name}: apply will have to download ${PROGRAMS[role].name} ${version}`.trim();
  const lines = [...(needsDownload ? [download] : []), ...(isHeld ? [] : overrides(start, change))];
  return [...lines.map((text) => ({ text })), ...worldProblems(start, change)];
}

function worldProblems(start: Start, { step, after }: Change): Problem[] {
  const { group, env, had = {}, prospect, worlds, isEdited } = start;
  const version = prospect?.version ?? pinIn("server", env);
  if (!isServerGroup(group) || !version) return [];
  const namedBy = prospect?.version && jarVariableOf(start);
  const downgrade =
    downgradeIn(group, after) ??
    worlds.map((world) => downgradeProblem(world, version, namedBy)).find(Boolean);
  if (downgrade) return [{ text: downgrade, refuses: isEdited }];
  const isNews = step === "up" || pinIn("server", had) !== version;
  return isNews ? describeUpgrades(worlds, version).map((text) => ({ text })) : [];
}

function proxyProblems(starts: Start[], after: Snapshot): Problem[] {
  if (!starts.some(({ isDue }) => isDue)) return [];
  const newest = new Map<Group, Start>();
  for (const start of starts) {
    const other = newest.get(start.group)?.prospect?.version;
    if (!other || isOlder(other, start.prospect?.version ?? "")) newest.set(start.group, start);
  }
  const byJars = mismatchesIn(after, (group) => {
    const start = newest.get(group);
    return { ...start?.prospect, namedBy: start && jarVariableOf(start) };
  });
  // The operator goes by the variables, whatever runs.
  return (byJars.length > 0 ? byJars : mismatchesIn(after)).map((mismatch) => ({
    text: `${mismatch.problem}; ${mismatch.cure}`,
    refuses: [mismatch.proxy, mismatch.server].some((group) => newest.get(group)?.isEdited),
  }));
}

/** A line if the version that a group names is not the one that it gets. */
function overrides(start: Start, { step }: Change): string[] {
  const { group, env, had, prospect } = start;
  const role = roleOfGroup(group);
  const { name, buildVariable } = PROGRAMS[role];
  const jarVariable = jarVariableOf(start);
  const pin = pinIn(role, env);
  const isMet = prospect && (pin ? prospect.version === pin : !jarVariable);
  const unmet = [
    ...(isMet ? [] : [VERSION_VARIABLE[role]]),
    ...(prospect && !jarVariable ? [] : [buildVariable]),
  ];
  // Practice is expected to differ from the manifest, so there only an edit is worth a word.
  const known = prospect && (step === "up" || !had) ? {} : (had ?? env);
  const program = prospect?.version ? `${name} ${prospect.version}` : "a jar of the cache";
  const reason = jarVariable
    ? `the jar that ${jarVariable} names${prospect?.version ? `, which is ${program}` : ""}`
    : `${prospect ? program : `the practice ${role}`}, since --practice downloads nothing`;
  return unmet
    .filter((variable) => env[variable] !== known[variable])
    .map((variable) => `${group.metadata.name}: ${variable} has no effect: it runs ${reason}`);
}

function jarVariableOf({ group, prospect }: Start): string | undefined {
  const role = roleOfGroup(group);
  return prospect && namedJar(role) && PROGRAMS[role].jarVariable;
}
