import { type DestinationStream, type Logger, pino, stdTimeFunctions } from "pino";

export type { Logger };

/** JSON lines, at the level that USHER_LOG_LEVEL names. */
export function createLogger(destination?: DestinationStream): Logger {
  const options = {
    level: process.env["USHER_LOG_LEVEL"] ?? "info",
    base: undefined,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level: string) => ({ level }) },
  };
  return pino(options, destination);
}

export const silentLogger: Logger = pino({ enabled: false });
