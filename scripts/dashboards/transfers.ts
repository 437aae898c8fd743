import { BigValueColorMode } from "@grafana/grafana-foundation-sdk/common";
import type { Blame } from "../../model/api/disconnects.ts";
import { bars, board, durations, lines, row, stacked, stat } from "./panels.ts";
import { gained, level, ofGroups, ofNamespaces, total } from "./queries.ts";

const disconnected = ofGroups("usher_players_disconnected_total");
const transfers = (matcher?: string) => ofGroups("usher_transfers_total", matcher);
const queued = level(ofGroups("usher_transfers_queued"));
const inFlight = level(ofGroups("usher_transfers_in_flight"));

const blamed = (blame: Blame) => ofGroups("usher_disconnects_total", `blame="${blame}"`);
// A leader's last word stands after it has gone, and a blind spot that was taken back leaves none.
const blindInRange = `max(last_over_time(${ofNamespaces("usher_blind_spot_end_time_seconds")}[$__range])) > time() - $__range_s`;
const FLOOR = "With a blind spot in the range it is a floor, and a zero shows as unknown.";

/** A stat that has no value reads "unknown". */
function disconnects(title: string, description: string, counter: string, alarm?: string) {
  const query = `(${total(counter)})\n> on () ((${blindInRange}) * 0 or vector(-1))`;
  return stat(title, `${description} ${FLOOR}`, query, alarm).span(6);
}

export const transfersDashboard = board("Transfers", "What a roll cost, and where it stands.")
  .withPanel(
    disconnects(
      "Disconnected by Usher",
      "Transfers that failed in this time range, and players who were still there at a deadline. A transfer counts as lost after 60 s.",
      disconnected,
      "red",
    ).colorMode(BigValueColorMode.Background),
  )
  .withPanel(
    disconnects(
      "Lost in crashes",
      "Players whose proxy died or hung, or whose server did with no fallback.",
      blamed("crash"),
      "orange",
    ),
  )
  .withPanel(
    disconnects("Kicked", "By a server, by a proxy, or for a second login.", blamed("kick")),
  )
  .withPanel(
    stat(
      "Blind spots",
      "Proxies that could be losing players unseen now. usher get disconnects names them.",
      level(ofGroups("usher_blind_spots")),
      "orange",
    ).span(6),
  )
  .withPanel(
    stat(
      "Landed",
      "Transfers in this time range that reached the intended server.",
      total(transfers('outcome="landed"')),
    ).span(6),
  )
  .withPanel(
    stat(
      "Went astray",
      "Transfers in this time range that were rerouted, bounced or ignored. These players are still online.",
      total(transfers('outcome=~"rerouted|bounced|ignored"')),
      "orange",
    ).span(6),
  )
  .withPanel(stat("Queued", "Players on leaving proxies who wait for their turn.", queued))
  .withPanel(stat("In flight", "Transfers that have no outcome yet.", inFlight))
  .withPanel(
    stat(
      "Paused groups",
      "Proxy groups whose transfers stopped because three of the latest failed.",
      level(ofGroups("usher_transfers_paused")),
      "red",
    ),
  )

  .withRow(row("Where the roll stands"))
  .withPanel(
    stacked("Players by proxy", "A proxy whose agent is not heard has a gap.", {
      "{{proxy}}": level(ofGroups("usher_proxy_players"), "proxy"),
    }),
  )
  .withPanel(
    stacked("Still to move", "Players on leaving proxies, by what keeps them there.", {
      Queued: queued,
      "In flight": inFlight,
      "{{reason}}": level(ofGroups("usher_players_staying"), "reason"),
    }),
  )
  .withPanel(
    stacked("Waiting for", "What holds up a group or its transfers. usher why GROUP says more.", {
      "{{group}}: {{reason}}": level(
        `${ofGroups("usher_group_waiting")} or ${ofGroups("usher_transfers_waiting")}`,
        "group",
        "reason",
      ),
    }).noValue("Nothing waits"),
  )
  .withPanel(
    stacked("Stale pods", "A roll is finished when its group has none.", {
      "{{group}}": level(ofGroups("usher_group_stale_pods"), "group"),
    }).span(12),
  )
  .withPanel(
    lines("Oldest drain", "A server may retire for as long as its players like.", {
      "{{group}}": `max by (group) (${ofGroups("usher_drain_age_seconds")})`,
    })
      .unit("s")
      .span(12),
  )

  .withRow(row("Disconnects"))
  .withPanel(
    bars("Disconnected by cause", "usher get disconnects names the players.", {
      "{{cause}}": gained(ofGroups("usher_disconnects_total"), "cause"),
    }).span(12),
  )
  .withPanel(
    stacked(
      "Proxies that cannot be seen",
      "While there is one, every count of disconnects is a floor.",
      {
        "{{why}}": level(ofGroups("usher_blind_spots"), "why"),
      },
    ).span(12),
  )

  .withRow(row("Transfers"))
  .withPanel(
    bars("By outcome", "Transfers that have ended.", {
      "{{outcome}}": gained(transfers(), "outcome"),
    }),
  )
  .withPanel(
    bars("By kind", "A switch uses a loading screen that the player expected anyway.", {
      "{{kind}}": gained(transfers(), "kind"),
    }),
  )
  .withPanel(
    bars("Disconnected by reason", "Only those that were Usher's doing.", {
      "{{reason}}": gained(disconnected, "reason"),
    }),
  )
  .withPanel(
    durations(
      "Time to land",
      "From the order until the player is on a server again.",
      ofGroups("usher_transfer_duration_seconds_bucket"),
    ),
  )
  .withPanel(
    durations(
      "Wait for a login window",
      "Players who share an address move one window at a time.",
      ofGroups("usher_transfer_window_wait_seconds_bucket"),
    ),
  )
  .withPanel(
    bars("Refused cookies", "Such a player joins like anyone else.", {
      "{{reason}}": gained(ofGroups("usher_cookies_refused_total"), "reason"),
    }),
  );
