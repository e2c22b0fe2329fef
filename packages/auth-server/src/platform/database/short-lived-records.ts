import { sql } from 'kysely';
import { tokenHash } from '../keys/random-token.ts';
import type { Database } from './database.ts';
import { deleteOldest, MAX_UNANSWERED, trimAsRowsCome } from './row-caps.ts';
import type { Tables } from './tables.ts';

/** The requests that strangers can begin. Never a record that stops a replay. */
const CAPPED_KINDS = ['interaction', 'device request', 'user code', 'upstream sign-in'];

/**
 * Records of one kind, such as codes. An id is a credential, so rows
 * are keyed by its hash. Each act that can be raced says whether this caller won.
 */
export class ShortLivedRecords<Payload extends object> {
  readonly #db: Database;
  readonly #kind: string;
  readonly #added = trimAsRowsCome(() => trim(this.#db, this.#kind));

  constructor(db: Database, kind: string) {
    this.#db = db;
    this.#kind = kind;
  }

  async add(id: string, payload: Payload, ttlSeconds: number): Promise<boolean> {
    const row = {
      ...this.#key(id),
      payload: JSON.stringify(payload),
      expires_at: Date.now() + ttlSeconds * 1000,
    };
    const isNew = await this.#db.insertIfNew('artifacts', row);
    if (CAPPED_KINDS.includes(this.#kind)) await this.#added();
    return isNew;
  }

  async find(id: string): Promise<Payload | undefined> {
    const row = await this.#db.find('artifacts', this.#key(id));
    return row && row.expires_at > Date.now() ? JSON.parse(row.payload) : undefined;
  }

  replace(id: string, payload: Payload): Promise<boolean> {
    return this.#updateUnconsumed(id, { payload: JSON.stringify(payload) });
  }

  /** The row stays until it expires, so that a second use can be told from a wrong guess. */
  consume(id: string): Promise<boolean> {
    return this.#updateUnconsumed(id, { consumed_at: Date.now() });
  }

  remove(id: string): Promise<boolean> {
    return this.#db.delete('artifacts', this.#key(id));
  }

  async #updateUnconsumed(id: string, change: Partial<Tables['artifacts']>): Promise<boolean> {
    const result = await this.#db.write((queries) =>
      queries
        .updateTable('artifacts')
        .set(change)
        .where((where) => where.and(this.#key(id)))
        .where('consumed_at', 'is', null)
        .executeTakeFirst(),
    );
    return result.numUpdatedRows === 1n;
  }

  #key(id: string): { kind: string; id_hash: string } {
    return { kind: this.#kind, id_hash: tokenHash(id) };
  }
}

/** Of every kind. Those beyond a cap go too. */
export async function deleteExpiredRecords(db: Database, now: number): Promise<void> {
  await db.deleteExpired('artifacts', now);
  for (const kind of CAPPED_KINDS) await trim(db, kind);
}

function trim(db: Database, kind: string): Promise<void> {
  return deleteOldest(db, 'artifacts', MAX_UNANSWERED, { among: sql`kind = ${kind}` });
}
