import type { Database } from '../database/database.ts';
import { type Prepared, prepare } from '../database/prepared.ts';
import { randomId } from '../keys/random-token.ts';
import type { Vault } from './vault.ts';

const NAME = 'host_credential';

export type HostCredential = ReturnType<typeof createHostCredential>;

/** What the host of the servers presents to the API for servers. Only a salt is stored, once it has been replaced. */
export function createHostCredential(db: Database, vault: Pick<Vault, 'hostCredential'>) {
  const saltRows: Prepared<{ name: string }, { salt: string }> = prepare(db, (queries, { name }) =>
    queries.selectFrom('salts').select('salt').where('name', '=', name),
  );

  /** It asks the database, because a command may have replaced it. */
  async function current(): Promise<string> {
    const rows = await saltRows({ name: NAME });
    return vault.hostCredential(...rows.map(({ salt }) => salt));
  }

  async function replace(): Promise<void> {
    await db.upsert('salts', { name: NAME }, { salt: randomId() });
  }

  return { current, replace };
}
