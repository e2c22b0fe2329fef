import { AsyncLocalStorage } from 'node:async_hooks';
import { type Expression, sql } from 'kysely';
import type { Database } from '../database/database.ts';
import { deleteAll } from '../database/steps.ts';
import type { SomeConnections } from '../database/tables.ts';

/** The events that strangers can cause. */
export const REFUSAL_TYPES = ['request.refused', 'sign_in.refused'];

/** Refusals have caps of their own, so that they never push other events out. */
const CAPS: [types: string[], most: number][] = [
  [REFUSAL_TYPES, 200_000],
  [['request.failed'], 10_000],
];

/** Who is acting, and from where. */
export interface Actor {
  /** A signed-in person's user name, or "command line". */
  name?: string;
  address?: string;
}

export interface AuditEvent {
  /** `subject.past_tense`, such as `connection.revoked`. */
  type: `${string}.${string}`;
  /** The person it is about. Their name is stored too, since the account may go. */
  accountId?: string;
  clientId?: string;
  connectionId?: string;
  resource?: string;
  /** Never a secret. */
  details?: Record<string, string | number | boolean | string[] | undefined>;
}

/**
 * What happened, for the operator. Stores record their own acts in the same transaction, so no
 * route can change something and leave no trace.
 */
export class AuditLog {
  readonly #db: Database;
  readonly #actor = new AsyncLocalStorage<Actor>();

  constructor(db: Database) {
    this.#db = db;
  }

  /** Whatever `act` records is put down to this actor. */
  actingAs<T>(actor: Actor, act: () => T): T {
    return this.#actor.run({ ...this.#actor.getStore(), ...actor }, act);
  }

  /** Several take one statement. */
  async record(...events: AuditEvent[]): Promise<void> {
    if (events.length === 0) return;
    const rows = events.map(({ type, accountId, clientId, connectionId, resource, details = {} }) => {
      const values = [type, accountId, clientId, connectionId, resource, JSON.stringify(details)];
      return sql`(${sql.join(values.map((value) => value ?? null))})`;
    });
    await this.#insert(sql`(values ${sql.join(rows)})`);
  }

  /** An event for each connection, in one statement. */
  recordForEach(connections: SomeConnections, type: AuditEvent['type'], reason: string): Promise<void> {
    const details = sql`'{"client_name":' || to_json(client_name) || ',"reason":' || ${JSON.stringify(reason)} || '}'`;
    return this.#insert(
      connections.select([
        sql.lit(type).as('type'),
        'account_id',
        'client_id',
        'id',
        'resource',
        details.as('details'),
      ]),
    );
  }

  /** A batch at a time, since a shorter retention can end millions at once. Refusals beyond their cap go too. */
  async deleteBefore(time: number): Promise<void> {
    const events = this.#db.read.selectFrom('audit_events').select('id');
    await deleteAll(this.#db, 'audit_events', events.where('at', '<', time), ['id']);
    for (const [types, most] of CAPS) {
      const refusals = events.where('type', 'in', types);
      const newestToGo = await refusals.orderBy('id', 'desc').limit(1).offset(most).executeTakeFirst();
      if (newestToGo)
        await deleteAll(this.#db, 'audit_events', refusals.where('id', '<=', newestToGo.id), ['id']);
    }
  }

  /** `events` gives the columns that are named here. */
  async #insert(events: Expression<unknown>): Promise<void> {
    const columns = sql`type, account_id, client_id, connection_id, resource, details`;
    const id = this.#db.engine.nextId('audit_events', sql`row_number() over ()`);
    const { name = null, address = null } = this.#actor.getStore() ?? {};
    await this.#db.write((queries) =>
      sql`insert into audit_events (id, at, actor, address, account_name, ${columns})
        with events (${columns}) as ${events}
        select ${id}, ${Date.now()}, ${name}, ${address}, (select name from accounts where accounts.id = account_id), ${columns}
        from events`.execute(queries),
    );
  }
}
