import { type CanonicalResource, parseScopes, serverOfScope } from '@gatehouse/shared';
import { sql } from 'kysely';
import type { Database } from '../../platform/database/database.ts';
import { mentions } from '../../platform/database/searching.ts';
import { deleteAll, giveWay, isAmong, walk } from '../../platform/database/steps.ts';
import type { SomeConnections, Tables } from '../../platform/database/tables.ts';
import { isStandardScope } from '../../platform/settings/standard-scopes.ts';

export interface ConsentParties {
  accountId: string;
  clientId: string;
  resource: CanonicalResource;
}

type Key = Omit<Tables['consents'], 'scope'>;

const KEY = ['account_id', 'client_id', 'resource'] as const;

export type Consents = ReturnType<typeof createConsents>;

/** What each person has already allowed a client at a resource, so that they are not asked twice. */
export function createConsents(db: Database) {
  async function allowed(parties: ConsentParties): Promise<string[]> {
    return parseScopes((await db.find('consents', keyOf(parties)))?.scope);
  }

  /** The answer replaces what was remembered about the scopes that were asked, and leaves the rest. */
  function remember(approval: ConsentParties & { scopes: string[] }, asked: string[]): Promise<void> {
    return db.write(async () => {
      const earlier = (await allowed(approval)).filter((scope) => !asked.includes(scope));
      await replace(approval, [...earlier, ...approval.scopes]);
    });
  }

  /** The client must ask the person again to get these back. */
  function withdraw(parties: ConsentParties, scopes: string[]): Promise<void> {
    return withdrawFrom([keyOf(parties)], (scope) => scopes.includes(scope));
  }

  /** Forgets each consent at the server's own address, and takes its scopes out of those at the combined one. */
  async function withdrawServer(
    server: string,
    own: CanonicalResource,
    combined: CanonicalResource,
  ): Promise<void> {
    const all = db.read.selectFrom('consents').selectAll();
    const wanted = sql<boolean>`resource = ${own} or (resource = ${combined} and ${mentions('scope', `${server}:`)})`;
    for await (const step of walk(db, all, KEY, wanted)) {
      await withdrawFrom(step, (scope, resource) => resource === own || serverOfScope(scope) === server);
      await giveWay(db);
    }
  }

  function withdrawFrom(
    keys: Key[],
    isWithdrawn: (scope: string, resource: string) => boolean,
  ): Promise<void> {
    return db.write(async (queries) => {
      const rows = await queries.deleteFrom('consents').where(isAmong(keys, KEY)).returningAll().execute();
      const left = rows.flatMap((row) => {
        const kept = parseScopes(row.scope).filter((scope) => !isWithdrawn(scope, row.resource));
        return kept.every(isStandardScope) ? [] : { ...row, scope: kept.join(' ') };
      });
      if (left.length > 0) await queries.insertInto('consents').values(left).execute();
    });
  }

  async function forget(parties: ConsentParties): Promise<void> {
    await db.delete('consents', keyOf(parties));
  }

  function forgetAll(match: { account_id: string } | { client_id: string }): Promise<void> {
    const all = db.read.selectFrom('consents').select(KEY);
    return deleteAll(
      db,
      'consents',
      all.where((where) => where.and(match)),
      KEY,
    );
  }

  /** Forgets the consent that each of these connections came from. */
  async function forgetBehind(connections: SomeConnections): Promise<void> {
    const consented = connections.where('origin', '=', 'consent').select(KEY);
    await db.write((queries) =>
      queries
        .deleteFrom('consents')
        .where(({ refTuple }) => sql<boolean>`${refTuple(...KEY)} in ${consented}`)
        .execute(),
    );
  }

  async function replace(parties: ConsentParties, scopes: string[]): Promise<void> {
    await db.upsert('consents', keyOf(parties), { scope: [...new Set(scopes)].join(' ') });
  }

  return { allowed, remember, withdraw, withdrawServer, forget, forgetAll, forgetBehind };
}

function keyOf({ accountId, clientId, resource }: ConsentParties): Key {
  return { account_id: accountId, client_id: clientId, resource };
}
