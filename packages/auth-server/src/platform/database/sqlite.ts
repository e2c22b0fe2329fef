import { closeSync, openSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { type Expression, Kysely, SqliteDialect, type SqliteStatement, sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Engine, Queries, Work } from './database.ts';
import { Outage } from './faults.ts';
import { inThreads, upper } from './sqlite-threads.ts';
import type { Tables } from './tables.ts';

const BUSY_TIMEOUT_MS = 3000;
const BUSY_RETRY_MS = 2;

/** A write that waits for its turn. */
interface Job extends Omit<PromiseWithResolvers<unknown>, 'promise'> {
  work: Work<unknown>;
  givesUpAtMs: number;
}

/** SQLite in WAL mode. Writes that arrive together share one transaction, and so one fsync. */
export class SqliteEngine implements Engine {
  readonly queries: Queries;
  readonly scans: Queries;
  /** Few, since every request waits for a write, and a row of a large table takes a page of each index to the disk. */
  readonly stepRows = 100;
  readonly #sqlite: Sqlite.Database;
  readonly #statements: LRUCache<string, Sqlite.Statement>;
  readonly #waiting: Job[] = [];
  #isInWalMode = false;

  constructor(file: string) {
    closeSync(openSync(file, 'a', 0o600)); // SQLite's own files take this one's mode.
    const sqlite = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
    for (const pragma of ['synchronous = FULL', 'foreign_keys = ON']) sqlite.pragma(pragma);
    // SQLite's own wait for a lock would stop the whole process, so from here on `#waitForLock` does it.
    sqlite.pragma('busy_timeout = 0');
    // PostgreSQL has this built in, and the two share no other way to write JSON.
    sqlite.function('to_json', { deterministic: true }, (value) => JSON.stringify(value));
    sqlite.function('upper', { deterministic: true }, upper);
    this.#sqlite = sqlite;
    this.#statements = new LRUCache({ max: 500, memoMethod: (sql) => sqlite.prepare(sql) });
    const database = {
      prepare: (sql: string) => this.#statements.memo(sql) as SqliteStatement,
      close: () => sqlite.close(),
    };
    this.queries = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
    this.scans = new Kysely<Tables>({ dialect: inThreads(file) });
  }

  transact<T>(work: Work<T>): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const job = { work, resolve, reject, givesUpAtMs: performance.now() + BUSY_TIMEOUT_MS };
    if (this.#waiting.push(job) === 1) setImmediate(() => this.#commitWaiting());
    return promise as Promise<T>;
  }

  transactAlone<T>(work: Work<T>): Promise<T> {
    return this.transact(work);
  }

  /** There is one connection, so a read from outside an open transaction would see what may yet be undone. */
  rowsAtOnce<Row>(sql: string, parameters: unknown[], isInWrite: boolean): Row[] | undefined {
    if (this.#sqlite.inTransaction && !isInWrite) return undefined;
    return this.#statements.memo(sql).all(parameters) as Row[];
  }

  /**
   * SQLite's own checkpoints sync the file only if no other process wrote meanwhile. So during a command they would leave
   * more and more unsynced, for some commit of the server's to wait for. This kind keeps writers out, and so ends.
   */
  catchUp(): void {
    if (!this.#sqlite.inTransaction) this.#sqlite.pragma('wal_checkpoint(full)');
  }

  nextId(table: string, nth: Expression<unknown> = sql`1`): Expression<number> {
    return sql`(select coalesce(max(id), 0) from ${sql.table(table)}) + ${nth}`;
  }

  isOutage(error: unknown): boolean {
    if (error instanceof Outage) return true;
    return (
      error instanceof Sqlite.SqliteError &&
      /^SQLITE_(BUSY|LOCKED|FULL|IOERR|READONLY|CANTOPEN)/.test(error.code)
    );
  }

  async #commitWaiting(): Promise<void> {
    const jobs = this.#waiting.splice(0);
    try {
      const results = await this.queries.connection().execute((queries) => this.#runTogether(jobs, queries));
      for (const [index, job] of jobs.entries()) job.resolve(results[index]);
    } catch (error) {
      if (isLocked(error)) this.#waitForLock(jobs, error);
      else for (const job of jobs) job.reject(error);
    }
  }

  /** Only a transaction's beginning can meet a lock, so none of the jobs has run. They keep their place in the queue. */
  #waitForLock(jobs: Job[], error: unknown): void {
    const now = performance.now();
    for (const job of jobs) if (job.givesUpAtMs <= now) job.reject(error);
    const patient = jobs.filter((job) => job.givesUpAtMs > now);
    const isScheduled = this.#waiting.length > 0;
    this.#waiting.unshift(...patient);
    if (patient.length > 0 && !isScheduled) setTimeout(() => this.#commitWaiting(), BUSY_RETRY_MS);
  }

  /** A job that throws is undone alone, unless its error ended the whole transaction. */
  async #runTogether(jobs: Job[], queries: Queries): Promise<unknown[]> {
    const results: unknown[] = [];
    // SQLite does not wait for the lock that this switch needs, whatever its timeout. Here it is tried again.
    if (!this.#isInWalMode) this.#sqlite.pragma('journal_mode = WAL');
    this.#isInWalMode = true;
    this.#run('BEGIN IMMEDIATE');
    try {
      for (const job of jobs) {
        this.#run('SAVEPOINT job');
        const result = await job.work(queries).catch((error: unknown) => {
          if (!this.#sqlite.inTransaction) throw error;
          this.#run('ROLLBACK TO job');
          job.reject(error);
        });
        this.#run('RELEASE job');
        results.push(result);
      }
      this.#run('COMMIT');
      return results;
    } finally {
      if (this.#sqlite.inTransaction) this.#run('ROLLBACK');
    }
  }

  #run(sql: string): void {
    this.#statements.memo(sql).run();
  }
}

function isLocked(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
}
