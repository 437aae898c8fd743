import { Label } from "../../model/resources/pod.ts";
import { doorOf, phaseOf, type Server } from "../../model/resources/server.ts";
import { isInUse, worldIn } from "../../model/resources/world.ts";
import { notFound } from "../../model/words.ts";
import { conditionOf } from "../../operator/decide/conditions.ts";
import { connect, localEndpoint } from "../connect.ts";
import type { Connection, TargetOptions } from "../connection.ts";
import type { OutputOptions } from "../declarations/options.ts";
import { type Listing, LISTINGS } from "../listings.ts";
import { age, complain, printJson, printTable } from "../output.ts";

type Value = string | number | null | undefined;

interface Table {
  header: string[];
  rows: { item: unknown; name: string; cells: Value[] }[];
}

/** What a narrow terminal goes without, the least useful first. */
const EXPENDABLE = ["UUID", "POD-HASH", "TYPE", "KIND", "AGE", "GROUP", "REPLICAS"];

/** The first column is the one that names an item. */
function table<T>(items: T[], columns: Record<string, (item: T) => Value>): Table {
  return {
    header: Object.keys(columns),
    rows: items.map((item) => {
      const cells = Object.values(columns).map((cell) => cell(item));
      return { item, name: String(cells[0]), cells };
    }),
  };
}

function byName<T>(items: T[], nameOf: (item: T) => string): T[] {
  return items.toSorted((a, b) => nameOf(a).localeCompare(nameOf(b), "en", { numeric: true }));
}

const storedName = ({ metadata }: { metadata: { name: string } }) => metadata.name;

function describePhase(server: Server): string {
  const { hold, allocation } = server.spec;
  const isMaintained = conditionOf(server, "Ready")?.reason === "MaintenanceInProgress";
  const remarks = [
    allocation && "allocated",
    hold && "held",
    isMaintained && "maintenance",
    server.status?.world?.stop && "stopping",
  ]
    .filter(Boolean)
    .join(", ");
  return phaseOf(server) + (remarks && ` (${remarks})`);
}

const TABLES: Record<Listing, (connection: Connection) => Promise<Table>> = {
  servers: async (connection) =>
    table(byName(await connection.list("Server"), storedName), {
      NAME: storedName,
      GROUP: ({ spec }) => spec.groupRef.name,
      PHASE: describePhase,
      PLAYERS: ({ status }) => status?.players,
      SLOTS: ({ status }) => status?.slots,
      DOOR: doorOf,
      AGE: ({ metadata }) => age(metadata.creationTimestamp),
    }),

  servergroups: async (connection) =>
    table(byName(await connection.list("ServerGroup"), storedName), {
      NAME: storedName,
      TYPE: ({ spec }) => spec.type,
      READY: ({ status }) => status?.readyReplicas,
      REPLICAS: ({ status }) => status?.replicas,
      PLAYERS: ({ status }) => status?.players,
      FREE: ({ status }) => status?.freeSlots,
      CHANGEOVER: ({ status }) => status?.changeover,
      AGE: ({ metadata }) => age(metadata.creationTimestamp),
    }),

  proxygroups: async (connection) =>
    table(byName(await connection.list("ProxyGroup"), storedName), {
      NAME: storedName,
      READY: ({ spec, status }) => `${status?.readyReplicas ?? 0}/${spec.replicas}`,
      ADDRESS: ({ status }) => status?.address,
      PLAYERS: ({ status }) => status?.players,
      CHANGEOVER: ({ status }) => status?.changeover,
      AGE: ({ metadata }) => age(metadata.creationTimestamp),
    }),

  async proxies(connection) {
    const proxies = (await connection.view()).proxyGroups
      .flatMap((group) => group.proxies)
      .map(({ name, group, phase, players, podHash }) => ({
        name,
        group,
        phase,
        players: players === "unknown" ? null : players,
        podHash,
      }));
    return table(
      byName(proxies, ({ name }) => name),
      {
        NAME: ({ name }) => name,
        GROUP: ({ group }) => group,
        PHASE: ({ phase }) => phase,
        PLAYERS: ({ players }) => players,
        "POD-HASH": ({ podHash }) => podHash,
      },
    );
  },

  players: async (connection) =>
    table(
      byName(await connection.players(), ({ name }) => name),
      {
        NAME: ({ name }) => name,
        UUID: ({ uuid }) => uuid,
        PROXY: ({ proxy }) => proxy,
        SERVER: ({ server }) => server,
      },
    ),

  transfers: async (connection) =>
    table(await connection.transfers(), {
      PLAYER: ({ player }) => player,
      FROM: ({ from }) => from,
      TO: ({ to }) => to,
      SERVER: ({ server }) => server,
      KIND: ({ kind }) => kind,
      OUTCOME: ({ outcome }) => outcome ?? "under way",
      AGE: ({ sentAt }) => age(sentAt),
      REASON: ({ reason }) => reason,
    }),

  allocations: async (connection) =>
    table(byName(await connection.list("Allocation"), storedName), {
      NAME: storedName,
      STATE: ({ status }) => status?.state ?? "Pending",
      SERVER: ({ status }) => status?.server,
      ADDRESS: ({ status }) => status?.address,
      AGE: ({ metadata }) => age(metadata.creationTimestamp),
      REASON: ({ status }) => status?.message,
    }),

  async worlds(connection) {
    const [claims, groups, servers] = await Promise.all([
      connection.list("PersistentVolumeClaim"),
      connection.list("ServerGroup"),
      connection.list("Server"),
    ]);
    const users = new Map(servers.map((server) => [server.spec.worldClaim, server]));
    const worlds = claims.filter(worldIn).map((claim) => {
      const server = users.get(claim.metadata.name);
      const idle = isInUse(claim, groups) ? "Kept" : "Unused";
      return {
        name: worldIn(claim) ?? "",
        group: claim.metadata.labels?.[Label.group],
        state: server ? describePhase(server) : idle,
        claim: claim.metadata.name,
        size: claim.spec.resources.requests.storage,
        createdAt: claim.metadata.creationTimestamp,
      };
    });
    return table(
      byName(worlds, ({ name }) => name),
      {
        NAME: ({ name }) => name,
        GROUP: ({ group }) => group,
        STATE: ({ state }) => state,
        CLAIM: ({ claim }) => claim,
        SIZE: ({ size }) => size,
        AGE: ({ createdAt }) => age(createdAt),
      },
    );
  },
};

export async function get(
  listing: Listing,
  name: string | undefined,
  options: TargetOptions & OutputOptions,
): Promise<void> {
  const connection = await connect(options);
  // An empty list is as often a forgotten -n.
  const where = localEndpoint(options) ? "" : ` in namespace '${connection.namespace}'`;
  const { header, rows } = await TABLES[listing](connection);
  const chosen = name === undefined ? rows : rowsNamed(name, listing, rows);
  if (options.output === "json") printJson({ items: chosen.map(({ item }) => item) });
  else if (chosen.length === 0) complain(`no ${listing}${where}`);
  else {
    const expendable = EXPENDABLE.filter((column) => header.includes(column));
    printTable(
      header,
      chosen.map(({ cells }) => cells),
      expendable,
    );
  }
}

function rowsNamed(name: string, listing: Listing, rows: Table["rows"]): Table["rows"] {
  const named = rows.filter((row) => row.name.toLowerCase() === name.toLowerCase());
  if (named.length > 0) return named;
  const what = listing === "transfers" ? "transferred player" : LISTINGS[listing];
  throw notFound(what, name, new Set(rows.map((row) => row.name)));
}
