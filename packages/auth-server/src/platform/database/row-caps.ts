import { sql } from 'kysely';
import type { Database, ExpiringTable } from './database.ts';

/** How many unused registrations, and how many documents of unconnected clients, strangers can leave here. */
export const MAX_UNUSED = 10_000;

/** Of each kind. It is higher, since a request must outlast a flood for as long as its person types. */
export const MAX_UNANSWERED = 50_000;

export const TRIM_EVERY = 500;

/**
 * A flood would not wait for the next upkeep, so a store calls this for each row that a stranger causes.
 * `trim` drops the oldest: refusing the newest would let a flood keep everyone else out.
 */
export function trimAsRowsCome(trim: () => Promise<void>): () => Promise<void> {
  let rows = 0;
  return async () => {
    if (++rows % TRIM_EVERY === 0) await trim();
  };
}

/** Keeps the `most` that expire last `among` the table's rows, and any that is `spared` or never expires. */
export async function deleteOldest(
  db: Database,
  table: ExpiringTable,
  most: number,
  { among = sql`true`, spared = sql`false` } = {},
): Promise<void> {
  const rows = sql`from ${sql.table(table)} where ${among} and expires_at is not null`;
  const newestToGo = sql`select expires_at ${rows} order by expires_at desc limit 1 offset ${most}`;
  await db.write((queries) =>
    sql`delete ${rows} and expires_at <= (${newestToGo}) and not ${spared}`.execute(queries),
  );
}
