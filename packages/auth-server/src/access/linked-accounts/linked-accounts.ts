import type { UpdateObject } from 'kysely';
import type { AuditEvent, AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import type { LinkedAccountFailure, Tables } from '../../platform/database/tables.ts';
import { randomId } from '../../platform/keys/random-token.ts';
import type { Sealer } from '../../platform/keys/sealer.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { DAY_MS } from '../../platform/time/durations.ts';
import type { Revocations } from '../revocation/revocations.ts';
import { type LinkedRow, type LinkedSecret, sealSecret } from './sealed-secret.ts';

/** How long the settings have to name a service again, and a service that is down has to hear of an unlinking. */
const KEPT_MS = 7 * DAY_MS;

/** How long a server that holds a secret has to read the feed. */
const HELD_MS = DAY_MS;

interface Needs {
  db: Database;
  audit: AuditLog;
  revocations: Revocations;
  sealer: Sealer;
  settings: Pick<Settings, 'linked_accounts'>;
}

type Match = Partial<Pick<LinkedRow, 'id' | 'account_id' | 'name' | 'binding' | 'state'>>;
type Held = Pick<LinkedRow, 'id' | 'recalls'>;

/** What servers know the credential by. After a recall it is another, since the feed never takes an entry back. */
export function credentialId({ id, recalls }: Held): string {
  return `${id}.${recalls}`;
}

export type LinkedAccounts = ReturnType<typeof createLinkedAccounts>;

/** The accounts that people have linked at other services. `name` is an entry's name under `linked_accounts`. */
export function createLinkedAccounts({ db, audit, revocations, sealer, settings }: Needs) {
  /** What it replaces is not revoked: at some services that would end the new tokens too. */
  async function save(accountId: string, name: string, secret: LinkedSecret): Promise<void> {
    const service = settings.linked_accounts.get(name);
    if (!service) throw new Error(`${name} is not under linked_accounts`);
    const place = { id: randomId(), account_id: accountId, name, binding: service.binding };
    const row = {
      ...place,
      ...(await sealSecret(sealer, place, secret)),
      state: 'linked' as const,
      recalls: 0,
      leased_until: 0,
      linked_at: Date.now(),
    };
    await db.write(async (queries) => {
      const earlier = queries
        .deleteFrom('linked_accounts')
        .where((is) => is.and({ account_id: accountId, name }));
      for (const replaced of await earlier.returningAll().execute()) await announce(replaced);
      await queries.insertInto('linked_accounts').values(row).execute();
      await record('linked', row);
    });
  }

  /** Use stops at once. A running server then tells the service, and deletes the secret. Gives whether any was linked. */
  function unlink(
    match: { account_id: string; name?: string } | { name: string },
    reason: string,
  ): Promise<boolean> {
    return db.write(async () => {
      const rows = await change(match, {
        state: 'unlinked',
        failure: null,
        failed_at: null,
        expires_at: Date.now() + KEPT_MS,
      });
      for (const row of rows) {
        await announce(row);
        await record('unlinked', row, { reason });
      }
      return rows.length > 0;
    });
  }

  /** Makes servers let go of these secrets. They stay linked, for whoever may still fetch them. */
  function recall(match: Match, also: Partial<LinkedRow> = {}): Promise<LinkedRow[]> {
    return db.write(async () => {
      const rows = await change(match, { ...also, recalls: (row) => row('recalls', '+', 1) });
      for (const { id, recalls } of rows) await announce({ id, recalls: recalls - 1 });
      return rows;
    });
  }

  /** It waits to be wanted again, so that a slip in the settings costs nobody their account. */
  function shelve(match: Pick<LinkedRow, 'name' | 'binding'>): Promise<void> {
    return db.write(async () => {
      const shelved = { state: 'shelved' as const, expires_at: Date.now() + KEPT_MS };
      for (const row of await recall({ ...match, state: 'linked' }, shelved))
        await record('unlinked', row, { reason: 'its service changed or left the settings' });
    });
  }

  function unshelve(match: Pick<LinkedRow, 'name' | 'binding'>): Promise<void> {
    return db.write(async () => {
      for (const row of await change({ ...match, state: 'shelved' }, { state: 'linked', expires_at: null }))
        await record('linked', row, { reason: 'its service is back in the settings' });
    });
  }

  /** Recorded once for as long as the same failure lasts. Nothing outranks `ended`, which only new tokens mend. */
  function noteFailure(row: LinkedRow, failure: LinkedAccountFailure, cause: string): Promise<void> {
    return db.write(async (queries) => {
      const { numUpdatedRows } = await queries
        .updateTable('linked_accounts')
        .set({ failure, failed_at: Date.now() })
        .where((is) => is.and({ id: row.id, version: row.version }))
        .where((is) => is(is.fn.coalesce('failure', is.val('')), 'not in', [failure, 'ended']))
        .executeTakeFirstOrThrow();
      if (numUpdatedRows > 0) await record('failed', row, { failure, cause });
    });
  }

  /** Whether it was free, and the row is as it was read. What its service has ended is only ever sent to be revoked. */
  async function takeLease(
    { id, version, state }: LinkedRow,
    lease: string,
    until: number,
  ): Promise<boolean> {
    const { numUpdatedRows } = await db.write((queries) =>
      queries
        .updateTable('linked_accounts')
        .set({ lease, leased_until: until })
        .where((is) => is.and({ id, version, state }))
        .where('leased_until', '<=', Date.now())
        .$if(state === 'linked', (rows) => rows.where('failure', 'is distinct from', 'ended'))
        .executeTakeFirstOrThrow(),
    );
    return numUpdatedRows > 0;
  }

  /** Also if it was unlinked meanwhile, since these are then the tokens to revoke. */
  async function replaceSecret(row: LinkedRow, secret: LinkedSecret): Promise<void> {
    const failure = row.failure === 'refused' ? row.failure : null;
    const change = { ...(await sealSecret(sealer, row, secret)), failure };
    await db.update('linked_accounts', { id: row.id, version: row.version }, change);
  }

  function change(match: Match, to: UpdateObject<Tables, 'linked_accounts'>): Promise<LinkedRow[]> {
    return db.write((queries) =>
      queries
        .updateTable('linked_accounts')
        .set(to)
        .where((is) => is.and(match))
        .where('state', '!=', 'unlinked')
        .returningAll()
        .execute(),
    );
  }

  function announce(held: Held): Promise<void> {
    return revocations.add({ type: 'linked_account', id: credentialId(held) }, Date.now() + HELD_MS);
  }

  function record(
    act: 'linked' | 'unlinked' | 'failed',
    { account_id, name }: Pick<LinkedRow, 'account_id' | 'name'>,
    details: AuditEvent['details'] = {},
  ): Promise<void> {
    const type = `linked_account.${act}` as const;
    return audit.record({ type, accountId: account_id, details: { service: name, ...details } });
  }

  return {
    save,
    unlink,
    recall,
    shelve,
    unshelve,
    noteFailure,
    takeLease,
    replaceSecret,

    /** With no `holder`, the lease cannot be moved again. */
    async moveLeaseEnd(
      { id }: LinkedRow,
      lease: string,
      until: number,
      holder: string | null,
    ): Promise<void> {
      await db.update('linked_accounts', { id, lease }, { lease: holder, leased_until: until });
    },

    async forgetRefusal({ id }: LinkedRow): Promise<void> {
      await db.update('linked_accounts', { id, failure: 'refused' }, { failure: null });
    },

    async erase({ id, version }: LinkedRow): Promise<void> {
      await db.delete('linked_accounts', { id, version });
    },

    /** Servers may have been told since the backup to let go of any id that it holds, or of the ones that follow. */
    async renameAfterRestore(): Promise<void> {
      await change({ state: 'linked' }, { recalls: Date.now(), lease: null, leased_until: 0 });
    },

    /** Only under the binding in force, whether or not the stored states have caught up with it. */
    find(accountId: string, name: string): Promise<LinkedRow | undefined> {
      const binding = settings.linked_accounts.get(name)?.binding;
      return db.find('linked_accounts', { account_id: accountId, name, binding, state: 'linked' });
    },
  };
}
