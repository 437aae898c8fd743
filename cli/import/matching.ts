// Finds each folder's entries in [servers], and gives it a name that a group may have.
import { resolve } from "node:path";
import { formatAddress } from "../../model/address.ts";
import { GroupName } from "../../model/resources/meta.ts";
import { noSuch } from "../../model/text/words.ts";
import { badInput, type Folder } from "./folder.ts";
import type { Notes } from "./notes.ts";
import type { ServerFolder } from "./server-folder.ts";
import type { ListedServer, ProxySettings } from "./velocity-toml.ts";

const THIS_MACHINE = /^(localhost|127\.[\d.]+|0\.0\.0\.0|::1?)$/i;
/** Leaves room for a number that tells two apart. */
const LONGEST_STEM = (GroupName.maxLength ?? 0) - 4;

export interface Match {
  server: ServerFolder;
  names: string[];
  group: string;
}

/** In the order of [servers]. */
export function matchServers(
  { servers: listed }: ProxySettings,
  folders: ServerFolder[],
  taken: Set<string>,
  notes: Notes,
): Match[] {
  const found = matchFolders(listed, folders);
  const matches: Match[] = [];
  for (const entry of listed) {
    const [server, entries = []] = [...found].find(([, each]) => each.includes(entry)) ?? [];
    if (!server)
      notes.left(`${describeEntry(entry)} in [servers], because no folder was given for it`);
    if (!server || entries[0] !== entry) continue;
    if (isModded(server.folder)) {
      notes
        .about(entry.name)
        .left(
          "the whole server: it has mods, and usher up runs Paper, which would damage its world",
        );
      continue;
    }
    const group = groupNameFor(entry.name, taken);
    matches.push({ server, names: entries.map(({ name }) => name), group });
    if (group !== entry.name.toLowerCase())
      notes.about(group).changed(`${entry.name} is not a valid name; it still works as an alias`);
    if (entry.address.port !== server.address.port)
      notes
        .about(group)
        .check(
          `${server.folder.given} has port ${server.address.port}, and is taken for ${describeEntry(entry)} by its name`,
        );
  }
  const unlisted = folders.filter((server) => !found.has(server));
  for (const { folder, address } of unlisted)
    notes
      .about(folder.given)
      .left(`the whole folder, because [servers] has no server left for its port, ${address.port}`);
  if (matches.length > 0) return matches;
  const reasons = notes.all
    .filter(({ kind }) => kind === "left")
    .map(({ subject, text }) => `\n  ${subject}: ${text}`);
  throw badInput(`no server can be imported. Not carried:${reasons.join("")}`);
}

function isModded(folder: Folder): boolean {
  return folder.fileNames(/\.jar$/i, "mods").length > 0;
}

/** The server that `--ephemeral` names. */
export function chosenBy(name: string, matches: Match[]): Match {
  const match =
    matches.find(({ names, group }) => [group, ...names].some((each) => isSameName(each, name))) ??
    matches.find(
      ({ server: { folder } }) => folder.name === name || resolve(folder.given) === resolve(name),
    );
  if (match) return match;
  throw badInput(
    `--ephemeral: ${noSuch(
      "imported server",
      name,
      matches.flatMap(({ names }) => names),
    )}`,
  );
}

/** The entries of each folder that has any. Entries with one address lead to one folder. */
function matchFolders(
  listed: ListedServer[],
  folders: ServerFolder[],
): Map<ServerFolder, ListedServer[]> {
  const addressOf = ({ address: { host, port } }: ListedServer) =>
    `${THIS_MACHINE.test(host) ? "" : host.toLowerCase()} ${port}`;
  let pairs = [...new Set(listed.map(addressOf))]
    .map((address) => listed.filter((entry) => addressOf(entry) === address))
    .flatMap((entries) =>
      folders.map((server) => ({ entries, server, fit: fitOf(entries, server) })),
    )
    .filter(({ fit }) => fit > 0)
    .toSorted((a, b) => b.fit - a.fit);

  const matches = new Map<ServerFolder, ListedServer[]>();
  for (let [best] = pairs; best; [best] = pairs) {
    const { entries, server, fit } = best;
    const rivals = pairs.filter((pair) => pair.entries === entries || pair.server === server);
    const tied = rivals.filter((pair) => pair.fit === fit);
    if (tied.length > 1) {
      const paths = new Set(tied.map((pair) => pair.server.folder.given));
      const names = new Set(tied.flatMap((pair) => pair.entries.map(describeEntry)));
      throw badInput(
        `port ${server.address.port} does not tell which of ${[...paths].join(", ")} is which of ${[...names].join(", ")}; ` +
          "leave out a folder that is not in use, or give it through a link that has its server's name",
      );
    }
    matches.set(server, entries);
    pairs = pairs.filter((pair) => !rivals.includes(pair));
  }
  return matches;
}

/** The port decides. Servers in containers share a port or have theirs mapped, and then the name does. */
function fitOf(entries: ListedServer[], { address, folder }: ServerFolder): number {
  const isNamed = entries.some(({ name, address: { host } }) =>
    [name, host].some((each) => isSameName(each, folder.name)),
  );
  const onPort = entries.filter((entry) => entry.address.port === address.port);
  if (onPort.length === 0) return Number(isNamed);
  const isAtAddress = onPort.some(({ address: { host } }) =>
    THIS_MACHINE.test(address.host || "localhost")
      ? THIS_MACHINE.test(host)
      : host === address.host,
  );
  return 2 + Number(isAtAddress) + 2 * Number(isNamed);
}

function describeEntry({ name, address }: ListedServer): string {
  return `${name} (${formatAddress(address)})`;
}

/** As Velocity compares them. */
export function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** `taken` has every old name in lower case, since each still leads to its own group. It gains the new one. */
function groupNameFor(old: string, taken: Set<string>): string {
  if (GroupName.safeParse(old.toLowerCase()).success) return old.toLowerCase();
  const words =
    old
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const stem = (/^[a-z]/.test(words[0] ?? "") ? words : ["server", ...words]).join("-");
  return freeName(stem.slice(0, LONGEST_STEM).replace(/-$/, ""), taken);
}

export function freeName(stem: string, taken: Set<string>): string {
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
  taken.add(name);
  return name;
}
