export interface Series {
  name: string;
  labels: Record<string, string>;
  value: number;
}

/** Reads the text that Prometheus would get. */
export class Scrape {
  readonly series: Series[];

  constructor(readonly text: string) {
    const lines = text.matchAll(/^(\w+)(?:\{(.*)\})? (\S+)$/gm);
    this.series = Array.from(lines, ([, name, labels = "", value]) => ({
      name,
      labels: Object.fromEntries(
        Array.from(labels.matchAll(/(\w+)="([^"]*)"/g), (pair) => pair.slice(1)),
      ),
      value: Number(value),
    }));
  }

  /** Undefined if no series matches, which is not the same as zero. */
  sum(metric: string, wanted: Record<string, string> = {}): number | undefined {
    const matching = this.series.filter(
      ({ name, labels }) =>
        name === metric && Object.entries(wanted).every(([key, value]) => labels[key] === value),
    );
    return matching.length > 0 ? matching.reduce((sum, { value }) => sum + value, 0) : undefined;
  }
}
