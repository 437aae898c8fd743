import { COOKIE_LIFETIME_MS, type CookieSigner } from "../../agent-protocol/cookie.ts";
import { type Transfer as Order, TransferKind } from "../../agent-protocol/messages.ts";
import { parseAddress } from "../../model/address.ts";
import type { NetworkTopology } from "../../model/topology.ts";
import { networkId } from "../roster/tables.ts";
import type { Transfer } from "./ledger.ts";

/** What an agent needs to carry out a transfer, with its signed cookie. */
export async function writeOrder(
  { id, kind, uuid, connection, server, sentAtMs }: Transfer,
  address: string | undefined,
  topology: NetworkTopology,
  signer: CookieSigner,
): Promise<Order> {
  const cookie = await signer.sign({
    jti: id,
    sub: uuid,
    srv: server,
    knd: kind,
    net: networkId(topology),
    gen: topology.secretGeneration,
    // Rounded down, so that no cookie outlives the seat that the ledger holds for it.
    exp: Math.floor((sentAtMs + COOKIE_LIFETIME_MS) / 1000),
  });
  return {
    id,
    connection,
    kind: kind === "switch" ? TransferKind.TRANSFER_KIND_SWITCH : TransferKind.TRANSFER_KIND_FORCED,
    server,
    cookie,
    ...(address ? parseAddress(address, 25565) : { host: "", port: 0 }),
  };
}
