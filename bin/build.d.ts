export function build(
  outdir: string,
  options?: { asIfIn?: string; programs?: Record<string, string> },
): Promise<void>;
export function buildPage(): Promise<Record<string, string>>;
