import { AsyncLocalStorage, AsyncResource } from 'node:async_hooks';
import {
  type Compilable,
  type CompiledQuery,
  type Expression,
  type Insertable,
  type Kysely,
  type SqlBool,
  sql,
} from 'kysely';
import { KnownRows } from './known-rows.ts';
import type { Tables } from './tables.ts';

export type Queries = Kysely<Tables>;
export type Work<T> = (queries: Queries) => Promise<T>;

type Table = keyof Tables;
export type ExpiringTable = { [T in Table]: 'expires_at' extends keyof Tables[T] ? T : never }[Table];
type Columns<T extends Table> = Partial<Tables[T]>;

/** Kysely cannot check a column against a table that is a type parameter, so the methods' own types do. */
export type AnyTables = Kysely<Record<string, Record<string, unknown>>>;

/** Changes one row, if each column of `seen` still has that value. */
export interface Swap<Row = Record<string, unknown>> {
  id: string;
  seen: Partial<Row>;
  change: Partial<Row>;
}

export type Read<Values, Row> = (values: Values) => Promise<Row[]>;

export type BuildQuery<Values, Row> = (queries: Queries, values: Values) => Compilable<Row>;

/** Ways for many callers to share one round trip. They serve only outside a write. */
export interface Shortcuts {
  reads<Values extends object, Row>(build: BuildQuery<Values, Row>): Read<Values, Row>;
  swaps(table: Table): (swap: Swap) => Promise<boolean>;
}

export const SCANS_AT_ONCE = 2;

/** What differs between database products. */
export interface Engine {
  queries: Queries;
  /** For reads alone. They take turns among themselves, and hold up nothing else. */
  scans: Queries;
  shortcuts?: Shortcuts;
  /** How many rows one write of a long job changes. */
  stepRows: number;
  /** Runs a statement that gives rows on the spot. Gives nothing if it must wait for another caller's write. */
  rowsAtOnce?<Row>(sql: string, parameters: unknown[], isInWrite: boolean): Row[] | undefined;
  /** Between two steps of a long job: finishes what the last one left for later, before that can pile up. */
  catchUp?(): void;
  /** Runs the work atomically, as if no other write ran meanwhile, and resolves once it is on disk. */
  transact<T>(work: Work<T>): Promise<T>;
  /** The same, but no other write does run meanwhile, so the work is never repeated. */
  transactAlone<T>(work: Work<T>): Promise<T>;
  /**
   * An id for the `nth` row that a statement adds to a table that has had `numberRows`. Ids rise, but
   * may commit out of order, so nothing may follow a table by them.
   */
  nextId(table: Table, nth?: Expression<unknown>): Expression<number>;
  /** Whether the error is the database's (locked, full, down) and so may pass. */
  isOutage(error: unknown): boolean;
}

/**
 * The stores' way to the database. A store called from inside `write` joins that transaction, so
 * one act can span several stores. Each write has the effect that it would have alone, so it may check and then
 * write. To that end it may be undone and run again, so it must change nothing but the database. Never wait
 * for the network or a password hash inside it.
 */
export class Database {
  readonly engine: Engine;
  readonly knownRows = new KnownRows();
  readonly #transaction = new AsyncLocalStorage<Queries>();
  readonly #condition = new AsyncLocalStorage<{ check?: () => Promise<void> }>();
  #refusal: Error | undefined;

  constructor(engine: Engine) {
    this.engine = engine;
  }

  get read(): Queries {
    this.knownRows.forget();
    return this.#transaction.getStore() ?? this.engine.queries;
  }

  /** For a search or a count that may have to read a whole table. */
  get scan(): Queries {
    this.knownRows.forget();
    return this.#transaction.getStore() ?? this.engine.scans;
  }

  get isWriting(): boolean {
    return this.#transaction.getStore() !== undefined;
  }

  /** Whether a statement here is part of no write, and would have to pass nothing that a write must. */
  get isUnbound(): boolean {
    return !this.isWriting && !this.#condition.getStore()?.check && !this.#refusal;
  }

  /** Runs a finished statement that gives rows. */
  async rows<Row>(query: CompiledQuery<Row>, parameters: unknown[]): Promise<Row[]> {
    const isInWrite = this.#transaction.getStore() !== undefined;
    return (
      this.engine.rowsAtOnce?.<Row>(query.sql, parameters, isInWrite) ??
      (await this.read.executeQuery<Row>({ ...query, parameters })).rows
    );
  }

  write<T>(work: Work<T>): Promise<T> {
    return this.#joinOrBegin(work, (bound) => this.engine.transact(bound));
  }

  /** For rare work that also changes files or the schema. It runs once, and every other write waits for it. */
  writeAlone<T>(work: Work<T>): Promise<T> {
    return this.#joinOrBegin(work, (bound) => this.engine.transactAlone(bound));
  }

  /** A row in which each column of `match` has that value. */
  async find<T extends Table>(table: T, match: Columns<T>): Promise<Tables[T] | undefined> {
    const rows = (this.read as unknown as AnyTables).selectFrom<string>(table).selectAll();
    return (await rows.where(equals(match)).limit(1).executeTakeFirst()) as Tables[T] | undefined;
  }

  /** Gives false, and changes nothing, if there is a row with its key. */
  async insertIfNew<T extends Table>(table: T, row: Insertable<Tables[T]>): Promise<boolean> {
    const result = await this.#run((queries) =>
      queries
        .insertInto<string>(table)
        .values(row)
        .onConflict((conflict) => conflict.doNothing()),
    );
    return result.numInsertedOrUpdatedRows === 1n;
  }

  /** Changes the row with this key, or adds it. */
  async upsert<T extends Table>(table: T, key: Columns<T>, change: Columns<T>): Promise<void> {
    await this.#run((queries) =>
      queries
        .insertInto<string>(table)
        .values({ ...key, ...change })
        .onConflict((conflict) => conflict.columns(Object.keys(key)).doUpdateSet(change)),
    );
  }

  /** Gives whether any row matched. */
  async update<T extends Table>(table: T, match: Columns<T>, change: Columns<T>): Promise<boolean> {
    const result = await this.#run((queries) =>
      queries
        .updateTable(table as string)
        .set(change)
        .where(equals(match)),
    );
    return result.numUpdatedRows > 0;
  }

  /** Gives whether any row matched. */
  async delete<T extends Table>(table: T, match: Columns<T>): Promise<boolean> {
    const result = await this.#run((queries) => queries.deleteFrom(table as string).where(equals(match)));
    return result.numDeletedRows > 0;
  }

  async deleteExpired(table: ExpiringTable, now: number): Promise<void> {
    await this.write((queries) => queries.deleteFrom(table).where('expires_at', '<=', now).execute());
  }

  /** Each write that `act` begins runs `check` first, in the same transaction. If that throws, so does the write. */
  async checkingEachWrite<T>(check: () => Promise<void>, act: () => Promise<T>): Promise<T> {
    const condition: { check?: typeof check } = { check };
    try {
      return await this.#condition.run(condition, act);
    } finally {
      condition.check = undefined; // Timers that `act` set going would inherit it.
    }
  }

  /** For good. Writes that have begun still finish. */
  refuseWrites(cause: Error): void {
    this.#refusal = cause;
  }

  async close(): Promise<void> {
    await this.engine.scans.destroy();
    await this.engine.queries.destroy();
  }

  #joinOrBegin<T>(work: Work<T>, transact: (work: Work<T>) => Promise<T>): Promise<T> {
    const open = this.#transaction.getStore();
    if (open) return work(open);
    if (this.#refusal) return Promise.reject(this.#refusal);
    this.knownRows.forget();
    const check = this.#condition.getStore()?.check;
    const checked: Work<T> = check ? (queries) => check().then(() => work(queries)) : work;
    // The engine may run it later, among other callers' work. It keeps this caller's context, such as who is acting.
    const caller = new AsyncResource('write');
    return transact((queries) =>
      caller.runInAsyncScope(() => this.#transaction.run(queries, checked, queries)),
    );
  }

  #run<T>(build: (queries: AnyTables) => { executeTakeFirstOrThrow(): Promise<T> }): Promise<T> {
    return this.write((queries) => build(queries as unknown as AnyTables).executeTakeFirstOrThrow());
  }
}

/** Kysely's own `and` skips an undefined value, and takes no columns for every row. Neither slip matches here. */
function equals(match: object): Expression<SqlBool> {
  const tests = Object.entries(match).map(([column, value]) => sql`${sql.ref(column)} = ${value ?? null}`);
  return sql`(${sql.join(tests, sql` and `)})`;
}
