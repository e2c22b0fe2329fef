import { PERSONAL_TOKEN_CLIENT } from '@gatehouse/shared';
import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import { type Client, unknownClient } from '../../access/clients/client.ts';
import type { CutOffs } from '../../access/clients/cut-offs.ts';
import type { RegisteredClient, RegisteredClients } from '../../access/clients/registered-clients.ts';
import type { Standings } from '../../access/policy/standings.ts';
import { acceptsAssertions } from '../../identity/providers/admission-rules.ts';
import type { Database } from '../../platform/database/database.ts';
import { jsonRows } from '../../platform/database/json-rows.ts';
import { type Paged, type Paging, pageOf } from '../../platform/database/paging.ts';
import { contains, countOf, valuesIn } from '../../platform/database/searching.ts';
import { startOfId } from '../../platform/database/short-ids.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { type ClientUse, createClientAccess } from './client-access.ts';

export interface ClientProfile extends Pick<Client, 'id' | 'name' | 'source'> {
  /** A client with a metadata document has none. */
  registration?: RegisteredClient;
  /** It can get tokens with no consent page: as a machine, by exchange or by assertion. */
  needsNoConsent: boolean;
  /** Set until an administrator lets it back. */
  cutOffAt?: number;
}

export type ClientSummary = ClientProfile & ClientUse;

/** `browse` reads no more of one client's connections. */
export const MOST_BROWSED = 2000;

/** With no `use` if it has more connections than that. */
export type BrowsedClient = ClientProfile & { use?: ClientUse };

const UNUSED: ClientUse = { access: [], connections: 0 };

interface Listed {
  /** Anyone can register a client, so those come last. */
  place: number;
  name: string;
  id: string;
}

interface Needs {
  db: Database;
  registeredClients: RegisteredClients;
  cutOffs: CutOffs;
  standings: Standings;
  settings: Pick<Settings, 'resources' | 'upstream'>;
}

export type AllClients = ReturnType<typeof createAllClients>;

/** Every registered client, and every client with a metadata document that has a connection or a consent, or is cut off. */
export function createAllClients({ db, registeredClients, cutOffs, standings, settings }: Needs) {
  const usesOf = createClientAccess(db, standings, settings.resources);

  async function search(text: string | undefined, paging: Paging = {}): Promise<Paged<ClientSummary>> {
    const { items, next } = await profiles(text, paging);
    const uses = await usesOf(items.map(({ id }) => id));
    return { items: items.map((client) => ({ ...client, ...(uses.get(client.id) ?? UNUSED) })), next };
  }

  /** The same for a page, whose time must not grow with its busiest clients. */
  async function browse(text: string | undefined, paging: Paging = {}): Promise<Paged<BrowsedClient>> {
    const { items, next } = await profiles(text, paging);
    const ids = sql<{ id: string }>`(${jsonRows(items, { id: 'text' })})`.as('ids');
    const busy = db.scan.selectFrom(ids).select('id').where(hasMoreThan(MOST_BROWSED, 'ids.id'));
    const busyIds = new Set((await busy.execute()).map(({ id }) => id));
    const uses = await usesOf(items.map(({ id }) => id).filter((id) => !busyIds.has(id)));
    const useOf = (id: string): ClientUse | undefined =>
      busyIds.has(id) ? undefined : (uses.get(id) ?? UNUSED);
    return { items: items.map((client) => ({ ...client, use: useOf(client.id) })), next };
  }

  async function profiles(text: string | undefined, paging: Paging): Promise<Paged<ClientProfile>> {
    let query = listed().selectAll();
    if (text)
      query = query.where(({ or }) => or([contains('name', text), contains('id', startOfId(text) ?? text)]));
    const by = { place: 'number', name: 'string', id: 'string' } as const;
    const { items, next } = await pageOf(query, { by, direction: 'asc' }, paging);
    return { items: await Promise.all(items.map(toProfile)), next };
  }

  async function profileOf(id: string): Promise<ClientProfile> {
    const client = await listed(id).selectAll().where('id', '=', id).executeTakeFirst();
    if (!client) throw unknownClient(id);
    return toProfile(client);
  }

  async function existing(id: string): Promise<ClientSummary> {
    return { ...(await profileOf(id)), ...((await usesOf([id])).get(id) ?? UNUSED) };
  }

  async function nameOf(id: string): Promise<string | undefined> {
    return (await listed(id).select('name').where('id', '=', id).executeTakeFirst())?.name;
  }

  /** How many clients have a connection. */
  function countConnected(): Promise<number> {
    const ids = db.scan.selectFrom(
      sql<{ value: string }>`(${valuesIn('connections', 'client_id')})`.as('ids'),
    );
    return countOf(ids.where('value', '!=', PERSONAL_TOKEN_CLIENT).where(hasMoreThan(0, 'ids.value')));
  }

  /** With `only`, no other client is looked for among the connections. */
  function listed(only?: string): SelectQueryBuilder<{ listed: Listed }, 'listed', object> {
    const idsIn = (table: 'connections' | 'consents' | 'cut_off_clients'): RawBuilder<unknown> =>
      sql`select value from (${valuesIn(table, 'client_id')}) as ids`;
    // A consent outlives idle connections, and lets its client back in unasked.
    const ids =
      only === undefined
        ? sql.join([idsIn('connections'), idsIn('consents'), idsIn('cut_off_clients')], sql` union `)
        : sql`select cast(${only} as text) as value`;
    const all = sql<Listed>`(
      select case source when 'dynamic' then 1 else 0 end as place, name, id from clients
      where expires_at is null or expires_at > ${Date.now()}
      union all
      select 0, coalesce(
        (select client_name from connections where client_id = value order by created_at desc limit 1),
        (select client_name from cut_off_clients where client_id = value),
        (select min(client_id) from consents where client_id = value)
      ), value from (${ids}) as ids
      where value != ${PERSONAL_TOKEN_CLIENT} and not exists (select 1 from clients where id = value))`;
    return db.scan.selectFrom(all.as('listed')).where('name', 'is not', null);
  }

  async function toProfile({ id, name }: Listed): Promise<ClientProfile> {
    const [registration, cutOffAt] = await Promise.all([registeredClients.find(id), cutOffs.since(id)]);
    const source = registration?.source ?? 'document';
    return { id, name, source, registration, needsNoConsent: needsNoConsent(registration), cutOffAt };
  }

  function needsNoConsent(registration: RegisteredClient | undefined): boolean {
    if (registration?.source === 'dynamic') return false;
    const isConfidential = registration !== undefined && registration.authMethod !== 'none';
    return isConfidential || acceptsAssertions(settings.upstream);
  }

  return { search, browse, profileOf, existing, nameOf, countConnected };
}

/** Whether the client whose id is in that column has more connections. It stops reading once it knows. */
function hasMoreThan(count: number, column: string): RawBuilder<boolean> {
  return sql`(select 1 from connections where client_id = ${sql.ref(column)} and expires_at > ${Date.now()}
    limit 1 offset ${sql.lit(count)}) is not null`;
}
