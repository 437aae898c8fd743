/** A value that arrives at some time, is replaced now and then, and is never taken away. */
export class Latest<T> {
  readonly first: Promise<T>;
  private value: T | undefined;
  private readonly listeners: ((value: T) => void)[] = [];

  constructor() {
    this.first = new Promise((resolve) => this.watch(resolve));
  }

  /** Undefined leaves the last value in place. */
  offer(value: T | undefined): void {
    if (value === undefined || value === this.value) return;
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  /** Calls with the present value, if there is one, and then with each new one. */
  watch(listener: (value: T) => void): void {
    this.listeners.push(listener);
    if (this.value !== undefined) listener(this.value);
  }
}
