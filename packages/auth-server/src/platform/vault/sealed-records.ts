import type { Database } from '../database/database.ts';
import { ShortLivedRecords } from '../database/short-lived-records.ts';
import type { Sealer } from '../keys/sealer.ts';

/** Short-lived records that hold a secret. They are in the database, so any replica can take one up. */
export function createSealedRecords<Value>(db: Database, sealer: Sealer, kind: string) {
  const stored = new ShortLivedRecords<{ sealed: string }>(db, kind);

  async function add(id: string, value: Value, ttlSeconds: number): Promise<void> {
    await stored.add(id, { sealed: await sealer.seal(JSON.stringify(value)) }, ttlSeconds);
  }

  async function find(id: string): Promise<Value | undefined> {
    const found = await stored.find(id);
    return found && JSON.parse(await sealer.unseal(found.sealed));
  }

  /** Gives it to one caller only, and removes it. */
  async function take(id: string): Promise<Value | undefined> {
    const value = await find(id);
    return value && (await stored.remove(id)) ? value : undefined;
  }

  return { add, find, take, consume: (id: string): Promise<boolean> => stored.consume(id) };
}
