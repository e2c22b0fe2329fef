import type { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import type { SignInMethod, Tables } from '../../platform/database/tables.ts';
import { randomId, tokenHash } from '../../platform/keys/random-token.ts';
import type { Account } from '../accounts/account.ts';
import type { Accounts } from '../accounts/accounts.ts';
import type { Credentials } from '../credentials/credentials.ts';
import {
  EMERGENCY_MS,
  FRESH_MS,
  mayUse,
  mustHaveSecondFactor,
  provesTwoFactors,
  SESSION_MS,
  type Session,
  type SignInSettings,
} from './session.ts';

/** What a person has shown of who they are. */
export interface Proof {
  accountId: string;
  method: SignInMethod;
  /** Set when an earlier sign-in carries on under a new token. */
  signedInAt?: number;
  /** Set when a provider last saw a credential some time ago. Freshness counts from then. */
  authenticatedAt?: number;
}

interface Needs {
  db: Database;
  audit: AuditLog;
  accounts: Accounts;
  credentials: Credentials;
  settings: SignInSettings;
}

export type Sessions = ReturnType<typeof createSessions>;

export function createSessions({ db, audit, accounts, credentials, settings }: Needs) {
  /** Only the token's hash is stored. An account that is disabled or gone gets no session. */
  function start(
    token: string,
    proof: Proof,
    place: Pick<Session, 'browser' | 'address'>,
  ): Promise<Session | undefined> {
    const { accountId, method, signedInAt = Date.now(), authenticatedAt = signedInAt } = proof;
    const lifetimeMs = method === 'emergency' ? EMERGENCY_MS : SESSION_MS;
    return db.write(async (queries) => {
      const account = await accounts.findActive(accountId);
      if (!account || !mayUse(method, account, settings)) return undefined;
      const awaits = await stillNeeded(account, method);
      const row = {
        id: randomId(),
        token_hash: tokenHash(token),
        account_id: accountId,
        method,
        ...place,
        signed_in_at: authenticatedAt,
        expires_at: signedInAt + (awaits ? FRESH_MS : lifetimeMs),
      };
      await queries.insertInto('sessions').values(row).execute();
      if (!awaits && !proof.signedInAt) {
        await audit.record({ type: 'sign_in.succeeded', accountId, details: { method } });
      }
      return toSession(row, account);
    });
  }

  /** It may still await a second factor. */
  async function find(token: string): Promise<Session | undefined> {
    const [row] = await liveRows('token_hash', tokenHash(token));
    const account = row && (await accounts.findActive(row.account_id));
    return account && mayUse(row.method, account, settings) ? toSession(row, account) : undefined;
  }

  /** The browsers in which a person is signed in, newest first. */
  async function list(accountId: string): Promise<Session[]> {
    const account = await accounts.findActive(accountId);
    if (!account) return [];
    const rows = await liveRows('account_id', accountId);
    const sessions = await Promise.all(rows.map((row) => toSession(row, account)));
    return sessions.filter(({ awaits, method }) => !awaits && mayUse(method, account, settings));
  }

  /** Does nothing if the session is someone else's. */
  async function end(accountId: string, id: string): Promise<void> {
    await db.delete('sessions', { account_id: accountId, id });
  }

  function endAll(accountId: string, exceptId = ''): Promise<void> {
    return db.write(async () => {
      await endUnrecorded(accountId, exceptId);
      await audit.record({ type: 'user.signed_out', accountId });
    });
  }

  /** As part of an act that has an audit event of its own. */
  async function endUnrecorded(accountId: string, exceptId = ''): Promise<void> {
    await db.write((queries) =>
      queries
        .deleteFrom('sessions')
        .where('account_id', '=', accountId)
        .where('id', '!=', exceptId)
        .execute(),
    );
  }

  /** Judged at every request, so that a new rule or a promotion binds the sessions that already exist. */
  async function stillNeeded(account: Account, method: SignInMethod): Promise<Session['awaits']> {
    if (account.upstream || method === 'emergency') return undefined;
    const hasSecondFactor = (await credentials.secondFactors(account.id)).length > 0;
    if (hasSecondFactor) return provesTwoFactors(method) ? undefined : 'second factor';
    return mustHaveSecondFactor(account, settings) ? 'enrolment' : undefined;
  }

  async function toSession(row: Tables['sessions'], account: Account): Promise<Session> {
    const { id, method, browser, address, signed_in_at: signedInAt } = row;
    const awaits = await stillNeeded(account, method);
    return { id, account, method, browser, address, signedInAt, awaits };
  }

  function liveRows(column: 'token_hash' | 'account_id', value: string): Promise<Tables['sessions'][]> {
    return db.read
      .selectFrom('sessions')
      .selectAll()
      .where(column, '=', value)
      .where('expires_at', '>', Date.now())
      .orderBy('signed_in_at', 'desc')
      .execute();
  }

  return { start, find, list, end, endAll, endUnrecorded };
}
