import type { Database } from '../../platform/database/database.ts';
import { type Prepared, prepare } from '../../platform/database/prepared.ts';
import type { Tables } from '../../platform/database/tables.ts';
import type { Client } from './client.ts';

export type CutOffs = ReturnType<typeof createCutOffs>;

/** The clients that get no token without a person's consent: none as a machine, by exchange or by assertion. */
export function createCutOffs(db: Database) {
  const byId: Prepared<{ id: string }, Tables['cut_off_clients']> = prepare(db, (queries, { id }) =>
    queries.selectFrom('cut_off_clients').selectAll().where('client_id', '=', id),
  );

  /** When the client was cut off, if it still is. */
  async function since(id: string): Promise<number | undefined> {
    return (await byId({ id }))[0]?.cut_off_at;
  }

  async function add({ id, name }: Pick<Client, 'id' | 'name'>): Promise<void> {
    await db.insertIfNew('cut_off_clients', {
      client_id: id,
      client_name: name,
      cut_off_at: Date.now(),
    });
  }

  async function forget(id: string): Promise<void> {
    await db.delete('cut_off_clients', { client_id: id });
  }

  return { since, add, forget };
}
