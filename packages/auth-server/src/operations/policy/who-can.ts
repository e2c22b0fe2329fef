import type { Ruling } from '../../access/policy/decide.ts';
import type { Standings } from '../../access/policy/standings.ts';
import type { Database } from '../../platform/database/database.ts';
import { type Paged, type Paging, siftedPageOf } from '../../platform/database/paging.ts';
import { mentions } from '../../platform/database/searching.ts';
import type { Resource } from '../../platform/settings/resource-settings.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import {
  type ConnectionSummary,
  connectionsMatching,
  NEWEST_FIRST,
  toSummary,
  withNames,
} from '../connections/connection-search.ts';
import { peopleMatching } from '../people/people.ts';

/** If no more have a scope, only their connections are read. If more do, a page of connections is soon full. */
const FEW_PEOPLE = 100;

export interface Inquiry {
  /** Not the combined address: its connections are listed for each server that they reach. */
  resource: Resource;
  /** Only those who have it at this moment. */
  scope?: string;
  text?: string;
}

interface Ruled {
  rulings: Ruling[];
}

/** A person or a machine. */
export interface RuledParty extends Ruled {
  id: string;
  name: string;
}

export type RuledConnection = ConnectionSummary & Ruled;

export type WhoCan = ReturnType<typeof createWhoCan>;

/** Who has which of a resource's scopes at this moment, and the rule behind each. */
export function createWhoCan(db: Database, standings: Standings, settings: Pick<Settings, 'resources'>) {
  /** What each could allow a client, by name. */
  function people(inquiry: Inquiry, paging: Paging = {}): Promise<Paged<RuledParty>> {
    const query = peopleMatching(db, { text: inquiry.text }).select(['id', 'name', 'name_key']);
    return siftedPageOf(query, { by: { name_key: 'string' }, direction: 'asc' }, paging, async (rows) => {
      const { rule } = await standings.judgeOf(rows.map(({ id }) => ({ accountId: id })));
      return async ({ id, name }) =>
        ifWanted(inquiry, { id, name }, await rule(inquiry.resource, { accountId: id }));
    });
  }

  /** Those that the settings list, whether or not they have a token. */
  async function machines(inquiry: Inquiry): Promise<RuledParty[]> {
    const { resource } = inquiry;
    const holders = Object.keys(resource.machines)
      .sort()
      .map((id) => ({ machineId: id, clientId: id }));
    const { rule, known } = await standings.judgeOf(holders);
    const text = inquiry.text?.toLowerCase() ?? '';
    const found = holders.map(async (holder) => {
      const party = {
        id: holder.clientId,
        name: known.clients.get(holder.clientId)?.name ?? holder.clientId,
      };
      if (!`${party.id} ${party.name}`.toLowerCase().includes(text)) return undefined;
      return ifWanted(inquiry, party, await rule(resource, holder));
    });
    return (await Promise.all(found)).filter((party) => party !== undefined);
  }

  /** Newest first. A server's include those at the combined address that reach it. */
  async function connections(inquiry: Inquiry, paging: Paging = {}): Promise<Paged<RuledConnection>> {
    const { resource, scope, text } = inquiry;
    const addresses = settings.resources
      .filter(({ url, members }) => url === resource.url || members?.some((one) => one.url === resource.url))
      .map(({ url }) => url);
    let query = withNames(connectionsMatching(db, { text })).where('resource', 'in', addresses);
    // These only spare work. The rulings decide.
    if (scope) query = query.where(mentions('scope', scope));
    else if (resource.server) query = query.where(mentions('scope', `${resource.server.name}:`));

    const holders = scope && (await people({ resource, scope }, { size: FEW_PEOPLE }));
    if (holders && !holders.next) {
      const ids = ['', ...holders.items.map(({ id }) => id)];
      const theirs = db.scan.selectFrom('connections').select('id');
      const machines = theirs.where('account_id', 'is', null);
      query = query.where('id', 'in', theirs.where('account_id', 'in', ids).unionAll(machines));
    }

    return siftedPageOf(query, NEWEST_FIRST, paging, async (rows) => {
      const { rule } = await standings.judgeOf(rows.map(toSummary));
      return async (row) => {
        const connection = toSummary(row);
        const rulings = await rule(resource, connection);
        const given = rulings.filter((ruling) => connection.scopes.includes(ruling.scope));
        return given.length > 0 ? ifWanted(inquiry, connection, given) : undefined;
      };
    });
  }

  return { people, machines, connections };
}

function ifWanted<Item>({ scope }: Inquiry, item: Item, rulings: Ruling[]): (Item & Ruled) | undefined {
  const isWanted = !scope || rulings.some((ruling) => ruling.allowed && ruling.scope === scope);
  return isWanted ? { ...item, rulings } : undefined;
}
