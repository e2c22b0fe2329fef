import type { Database } from '../database/database.ts';
import { trimAsRowsCome } from '../database/row-caps.ts';
import type { Tables } from '../database/tables.ts';

export type AttemptCount = Tables['sign_in_failures'];

export type AttemptCounts = ReturnType<typeof createAttemptCounts>;

/** How many attempts each bucket has had in its window of time. Every replica sees the same counts. */
export function createAttemptCounts(db: Database, windowMs: number) {
  const added = trimAsRowsCome(() => db.deleteExpired('sign_in_failures', Date.now()));

  /** With no window open, a count of zero in one that starts now. */
  async function current(bucket: string): Promise<AttemptCount> {
    const row = await db.read
      .selectFrom('sign_in_failures')
      .selectAll()
      .where('bucket', '=', bucket)
      .where('expires_at', '>', Date.now())
      // A window that ends far ahead was begun under a wrong clock.
      .where('expires_at', '<', Date.now() + 2 * windowMs)
      .executeTakeFirst();
    return row ?? { bucket, count: 0, expires_at: Date.now() + windowMs };
  }

  /** Call it in the write that read the count, so that no parallel attempt goes uncounted. */
  async function addOne({ bucket, count, expires_at }: AttemptCount): Promise<void> {
    await db.upsert('sign_in_failures', { bucket }, { count: count + 1, expires_at });
    await added();
  }

  /** Takes one attempt back from each bucket. */
  async function refund(buckets: string[]): Promise<void> {
    await db.write((queries) =>
      queries
        .updateTable('sign_in_failures')
        .set((column) => ({ count: column('count', '-', 1) }))
        .where('bucket', 'in', buckets)
        .where('count', '>', 0)
        .execute(),
    );
  }

  return { current, addOne, refund };
}
