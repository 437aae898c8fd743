import type { COOKIE_REFUSALS } from "../../agent-protocol/cookie.ts";
import type { Table } from "../../agent-protocol/messages.ts";
import type { CookieVerifier } from "../../agent-protocol/verify-cookie.ts";
import type { Ticket } from "./connection.ts";

export type CookieRefusal = (typeof COOKIE_REFUSALS)[number];

/** Honours each good cookie once. */
export class CookieCheck {
  /** When each used cookie expires. After that it needs no remembering. */
  private readonly used = new Map<string, number>();

  constructor(private readonly verify: CookieVerifier) {}

  redeem(
    cookie: string,
    uuid: string,
    table: Table | undefined,
    nowMs: number,
  ): (Ticket & { transferId: string }) | CookieRefusal {
    const claims = this.verify(cookie, table?.cookieKeys ?? []);
    if (typeof claims === "string") return claims;
    if (nowMs >= claims.exp * 1000) return "expired";
    if (claims.sub !== uuid) return "another player's";
    if (claims.net !== table?.network) return "another network's";
    if (claims.gen !== table.secretGeneration) return "secret rotated";
    const { srv, grp: group = "" } = claims;
    const isKnown = group
      ? table.groups.some(({ name }) => name === group)
      : table.servers.some(({ name }) => name === srv);
    if (!isKnown) return "unknown server";
    this.forgetExpired(nowMs);
    if (this.used.has(claims.jti)) return "already used";
    this.used.set(claims.jti, claims.exp * 1000);
    return {
      server: group ? "" : srv,
      group,
      forced: claims.knd === "forced",
      transferId: claims.jti,
    };
  }

  // All cookies live equally long, so the oldest are at the front, give or take a lifetime.
  private forgetExpired(nowMs: number): void {
    for (const [id, expiresAtMs] of this.used) {
      if (nowMs < expiresAtMs) return;
      this.used.delete(id);
    }
  }
}
