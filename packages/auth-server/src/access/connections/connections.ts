import { type AccessTokenClaims, PERSONAL_TOKEN_CLIENT } from '@gatehouse/shared';
import {
  type Expression,
  type ExpressionOrFactory,
  type RawBuilder,
  type SqlBool,
  sql,
  type UpdateObject,
} from 'kysely';
import type { AuditEvent, AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database, Queries } from '../../platform/database/database.ts';
import { jsonRows } from '../../platform/database/json-rows.ts';
import { type Prepared, prepare } from '../../platform/database/prepared.ts';
import { mentions } from '../../platform/database/searching.ts';
import { deleteInSteps, giveWay, inSteps, isAmong, walk } from '../../platform/database/steps.ts';
import { prepareSwap } from '../../platform/database/swap.ts';
import type { Tables } from '../../platform/database/tables.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { DAY_MS } from '../../platform/time/durations.ts';
import type { Consents } from '../consents/consents.ts';
import type { Revocations } from '../revocation/revocations.ts';
import {
  type Connection,
  type IssuedTokens,
  type NewConnection,
  newRow,
  toConnection,
} from './connection.ts';
import type { RefreshFamily } from './refresh-family.ts';

export const OPENED = {
  consent: 'consent.given',
  machine: 'machine.connected',
  exchange: 'token.exchanged',
  assertion: 'assertion.accepted',
  personal_token: 'personal_token.made',
  administrator: 'personal_token.made',
} as const;

type Row = Tables['connections'];

type Terms = Pick<Row, 'origin' | 'client_id' | 'resource' | 'scope'>;

/** Every given column must be equal. One of the ids, or the resource, is needed, so that nothing matches all by a slip. */
export type Match = Partial<Terms & { id: string; account_id: string; parent_id: string }> &
  ({ id: string } | { account_id: string } | { client_id: string } | Pick<Row, 'resource'>);

const BY_AGE = ['created_at', 'id'] as const;

export type Connections = ReturnType<typeof createConnections>;

/** Each change tells the guards and the audit log in the same write. */
export function createConnections(
  db: Database,
  audit: AuditLog,
  revocations: Revocations,
  consents: Consents,
  tokens: Settings['tokens'],
) {
  const accessMs = tokens.access_seconds * 1000;
  const idleMs = tokens.refresh_idle_days * DAY_MS;
  // The two statements that every refresh runs.
  const rowsById: Prepared<{ id: string }, Row> = prepare(db, (queries, { id }) =>
    queries.selectFrom('connections').selectAll().where('id', '=', id),
  );
  const swap = prepareSwap(db, 'connections');

  function open(wanted: NewConnection, expiresAt?: number): Promise<Connection> {
    const row = newRow(wanted, expiresAt);
    return db.write(async (queries) => {
      await queries.insertInto('connections').values(row).execute();
      const connection = toConnection(row);
      const expires = expiresAt && new Date(expiresAt).toISOString();
      await audit.record(eventOf(OPENED[wanted.origin], connection, { parent_id: wanted.parentId, expires }));
      return connection;
    });
  }

  async function find(id: string): Promise<Connection | undefined> {
    const [row] = await rowsById({ id });
    return row && row.expires_at > Date.now() ? toConnection(row) : undefined;
  }

  /** Whether an administrator, and not the person, holds its token or the one that was exchanged for it. */
  async function isFromAdministrator({ origin, parentId }: Connection): Promise<boolean> {
    if (!parentId) return origin === 'administrator';
    const parent = await find(parentId);
    return !parent || isFromAdministrator(parent);
  }

  function list(match: Match): Promise<Connection[]> {
    return liveWhere((where) => where.and(match));
  }

  async function liveWhere(
    wanted: ExpressionOrFactory<Tables, 'connections', SqlBool>,
  ): Promise<Connection[]> {
    const rows = db.read.selectFrom('connections').selectAll().where(wanted);
    return (await rows.where('expires_at', '>', Date.now()).execute()).map(toConnection);
  }

  /** Expired ones too: they would be back if the clock were put back. */
  async function changeAll(
    { origin, ...indexed }: Match,
    change: (ids: string[]) => Promise<number>,
    condition: Expression<SqlBool> = sql`true`,
  ): Promise<number> {
    const rows = db.read
      .selectFrom('connections')
      .select(BY_AGE)
      .where((where) => where.and(indexed));
    const wanted = origin ? sql<SqlBool>`origin = ${origin} and ${condition}` : condition;
    let count = 0;
    for await (const step of walk(db, rows, BY_AGE, wanted)) {
      if (count > 0) await giveWay(db);
      count += await change(step.map(({ id }) => id));
    }
    return count;
  }

  /** A step's worth at a time, expired ones too. */
  async function* allWhere(
    wanted: Expression<SqlBool>,
    resource?: Row['resource'],
  ): AsyncGenerator<Connection[]> {
    const all = db.read.selectFrom('connections').selectAll();
    const rows = resource ? all.where('resource', '=', resource) : all;
    for await (const step of walk(db, rows, BY_AGE, wanted)) yield step.map(toConnection);
  }

  function revokeByIds(ids: string[], reason: string, { keepsConsent = false } = {}): Promise<number> {
    return inBatches(ids, async (batch, queries) => {
      const revoked = queries.selectFrom('connections').where('connections.id', 'in', batch);
      await revocations.addConnections(revoked, tokensExpireAt());
      await audit.recordForEach(revoked, 'connection.revoked', reason);
      if (!keepsConsent) await consents.forgetBehind(revoked);
      const deleted = await queries.deleteFrom('connections').where('id', 'in', batch).executeTakeFirst();
      return Number(deleted.numDeletedRows);
    });
  }

  function recallByIds(ids: string[], reason: string): Promise<number> {
    return inBatches(ids, async (batch, queries) => {
      // A time, so that it also passes any revision that a restore has undone.
      const revision = atLeast(sql`revision + 1`, Date.now());
      const recalled = queries.selectFrom('connections').where('connections.id', 'in', batch);
      await revocations.addConnections(recalled, tokensExpireAt(), revision);
      await audit.recordForEach(recalled, 'connection.recalled', reason);
      return update(batch, { revision, tokens_expire_at: 0 });
    });
  }

  async function update(ids: string[], change: UpdateObject<Tables, 'connections'>): Promise<number> {
    const { numUpdatedRows } = await db.write((queries) =>
      queries.updateTable('connections').set(change).where('id', 'in', ids).executeTakeFirst(),
    );
    return Number(numUpdatedRows);
  }

  function inBatches(
    ids: string[],
    stopTokens: (batch: string[], queries: Queries) => Promise<number>,
  ): Promise<number> {
    return db.write(async (queries) => {
      let count = 0;
      for await (const batch of inSteps(db, ids, db.engine.stepRows)) {
        count += await stopTokens(batch, queries);
        await revokeExchangedFrom(batch);
      }
      return count;
    });
  }

  async function revokeExchangedFrom(parentIds: string[]): Promise<void> {
    const ids = db.read.selectFrom('connections').select('id');
    const children = (await ids.where('parent_id', 'in', parentIds).execute()).map(({ id }) => id);
    await revokeByIds(children, 'the token that was exchanged for it has ended');
  }

  /** A token may be on its way that the row does not show yet. */
  function tokensExpireAt(): RawBuilder<number> {
    return atLeast(sql`tokens_expire_at`, Date.now() + accessMs);
  }

  return {
    rowsById,
    open,
    find,
    isFromAdministrator,
    list,
    revokeByIds,
    recallByIds,

    /** A client that needs no consent may ask for a token before every call, and must not leave a row each time. */
    async findOrOpen(wanted: NewConnection): Promise<Connection> {
      const { origin, accountId, parentId, clientId, resource, scopes } = wanted;
      const same = { origin, client_id: clientId, resource, scope: scopes.join(' ') };
      const holder = {
        ...(accountId && { account_id: accountId }),
        ...(parentId && { parent_id: parentId }),
      };
      const [connection] = await list({ ...same, ...holder });
      return connection ?? open(wanted);
    },

    /** The connection behind an access token, unless it has ended or the token has been recalled. */
    async findFor({
      connection_id = '',
      connection_revision = 0,
    }: AccessTokenClaims): Promise<Connection | undefined> {
      const connection = await find(connection_id);
      return connection && connection_revision >= connection.revision ? connection : undefined;
    },

    /** Those that have not ended, by their own ids or their people's. */
    async findAll(ids: string[], by: 'id' | 'account_id' = 'id'): Promise<Connection[]> {
      return ids.length === 0 ? [] : liveWhere((where) => where(by, 'in', ids));
    },

    /** These as they are now, expired ones too, and without any that has been revoked. */
    async reread(some: Connection[]): Promise<Connection[]> {
      const rows = db.read.selectFrom('connections').selectAll();
      return (await rows.where(isAmong(some, ['id'])).execute()).map(toConnection);
    },

    /** In steps, those at the resource with this text somewhere in their scopes. */
    mentioning: (text: string, resource: Row['resource']) => allWhere(mentions('scope', text), resource),

    /** In steps, those that have an unexpired access token. */
    withLiveTokens: (resource?: Row['resource']) => allWhere(hasLiveToken(), resource),

    /** True from the moment of Allow, before the code is redeemed. */
    async existFor(clientId: string): Promise<boolean> {
      return (await db.find('connections', { client_id: clientId })) !== undefined;
    },

    /** Records that the client has been given tokens, other than by a refresh. Without a refresh token it ends with them. */
    async recordTokens(
      id: string,
      issued: IssuedTokens & { refreshes: boolean; tokensExpireAt?: number },
    ): Promise<void> {
      const now = Date.now();
      const { refreshes, scopes, grantable, dpopKey, tokensExpireAt = now + accessMs } = issued;
      await update([id], {
        last_token_at: now,
        tokens_expire_at: tokensExpireAt,
        expires_at: refreshes ? now + idleMs : tokensExpireAt,
        dpop_key: dpopKey,
        issued_scope: refreshes ? scopes.join(' ') : null,
        grantable_scope: grantable.join(' '),
      });
    },

    /** Records that a personal token has been traded for an access token. Gives false if it has just been revoked. */
    async recordTrade(id: string, grantable: string[]): Promise<boolean> {
      const change = { last_token_at: Date.now(), grantable_scope: grantable.join(' ') };
      return (await update([id], { ...change, tokens_expire_at: tokensExpireAt() })) > 0;
    },

    /** Gives false, and changes nothing, if the connection has since been refreshed, recalled or ended. */
    recordRefresh(connection: Connection, family: RefreshFamily, issued: IssuedTokens): Promise<boolean> {
      const now = Date.now();
      // A clock that is set back must not use up the connection's idle time.
      const usedAt = Math.max(now, connection.lastTokenAt ?? 0);
      const seen = {
        generation: connection.generation,
        revision: connection.revision,
        dpop_key: connection.dpopKey ?? null,
        last_token_at: connection.lastTokenAt ?? null,
        tokens_expire_at: connection.tokensExpireAt,
      };
      const change = {
        dpop_key: connection.dpopKey ?? issued.dpopKey ?? null,
        generation: family.generation,
        recently_spent: JSON.stringify(family.recentlySpent),
        issued_scope: issued.scopes.join(' '),
        grantable_scope: issued.grantable.join(' '),
        previous_generation: family.previous?.generation ?? null,
        previous_spent_at: family.previous?.spentAt ?? null,
        previous_scope: family.previous?.scopes.join(' ') ?? null,
        last_token_at: usedAt,
        tokens_expire_at: Math.max(connection.tokensExpireAt, now + accessMs),
        expires_at: usedAt + idleMs,
      };
      return swap({ id: connection.id, seen, change });
    },

    /** Gives each the wider or narrower scopes that it comes with. Its tokens are recalled, so that the client refreshes and gets those. */
    async changeScopes(changed: Connection[]): Promise<void> {
      if (changed.length === 0) return;
      const rows = changed.map(({ id, scopes }) => ({ id, scope: scopes.join(' ') }));
      const ids = rows.map(({ id }) => id);
      await db.write(async (queries) => {
        await queries
          .updateTable('connections')
          .from(sql<(typeof rows)[0]>`(${jsonRows(rows, { id: 'text', scope: 'text' })})`.as('changed'))
          .set(({ ref }) => ({ scope: ref('changed.scope') }))
          .whereRef('connections.id', '=', 'changed.id')
          .execute();
        await audit.record(...changed.map((connection) => eventOf('connection.changed', connection)));
        await recallByIds(ids, 'its scopes changed');
      });
    },

    /** Ends the connections that match, and forgets the consent. Gives how many there were. */
    revoke(match: Match, reason: string): Promise<number> {
      return changeAll(match, (ids) => revokeByIds(ids, reason));
    },

    /** The same, for only those that have an unexpired access token. */
    revokeInUse(match: Match, reason: string): Promise<number> {
      return changeAll(match, (ids) => revokeByIds(ids, reason), hasLiveToken());
    },

    /** Makes guards refuse the access tokens issued so far. The client must refresh, and is judged anew then. */
    recall(match: Match, reason: string): Promise<number> {
      return changeAll(match, (ids) => recallByIds(ids, reason));
    },

    /** Any that could still refresh when the backup was made may have done so, and may have had its tokens recalled. */
    async extendAfterRestore(backedUpAt: number): Promise<void> {
      const now = Date.now();
      const recalled = { tokens_expire_at: now + accessMs, revision: now };
      // A personal token keeps the day on which it ends.
      await db.write((queries) =>
        queries
          .updateTable('connections')
          .set(recalled)
          .where('client_id', '=', PERSONAL_TOKEN_CLIENT)
          .execute(),
      );
      await db.write((queries) =>
        queries
          .updateTable('connections')
          .set({ ...recalled, expires_at: now + idleMs })
          .where('origin', '=', 'consent')
          .whereRef('expires_at', '>', 'tokens_expire_at')
          .where('expires_at', '>', Math.min(backedUpAt, now))
          .where('last_token_at', 'is not', null)
          .execute(),
      );
    },

    deleteExpired(now: number): Promise<void> {
      const rows = db.read.selectFrom('connections').select(BY_AGE);
      return deleteInSteps(db, 'connections', rows, BY_AGE, sql`expires_at <= ${now}`);
    },
  };
}

function eventOf(type: AuditEvent['type'], connection: Connection, more?: AuditEvent['details']): AuditEvent {
  const { id: connectionId, accountId, clientId, clientName, resource, scopes } = connection;
  const details = { client_name: clientName, scopes, ...more };
  return { type, connectionId, accountId, clientId, resource, details };
}

export function hasLiveToken(): Expression<SqlBool> {
  return sql`tokens_expire_at > ${Date.now()}`;
}

/** SQLite calls this `max` and PostgreSQL `greatest`. */
function atLeast(value: RawBuilder<unknown>, least: number): RawBuilder<number> {
  return sql`(case when ${value} > ${least} then ${value} else ${least} end)`;
}
