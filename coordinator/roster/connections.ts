import type { Player } from "../../agent-protocol/messages.ts";
import { Rows, RowTexts } from "../packed/rows.ts";

/** One connection to one proxy, as it was when it was read. */
export interface Presence {
  /** No other has it, ever. A whole roster gives each of its connections a new one. */
  readonly id: number;
  readonly proxy: string;
  readonly player: Readonly<Player>;
  /** When a forced transfer led back here. It goes once the player changes server. */
  readonly landedAtMs: number | undefined;
}

/** What can be read of a connection at a fraction of the cost. */
export type Standing = Pick<
  Player,
  "connection" | "client" | "attempted" | "server" | "connectingTo"
>;

const COLUMN = {
  id: 0,
  connection: 1,
  client: 2,
  warned: 3,
  attempted: 4,
  cameByTransfer: 5,
  loginAtMs: 6,
  landedAtMs: 7,
  proxy: 8,
  on: 9,
  entering: 10,
  hasAccount: 11,
};

/** In place of the number of a room. */
export const NOWHERE = -1;

type Rare = Pick<Player, "tried" | "cookieRefusal" | "transferName">;
const NONE_TRIED: string[] = [];

/** Holds every connection in a row outside the heap. */
export class Connections {
  lastId = 0;
  private readonly rows = new Rows(Object.keys(COLUMN).length);
  private readonly texts = new RowTexts(4);
  /** For the few connections that have any of it. */
  private readonly rare = new Map<number, Rare>();

  /** Returns its row, which is then to be written. */
  open(proxy: number, connection: number): number {
    const { rows } = this;
    const row = rows.add();
    rows.set(row, COLUMN.id, ++this.lastId);
    rows.set(row, COLUMN.connection, connection);
    rows.set(row, COLUMN.proxy, proxy);
    this.seat(row, NOWHERE, NOWHERE);
    return row;
  }

  close(row: number): void {
    this.rows.delete(row);
    this.texts.delete(row);
    this.rare.delete(row);
  }

  idOf(row: number): number {
    return this.rows.get(row, COLUMN.id);
  }

  proxyOf(row: number): number {
    return this.rows.get(row, COLUMN.proxy) | 0;
  }

  /** The number of a room. */
  on(row: number): number {
    return this.rows.get(row, COLUMN.on) | 0;
  }

  entering(row: number): number {
    return this.rows.get(row, COLUMN.entering) | 0;
  }

  accountOf(row: number): Pick<Player, "uuid" | "name"> {
    const [uuid = "", name = ""] = this.texts.get(row);
    return { uuid, name };
  }

  seat(row: number, on: number, entering: number): void {
    if (on !== this.on(row)) this.noteLanding(row, NaN);
    this.rows.set(row, COLUMN.on, on);
    this.rows.set(row, COLUMN.entering, entering);
  }

  noteLanding(row: number, atMs: number): void {
    this.rows.set(row, COLUMN.landedAtMs, atMs);
  }

  /** All but their servers. A connection keeps its address, and its first server once it has one. */
  write(row: number, told: Player, before: Player | undefined): void {
    const { rows } = this;
    const { uuid, name, tried, cookieRefusal, transferName } = told;
    const firstServer = before?.firstServer || told.firstServer;
    if (before?.uuid !== uuid || before.name !== name || before.firstServer !== firstServer)
      this.texts.set(row, [uuid, name, (before ?? told).address, firstServer]);
    rows.set(row, COLUMN.hasAccount, Number(uuid !== ""));
    rows.set(row, COLUMN.client, told.client);
    rows.set(row, COLUMN.warned, Number(told.warned));
    rows.set(row, COLUMN.attempted, Number(told.attempted));
    rows.set(row, COLUMN.cameByTransfer, Number(transferName !== ""));
    rows.set(row, COLUMN.loginAtMs, told.loginAtMs);
    if (tried.length > 0 || cookieRefusal || (transferName && transferName !== name))
      this.rare.set(row, { tried, cookieRefusal, transferName });
    else this.rare.delete(row);
  }

  /** Undefined until its login has been accepted. */
  standing(row: number, server: string, connectingTo: string): Standing | undefined {
    const { rows } = this;
    if (!rows.get(row, COLUMN.hasAccount)) return undefined;
    const connection = rows.get(row, COLUMN.connection);
    const client = rows.get(row, COLUMN.client) | 0;
    const attempted = rows.get(row, COLUMN.attempted) > 0;
    return { connection, client, attempted, server, connectingTo };
  }

  read(row: number, proxy: string, server: string, connectingTo: string): Presence {
    const { rows } = this;
    const [uuid = "", name = "", address = "", firstServer = ""] = this.texts.get(row);
    const rare = this.rare.get(row);
    const landedAtMs = rows.get(row, COLUMN.landedAtMs);
    const player = {
      connection: rows.get(row, COLUMN.connection),
      address,
      uuid,
      name,
      server,
      connectingTo,
      tried: rare?.tried ?? NONE_TRIED,
      client: rows.get(row, COLUMN.client) | 0,
      warned: rows.get(row, COLUMN.warned) > 0,
      attempted: rows.get(row, COLUMN.attempted) > 0,
      firstServer,
      cookieRefusal: rare?.cookieRefusal ?? "",
      transferName: rare?.transferName ?? (rows.get(row, COLUMN.cameByTransfer) ? name : ""),
      loginAtMs: rows.get(row, COLUMN.loginAtMs),
    };
    const id = this.idOf(row);
    return { id, proxy, player, landedAtMs: Number.isNaN(landedAtMs) ? undefined : landedAtMs };
  }
}
