import { type SqlBool, sql } from 'kysely';
import type { AnyTables, Database, Read, Swap } from './database.ts';
import { compiledOnce } from './prepared.ts';
import type { Tables } from './tables.ts';

type KeyedTable = { [T in keyof Tables]: Tables[T] extends { id: string } ? T : never }[keyof Tables];
type Values = Record<string, unknown>;

/**
 * A write of one conditional statement, which needs no round trip to read first. It gives false, and changes
 * nothing, if the row has changed or gone. Outside a write it may also do so while another write holds the row.
 * Every call must name the same columns.
 */
export function prepareSwap<T extends KeyedTable>(
  db: Database,
  table: T,
): (swap: Swap<Tables[T]>) => Promise<boolean> {
  const shortcut = db.engine.shortcuts?.swaps(table);
  let update: Read<Values, unknown> | undefined;

  function compileFor({ seen, change }: Swap): Read<Values, unknown> {
    return compiledOnce(db, (queries, values) => {
      const unchanged = Object.keys(seen).map(
        (column) => sql<SqlBool>`${sql.ref(column)} is not distinct from ${values[`seen ${column}`]}`,
      );
      return (queries as unknown as AnyTables)
        .updateTable(table as string)
        .set(Object.fromEntries(Object.keys(change).map((column) => [column, values[column]])))
        .where('id', '=', values.id)
        .where(({ and }) => and(unchanged))
        .returning('id');
    });
  }

  async function run(swap: Swap): Promise<boolean> {
    const values: Values = { ...swap.change, id: swap.id };
    for (const [column, value] of Object.entries(swap.seen)) values[`seen ${column}`] = value;
    update ??= compileFor(swap);
    return (await update(values)).length > 0;
  }

  return (swap) => {
    if (!shortcut || !db.isUnbound) return db.write(() => run(swap));
    db.knownRows.forget();
    return shortcut(swap);
  };
}
