// Where logs are: in files on one machine, and behind the API server in a cluster.
import type { Pod } from "../../model/resources/core.ts";
import { hasExited, Label } from "../../model/resources/pod.ts";

/** One run of a server or a proxy. A world's runs share its name. */
export interface Run {
  id: string;
  name: string;
  group: string;
  hasEnded: boolean;
  /** Its lines are those between these times. */
  fromMs: number;
  untilMs: number;
  /** Each begins with its time. It may give earlier ones too. */
  lines(sinceMs: number, follow: boolean, signal: AbortSignal): AsyncIterable<string>;
}

export interface LogSource {
  groups(): Promise<{ name: string; aliases?: string[] | undefined }[]>;
  /** Oldest first. */
  runs(): Promise<Run[]>;
}

export function runOf(pod: Pod, lines: Run["lines"]): Run {
  const { uid, name, labels, creationTimestamp } = pod.metadata;
  const group = labels?.[Label.group] ?? "";
  const fromMs = Date.parse(creationTimestamp);
  return { id: uid, name, group, hasEnded: hasExited(pod), fromMs, untilMs: Infinity, lines };
}

export function timeOfLine(line: string): number {
  return Date.parse(line.slice(0, line.indexOf(" ")));
}
