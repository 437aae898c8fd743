// The PromQL of the dashboards.

const IN_NAMESPACE = 'namespace=~"$namespace"';
const IN_GROUP = `${IN_NAMESPACE}, group=~"$group"`;
const TERM = "usher_term_start_time_seconds";

export function ofGroups(metric: string, matcher?: string): string {
  return `${metric}{${matcher ? `${IN_GROUP}, ${matcher}` : IN_GROUP}}`;
}

export function ofNamespaces(metric: string): string {
  return `${metric}{${IN_NAMESPACE}}`;
}

/** Sums a gauge. For one scrape interval after a failover, two replicas each have a value. */
export function level(gauge: string, ...by: string[]): string {
  const subject = new Set(["namespace", "group", "role", ...by]);
  return `${sumBy(by)} (max by (${[...subject].join(", ")}) (${gauge}))`;
}

/**
 * What a counter gained in each step. `increase` will not do: it extrapolates, it drops what a
 * series had counted before its first scrape, and it misses a restart after which the counter has
 * already caught up. This subtracts the last sample of the same term, or nothing if there is none.
 */
export function gained(counter: string, ...by: string[]): string {
  const now = (series: string) => `last_over_time(${series}[$__interval])`;
  const before = (series: string) => `last_over_time(${series}[1d] offset $__interval)`;
  const sameTerm = `${before(counter)} unless on (job, instance) ${now(TERM)} != ${before(TERM)}`;
  return `${sumBy(by)} (\n  ${now(counter)} - (\n    ${sameTerm}\n  ) >= 0\n  or ${now(counter)}\n)`;
}

/** What it gained in the whole range. Steps end on round times, so one more holds the present. */
export function total(counter: string, ...by: string[]): string {
  return `sum_over_time((${gained(counter, ...by)})[$__range:$__interval] offset -$__interval)`;
}

export function quantile(share: number, buckets: string): string {
  return `histogram_quantile(${share}, ${gained(buckets, "le")})`;
}

function sumBy(labels: string[]): string {
  return labels.length > 0 ? `sum by (${labels.join(", ")})` : "sum";
}
