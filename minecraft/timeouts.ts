/** A client gives up on a connection this long after its last packet. */
export const CLIENT_TIMEOUT_MS = 30_000;
/** Velocity's `read-timeout`, where its config names none. */
export const DEFAULT_READ_TIMEOUT_MS = 30_000;
