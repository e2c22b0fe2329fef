import { type Expression, type RawBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import type { Tables } from './tables.ts';

/** Whether the column holds the text, in any letter case. `%` and `_` in the text stand for themselves. */
export function contains(column: string, text: string): Expression<SqlBool> {
  return matches(column, `%${literally(text)}%`);
}

/** A quicker `contains` that is sure to find only the same letter case. PostgreSQL can also tell how many rows it will. */
export function mentions(column: string, text: string): Expression<SqlBool> {
  return sql`${sql.ref(column)} like ${`%${literally(text)}%`} escape '!'`;
}

export function startsWith(column: string, text: string): Expression<SqlBool> {
  return matches(column, `${literally(text)}%`);
}

function literally(text: string): string {
  return text.replaceAll(/[!%_]/g, '!$&');
}

/** LIKE heeds letter case in PostgreSQL. In SQLite, `lower` knows only ASCII, and our `upper` is slower. */
function matches(column: string, pattern: string): Expression<SqlBool> {
  const fold = sql.raw(/^\p{ASCII}*$/u.test(pattern) ? 'lower' : 'upper');
  return sql`${fold}(${sql.ref(column)}) like ${fold}(${pattern}) escape '!'`;
}

export function equalsInAnyCase(column: string, text: Expression<string>): Expression<SqlBool> {
  return sql`lower(${sql.ref(column)}) = lower(${text})`;
}

/**
 * A query for each `value` of an indexed column, in order, from `start` on. It steps from one to the next, so its cost
 * does not grow with the rows that share one.
 */
export function valuesIn(table: keyof Tables, column: string, start = ''): RawBuilder<{ value: string }> {
  const least = sql`select min(${sql.ref(column)}) from ${sql.table(table)} where ${sql.ref(column)}`;
  return sql`with recursive walk(value) as (
      select (${least} >= ${start})
      union all select (${least} > walk.value) from walk where walk.value is not null
    ) select value from walk where value is not null`;
}

export async function countOf<Db, Table extends keyof Db>(
  query: SelectQueryBuilder<Db, Table, object>,
): Promise<number> {
  const row = await query.select(sql<number>`count(*)`.as('count')).executeTakeFirstOrThrow();
  return Number((row as { count: number }).count);
}
