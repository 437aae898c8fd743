// Which players a canary's percentage takes.

export function trialName({ podHash, number }: { podHash: string; number: number }): string {
  return `${podHash}.${number}`;
}

/** From 0 to 99, and the same on every proxy: it is Java's String.hashCode. */
export function canaryRank(uuid: string, release: string): number {
  const text = uuid + release;
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(31, hash) + text.charCodeAt(at)) | 0;
  return ((hash % 100) + 100) % 100;
}
