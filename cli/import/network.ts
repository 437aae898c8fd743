// Reads the old network whole, and decides what becomes of each part. Nothing is written here.
import { resolve } from "node:path";
import { isOlder } from "../../model/versions.ts";
import { editGeyser, type Edits, editServer, noteListeners, noteSettings } from "./edits.ts";
import { Folder } from "./folder.ts";
import { chosenBy, freeName, type Match, matchServers } from "./matching.ts";
import { type Note, Notes } from "./notes.ts";
import { minecraftVersion, noteJavaOptions, readLaunch, velocityVersion } from "./programs.ts";
import { route, type Routed } from "./routes.ts";
import { readServerFolder } from "./server-folder.ts";
import { type Sorted, sortFiles } from "./sorting.ts";
import { type ProxySettings, readVelocityToml } from "./velocity-toml.ts";

const MODERN_FORWARDING_SINCE = "1.13";
const PAPER_GLOBAL_SINCE = "1.19";

/** What a proxy's and a server's folder have in common. */
export interface Part {
  folder: Folder;
  group: string;
  version?: string;
  memory?: string;
  files: Sorted;
  edits: Edits;
}

export interface ServerPart extends Part, Routed {
  maxPlayers: number;
  takesOlderClients: boolean;
}

export interface ImportedNetwork {
  proxy: Part & { settings: ProxySettings; fallbackGroups: string[]; bedrockPort?: number };
  servers: ServerPart[];
  acceptEula: boolean;
  /** The real paths of all that was given, carried or not. */
  sources: string[];
  notes: Note[];
}

export async function readNetwork(
  proxyDir: string,
  serverDirs: string[],
  ephemeral: string[],
): Promise<ImportedNetwork> {
  const folder = new Folder(proxyDir);
  const notes = new Notes(folder.name);
  const settings = readVelocityToml(folder, notes);
  // A shell's pattern may name the proxy's folder again.
  const byPath = new Map(
    serverDirs.map((path) => new Folder(path)).map((each) => [each.realPath, each]),
  );
  byPath.delete(folder.realPath);
  const sources = [folder.realPath, ...byPath.keys()];

  const taken = new Set(settings.servers.map(({ name }) => name.toLowerCase()));
  const matches = matchServers(settings, [...byPath.values()].map(readServerFolder), taken, notes);
  const chosen = ephemeral.map((name) => chosenBy(name, matches));
  const hasVia = hasViaBackwards(folder);
  const servers: ServerPart[] = [];
  for (const match of matches) {
    const options = { isEphemeral: chosen.includes(match), onlineMode: settings.onlineMode };
    const part = await readServer(
      match,
      { ...options, elsewhere: sources },
      notes.about(match.group),
    );
    servers.push({ ...part, takesOlderClients: part.takesOlderClients || hasVia });
  }

  const launch = readLaunch(folder);
  const toSpeak = servers.flatMap((part) => (part.takesOlderClients ? [] : (part.version ?? [])));
  const version = await velocityVersion(folder, launch, toSpeak, notes);
  const elsewhere = [...sources, resolve(folder.realPath, settings.secretFile)];
  const files = await sortFiles(folder, { elsewhere }, notes);
  const { edits, bedrockPort } = editGeyser(folder, files.template, settings.bind.port, notes);
  noteJavaOptions(launch, notes);
  noteListeners(files.template, true, notes);
  noteSettings(folder, files.template, edits, notes);
  noteForwarding(settings, notes);
  const fallbackGroups = route(settings, servers, notes);
  const group = freeName("proxy", taken);
  return {
    proxy: {
      folder,
      group,
      version,
      memory: launch.memory,
      files,
      edits,
      settings,
      fallbackGroups,
      bedrockPort,
    },
    servers,
    acceptEula: matches.some(({ server }) => server.hasAcceptedEula),
    sources: [
      ...sources,
      ...[files, ...servers.map((part) => part.files)].flatMap(({ linked }) => linked),
    ],
    notes: notes.all,
  };
}

function hasViaBackwards(folder: Folder): boolean {
  return folder.fileNames(/viabackwards.*\.jar$/i, "plugins").length > 0;
}

async function readServer(
  { server, names, group }: Match,
  options: { isEphemeral: boolean; onlineMode: boolean; elsewhere: string[] },
  notes: Notes,
): Promise<ServerPart> {
  const { isEphemeral } = options;
  const { folder, launch, level, maxPlayers } = server;
  const version = await minecraftVersion(folder, launch, level, notes);
  if (version && isOlder(version, MODERN_FORWARDING_SINCE))
    notes.check(
      `Minecraft ${version} has no modern forwarding, so nobody can join it until VERSION is raised`,
    );
  else if (version && isOlder(version, PAPER_GLOBAL_SINCE) && !folder.has("paper.yml"))
    notes.check(
      `Minecraft ${version} needs a paper.yml with velocity-support in its template, or nobody can join it`,
    );
  const files = await sortFiles(folder, options, notes);
  const edits = editServer(folder, options, notes);
  noteJavaOptions(launch, notes);
  if (isEphemeral) noteListeners(files.template, false, notes);
  noteSettings(folder, files.template, edits, notes);
  return {
    folder,
    group,
    names,
    version,
    memory: launch.memory,
    files,
    edits,
    isEphemeral,
    maxPlayers,
    hostnames: [],
    takesOlderClients: hasViaBackwards(folder),
  };
}

function noteForwarding({ forwarding, onlineMode }: ProxySettings, notes: Notes): void {
  if (forwarding === "modern")
    notes.changed("Usher makes a new forwarding secret, and gives it to every server");
  else
    notes.changed(
      `forwarding was ${forwarding}, and is modern, which needs clients of ${MODERN_FORWARDING_SINCE} or newer`,
    );
  if (forwarding === "none" && onlineMode) {
    notes.check(
      "with no forwarding, servers knew players by offline UUIDs, and will now get their real ones; convert inventories, whitelists and ranks first",
    );
  }
}
