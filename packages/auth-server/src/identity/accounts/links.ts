import { OperatorError } from '@gatehouse/shared';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import type { LinkPurpose } from '../../platform/database/tables.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { randomToken, tokenHash } from '../../platform/keys/random-token.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../platform/time/durations.ts';

const LIFETIME_MS = {
  /** Creates the first administrator. */
  setup: DAY_MS,
  /** Sets a new account's first password. */
  invitation: 7 * DAY_MS,
  /** Sets a new password. Second factors stay. */
  reset: DAY_MS,
  /** Sets a new password and removes every second factor. */
  recovery: HOUR_MS,
  /** Signs in, and sets nothing. */
  emergency: 15 * MINUTE_MS,
};

export interface Link {
  purpose: LinkPurpose;
  /** A setup link has none. */
  accountId?: string;
}

export interface IssuedLink {
  /** Shown once. Only its hash is stored. */
  url: string;
  expiresAt: number;
}

export type Links = ReturnType<typeof createLinks>;

/** One-time links, which the operator passes on by any means, so that no mail server is needed. */
export function createLinks(db: Database, audit: AuditLog, settings: Pick<Settings, 'issuer' | 'sign_in'>) {
  /**
   * A person's earlier link stops working. Setup links all stop once there is an administrator.
   * `issuedBy` is the administrator who gets to see it, and it lasts no longer than their power.
   */
  function issue({ purpose, accountId }: Link, issuedBy?: string): Promise<IssuedLink> {
    const { issuer, sign_in } = settings;
    const path = purpose === 'emergency' ? PATHS.emergencyLink : PATHS.link;
    const token = randomToken();
    const row = {
      token_hash: tokenHash(token),
      purpose,
      account_id: accountId,
      issued_by: issuedBy,
      expires_at: Date.now() + LIFETIME_MS[purpose],
    };
    return db.write(async (queries) => {
      if (accountId && purpose !== 'emergency' && !sign_in.password_form)
        throw new OperatorError('That link would set a password, and sign_in.password_form is off.');
      if (accountId) await endFor(accountId);
      await queries.insertInto('links').values(row).execute();
      await audit.record({ type: 'link.issued', accountId, details: { purpose } });
      return { url: `${issuer}${path}/${token}`, expiresAt: row.expires_at };
    });
  }

  /** Looking spends nothing: chat programs open links to preview them. */
  async function find(token: string): Promise<Link | undefined> {
    const row = await db.find('links', { token_hash: tokenHash(token) });
    if (!row || row.expires_at <= Date.now()) return undefined;
    return { purpose: row.purpose, accountId: row.account_id ?? undefined };
  }

  /** Call it in the write that acts on the link, so that a failure leaves the link unspent. */
  function consume(token: string): Promise<Link | undefined> {
    return db.write(async () => {
      const link = await find(token);
      if (!link) return undefined;
      await db.delete('links', { token_hash: tokenHash(token) });
      const { accountId, purpose } = link;
      await audit.record({ type: 'link.used', accountId, details: { purpose } });
      return link;
    });
  }

  async function endFor(accountId: string): Promise<void> {
    await db.delete('links', { account_id: accountId });
  }

  /** An administrator who kept a link could use it to take over that account. */
  async function endIssuedBy(accountId: string): Promise<void> {
    await db.delete('links', { issued_by: accountId });
  }

  /** So that an old setup link does not come back to life if the administrator is later removed. */
  async function endSetup(): Promise<void> {
    await db.delete('links', { purpose: 'setup' });
  }

  return { issue, find, consume, endFor, endIssuedBy, endSetup };
}
