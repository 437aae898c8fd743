import { Client } from "../../agent-protocol/messages.ts";
import type { Handshake } from "./events.ts";
import { cleanHostname } from "./hostname.ts";

const PROTOCOL_1_20_5 = 766;
// Floodgate's UUID for a Bedrock account has 64 zero high bits.
const BEDROCK_UUID_PREFIX = "00000000-0000-0000-";

/** What a valid cookie entitles its bearer to. */
export interface Ticket {
  /** Empty when any seat of a group will do. */
  server: string;
  group: string;
  forced: boolean;
}

/** One client, from its handshake until it closes. */
export class Connection {
  readonly id: number;
  readonly address: string;
  readonly host: string;
  readonly port: number;
  readonly transferIntent: boolean;

  uuid = "";
  name = "";
  client: Client = Client.CLIENT_TRANSFERABLE;
  server = "";
  firstServer = "";
  /** Set from the moment that a server is picked, so that the next pick sees the seat as taken. */
  connectingTo = "";
  /** Whether the connect to `connectingTo` has been allowed. */
  inFlight = false;
  /** The groups to go down while the player has no server. */
  searchGroups: readonly string[] = [];
  tried: string[] = [];
  /** Those of `tried` that were full when this player joined, and so may be asked again. */
  readonly foundFull = new Set<string>();
  /** Set by the first wait for a seat, so that one search cannot wait for ever. */
  standbyUntilMs = Infinity;
  ticket: Ticket | undefined;
  cookieRefusal = "";
  /** Until when a transfer that was sent could still be under way. */
  departingUntilMs = -Infinity;

  constructor(handshake: Handshake) {
    this.id = handshake.connection;
    this.address = handshake.address;
    this.host = cleanHostname(handshake.host);
    this.port = handshake.port;
    this.transferIntent = handshake.transferIntent;
  }

  get transferable(): boolean {
    return this.client === Client.CLIENT_TRANSFERABLE;
  }

  /** On a server, and not on the way to another. */
  get atRest(): boolean {
    return this.server !== "" && this.connectingTo === "";
  }

  /** The servers that this search will not go back to, even after a wait. */
  get ruledOut(): string[] {
    return this.tried.filter((server) => !this.foundFull.has(server));
  }

  logIn(uuid: string, name: string, protocolVersion: number): void {
    this.uuid = uuid;
    this.name = name;
    if (uuid.startsWith(BEDROCK_UUID_PREFIX)) this.client = Client.CLIENT_BEDROCK;
    else if (protocolVersion < PROTOCOL_1_20_5) this.client = Client.CLIENT_TOO_OLD;
  }

  reach(server: string): void {
    this.server = server;
    this.firstServer ||= server;
    this.tried = [];
    this.foundFull.clear();
    this.standbyUntilMs = Infinity;
    this.ticket = undefined;
    this.stopConnecting();
  }

  stopConnecting(): void {
    this.connectingTo = "";
    this.inFlight = false;
  }

  markTried(server: string): void {
    if (!this.tried.includes(server)) this.tried.push(server);
  }
}
