import { OperatorError, PERSONAL_TOKEN_CLIENT } from '@gatehouse/shared';
import { type Connections, hasLiveToken } from '../../access/connections/connections.ts';
import type { Standing, Standings } from '../../access/policy/standings.ts';
import type { Database } from '../../platform/database/database.ts';
import { batchesOf, type Paged, type Paging, pageOf } from '../../platform/database/paging.ts';
import { countOf } from '../../platform/database/searching.ts';
import { giveWay } from '../../platform/database/steps.ts';
import type { SomeConnections } from '../../platform/database/tables.ts';
import {
  type ConnectionFilter,
  type ConnectionSummary,
  connectionsMatching,
  NEWEST_FIRST,
  toSummary,
  withNames,
} from './connection-search.ts';

/** With the scopes that hold now. */
export type CurrentConnection = ConnectionSummary & Standing;

export type AllConnections = ReturnType<typeof createAllConnections>;

/** Everyone's connections, as an administrator sees them. */
export function createAllConnections(db: Database, connections: Connections, standings: Standings) {
  const matching = (filter: ConnectionFilter): SomeConnections => connectionsMatching(db, filter);

  /** Newest first. */
  async function search(filter: ConnectionFilter, paging: Paging = {}): Promise<Paged<CurrentConnection>> {
    const { items, next } = await pageOf(withNames(matching(filter)), NEWEST_FIRST, paging);
    return { items: await standings.applyTo(items.map(toSummary)), next };
  }

  function count(filter: ConnectionFilter): Promise<number> {
    return countOf(matching(filter));
  }

  /** By person, for those of them who have any. */
  async function countEach(accountIds: string[]): Promise<Map<string | null, number>> {
    const rows = await matching({})
      .select(({ fn }) => ['account_id', fn.countAll<number>().as('count')])
      .where('account_id', 'in', ['', ...accountIds])
      .groupBy('account_id')
      .execute();
    return new Map(rows.map(({ account_id, count }) => [account_id, count]));
  }

  /** Revoking such a connection does not keep its client from getting another. */
  async function newestUnconsented(
    filter: ConnectionFilter,
  ): Promise<Pick<ConnectionSummary, 'clientId' | 'clientName'> | undefined> {
    return matching(filter)
      .select(['client_id as clientId', 'client_name as clientName'])
      .where('origin', '!=', 'consent')
      .where('client_id', '!=', PERSONAL_TOKEN_CLIENT)
      .orderBy('created_at', 'desc')
      .limit(1)
      .executeTakeFirst();
  }

  /** Those with a token in use go first, and are usually few. Gives how many there were. */
  async function revoke(filter: ConnectionFilter, reason = 'an administrator revoked it'): Promise<number> {
    const [newest] = (await pageOf(matching(filter).select(['created_at', 'id']), NEWEST_FIRST, { size: 1 }))
      .items;
    if (!newest) return 0;
    // Whoever goes first may sign in again before the rest have gone, and must then stay.
    const all = matching({ ...filter, madeBy: newest.created_at });
    const inUse = await revokeInSteps(all.where(hasLiveToken()), reason);
    return inUse + (await revokeInSteps(all, reason));
  }

  async function revokeInSteps(some: SomeConnections, reason: string): Promise<number> {
    const ids = some.select(['created_at', 'id']);
    let revoked = 0;
    for await (const step of batchesOf(({ after }) =>
      pageOf(ids, NEWEST_FIRST, { after, size: db.engine.stepRows }),
    )) {
      if (revoked > 0) await giveWay(db);
      revoked += await connections.revokeByIds(
        step.map(({ id }) => id),
        reason,
      );
    }
    return revoked;
  }

  /** Revokes no more than the administrator was shown. */
  async function revokeAtMost(shown: number, filter: ConnectionFilter): Promise<number> {
    if ((await count(filter)) > shown)
      throw new OperatorError(
        'More connections match than were shown, so none was revoked. Check the number, and confirm again.',
      );
    return revoke(filter);
  }

  return { search, count, countEach, newestUnconsented, revoke, revokeAtMost };
}
