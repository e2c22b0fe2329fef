import { isDeepStrictEqual } from 'node:util';
import type { Database } from '../../platform/database/database.ts';
import { giveWay } from '../../platform/database/steps.ts';
import { definesScope, type Resource, reachedBy } from '../../platform/settings/resource-settings.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { isStandardScope, sameScopes } from '../../platform/settings/standard-scopes.ts';
import { listFault } from '../clients/host-rules.ts';
import type { Connection } from '../connections/connection.ts';
import type { Connections } from '../connections/connections.ts';
import { exchangeable, servedBy } from '../resources/resource.ts';
import { hasRules } from './decide.ts';
import type { Judge, Standings } from './standings.ts';

/** What was read for a step's connections. */
interface Facts extends Judge {
  parents: Map<string, Connection>;
}

type Test = (connection: Connection, facts: Facts) => Promise<boolean>;

/**
 * Keeps tokens that are already out true to the rules. They are recalled, not revoked: the client
 * refreshes and gets what holds now, and mending a slip in the rules signs nobody out.
 */
export function createEnforcement(
  db: Database,
  standings: Standings,
  connections: Connections,
  settings: Pick<Settings, 'resources' | 'clients'>,
) {
  const resources = new Map<string, Resource>(settings.resources.map((resource) => [resource.url, resource]));

  async function afterGroupChange(accountIds: string[]): Promise<void> {
    const own = await connections.findAll(accountIds, 'account_id');
    await recallUnless(ignoresGroupChange, own, 'the person’s groups changed');
  }

  /**
   * Recalls the tokens that these settings would not issue: for their client, resource, scopes or person. It begins
   * with the resources that differ from those `before`, so that they wait for no others.
   */
  async function afterSettingsChange(before: Resource[], stopping: AbortSignal): Promise<void> {
    const changed = before.filter((old) => !isDeepStrictEqual(old, resources.get(old.url)));
    const judged = new Set<string>();
    for (const url of [...changed.map(({ url }) => url), undefined]) {
      for await (const step of connections.withLiveTokens(url)) {
        if (stopping.aborted) return;
        const others = step.filter(({ resource }) => !judged.has(resource));
        if ((await recallUnless(wouldBeIssued, others, 'the settings changed')) > 0) await giveWay(db);
      }
      if (url) judged.add(url);
    }
  }

  /** It takes a few queries, however many people the connections act for. */
  async function recallUnless(holds: Test, some: Connection[], reason: string): Promise<number> {
    if (some.length === 0) return 0;
    const parents = await connections.findAll(some.flatMap(({ parentId }) => parentId ?? []));
    const facts = {
      ...(await standings.judgeOf(some)),
      parents: new Map(parents.map((one) => [one.id, one])),
    };
    const ids: string[] = [];
    for (const connection of some) if (!(await holds(connection, facts))) ids.push(connection.id);
    return ids.length === 0 ? 0 : connections.recallByIds(ids, reason);
  }

  async function ignoresGroupChange(connection: Connection, facts: Facts): Promise<boolean> {
    const resource = resources.get(connection.resource);
    const tellsOfGroups = resource && reachedBy(resource, connection.scopes).claims.includes('groups');
    return !tellsOfGroups && isStillPermitted(connection, facts);
  }

  async function wouldBeIssued(connection: Connection, facts: Facts): Promise<boolean> {
    const { origin, clientId, scopes, grantableScopes } = connection;
    const resource = resources.get(connection.resource);
    if (!resource || !scopes.every((scope) => isStandardScope(scope) || definesScope(resource, scope)))
      return false;
    if (listFault(settings.clients, clientId, facts.known.clients.get(clientId))) return false;
    if (resource.members || hasRules(resource) || origin !== 'consent')
      return isStillPermitted(connection, facts);
    return !grantableScopes?.length || sameScopes(grantableScopes, Object.keys(resource.scopes));
  }

  /** Whether the rules still permit all that the connection was given, and just what its tokens call grantable. */
  async function isStillPermitted(connection: Connection, facts: Facts): Promise<boolean> {
    const resource = resources.get(connection.resource);
    if (!resource || !mayStillExchange(connection, facts)) return false;
    // What happens to a server that the connection does not reach is no reason to disturb it.
    const reached = reachedBy(resource, connection.scopes);
    const permitted = await facts.policy.permitted(reached, connection);
    const { scopes, grantableScopes = permitted } = connection;
    const matters = (scope: string): boolean => !resource.members || definesScope(reached, scope);
    return (
      sameScopes(grantableScopes.filter(matters), permitted) &&
      scopes.every((scope) => isStandardScope(scope) || permitted.includes(scope))
    );
  }

  function mayStillExchange({ parentId, clientId, resource, scopes }: Connection, facts: Facts): boolean {
    if (!parentId) return true;
    const parent = facts.parents.get(parentId);
    const source = parent && resources.get(parent.resource);
    if (!source) return false;
    return sameScopes(exchangeable(servedBy(clientId, source, scopes), resource, scopes), scopes);
  }

  return { afterGroupChange, afterSettingsChange };
}
