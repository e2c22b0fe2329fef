import { sql } from 'kysely';
import type { Database } from '../database/database.ts';
import { type Prepared, prepare } from '../database/prepared.ts';
import { deleteOldest, MAX_UNUSED, trimAsRowsCome } from '../database/row-caps.ts';
import type { Tables } from '../database/tables.ts';

interface DocumentKey {
  url: string;
  kind: string;
}

export interface DocumentCopy {
  body: Uint8Array;
  freshUntil: number;
}

export type DocumentCopies = ReturnType<typeof createDocumentCopies>;

/** The last good copy of each fetched document. It is stored, so a restart during an outage loses nothing. */
export function createDocumentCopies(db: Database, staleMs: number) {
  const rowsByKey: Prepared<DocumentKey, Tables['remote_documents']> = prepare(db, (queries, { url, kind }) =>
    queries.selectFrom('remote_documents').selectAll().where('url', '=', url).where('kind', '=', kind),
  );
  const added = trimAsRowsCome(trim);

  async function find(key: DocumentKey): Promise<DocumentCopy | undefined> {
    const [row] = await rowsByKey(key);
    if (!row || row.expires_at <= Date.now()) return undefined;
    return { body: Buffer.from(row.content, 'base64'), freshUntil: row.fresh_until };
  }

  async function save(key: DocumentKey, { body, freshUntil }: DocumentCopy): Promise<void> {
    const copy = {
      content: Buffer.from(body).toString('base64'),
      fresh_until: freshUntil,
      expires_at: freshUntil + staleMs,
    };
    await db.upsert('remote_documents', key, copy);
    await added();
  }

  async function drop(key: DocumentKey): Promise<void> {
    await db.delete('remote_documents', key);
  }

  /** Those beyond the cap go too. */
  async function deleteExpired(now: number): Promise<void> {
    await db.deleteExpired('remote_documents', now);
    await trim();
  }

  function trim(): Promise<void> {
    const spared = sql`exists (select 1 from connections where client_id = remote_documents.url)`;
    return deleteOldest(db, 'remote_documents', MAX_UNUSED, { spared });
  }

  return { rowsByKey, find, save, drop, deleteExpired };
}
