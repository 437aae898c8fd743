import type { Tally } from "./verdict.ts";
import { keyOf, RowIndex } from "../packed/row-index.ts";
import { Rows } from "../packed/rows.ts";

export interface Person {
  uuid: string;
  name: string;
  address: string;
}

/** The columns of an account: the row of its address, and when it was last seen. */
const [ADDRESS, SEEN_AT_MS] = [0, 1];
/** The column of an address: how many accounts it has. */
const ACCOUNTS = 0;

/** The players who have been on one side of a release of late. It keeps no UUID and no address. */
export class Crowd {
  private readonly accountRows = new Rows(2);
  private readonly byUuid = new RowIndex();
  private readonly addressRows = new Rows(1);
  private readonly byAddress = new RowIndex();

  get accounts(): number {
    return this.byUuid.size;
  }

  get addresses(): number {
    return this.byAddress.size;
  }

  /** The most accounts that one address has. */
  get largestHousehold(): number {
    let most = 0;
    this.byAddress.forEach((row) => (most = Math.max(most, this.addressRows.get(row, ACCOUNTS))));
    return most;
  }

  hasAccount(uuid: string): boolean {
    return this.rowOf(uuid) !== undefined;
  }

  hasAddress(address: string): boolean {
    return this.byAddress.newest(keyOf(address)) !== undefined;
  }

  add({ uuid, address }: Person, atMs: number): void {
    const key = keyOf(uuid);
    const home = this.enter(address);
    let row = this.byUuid.newest(key);
    if (row === undefined) this.byUuid.add(key, (row = this.accountRows.add()));
    else this.leave(row);
    this.accountRows.set(row, ADDRESS, home);
    this.accountRows.set(row, SEEN_AT_MS, atMs);
  }

  keepOnly(people: Person[]): void {
    const kept = new Set(people.map(({ uuid }) => this.rowOf(uuid)));
    this.byUuid.forEach((row) => kept.has(row) || this.remove(row));
  }

  forget(beforeMs: number): void {
    this.byUuid.forEach(
      (row) => this.accountRows.get(row, SEEN_AT_MS) < beforeMs && this.remove(row),
    );
  }

  /** The accounts of one address are one player, unless addresses say nothing. */
  tally(dropped: Person[], byAccount: boolean): Tally {
    let sum = 0;
    for (const row of new Set(dropped.map(({ uuid }) => this.rowOf(uuid)))) {
      if (row === undefined) continue;
      const home = this.accountRows.get(row, ADDRESS);
      sum += byAccount ? 1 : 1 / this.addressRows.get(home, ACCOUNTS);
    }
    return { players: byAccount ? this.accounts : this.addresses, dropped: sum };
  }

  private rowOf(uuid: string): number | undefined {
    return this.byUuid.newest(keyOf(uuid));
  }

  private remove(row: number): void {
    this.leave(row);
    this.byUuid.delete(row);
    this.accountRows.delete(row);
  }

  /** Counts one more account at an address, and returns its row. */
  private enter(address: string): number {
    const key = keyOf(address);
    let home = this.byAddress.newest(key);
    if (home === undefined) this.byAddress.add(key, (home = this.addressRows.add()));
    this.addressRows.set(home, ACCOUNTS, this.addressRows.get(home, ACCOUNTS) + 1);
    return home;
  }

  private leave(account: number): void {
    const home = this.accountRows.get(account, ADDRESS);
    const left = this.addressRows.get(home, ACCOUNTS) - 1;
    if (left > 0) return this.addressRows.set(home, ACCOUNTS, left);
    this.byAddress.delete(home);
    this.addressRows.delete(home);
  }
}
