import { setImmediate as nextTurn } from 'node:timers/promises';
import { printableJson } from '@gatehouse/shared';
import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import type { Database } from '../database/database.ts';
import { batchesOf, type Paged, type Paging, pageOf } from '../database/paging.ts';
import { contains, equalsInAnyCase, startsWith, valuesIn } from '../database/searching.ts';
import { wholeIds } from '../database/short-ids.ts';
import type { Tables } from '../database/tables.ts';
import { nameKey } from '../text/names.ts';
import { DAY_MS } from '../time/durations.ts';
import { type AuditEvent, REFUSAL_TYPES } from './audit-log.ts';

type Row = Tables['audit_events'];

/** An event as it is shown and exported. */
export interface AuditEntry extends Omit<Row, 'at' | 'details'> {
  /** ISO 8601, in UTC. */
  at: string;
  details: NonNullable<AuditEvent['details']>;
}

export interface AuditFilter {
  /** A whole type, or its subject alone: `user` finds `user.added` and `user.removed`. */
  type?: string;
  /** The name, id or provider's subject of the person it is about, or of the actor. Their account may be gone. */
  person?: string;
  /** This and `connection` may be as the pages shorten them. */
  client?: string;
  connection?: string;
  /** What a refused person or client was shown. */
  reference?: string;
  approval?: string;
  onlyRefusals?: boolean;
  since?: number;
  /** The first moment that is left out. */
  until?: number;
}

export type AuditSearch = ReturnType<typeof createAuditSearch>;

/** Reads the audit log. */
export function createAuditSearch(db: Database) {
  /** Newest first. */
  function search(filter: AuditFilter, paging: Paging = {}): Promise<Paged<AuditEntry>> {
    return page(filter, 'desc', paging);
  }

  /** JSON Lines, oldest first. It holds one batch at a time, and lets other requests in between. */
  async function* exportLines(filter: AuditFilter): AsyncGenerator<string> {
    for await (const entries of batchesOf((paging) => page(filter, 'asc', paging))) {
      yield entries.map((entry) => `${printableJson(entry)}\n`).join('');
      await nextTurn();
    }
  }

  /** The types that the log holds. */
  async function types(): Promise<string[]> {
    return (await valuesIn('audit_events', 'type').execute(db.scan)).rows.map(({ value }) => value);
  }

  async function page(
    filter: AuditFilter,
    direction: 'asc' | 'desc',
    paging: Paging,
  ): Promise<Paged<AuditEntry>> {
    let events = matching(filter);
    for (const [column, text] of Object.entries({
      client_id: filter.client,
      connection_id: filter.connection,
    }))
      if (text)
        events = events.where(sql.ref(column), 'in', await wholeIds(db.read, 'audit_events', column, text));
    const { items, next } = await pageOf(events, { by: { id: 'number' }, direction }, paging);
    return { items: items.map(toEntry), next };
  }

  function matching(filter: AuditFilter): SelectQueryBuilder<Tables, 'audit_events', Row> {
    const { type, onlyRefusals, person, reference, approval, since, until } = filter;
    let events = db.scan.selectFrom('audit_events').selectAll();
    if (type)
      events = type.includes('.')
        ? events.where('type', '=', type.toLowerCase())
        : events.where(startsWith('type', `${type}.`));
    if (onlyRefusals) events = events.where('type', 'in', REFUSAL_TYPES);
    if (approval) events = events.where(contains('details', `"approval":${JSON.stringify(approval)}`));
    if (reference) events = events.where(hasReference(reference));
    if (since) events = events.where('at', '>=', since);
    if (until !== undefined) events = events.where('at', '<', until);
    if (person) {
      events = events.where(({ or, fn, val, selectFrom }) => {
        // The account's own spelling, since the indexes may ignore only the case of ASCII letters.
        const names = selectFrom('accounts').select('name').limit(1);
        const name = fn<string>('coalesce', [
          names.where('id', '=', person),
          names.where('name_key', '=', nameKey(person)),
          names.where('subject', '=', person),
          val(person),
        ]);
        return or([equalsInAnyCase('account_name', name), equalsInAnyCase('actor', name)]);
      });
    }
    return events;
  }

  return { search, export: exportLines, types };
}

/** Written just as its index is, or the index would not be used. */
function hasReference(reference: string): Expression<SqlBool> {
  return sql`substr(details, 1, 14) = '{"reference":"' and substr(details, 15, 10) = ${reference.toLowerCase()}`;
}

function toEntry(row: Row): AuditEntry {
  return { ...row, at: new Date(row.at).toISOString(), details: JSON.parse(row.details) };
}

const WINDOW_MS = 7 * DAY_MS;
const MOST_READ = 1000;

/** Refusals of one client, or of none, for one cause. */
export type Failure = ReturnType<typeof toFailure>;

/** The last week's refusals, at most a thousand of each type, by client and cause. The latest come first. */
export async function recentFailures(log: AuditSearch): Promise<Failure[]> {
  const pages = await Promise.all(REFUSAL_TYPES.map((type) => log.search({ type }, { size: MOST_READ })));
  const entries = pages.flatMap(({ items }) => items).sort((a, b) => b.id - a.id);
  const recent = entries.map(toFailure).filter(({ lastAt }) => Date.now() - lastAt < WINDOW_MS);
  const alike = Map.groupBy(recent, ({ clientId, error, cause }) => JSON.stringify([clientId, error, cause]));
  return [...alike.values()].map((all) => ({ ...(all[0] as Failure), count: all.length }));
}

function toFailure({ type, client_id, details, at }: AuditEntry) {
  return {
    type,
    clientId: client_id ?? undefined,
    error: String(details.error),
    cause: details.cause ? `${details.reason} (${details.cause})` : String(details.reason),
    count: 1,
    lastAt: Date.parse(at),
    /** Of the latest one. */
    reference: String(details.reference),
  };
}
