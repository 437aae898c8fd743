// Versions that are left to chance, or that do not fit each other.
import type { Group } from "../../model/resources/kinds.ts";
import { roleOfGroup, variablesOf } from "../../model/resources/variables.ts";
import {
  compareReleases,
  CURRENT,
  javaFor,
  pinIn,
  PROGRAM_NAME,
  releaseOf,
  VERSION_VARIABLE,
} from "../../model/versions.ts";
import { mismatchesIn, pinOf } from "../../operator/decide/proxies/versions.ts";
import {
  groupsOf,
  isServerGroup,
  networkOf,
  type Snapshot,
} from "../../operator/decide/snapshot.ts";
import { recordedWorlds } from "../../operator/decide/worlds/versions.ts";
import { found, type Outcome, subjectOf } from "./finding.ts";
import { type NetworkFacts } from "./network-facts.ts";

const STOCK_IMAGE = /itzg\/(minecraft-server|mc-proxy|bungeecord)/;

const UNPINNED = {
  proxy: "each new proxy takes the newest Velocity, even a snapshot, which plugins may not run on",
  server: "each new server takes the newest Minecraft, which players and plugins may not have",
  world: "each world stays at its own Minecraft, and a new one takes the newest",
  machine: "it runs whichever version Usher's cache has, and the newest once that is cleared",
};

export function judgeVersions({ snapshot, place }: NetworkFacts): Outcome[] {
  return [
    ...groupsOf(snapshot).map((group) => {
      if (!floats(group, snapshot)) return undefined;
      const role = roleOfGroup(group);
      // A line that is copied as it stands must not upgrade a world.
      const held = newestWorldOf(group, snapshot);
      const line = `- { name: ${VERSION_VARIABLE[role]}, value: "${held ?? CURRENT[role]}" }`;
      const fix = `add the version that you run to env, such as:\n${line}`;
      const problem = UNPINNED[held ? "world" : place === "machine" ? place : role];
      return found("VersionUnpinned", subjectOf(group), problem, fix);
    }),
    ...mismatchesIn(snapshot).map(({ proxy, problem, cure }) =>
      found("ProxyTooOld", subjectOf(proxy), problem, cure),
    ),
  ];
}

/** The stock images, and those built on them, name their Java in the tag. */
export function judgeImageJavas(snapshot: Snapshot): Outcome[] {
  return groupsOf(snapshot).map((group) => {
    const { image } = group.spec;
    const [, tagged] = /:(?:[^:/@]*-)?java(\d+)[^/]*$/.exec(image) ?? [];
    const role = roleOfGroup(group);
    const version = floats(group, snapshot)
      ? newestWorldOf(group, snapshot)
      : pinOf(group, snapshot);
    if (!tagged || (!version && !floats(group, snapshot))) return undefined;
    const need = javaFor(role, version ?? CURRENT[role]) ?? 0;
    const program = version
      ? `${PROGRAM_NAME[role]} ${version}`
      : `the newest ${PROGRAM_NAME[role]}`;
    return (
      Number(tagged) < need &&
      found(
        "ImageJavaTooOld",
        subjectOf(group),
        `${image} has Java ${tagged}, and ${program} needs ${need}`,
        `set image: ${image.replace(/@.*/, "").replace(/:[^:/]*$/, `:java${need}`)}`,
      )
    );
  });
}

function newestWorldOf(group: Group, snapshot: Snapshot): string | undefined {
  return (isServerGroup(group) ? recordedWorlds(group, snapshot) : [])
    .flatMap(({ version }) => releaseOf(version) ?? [])
    .toSorted(compareReleases)
    .at(-1);
}

function floats(group: Group, snapshot: Snapshot): boolean {
  const role = roleOfGroup(group);
  const variables = variablesOf(group, networkOf(snapshot), snapshot);
  const value = variables[VERSION_VARIABLE[role]];
  if (value !== undefined) return !pinIn(role, variables) || /^snapshot$/i.test(value);
  const mayBeSetElsewhere = VERSION_VARIABLE[role] in variables || group.spec.envFrom?.length;
  const hasOwnJar = variables["TYPE"]?.toUpperCase() === "CUSTOM" || variables["PAPER_CUSTOM_JAR"];
  return STOCK_IMAGE.test(group.spec.image) && !mayBeSetElsewhere && !hasOwnJar;
}
