import { OperatorError } from '@gatehouse/shared';
import type { AuditEvent, AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import { type Prepared, prepare } from '../../platform/database/prepared.ts';
import type { Suspension, Tables } from '../../platform/database/tables.ts';
import { randomId, tokenHash } from '../../platform/keys/random-token.ts';
import type { ProviderSettings } from '../../platform/settings/provider-settings.ts';
import { AdvisedError, LISTS } from '../../platform/text/advice.ts';
import { checkedName, nameKey } from '../../platform/text/names.ts';
import {
  type Account,
  checkedEmail,
  isActive,
  type ProviderSubject,
  requireLocal,
  toAccount,
} from './account.ts';
import type { Links } from './links.ts';
import { hashPassword, verifyPassword } from './password.ts';

type Row = Tables['accounts'];

export interface AccountDetails {
  email?: string;
  admin?: boolean;
}

interface Needs {
  db: Database;
  audit: AuditLog;
  links: Links;
  endSessions(accountId: string): Promise<void>;
  settings: ProviderSettings;
}

export type Accounts = ReturnType<typeof createAccounts>;

export function createAccounts({ db, audit, links, endSessions, settings }: Needs) {
  const rowsById: Prepared<{ id: string }, Row> = prepare(db, (queries, { id }) =>
    queries.selectFrom('accounts').selectAll().where('id', '=', id),
  );

  /** Takes a hash, so that it can join a transaction. With none, nobody can sign in until one is set. */
  function insert(
    name: string,
    passwordHash: string | null,
    { email, admin = false }: AccountDetails = {},
    upstream?: ProviderSubject,
  ): Promise<Account> {
    return db.write(async (queries) => {
      const row: Row = {
        id: randomId(),
        name: checkedName(name),
        name_key: nameKey(name),
        email: checkedEmail(email),
        password_hash: passwordHash,
        admin: Number(admin),
        disabled: 0,
        created_at: Date.now(),
        issuer: upstream?.issuer ?? null,
        subject: upstream?.subject ?? null,
        vouched_until: upstream ? 0 : null,
        suspension: null,
        admin_by_provider: 0,
      };
      if (await rowNamed(name)) throw new OperatorError(`The name "${row.name}" is taken. Choose another.`);
      await queries.insertInto('accounts').values(row).execute();
      if (admin) await links.endSetup();
      const details = { admin, issuer: upstream?.issuer };
      await audit.record({ type: 'user.added', accountId: row.id, details });
      return toAccount(row);
    });
  }

  async function find(id: string): Promise<Account | undefined> {
    const [row] = await rowsById({ id });
    return row && toAccount(row);
  }

  async function findByName(name: string): Promise<Account | undefined> {
    const row = await rowNamed(name);
    return row && toAccount(row);
  }

  /** Signs the person out of every browser. Their clients stay connected. */
  function setPasswordHash(id: string, password_hash: string): Promise<void> {
    return db.write(async () => {
      const account = await find(id);
      if (account) requireLocal(account);
      await update(id, { password_hash }, 'user.password_changed');
      await endSessionsAndLinks(id);
    });
  }

  async function endSessionsAndLinks(id: string): Promise<void> {
    await endSessions(id);
    await links.endFor(id);
    await links.endIssuedBy(id);
  }

  function update(id: string, change: Partial<Row>, type: AuditEvent['type']): Promise<void> {
    return db.write(async () => {
      await set(id, change);
      await audit.record({ type, accountId: id });
    });
  }

  async function set(id: string, change: Partial<Row>): Promise<void> {
    await db.update('accounts', { id }, change);
  }

  function rowNamed(name: string): Promise<Row | undefined> {
    return db.find('accounts', { name_key: nameKey(name) });
  }

  return {
    rowsById,
    insert,
    find,
    findByName,
    setPasswordHash,
    endSessionsAndLinks,

    async add(name: string, password: string, details: AccountDetails = {}): Promise<Account> {
      return insert(name, await hashPassword(password), details);
    },

    /** An account that may sign in and get tokens. */
    async findActive(id: string): Promise<Account | undefined> {
      const account = await find(id);
      return account && isActive(account, settings) ? account : undefined;
    },

    async findBySubject({ issuer, subject }: ProviderSubject): Promise<Account | undefined> {
      const row = await db.find('accounts', { issuer, subject });
      return row && toAccount(row);
    },

    /**
     * For an operator, who may be told that a person is unknown. It takes an id (a token's `sub`), a name or
     * a provider's subject, in that order, so that nobody can be named after another's id.
     */
    async named(text: string): Promise<Account> {
      const account = (await find(text.trim())) ?? (await findByName(text));
      if (account) return account;
      const accounts = db.read.selectFrom('accounts').selectAll();
      const [row, ...others] = await accounts.where('subject', '=', text.trim()).execute();
      if (!row) throw new AdvisedError(`No account is named "${text}".`, LISTS.people);
      if (others.length === 0) return toAccount(row);
      const names = [row, ...others].map(({ name }) => name).join(', ');
      throw new OperatorError(`Several providers use the subject "${text}". Name one of ${names}.`);
    },

    async list(): Promise<Account[]> {
      const rows = await db.read.selectFrom('accounts').selectAll().orderBy('name_key').execute();
      return rows.map(toAccount);
    },

    async hasAdministrator(): Promise<boolean> {
      return (await db.find('accounts', { admin: 1 })) !== undefined;
    },

    /** A disabled account fails like a wrong password. */
    async authenticate(name: string, password: string): Promise<Account | undefined> {
      const row = await rowNamed(name);
      const matches = await verifyPassword(row?.password_hash, password);
      return row && matches && !row.disabled ? toAccount(row) : undefined;
    },

    /** Differs for each account and each time that its password is set, and gives nothing away about it. */
    async passwordStamp(name: string): Promise<string | undefined> {
      const row = await rowNamed(name);
      return row && tokenHash(`${row.id} ${row.password_hash}`);
    },

    async setPassword(id: string, password: string): Promise<void> {
      await setPasswordHash(id, await hashPassword(password));
    },

    setEmail(id: string, email: string): Promise<void> {
      return update(id, { email: checkedEmail(email) }, 'user.email_changed');
    },

    setAdmin(id: string, admin: boolean, source: 'by_hand' | 'by_provider' = 'by_hand'): Promise<void> {
      return db.write(async () => {
        if (!admin && source === 'by_hand' && (await find(id))?.upstream?.confersAdmin) {
          throw new OperatorError(
            'A group at their provider makes them an administrator. Take them out of it there, or disable the account.',
          );
        }
        const change = { admin: Number(admin), admin_by_provider: Number(admin && source === 'by_provider') };
        await update(id, change, admin ? 'user.promoted' : 'user.demoted');
        if (admin) await links.endSetup();
        else await links.endIssuedBy(id);
      });
    },

    setAccessEnd(id: string, endsAt: number | null): Promise<void> {
      return set(id, { vouched_until: endsAt });
    },

    async setSuspension(id: string, suspension: Suspension | null): Promise<void> {
      await set(id, { suspension });
      if (suspension) await links.endIssuedBy(id);
    },

    /** This and `remove` leave the connections and consents to the caller, which ends them in the same write. */
    disable(id: string): Promise<void> {
      return db.write(async () => {
        await update(id, { disabled: 1 }, 'user.disabled');
        await endSessionsAndLinks(id);
      });
    },

    enable(id: string): Promise<void> {
      return update(id, { disabled: 0 }, 'user.enabled');
    },

    remove(id: string): Promise<void> {
      return db.write(async (queries) => {
        await endSessionsAndLinks(id);
        await queries.deleteFrom('accounts').where('id', '=', id).execute();
      });
    },
  };
}
