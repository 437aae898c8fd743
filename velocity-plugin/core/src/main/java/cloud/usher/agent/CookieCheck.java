package cloud.usher.agent;

import cloud.usher.protocol.Group;
import cloud.usher.protocol.Server;
import cloud.usher.protocol.Table;
import java.util.LinkedHashMap;
import java.util.Map;

/** Honours each good cookie once. */
final class CookieCheck {
  /** What a valid cookie entitles its bearer to: its server, or if that is empty, its group. */
  record Ticket(String server, String group, boolean forced) {}

  record Redeemed(Ticket ticket, Effect.Trip trip) {}

  /** When each used cookie expires. After that it needs no remembering. */
  private final Map<String, Long> used = new LinkedHashMap<>();

  Redeemed redeem(String cookie, String uuid, Table table, long nowMs) throws CookieRefused {
    var claims = CookieVerifier.verify(cookie, table.getCookieKeysList());
    require(nowMs < claims.expiresAtMs(), "expired");
    require(claims.uuid().equals(uuid), "another player's");
    require(claims.network().equals(table.getNetwork()), "another network's");
    require(claims.secretGeneration().equals(table.getSecretGeneration()), "secret rotated");
    require(isKnown(claims, table), "unknown server");
    forgetExpired(nowMs);
    require(used.putIfAbsent(claims.transferId(), claims.expiresAtMs()) == null, "already used");
    String server = claims.group().isEmpty() ? claims.server() : "";
    String target = server.isEmpty() ? claims.group() : server;
    return new Redeemed(
        new Ticket(server, claims.group(), claims.forced()),
        new Effect.Trip(claims.transferId(), target, claims.forced()));
  }

  private static boolean isKnown(CookieVerifier.Claims claims, Table table) {
    return claims.group().isEmpty()
        ? table.getServersList().stream().map(Server::getName).anyMatch(claims.server()::equals)
        : table.getGroupsList().stream().map(Group::getName).anyMatch(claims.group()::equals);
  }

  // All cookies live equally long, so the oldest are at the front, give or take a lifetime.
  private void forgetExpired(long nowMs) {
    var expiries = used.values().iterator();
    while (expiries.hasNext() && expiries.next() <= nowMs) expiries.remove();
  }

  private static void require(boolean holds, String otherwise) throws CookieRefused {
    if (!holds) throw new CookieRefused(otherwise);
  }
}
