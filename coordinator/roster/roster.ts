import type { Player } from "../../agent-protocol/messages.ts";
import { Connections, NOWHERE, type Presence, type Standing } from "./connections.ts";
import { PlayerIndex } from "./player-index.ts";
import { Numbered, Room, Share } from "./room.ts";

export type { Presence };

/** The connections to one proxy, by their number, logins in progress included. */
export interface Listing {
  readonly size: number;
  has(connection: number): boolean;
  get(connection: number): Presence | undefined;
  values(): Iterable<Presence>;
}

/** One proxy's part of the roster. */
class Part implements Listing {
  readonly share = new Share();
  /** By connection. */
  readonly rows = new Map<number, number>();
  /** Those whose newest connection is here. */
  players = 0;

  constructor(
    readonly name: string,
    readonly number: number,
    private readonly read: (row: number) => Presence,
  ) {}

  get size(): number {
    return this.rows.size;
  }

  has(connection: number): boolean {
    return this.rows.has(connection);
  }

  get(connection: number): Presence | undefined {
    const row = this.rows.get(connection);
    return row === undefined ? undefined : this.read(row);
  }

  *values(): Iterable<Presence> {
    for (const row of this.rows.values()) yield this.read(row);
  }
}

const NOBODY: Listing = new Map<number, Presence>();
const EMPTY_ROOM = new Room("", 0, () => undefined);

/**
 * Who is where, as the agents last said. A silent proxy's part of it may be out of date. Each change
 * keeps the counts right, so that reading one never walks the players. A Presence is a copy: compare
 * two by their ids, and read it again after an await.
 */
export class Roster {
  private readonly connections = new Connections();
  private readonly parts = new Numbered((name, number) => new Part(name, number, this.read));
  private readonly rooms = new Numbered((name, number) => new Room(name, number, this.shareOf));
  private readonly byUuid = new PlayerIndex((row) => this.connections.accountOf(row).uuid);
  private readonly byName = new PlayerIndex((row) =>
    this.connections.accountOf(row).name.toLowerCase(),
  );
  private readonly unrouted = new Set<number>();
  private readonly touched: Room[] = [];
  private readonly notes: Map<number, unknown>[] = [];

  /** A map by the id of a Presence, which loses an entry when that connection goes. */
  notebook<Note>(): Map<number, Note> {
    const notes = new Map<number, Note>();
    this.notes.push(notes);
    return notes;
  }

  /** Tells how many have come to each server or left it since the last call. */
  takeTouched(tell: (server: string, times: number) => void): void {
    if (this.touched.length === 0) return;
    for (const room of this.touched.splice(0)) {
      tell(room.name, room.touches);
      room.touches = 0;
    }
  }

  onProxy(proxy: string): Listing {
    return this.parts.byName.get(proxy) ?? NOBODY;
  }

  /** Of each connection to a proxy whose login has been accepted. */
  standingsOn(proxy: string): Standing[] {
    const standings: Standing[] = [];
    for (const row of this.parts.byName.get(proxy)?.rows.values() ?? []) {
      const standing = this.connections.standing(row, this.serverOf(row), this.goalOf(row));
      if (standing) standings.push(standing);
    }
    return standings;
  }

  /** As it is now, unless it has gone. */
  again({ id, proxy, player }: Presence): Presence | undefined {
    const presence = this.onProxy(proxy).get(player.connection);
    return presence?.id === id ? presence : undefined;
  }

  /** The players whose newest connection is to this proxy. */
  countOn(proxy: string): number {
    return this.parts.byName.get(proxy)?.players ?? 0;
  }

  readonly shareOf = (proxy: string): Share | undefined => this.parts.byName.get(proxy)?.share;

  /** The servers that anyone is at, other plugins' too. */
  occupied(): Iterable<string> {
    return this.rooms.byName.keys();
  }

  occupiedRooms(): Iterable<Room> {
    return this.rooms.byName.values();
  }

  roomOf(server: string): Room {
    return this.rooms.byName.get(server) ?? EMPTY_ROOM;
  }

  /** Whoever is on a server or connecting to it. */
  *atServer(server: string): Iterable<Presence> {
    for (const row of this.roomOf(server).rows) yield this.read(row);
  }

  onServer(server: string): Presence[] {
    return [...this.atServer(server)].filter(({ player }) => player.server === server);
  }

  /** Whether any connection of that player is on the server, or connecting to it. */
  isAt(uuid: string, { rows }: Room): boolean {
    return this.byUuid.all(uuid).some((row) => rows.has(row));
  }

  /** Oldest first. In a transfer, the new login can arrive before the old quit. */
  ofPlayer(uuid: string): Presence[] {
    return this.byUuid.all(uuid).map(this.read);
  }

  newest(uuid: string): Presence | undefined {
    return this.ofPlayer(uuid).at(-1);
  }

  /** Whether it has logged in, and is the connection that its player is counted at. */
  isNewest({ id, player: { uuid } }: Presence): boolean {
    return uuid !== "" && (!this.isDoubled(uuid) || this.newest(uuid)?.id === id);
  }

  /** Oldest first. */
  named(lowerCaseName: string): Presence[] {
    return this.byName.all(lowerCaseName).map(this.read);
  }

  isDoubled(uuid: string): boolean {
    return this.byUuid.hasSeveral(uuid);
  }

  /** Each set of connections that share a UUID or a name. One that shares both comes twice. */
  doubles(): Presence[][] {
    return [...this.byUuid.several(), ...this.byName.several()].map((rows) => rows.map(this.read));
  }

  newcomers(): Presence[] {
    return Array.from(this.unrouted, this.read);
  }

  get playerCount(): number {
    return this.byUuid.size;
  }

  /** Each player once, at their newest connection. */
  *players(): Iterable<Presence> {
    for (const part of this.parts.byName.values())
      for (const presence of part.values()) if (this.isNewest(presence)) yield presence;
  }

  /** Returns what lists the connections that are opened from now on. */
  watchArrivals(): () => Presence[] {
    const { connections } = this;
    const { lastId } = connections;
    return () =>
      [...this.parts.byName.values()].flatMap(({ rows }) =>
        [...rows.values()].filter((row) => connections.idOf(row) > lastId).map(this.read),
      );
  }

  put(proxy: string, told: Player): void {
    const part = this.parts.open(proxy);
    const known = part.rows.get(told.connection);
    const row = known ?? this.connections.open(part.number, told.connection);
    const before = known === undefined ? undefined : this.read(row).player;
    const isRenamed = before?.uuid !== told.uuid || before.name !== told.name;
    if (!before) part.rows.set(told.connection, row);
    else if (isRenamed) this.takeOut(row, before);
    this.connections.write(row, told, before);
    if (isRenamed) this.name(row, told);
    this.seat(row, told.uuid, told.server, told.connectingTo);
    if (isNewcomer(told)) this.unrouted.add(row);
    else if (before) this.unrouted.delete(row);
  }

  noteLanding(proxy: string, connection: number, nowMs: number): void {
    const row = this.parts.byName.get(proxy)?.rows.get(connection);
    if (row !== undefined) this.connections.noteLanding(row, nowMs);
  }

  remove(proxy: string, connection: number): void {
    const { connections } = this;
    const rows = this.parts.byName.get(proxy)?.rows;
    const row = rows?.get(connection);
    if (!rows || row === undefined) return;
    rows.delete(connection);
    this.unrouted.delete(row);
    for (const notes of this.notes) notes.delete(connections.idOf(row));
    this.takeOut(row, connections.accountOf(row));
    connections.close(row);
  }

  removeProxy(proxy: string): void {
    const part = this.parts.byName.get(proxy);
    if (!part) return;
    for (const connection of part.rows.keys()) this.remove(proxy, connection);
    this.parts.close(part);
  }

  private readonly read = (row: number): Presence =>
    this.connections.read(row, this.partOf(row).name, this.serverOf(row), this.goalOf(row));

  private serverOf(row: number): string {
    return this.roomAt(this.connections.on(row))?.name ?? "";
  }

  private goalOf(row: number): string {
    return this.roomAt(this.connections.entering(row))?.name ?? "";
  }

  private partOf(row: number): Part {
    const part = this.parts.byNumber[this.connections.proxyOf(row)];
    if (!part) throw new Error(`row ${row} of the roster is on no proxy`);
    return part;
  }

  private roomAt(number: number): Room | undefined {
    return number === NOWHERE ? undefined : this.rooms.byNumber[number];
  }

  private name(row: number, { uuid, name }: Player): void {
    if (!uuid) return;
    this.byName.add(name.toLowerCase(), row);
    this.partOf(row).players++;
    const older = this.byUuid.add(uuid, row);
    if (older !== undefined) this.partOf(older).players--;
  }

  /** Out of its rooms, and away from its account. */
  private takeOut(row: number, { uuid, name }: Pick<Player, "uuid" | "name">): void {
    this.seat(row, uuid, "", "");
    if (!uuid) return;
    const theirs = this.isDoubled(uuid) ? this.byUuid.all(uuid) : [row];
    this.byName.delete(name.toLowerCase(), row);
    this.byUuid.delete(uuid, row);
    if (theirs.pop() !== row) return;
    this.partOf(row).players--;
    const older = theirs.pop();
    if (older !== undefined) this.partOf(older).players++;
  }

  private seat(row: number, uuid: string, server: string, connectingTo: string): void {
    const { connections } = this;
    const wasOn = this.roomAt(connections.on(row));
    const wasEntering = this.roomAt(connections.entering(row));
    const enter = (name: string) => {
      if (!name) return undefined;
      if (wasOn?.name === name) return wasOn;
      return wasEntering?.name === name ? wasEntering : this.enter(row, uuid, name);
    };
    const on = enter(server);
    const entering = connectingTo === server ? on : enter(connectingTo);
    if (wasOn !== on && wasOn !== entering) this.leave(row, uuid, wasOn);
    if (wasEntering !== on && wasEntering !== entering) this.leave(row, uuid, wasEntering);
    connections.seat(row, on?.number ?? NOWHERE, entering?.number ?? NOWHERE);
  }

  private enter(row: number, uuid: string, name: string): Room {
    const room = this.rooms.open(name);
    this.count(row, uuid, room, +1);
    room.rows.add(row);
    return room;
  }

  private leave(row: number, uuid: string, room: Room | undefined): void {
    if (!room?.rows.delete(row)) return;
    this.count(row, uuid, room, -1);
    if (room.rows.size === 0) this.rooms.close(room);
  }

  /** The row itself must be outside the room. */
  private count(row: number, uuid: string, room: Room, step: number): void {
    if (!this.isDoubled(uuid) || !this.isAt(uuid, room)) room.players += step;
    this.partOf(row).share.count(room, step);
    if (room.touches++ === 0) this.touched.push(room);
  }
}

/** They have logged in, and have yet to head for a server. */
export function isNewcomer({ uuid, firstServer, connectingTo }: Player): boolean {
  return uuid !== "" && !firstServer && !connectingTo;
}
