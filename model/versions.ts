// What Usher knows of Velocity's and Minecraft's versions. A version that is not here is not judged.
import type { Role } from "./resources/pod.ts";

/** What examples and advice name. */
export const CURRENT = { proxy: "4.2.0", server: "26.3" } as const;

/** The variable that names the version, as the stock images have it. */
export const VERSION_VARIABLE = { proxy: "VELOCITY_VERSION", server: "VERSION" } as const;

export const PROGRAM_NAME = { proxy: "Velocity", server: "Minecraft" } as const;

/** The last release of each series, and the newest Minecraft that it speaks. */
const VELOCITY_SPEAKS = [
  { velocity: "3.3.0", minecraft: "1.21.1" },
  { velocity: "3.4.0", minecraft: "1.21.11" },
  { velocity: "3.5.1", minecraft: "26.2" },
  { velocity: "4.0.0", minecraft: "26.2" },
  { velocity: "4.2.0", minecraft: "26.3" },
];

/** Newest first. */
const JAVA_NEEDS: Record<Role, { from: string; java: number }[]> = {
  proxy: [
    { from: "4.0", java: 25 },
    { from: "3.5", java: 21 },
    { from: "3.3", java: 17 },
  ],
  server: [
    { from: "26.1", java: 25 },
    { from: "1.20.5", java: 21 },
    { from: "1.18", java: 17 },
  ],
};

/** The version that these variables ask for. Undefined for whichever is the newest. */
export function pinIn(role: Role, env: Record<string, string | undefined>): string | undefined {
  const value = env[VERSION_VARIABLE[role]]?.trim();
  return value && value.toLowerCase() !== "latest" ? value : undefined;
}

/** `1.21.5` of `1.21.5-rc1`. Undefined for a name such as `25w14a`. */
export function releaseOf(version: string): string | undefined {
  return /^\d+(\.\d+)+/.exec(version)?.[0];
}

/** False if either has no number to go by. A preview is older than its release. */
export function isOlder(version: string, other: string): boolean {
  const [a, b] = [releaseOf(version), releaseOf(other)];
  if (!a || !b) return false;
  return (compareReleases(a, b) || Number(a === version) - Number(b === other)) < 0;
}

export function compareReleases(a: string, b: string): number {
  const padded = (release: string) => `${release}.0`.split(".", 3).join(".");
  return padded(a).localeCompare(padded(b), "en", { numeric: true });
}

export function javaFor(role: Role, version: string): number | undefined {
  const release = releaseOf(version);
  if (!release) return undefined;
  return JAVA_NEEDS[role].find(({ from }) => compareReleases(release, from) >= 0)?.java;
}

/** The newest Minecraft that a version of Velocity speaks. */
export function newestSpokenBy(velocity: string): string | undefined {
  const release = releaseOf(velocity);
  if (!release) return undefined;
  return VELOCITY_SPEAKS.find(
    (row) =>
      seriesOf(row.velocity) === seriesOf(release) && compareReleases(release, row.velocity) <= 0,
  )?.minecraft;
}

/** Whether a proxy whose newest Minecraft is `newest` cannot reach a server of this one. */
export function isBeyond(minecraft: string, newest: string): boolean {
  const release = releaseOf(minecraft);
  if (!release) return false;
  // Since versions are named by year, a third number is a fix that keeps the protocol.
  return compareReleases(release.startsWith("1.") ? release : seriesOf(release), newest) > 0;
}

function seriesOf(release: string): string {
  return release.split(".", 2).join(".");
}
