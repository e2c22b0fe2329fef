import { type Expression, sql } from 'kysely';
import { jsonArrayFrom } from 'kysely/helpers/postgres';
import type { Database } from '../database.ts';
import type { Answer } from '../known-rows.ts';
import type { Prepared } from '../prepared.ts';

/** A read that a request is likely to make. */
interface Likely {
  read: Prepared<never, unknown>;
  values: object;
}

export function likely<Values extends object>(
  read: Prepared<Values, unknown>,
  values: { [Name in keyof Values]: Values[Name] | null },
): Likely {
  return { read, values };
}

/**
 * Makes a read of one row, and the reads that follow from that row, in a single round trip. `following` is also given
 * stand-ins for the columns, so it must only pass them on. Gives nothing where a read takes no round trip.
 */
export function prepareReadAhead<Values extends object, Row>(
  db: Database,
  first: Prepared<Values, Row>,
  following: (row: Row) => Likely[],
): ((values: Values) => Promise<Answer[]>) | undefined {
  const columns = new Proxy({}, { get: (_, name: string) => sql.id('first', name) }) as Row;
  const together = db.engine.shortcuts?.reads((queries, values: Values) => {
    const lists = following(columns).map((next) =>
      jsonArrayFrom(next.read.build(queries, next.values as never) as unknown as Expression<unknown>),
    );
    return queries
      .selectFrom(sql`(${first.build(queries, values)})`.as('first'))
      .select(sql<[Row, ...unknown[][]]>`json_build_array(first, ${sql.join(lists)})`.as('found'));
  });
  if (!together) return undefined;

  return async (values) => {
    const [result] = await together(values);
    if (!result) return [{ read: first, values, rows: [] }];
    const [row, ...lists] = result.found;
    return [
      { read: first, values, rows: [row] },
      ...following(row).map((next, index) => ({ ...next, rows: lists[index] as unknown[] })),
    ];
  };
}
