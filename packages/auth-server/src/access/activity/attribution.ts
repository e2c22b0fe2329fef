import { type ReportedCall, rememberLast } from '@gatehouse/shared';
import type { Queries } from '../../platform/database/database.ts';
import { jsonList } from '../../platform/database/json-rows.ts';
import { partsOf, type Resource } from '../../platform/settings/resource-settings.ts';
import { OPENED } from '../connections/connections.ts';
import { findResource } from '../resources/resource.ts';
import { asStranger, storableText } from './call.ts';

interface Parties {
  id: string | null;
  resource: string | null;
  client_id: string | null;
  /** The audit log has none for a machine. */
  subject: string | null;
}

/**
 * A call counts as someone's only if its connection is on record, for that person and client and for the server
 * that reports it. Any other is a stranger's, so a server cannot write in the history of those who never used it.
 */
export async function attributed(
  queries: Queries,
  resources: Resource[],
  calls: ReportedCall[],
): Promise<ReportedCall[]> {
  const ids = new Set(calls.flatMap(({ connection }) => connection || []));
  const connections = await partiesOf(
    queries,
    [...ids].map((id) => storableText('connection', id)),
  );

  const reachedBy = rememberLast((resource) => {
    const audience = findResource(resources, resource);
    return [resource, ...(audience ? partsOf(audience).map(({ url }) => url) : [])];
  });

  function isGenuine(call: ReportedCall): boolean {
    const real = connections.get(call.connection ?? '');
    if (!real) return false;
    const isHolder = real.client_id === call.client && (real.subject ?? call.subject) === call.subject;
    const isReached = reachedBy(real.resource ?? '').includes(call.resource);
    return isHolder && isReached;
  }
  return calls.map((call) => (isGenuine(call) ? call : asStranger(call)));
}

/** A connection that has ended has only its audit events left. */
async function partiesOf(queries: Queries, ids: string[]): Promise<Map<string | null, Parties>> {
  const found = new Map<string | null, Parties>();
  if (ids.length === 0) return found;
  const live = queries
    .selectFrom('connections')
    .select(({ fn }) => [
      'id',
      'resource',
      'client_id',
      fn.coalesce('account_id', 'machine_id').as('subject'),
    ])
    .where('id', 'in', jsonList(ids));
  for (const row of await live.execute()) found.set(row.id, row);

  const others = ids.filter((id) => !found.has(id));
  if (others.length === 0) return found;
  const ended = queries
    .selectFrom('audit_events')
    .select(['connection_id as id', 'resource', 'client_id', 'account_id as subject'])
    .where('connection_id', 'in', jsonList(others))
    // The index on types would have every such event to go through.
    .where(({ eb }) => eb(eb('type', '||', ''), 'in', [...Object.values(OPENED), 'connection.revoked']));
  for (const row of await ended.execute()) found.set(row.id, row);
  return found;
}
