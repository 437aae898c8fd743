import { setFlagsFromString } from "node:v8";

/** By how much the heap may outgrow what is live. Each collection delays the coordinator's switches. */
const GROWTH_PERCENT = { operator: 30, coordinator: 100 };

export function keepHeapSmall(program: keyof typeof GROWTH_PERCENT): void {
  // With memory to spare, V8 lets the heap grow to four times what is live before it collects.
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT[program]}`);
  // What is read at the start lives long, from which V8 would conclude that all later messages do.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // A collection of young objects would wait for helper threads, which on a busy machine come late.
  setFlagsFromString("--no-parallel-scavenge");
}
