import { parseScopes } from '@gatehouse/shared';
import { type Given, type Standing, type Standings, together } from '../../access/policy/standings.ts';
import type { Database } from '../../platform/database/database.ts';
import { siftedPageOf } from '../../platform/database/paging.ts';
import { mentions } from '../../platform/database/searching.ts';
import type { Resource } from '../../platform/settings/resource-settings.ts';
import { connectionsMatching, NEWEST_FIRST, toSummary, withNames } from '../connections/connection-search.ts';

/** What a client may do at one resource now: as a machine, and through all its connections. */
export interface Access extends Standing {
  resource: string;
  connections: number;
}

export interface ClientUse {
  access: Access[];
  connections: number;
  lastTokenAt?: number;
}

/** A client's connections that differ only in whom they act for. One of those stands for all. */
interface Kind extends Given {
  clientId: string;
  connections: number;
  lastTokenAt: number;
}

/** Gives the use of each of these clients that has any. */
export function createClientAccess(db: Database, standings: Standings, resources: Resource[]) {
  async function connected(ids: string[]): Promise<Kind[]> {
    const rows = await connectionsMatching(db, {})
      .select(({ fn }) => [
        'client_id',
        'resource',
        'scope',
        'origin',
        fn.countAll().as('count'),
        fn.max('last_token_at').as('last'),
        fn.max('account_id').as('person'),
        fn.max('machine_id').as('machine'),
        fn.min('tokens_expire_at').as('expiry'),
      ])
      .where('client_id', 'in', ['', ...ids])
      .groupBy(['client_id', 'resource', 'scope', 'origin'])
      .orderBy('resource')
      .execute();
    return rows.map((row) => ({
      origin: row.origin,
      accountId: row.person ?? undefined,
      machineId: row.machine ?? undefined,
      clientId: row.client_id,
      resource: row.resource,
      scopes: parseScopes(row.scope),
      tokensExpireAt: row.expiry,
      connections: Number(row.count),
      lastTokenAt: row.last ?? 0,
    }));
  }

  function asMachines(ids: string[]): Kind[] {
    const unused = { origin: 'machine', connections: 0, lastTokenAt: 0 } as const;
    return resources.flatMap(({ url, machines }) =>
      Object.entries(machines)
        .filter(([id]) => ids.includes(id))
        .map(([id, scopes]) => ({ ...unused, machineId: id, clientId: id, resource: url, scopes })),
    );
  }

  /** The others are read only if the one that stands for them lacks something, and only until one has it. */
  async function accessOf(clientId: string, resource: string, kinds: (Kind & Standing)[]): Promise<Access> {
    const found: Standing[] = [...kinds];
    const connections = total(kinds);
    while (kinds.some((kind) => kind.connections > 1)) {
      const lacking = together(found).withheld.map(({ scope }) => scope);
      if (lacking.length === 0) break;
      const query = withNames(connectionsMatching(db, { clientId, resource }));
      const given = query.where(({ or }) => or(lacking.map((scope) => mentions('scope', scope))));
      const { items } = await siftedPageOf(given, NEWEST_FIRST, { size: 1 }, async (rows) => {
        const { standingOf } = await standings.judgeOf(rows.map(toSummary));
        return async (row) => {
          const standing = await standingOf(toSummary(row));
          return standing.scopes.some((scope) => lacking.includes(scope)) ? standing : undefined;
        };
      });
      if (items.length === 0) break;
      found.push(...items);
    }
    return { resource, ...together(found), connections };
  }

  return async (ids: string[]): Promise<Map<string, ClientUse>> => {
    const uses = new Map<string, ClientUse>();
    const all = await standings.applyTo([...(await connected(ids)), ...asMachines(ids)]);
    for (const [id, kinds] of Map.groupBy(all, ({ clientId }) => clientId)) {
      const byResource = [...Map.groupBy(kinds, ({ resource }) => resource)];
      uses.set(id, {
        access: await Promise.all(byResource.map(([resource, some]) => accessOf(id, resource, some))),
        connections: total(kinds),
        lastTokenAt: Math.max(...kinds.map(({ lastTokenAt }) => lastTokenAt)) || undefined,
      });
    }
    return uses;
  };
}

function total(kinds: Kind[]): number {
  return kinds.reduce((sum, { connections }) => sum + connections, 0);
}
