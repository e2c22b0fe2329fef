import { type CompiledQuery, sql } from 'kysely';
import { escapeIdentifier, escapeLiteral, type QueryResult } from 'pg';
import type { BuildQuery, Queries, Read, Swap } from '../database.ts';
import { UnconfirmedCommit } from '../faults.ts';
import { gathered } from './gathered.ts';
import type { SessionPool } from './pool.ts';
import { Conflict, LostSession, storable } from './session.ts';
import { BEGIN_SWAP } from './write-plans.ts';

/** One statement runs the query for each caller's values, which are text or whole numbers. */
export function gatheredReads<Values extends object, Row>(
  queries: Queries,
  build: BuildQuery<Values, Row>,
): Read<Values, Row> {
  let compiled: CompiledQuery<Row & { _caller: number }> | undefined;

  function compile(sample: Values): NonNullable<typeof compiled> {
    const names = Object.keys(sample);
    const lists = Object.entries(sample).map(
      ([name, value]) => sql`${Symbol(name)}::${sql.raw(typeof value === 'number' ? 'bigint' : 'text')}[]`,
    );
    const columns = names.map((name) => sql.id(`_${name}`));
    const standIns = Object.fromEntries(names.map((name, index) => [name, columns[index]])) as Values;
    return sql<Row & { _caller: number }>`select _caller, found.*
      from unnest(${sql.join(lists)}) with ordinality as asked (${sql.join(columns)}, _caller),
        lateral (${build(queries, standIns)}) as found`.compile(queries);
  }

  return gathered(async (callers: Values[]) => {
    const [sample = {} as Values] = callers;
    if (Object.keys(sample).length === 0) {
      const { rows } = await queries.executeQuery(build(queries, sample));
      return callers.map(() => [...rows]);
    }
    compiled ??= compile(sample);
    const parameters = compiled.parameters.map((parameter) =>
      typeof parameter === 'symbol'
        ? callers.map((values) => storable(values[parameter.description as keyof Values]))
        : parameter,
    );
    const { rows } = await queries.executeQuery<Row & { _caller: number }>({ ...compiled, parameters });
    const answers = callers.map((): Row[] => []);
    for (const { _caller, ...row } of rows) answers[_caller - 1]?.push(row as Row);
    return answers;
  });
}

/** Many callers' swaps are one message and one commit. Each must name the same columns. */
export function gatheredSwaps(pool: SessionPool, table: string): (swap: Swap) => Promise<boolean> {
  return gathered(async (swaps: Swap[]) => {
    const session = await pool.session();
    try {
      const results = await session.query(`${BEGIN_SWAP}; ${updateFor(table, swaps)}; commit`, []);
      session.release();
      const won = new Set((results as unknown as QueryResult[]).at(-2)?.rows.map(({ caller }) => caller));
      return swaps.map((_, index) => won.has(index + 1));
    } catch (error) {
      session.release(true); // Its transaction is still open.
      if (error instanceof Conflict) return swaps.map(() => false);
      throw error instanceof LostSession ? new UnconfirmedCommit(error.message) : error;
    }
  });
}

/**
 * A message of several statements can have no parameters, so the values are escaped. A row that another write
 * holds is skipped, so that it keeps no other caller waiting. Of several swaps of one row, one is made.
 */
function updateFor(table: string, swaps: Swap[]): string {
  const [{ seen = {}, change = {} } = {}] = swaps;
  const name = escapeIdentifier(table);
  const columnsOf = (row: object): string[] => Object.keys(row).map(escapeIdentifier);
  const ids = swaps.map(({ id }) => escapeLiteral(id)).join();
  return `
    with free as materialized (select id from ${name} where id in (${ids}) for no key update skip locked)
    update ${name} as stored set ${columnsOf(change).map((column) => `${column} = change.${column}`)}
    from free,
      json_array_elements(${escapeLiteral(JSON.stringify(swaps))}) with ordinality as asked (swap, caller),
      json_populate_record(null::${name}, swap -> 'seen') as seen,
      json_populate_record(null::${name}, swap -> 'change') as change
    where stored.id = free.id and stored.id = swap ->> 'id'
      ${columnsOf(seen)
        .map((column) => `and stored.${column} is not distinct from seen.${column}`)
        .join(' ')}
    returning caller`;
}
