import { type DestinationStream, type Logger, pino, stdTimeFunctions } from "pino";

export type { Logger };

const LEVELS = [...Object.keys(pino.levels.values), "silent"];

/** JSON lines, at the level that USHER_LOG_LEVEL names. */
export function createLogger(destination?: DestinationStream): Logger {
  const asked = process.env["USHER_LOG_LEVEL"]?.toLowerCase() || "info";
  const options = {
    level: LEVELS.includes(asked) ? asked : "info",
    base: undefined,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level: string) => ({ level }) },
    serializers: { err: describeError },
  };
  const log = pino(options, destination);
  if (options.level !== asked)
    log.warn(`USHER_LOG_LEVEL is '${asked}', and must be one of ${LEVELS.join(", ")}`);
  return log;
}

export const silentLogger: Logger = pino({ enabled: false });

/** Pino's own serializer copies every field, and an error may carry a request with its headers. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name: type, message, stack, cause } = error;
  const code = "code" in error ? String(error.code) : undefined;
  return { type, message, code, stack, cause: cause instanceof Error ? cause.message : undefined };
}
