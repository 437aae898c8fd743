/** A value that arrives at some time, is replaced now and then, and is never taken away. */
export class Latest<T> {
  readonly first: Promise<T>;
  private value: T | undefined;
  private readonly followers: ((value: T) => void)[] = [];

  constructor() {
    this.first = new Promise((resolve) => this.follow(resolve));
  }

  /** Undefined leaves the last value in place. */
  offer(value: T | undefined): void {
    if (value === undefined || value === this.value) return;
    this.value = value;
    for (const follower of this.followers) follower(value);
  }

  /** Calls with the present value, if there is one, and then with each new one. */
  follow(follower: (value: T) => void): void {
    this.followers.push(follower);
    if (this.value !== undefined) follower(this.value);
  }
}
