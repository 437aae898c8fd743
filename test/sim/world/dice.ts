import { fraction, type Random, seededRandom } from "../../../runtime/random.ts";

export class Dice {
  readonly random: Random;

  constructor(seed: number) {
    this.random = seededRandom(seed);
  }

  between(least: number, most: number) {
    return least + Math.floor(fraction(this.random) * (most - least + 1));
  }

  chance(probability: number) {
    return probability > 0 && fraction(this.random) < probability;
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[this.between(0, items.length - 1)];
  }
}
