import { setFlagsFromString } from "node:v8";

/** With memory to spare, V8 lets the heap grow to four times what is live before it collects. */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=30");
}
