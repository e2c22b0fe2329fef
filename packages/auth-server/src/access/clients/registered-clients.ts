import { OperatorError, PERSONAL_TOKEN_CLIENT } from '@gatehouse/shared';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import { type Prepared, prepare } from '../../platform/database/prepared.ts';
import { deleteOldest, MAX_UNUSED, trimAsRowsCome } from '../../platform/database/row-caps.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { randomId, randomToken, tokenHash } from '../../platform/keys/random-token.ts';
import { DAY_MS } from '../../platform/time/durations.ts';
import { type Client, type ClientMetadata, usesSecret } from './client.ts';

/** How long a dynamic registration waits for its first approval. After that it stays for good. */
const UNUSED_MS = 7 * DAY_MS;

export interface RegisteredClient extends Client {
  createdAt: number;
}

export interface Registration {
  client: RegisteredClient;
  /** Shown once. Only its hash is stored. */
  secret?: string;
}

export type RegisteredClients = ReturnType<typeof createRegisteredClients>;

/** The clients that have no metadata document: added by the operator, or registered by themselves. */
export function createRegisteredClients(db: Database, audit: AuditLog) {
  const rowsById: Prepared<{ id: string }, Tables['clients']> = prepare(db, (queries, { id }) =>
    queries.selectFrom('clients').selectAll().where('id', '=', id),
  );
  const added = trimAsRowsCome(() => deleteOldestUnused());

  async function add(
    source: Tables['clients']['source'],
    metadata: ClientMetadata,
    id = randomId(),
  ): Promise<Registration> {
    const secret = usesSecret(metadata.authMethod) ? randomToken() : undefined;
    const row: Tables['clients'] = {
      id,
      source,
      name: metadata.name,
      metadata: JSON.stringify(metadata),
      secret_hash: secret ? tokenHash(secret) : null,
      created_at: Date.now(),
      expires_at: source === 'dynamic' ? Date.now() + UNUSED_MS : null,
    };
    await db.write(async (queries) => {
      if (id === PERSONAL_TOKEN_CLIENT || (await find(id)))
        throw new OperatorError(`The client id "${id}" is taken. Choose another.`);
      await queries.insertInto('clients').values(row).execute();
      // Anyone can register, so a dynamic client is first heard of at its consent.
      if (source === 'dynamic') return;
      await audit.record({ type: 'client.added', clientId: id, details: { client_name: row.name } });
    });
    await added();
    return { client: toClient(row), secret };
  }

  async function find(id: string): Promise<RegisteredClient | undefined> {
    const [row] = await rowsById({ id });
    return row && (row.expires_at === null || row.expires_at > Date.now()) ? toClient(row) : undefined;
  }

  async function markUsed(id: string): Promise<void> {
    await db.update('clients', { id }, { expires_at: null });
  }

  /** Gives the new one. The old one stops working at once. */
  async function replaceSecret(id: string): Promise<string> {
    const secret = randomToken();
    const change = { secret_hash: tokenHash(secret) };
    await db.update('clients', { id }, change);
    return secret;
  }

  async function remove(id: string): Promise<void> {
    await db.delete('clients', { id });
  }

  async function deleteExpired(now: number): Promise<void> {
    await db.deleteExpired('clients', now);
    await deleteOldestUnused();
  }

  /** Of the registrations that nobody has approved, keeps only the newest. */
  function deleteOldestUnused(): Promise<void> {
    return deleteOldest(db, 'clients', MAX_UNUSED);
  }

  return { rowsById, add, find, markUsed, replaceSecret, delete: remove, deleteExpired };
}

export function toClient({
  id,
  source,
  metadata,
  secret_hash,
  created_at,
}: Tables['clients']): RegisteredClient {
  return { ...JSON.parse(metadata), id, source, secretHash: secret_hash ?? undefined, createdAt: created_at };
}
