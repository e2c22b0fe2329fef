import { MAX_FEED_PAGE_ENTRIES, type Revocation, type RevocationPage } from '@gatehouse/shared';
import { type Expression, sql } from 'kysely';
import type { Database } from '../../platform/database/database.ts';
import { deleteInSteps } from '../../platform/database/steps.ts';
import type { SomeConnections, Tables } from '../../platform/database/tables.ts';
import { randomId } from '../../platform/keys/random-token.ts';
import { MINUTE_MS } from '../../platform/time/durations.ts';

/** Covers a token that was being signed at the moment of revocation, and clocks that differ. */
const MARGIN_MS = MINUTE_MS;

/**
 * Positions come from the last row, never from a sequence, whose numbers can commit out of order: a guard
 * that had read past a late one would never see it. Two writes that take the same position conflict.
 */
const LAST_POSITION = sql`(select coalesce(max(position), 0) from revocations)`;

type Row = Tables['revocations'];
type Entry = Pick<Revocation, 'type' | 'id'>;

export type Revocations = ReturnType<typeof createRevocations>;

/** What guards must refuse although it is signed and unexpired. Entries are kept until their tokens expire. */
export function createRevocations(db: Database) {
  async function add(entry: Entry, tokensExpireAt: number): Promise<void> {
    await db.write(async (queries) => {
      const position = sql<number>`${LAST_POSITION} + 1`;
      const row = { ...entry, position, cursor: randomId(), expires_at: tokensExpireAt + MARGIN_MS };
      await queries.insertInto('revocations').values(row).execute();
    });
  }

  /** An entry for each connection, in one statement. The expressions are worked out from its row. */
  async function addConnections(
    connections: SomeConnections,
    tokensExpireAt: Expression<number>,
    belowRevision: Expression<number | null> = sql`null`,
  ): Promise<void> {
    await db.write(async (queries) => {
      const entries = connections.select([
        sql`${LAST_POSITION} + row_number() over ()`.as('position'),
        sql`${randomId()} || cast(row_number() over () as text)`.as('cursor'),
        sql.lit('connection').as('type'),
        'id',
        sql`${belowRevision}`.as('below_revision'),
        sql`${tokensExpireAt} + ${MARGIN_MS}`.as('expires_at'),
      ]);
      await queries
        .insertInto('revocations')
        .columns(['position', 'cursor', 'type', 'id', 'below_revision', 'expires_at'])
        .expression(entries)
        .execute();
    });
  }

  /**
   * A cursor names an entry, not a position. After a sweep or a restore it may name none, and then
   * the guard is sent everything again rather than miss what took the same positions.
   */
  async function after(cursor: string): Promise<RevocationPage> {
    const entries = db.read.selectFrom('revocations');
    const known = entries.select('position').where('cursor', '=', cursor);
    const rows = await entries
      .selectAll()
      .where('position', '>', ({ fn, lit }) => fn.coalesce(known, lit(0)))
      .orderBy('position')
      .limit(MAX_FEED_PAGE_ENTRIES)
      .execute();
    return {
      revocations: rows.map(toRevocation),
      cursor: rows.at(-1)?.cursor ?? cursor,
      more: rows.length === MAX_FEED_PAGE_ENTRIES,
    };
  }

  /** Changes whenever an entry is added. */
  async function head(): Promise<string> {
    const last = db.read.selectFrom('revocations').select('cursor').orderBy('position', 'desc').limit(1);
    return (await last.executeTakeFirst())?.cursor ?? '';
  }

  async function deleteExpired(now: number): Promise<void> {
    const entries = db.read.selectFrom('revocations').select('position');
    await deleteInSteps(db, 'revocations', entries, ['position'], sql`expires_at <= ${now}`);
  }

  return { add, addConnections, after, head, deleteExpired };
}

function toRevocation({ type, id, below_revision, expires_at }: Row): Revocation {
  return { type, id, below_revision: below_revision ?? undefined, exp: Math.ceil(expires_at / 1000) };
}
