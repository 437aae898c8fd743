import { bars, board, durations, lines, row, stacked, stat } from "./panels.ts";
import { gained, level, ofGroups, ofNamespaces } from "./queries.ts";

const players = (role: string) => ofGroups("usher_group_players", `role="${role}"`);
const ready = (metric: string) => level(ofGroups(metric, 'phase="Ready"'));
const failing = `${ofGroups("usher_group_start_failures")} + ${ofGroups("usher_group_refused")} > bool 0`;

export const networkDashboard = board("Network", "Players, servers, and Usher's own health.")
  .withPanel(
    stat("Players", "On the proxy groups whose players can be counted.", level(players("proxy"))),
  )
  .withPanel(stat("Ready proxies", "Those that take new players.", ready("usher_proxies")))
  .withPanel(stat("Ready servers", "With open doors or closed.", ready("usher_servers")))
  .withPanel(
    stat(
      "Changing over",
      "Groups of the namespace that hold a changeover place.",
      level(ofNamespaces("usher_network_changeovers_in_flight")),
    ),
  )
  .withPanel(
    stat(
      "Waiting to change over",
      "Groups of the namespace that wait for a place or an earlier stage.",
      level(ofNamespaces("usher_network_changeovers_waiting")),
    ),
  )
  .withPanel(
    stat("Failing groups", "Their last start failed, or they are refused.", level(failing), "red"),
  )

  .withRow(row("Players and pods"))
  .withPanel(
    stacked("Players by server group", "A group that cannot be counted has a gap.", {
      "{{group}}": level(players("server"), "group"),
    }),
  )
  .withPanel(
    stacked("Servers by phase", "Retiring servers keep their players.", {
      "{{phase}}": level(ofGroups("usher_servers"), "phase"),
    }),
  )
  .withPanel(
    stacked("Proxies by phase", "Draining proxies are out of their Service.", {
      "{{phase}}": level(ofGroups("usher_proxies"), "phase"),
    }),
  )
  .withPanel(
    stacked("Closed doors", "Nobody joins through one, or is forced out.", {
      "{{group}}": level(ofGroups("usher_doors_closed"), "group"),
    }),
  )
  .withPanel(
    stacked("Changeovers", "Deferred: only players keep stale pods alive.", {
      "{{state}}": level(ofGroups("usher_group_changeover"), "state"),
    }),
  )
  .withPanel(
    lines("Failed starts in a row", "A start that succeeds, or a new spec, resets it.", {
      "{{group}}": level(ofGroups("usher_group_start_failures"), "group"),
    }).decimals(0),
  )

  .withRow(row("Allocations and worlds"))
  .withPanel(
    stacked("Allocated servers", "Servers that an allocation holds.", {
      "{{group}}": level(ofGroups("usher_servers_allocated"), "group"),
    }).span(6),
  )
  .withPanel(
    bars("Allocations", "Requests for a server, by their answer.", {
      "{{outcome}}": gained(ofGroups("usher_allocations_total"), "outcome"),
    }).span(6),
  )
  .withPanel(
    durations(
      "Time to allocate",
      "A cold start includes the server's own.",
      ofGroups("usher_allocation_duration_seconds_bucket"),
    ).span(6),
  )
  .withPanel(
    bars("Wakes", "Requests to wake a world, by their answer.", {
      "{{outcome}}": gained(ofGroups("usher_wakes_total"), "outcome"),
    })
      .noValue("No group has worlds")
      .span(6),
  )

  .withRow(row("Usher"))
  .withPanel(
    stacked("Agent sessions", "Proxies that the coordinator hears.", {
      "{{group}}": level(ofGroups("usher_agent_sessions"), "group"),
    }).span(6),
  )
  .withPanel(
    lines("Longest silence of an agent", "Its players cannot be counted or moved.", {
      "{{group}}": `max by (group) (${ofGroups("usher_agent_silence_seconds")})`,
    })
      .unit("s")
      .span(6),
  )
  .withPanel(
    stacked("Leaders", "Each Lease should have one.", {
      "{{lease}} on {{instance}}": "max by (lease, instance) (usher_leader) == 1",
    }).span(6),
  )
  .withPanel(
    stacked("Versions", "Usher's own processes, standbys included.", {
      "{{version}}": "count by (version) (usher_build_info)",
    }).span(6),
  )
  .withPanel(
    bars("Reconciles", "The operator's passes over a namespace.", {
      "{{namespace}}": gained(ofNamespaces("usher_reconcile_duration_seconds_count"), "namespace"),
    }),
  )
  .withPanel(
    durations(
      "Time to reconcile",
      "One pass, its writes included.",
      ofNamespaces("usher_reconcile_duration_seconds_bucket"),
    ),
  )
  .withPanel(
    bars("Writes", "At rest there are none. An outdated one is decided again.", {
      "{{outcome}}": gained(ofNamespaces("usher_writes_total"), "outcome"),
    }),
  );
