import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { type Expression, type RawBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import type { AnyTables, Database } from './database.ts';
import { jsonRows } from './json-rows.ts';
import type { Tables } from './tables.ts';

/*
 * Work that grows with a table is done in steps, and other requests are served between them. Inside a write
 * the steps follow each other at once, as parts of that transaction.
 */

/** How many items are judged between two requests. */
const JUDGED_AT_ONCE = 250;

/** How many steps' worth of rows one read of a walk looks at. */
export const STRETCH_STEPS = 20;

const STEP_MS = 25;

/** Longer than another process waits between its tries for SQLite's lock. */
const PAUSE_MS = 6;

/** Call between two writes. */
export async function giveWay(db: Database): Promise<void> {
  if (db.isWriting) return;
  db.engine.catchUp?.();
  await delay(PAUSE_MS);
}

/** For items that take some thought each. */
export async function* inSteps<Item>(
  db: Database,
  items: Item[],
  size = JUDGED_AT_ONCE,
): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    if (start > 0 && !db.isWriting) await nextTurn();
    yield items.slice(start, start + size);
  }
}

/**
 * Gives the rows that are `wanted`, a step's worth at a time. An index must give `rows` in the order of `keys`, which
 * are selected and unique together. `wanted` needs none: however few rows meet it, no read looks at more than a stretch.
 */
export async function* walk<Table extends keyof Tables, Row extends object>(
  db: Database,
  rows: SelectQueryBuilder<Tables, Table, Row>,
  keys: readonly (keyof NoInfer<Row> & string)[],
  wanted: Expression<SqlBool> = sql`true`,
): AsyncGenerator<Row[]> {
  const { stepRows } = db.engine;
  const stretchRows = STRETCH_STEPS * stepRows;
  const key = columns(keys);
  const backwards = sql.join(keys.map((name) => sql`${sql.ref(name)} desc`));
  const all = rows.select(sql`(${wanted})`.as('wanted')).orderBy(key).limit(stretchRows);
  const waiting: Row[] = [];
  for (let stretch = all; ; ) {
    // The last row always comes, to say where the next stretch begins.
    const { rows: found } = await sql<Row & { wanted: SqlBool; seen: number }>`
      with stretch as materialized ${stretch}
      select *, (select count(*) from stretch) as seen from stretch
      where wanted or (${key}) = (select ${key} from stretch order by ${backwards} limit 1)
      order by ${key}`.execute(db.read);
    waiting.push(...found.filter((row) => row.wanted));
    const last = found.at(-1);
    const isOver = !last || last.seen < stretchRows;
    // What does not fill a step waits for the next stretch, since each step costs a commit or some round trips.
    const leftOver = isOver ? 0 : waiting.length % stepRows;
    yield* inSteps(db, waiting.splice(0, waiting.length - leftOver), stepRows);
    if (isOver) return;
    if (!db.isWriting) await nextTurn();
    stretch = all.where(sql`(${key})`, '>', sql`(${sql.join(keys.map((name) => last[name]))})`);
  }
}

/** Deletes those of the rows that meet `condition`, both when a `walk` finds them and when they go. */
export async function deleteInSteps<Table extends keyof Tables, Row extends object>(
  db: Database,
  table: Table,
  rows: SelectQueryBuilder<Tables, NoInfer<Table>, Row>,
  keys: readonly (keyof NoInfer<Row> & string)[],
  condition: Expression<SqlBool> = sql`true`,
): Promise<void> {
  for await (const step of walk(db, rows, keys, condition)) {
    await db.write((queries) =>
      (queries as unknown as AnyTables)
        .deleteFrom(table as string)
        .where(isAmong(step, keys))
        .where(condition)
        .execute(),
    );
    if (step.length === db.engine.stepRows) await giveWay(db);
  }
}

/** Whether a row has the keys of one of these. */
export function isAmong<Row extends object>(
  rows: Row[],
  keys: readonly (keyof Row & string)[],
): Expression<SqlBool> {
  const types = Object.fromEntries(
    keys.map((name) => [name, typeof rows[0]?.[name] === 'number' ? 'bigint' : 'text']),
  );
  return sql`(${columns(keys)}) in (${jsonRows<object>(rows, types)})`;
}

function columns(names: readonly string[]): RawBuilder<unknown> {
  return sql.join(names.map((name) => sql.ref(name)));
}

/** Deletes all that `rows` finds. It must select the `keys`, and use an index. */
export async function deleteAll<Table extends keyof Tables, Row>(
  db: Database,
  table: Table,
  rows: SelectQueryBuilder<Tables, NoInfer<Table>, Row>,
  keys: readonly (keyof NoInfer<Row> & string)[],
): Promise<void> {
  const size = db.engine.stepRows;
  const deletion = sql`delete from ${sql.table(table)}
    where (${columns(keys)}) in ${rows.limit(size)}`;
  while (Number((await db.write((queries) => deletion.execute(queries))).numAffectedRows) === size)
    await giveWay(db);
}

/** For an act of several statements for each item. A write takes as many as it can do in a moment. */
export async function writeEach<Item, Result>(
  db: Database,
  items: Item[],
  act: (item: Item) => Promise<Result>,
  stopping?: AbortSignal,
): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < items.length && !stopping?.aborted) {
    const step = await db.write(async () => {
      const [done, until]: [Result[], number] = [[], performance.now() + STEP_MS];
      for (const item of items.slice(results.length, results.length + db.engine.stepRows)) {
        done.push(await act(item));
        if (performance.now() > until) break;
      }
      return done;
    });
    if (results.push(...step) < items.length) await giveWay(db);
  }
  return results;
}
