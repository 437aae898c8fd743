// The few kinds of panel that the dashboards are made of.
import * as common from "@grafana/grafana-foundation-sdk/common";
import * as dashboard from "@grafana/grafana-foundation-sdk/dashboard";
import { DataqueryBuilder } from "@grafana/grafana-foundation-sdk/prometheus";
import { PanelBuilder as Stat } from "@grafana/grafana-foundation-sdk/stat";
import { PanelBuilder as Timeseries } from "@grafana/grafana-foundation-sdk/timeseries";
import { ofNamespaces, quantile } from "./queries.ts";

const DATASOURCE = { type: "prometheus", uid: "${datasource}" };
const TAGS = ["usher"];
/** Keeps a step as short as a scrape interval for a range of hours, however narrow the panel. */
const STEPS_OF_A_TOTAL = 1_440;

/** Queries by their legends. */
type Queries = Record<string, string>;

export function board(title: string, description: string): dashboard.DashboardBuilder {
  const others = new dashboard.DashboardLinkBuilder("Usher")
    .type(dashboard.DashboardLinkType.Dashboards)
    .tags(TAGS)
    .includeVars(true)
    .keepTime(true);
  return new dashboard.DashboardBuilder(`Usher / ${title}`)
    .uid(`usher-${title.toLowerCase()}`)
    .description(description)
    .tags(TAGS)
    .time({ from: "now-1h", to: "now" })
    .refresh("30s")
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .link(others)
    .withVariable(
      new dashboard.DatasourceVariableBuilder("datasource").label("Data source").type("prometheus"),
    )
    .withVariable(choice("namespace", "Namespace", "usher_group_stale_pods"))
    .withVariable(choice("group", "Group", ofNamespaces("usher_group_stale_pods")));
}

export function row(title: string): dashboard.RowBuilder {
  return new dashboard.RowBuilder(title);
}

/** One number. With `alarm`, it is green at zero and has that colour above it. */
export function stat(title: string, description: string, query: string, alarm?: string): Stat {
  const steps = alarm
    ? [
        { value: null, color: "green" },
        { value: 1, color: alarm },
      ]
    : [{ value: null, color: "text" }];
  return new Stat()
    .title(title)
    .description(description)
    .datasource(DATASOURCE)
    .withTarget(new DataqueryBuilder().refId("A").expr(query).instant())
    .maxDataPoints(STEPS_OF_A_TOTAL)
    .decimals(0)
    .noValue("unknown")
    .graphMode(common.BigValueGraphMode.None)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(["lastNotNull"]))
    .thresholds(
      new dashboard.ThresholdsConfigBuilder().mode(dashboard.ThresholdsMode.Absolute).steps(steps),
    )
    .span(4)
    .height(5);
}

export function lines(title: string, description: string, queries: Queries): Timeseries {
  const targets = Object.entries(queries).map(([legend, query], index) =>
    new DataqueryBuilder()
      .refId(String.fromCodePoint(0x41 + index))
      .expr(query)
      .legendFormat(legend)
      .range(),
  );
  return new Timeseries()
    .title(title)
    .description(description)
    .datasource(DATASOURCE)
    .targets(targets)
    .min(0)
    .lineInterpolation(common.LineInterpolation.StepAfter)
    .legend(legendWith([]))
    .tooltip(
      new common.VizTooltipOptionsBuilder()
        .mode(common.TooltipDisplayMode.Multi)
        .sort(common.SortOrder.Descending),
    )
    .span(8)
    .height(8);
}

export function stacked(title: string, description: string, queries: Queries): Timeseries {
  return lines(title, description, queries)
    .decimals(0)
    .fillOpacity(40)
    .stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal));
}

/** Of events in each step. */
export function bars(title: string, description: string, queries: Queries): Timeseries {
  return stacked(title, description, queries)
    .drawStyle(common.GraphDrawStyle.Bars)
    .barAlignment(common.BarAlignment.Before)
    .fillOpacity(100)
    .legend(legendWith(["sum"]));
}

/** As points, because a short roll gives a single one. */
export function durations(title: string, description: string, buckets: string): Timeseries {
  const queries = { median: quantile(0.5, buckets), "95th percentile": quantile(0.95, buckets) };
  return lines(title, description, queries).unit("s").showPoints(common.VisibilityMode.Always);
}

function legendWith(calcs: string[]): common.VizLegendOptionsBuilder {
  return new common.VizLegendOptionsBuilder()
    .showLegend(true)
    .displayMode(common.LegendDisplayMode.List)
    .placement(common.LegendPlacement.Bottom)
    .calcs(calcs);
}

function choice(name: string, label: string, series: string): dashboard.QueryVariableBuilder {
  return new dashboard.QueryVariableBuilder(name)
    .label(label)
    .datasource(DATASOURCE)
    .query(`label_values(${series}, ${name})`)
    .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
    .sort(dashboard.VariableSort.AlphabeticalAsc)
    .multi(true)
    .includeAll(true)
    .allValue(".*")
    .current({ text: "All", value: "$__all" });
}
