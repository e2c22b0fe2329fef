import { type Expression, Kysely, PostgresDialect, PostgresDriver, type PostgresPool, sql } from 'kysely';
import pLimit, { type LimitFunction } from 'p-limit';
import { type Engine, type Queries, SCANS_AT_ONCE, type Shortcuts, type Work } from '../database.ts';
import { Outage, UnconfirmedCommit } from '../faults.ts';
import type { Tables } from '../tables.ts';
import { MAX_CONNECTIONS, SessionPool } from './pool.ts';
import { Conflict } from './session.ts';
import { gatheredReads, gatheredSwaps } from './shortcuts.ts';
import { FOR_REQUESTS, type WritePlan } from './write-plans.ts';

/** Writes that wait for a lock must leave connections for reads and swaps. */
const MAX_FIRST_TRIES = MAX_CONNECTIONS / 2;

const SCAN_MS = 60_000;

/** A try's own first statement begins the transaction, which saves a round trip. */
class Driver extends PostgresDriver {
  override async beginTransaction(...[connection, settings]: Parameters<PostgresDriver['beginTransaction']>) {
    if (settings.isolationLevel) await super.beginTransaction(connection, settings);
  }
}

/** The queue is ours: the pool takes a long wait for a connection to be an outage. */
function scanPool(url: string): PostgresPool {
  const pool = new SessionPool(url, SCAN_MS, SCANS_AT_ONCE);
  const inTurn = pLimit(SCANS_AT_ONCE);
  async function query(text: string, values: unknown[]): Promise<unknown> {
    const session = await pool.session();
    return session.query(text, values).finally(() => session.release());
  }
  const client = { query: (text: string, values: unknown[]) => inTurn(query, text, values), release() {} };
  return { options: {}, connect: async () => client, end: () => pool.end() } as unknown as PostgresPool;
}

/** PostgreSQL, shared by any number of processes. A write that conflicts with another is undone and tried again. */
export class PostgresEngine implements Engine {
  readonly queries: Queries;
  readonly scans: Queries;
  readonly shortcuts: Shortcuts;
  /** Enough to outweigh the round trips. No refresh waits for such a write, but another revocation does. */
  readonly stepRows = 250;
  readonly #plan: WritePlan;
  readonly #firstTries = pLimit(MAX_FIRST_TRIES);
  /** One at a time, or those that lost to the same write would only meet each other again. */
  readonly #laterTries = pLimit(1);
  #lastOutage: Outage | undefined;

  constructor(url: string, plan: WritePlan = FOR_REQUESTS) {
    // The server's own timeout comes first. Ours is for a server that says nothing at all.
    const pool = new SessionPool(url, plan.statementMs + 500);
    const dialect = new PostgresDialect({ pool });
    dialect.createDriver = () => new Driver({ pool });
    this.queries = new Kysely<Tables>({ dialect });
    this.scans = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: scanPool(url) }) });
    this.shortcuts = {
      reads: (build) => gatheredReads(this.queries, build),
      swaps: (table) => gatheredSwaps(pool, table),
    };
    this.#plan = plan;
  }

  async transact<T>(work: Work<T>): Promise<T> {
    const { first, later } = this.#plan;
    try {
      return await this.#inTurn(this.#firstTries, () => this.#try(first, work));
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
    }
    return this.#inTurn(this.#laterTries, () => this.#tryEach(later, work));
  }

  transactAlone<T>(work: Work<T>): Promise<T> {
    return this.#tryEach([this.#plan.alone], work);
  }

  nextId(table: string): Expression<number> {
    return sql`nextval(${sql.lit(`${table}_id_seq`)})`;
  }

  isOutage(error: unknown): boolean {
    return error instanceof Outage;
  }

  #inTurn<T>(queue: LimitFunction, run: () => Promise<T>): Promise<T> {
    const earlierOutage = this.#lastOutage;
    return queue(async () => {
      // Those in the queue have waited as long as the write that met the outage, and would wait as long again.
      if (this.#lastOutage !== earlierOutage) throw new Outage(this.#lastOutage?.message);
      try {
        return await run();
      } catch (error) {
        if (error instanceof Outage) this.#lastOutage = error;
        throw error;
      }
    });
  }

  async #tryEach<T>(beginnings: string[], work: Work<T>): Promise<T> {
    let cause: unknown;
    for (const beginning of beginnings) {
      try {
        return await this.#try(beginning, work);
      } catch (error) {
        if (!(error instanceof Conflict)) throw error;
        cause = error.cause;
      }
    }
    // The last try ran alone, so the fault is the work's own.
    throw cause;
  }

  async #try<T>(beginning: string, work: Work<T>): Promise<T> {
    let isCommitting = false;
    try {
      return await this.queries.transaction().execute(async (queries) => {
        await sql.raw(beginning).execute(queries);
        const result = await work(queries);
        isCommitting = true;
        return result;
      });
    } catch (error) {
      throw isCommitting && error instanceof Outage ? new UnconfirmedCommit(error.message) : error;
    }
  }
}
