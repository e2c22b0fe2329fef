import type { SelectQueryBuilder } from 'kysely';
import { type Account, toAccount } from '../../identity/accounts/account.ts';
import type { Accounts } from '../../identity/accounts/accounts.ts';
import type { Groups } from '../../identity/groups/groups.ts';
import { type Bar, barOn } from '../../identity/providers/account-state.ts';
import type { Database } from '../../platform/database/database.ts';
import { type Paged, type Paging, pageOf } from '../../platform/database/paging.ts';
import { contains, countOf } from '../../platform/database/searching.ts';
import type { Tables } from '../../platform/database/tables.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { AdvisedError, LISTS } from '../../platform/text/advice.ts';
import { nameKey } from '../../platform/text/names.ts';
import type { AllConnections } from '../connections/all-connections.ts';

interface State {
  status: Bar['status'] | 'active' | 'invited' | 'locked out';
  /** Set unless they are active. */
  statusReason?: string;
}

export interface Person extends Account, State {
  groups: string[];
  connections: number;
}

export interface PeopleFilter {
  /** Part of a name or an email address, or a whole id or provider's subject. */
  text?: string;
  groupId?: string;
}

interface Needs {
  db: Database;
  accounts: Accounts;
  groups: Groups;
  allConnections: AllConnections;
  settings: Pick<Settings, 'sign_in' | 'upstream'>;
}

export type People = ReturnType<typeof createPeople>;

/** Accounts, as an administrator sees them. */
export function createPeople({ db, accounts, groups, allConnections, settings }: Needs) {
  async function describe(account: Account, connections?: number): Promise<Person> {
    return {
      ...account,
      ...stateOf(account, settings),
      groups: await groups.namesOf(account.id),
      connections: connections ?? (await allConnections.count({ accountId: account.id })),
    };
  }

  /** Those who can sign in. */
  async function countAdministrators(): Promise<number> {
    const rows = await peopleMatching(db, {}).selectAll().where('admin', '=', 1).execute();
    return rows.map(toAccount).filter((admin) => canSignIn(admin, settings)).length;
  }

  return {
    describe,
    find: accounts.find,
    named: accounts.named,
    countAdministrators,

    async search(filter: PeopleFilter, paging: Paging = {}): Promise<Paged<Person>> {
      const query = peopleMatching(db, filter).selectAll();
      const { items, next } = await pageOf(query, { by: { name_key: 'string' }, direction: 'asc' }, paging);
      const counts = await allConnections.countEach(items.map(({ id }) => id));
      return {
        items: await Promise.all(items.map((row) => describe(toAccount(row), counts.get(row.id) ?? 0))),
        next,
      };
    },

    count(): Promise<number> {
      return countOf(peopleMatching(db, {}));
    },

    /** Undoes the act if it takes away the last administrator who can sign in. Two that race cannot both pass. */
    keepingAnAdministrator(act: () => Promise<void>): Promise<void> {
      return db.write(async () => {
        const hadOne = (await countAdministrators()) > 0;
        await act();
        if (!hadOne || (await countAdministrators()) > 0) return;
        throw new AdvisedError(
          'That would leave no administrator who can sign in. Appoint another first.',
          LISTS.people,
        );
      });
    },
  };
}

export function peopleMatching(
  { read }: Database,
  { text, groupId }: PeopleFilter,
): SelectQueryBuilder<Tables, 'accounts', object> {
  let query = read.selectFrom('accounts');
  if (groupId) {
    const members = read.selectFrom('group_members').select('account_id').where('group_id', '=', groupId);
    query = query.where('id', 'in', members);
  }
  if (!text) return query;
  return query.where((where) =>
    where.or([
      where('id', '=', text),
      where('subject', '=', text),
      contains('name_key', nameKey(text)),
      contains('email', text),
    ]),
  );
}

function stateOf(account: Account, { sign_in, upstream }: Needs['settings']): State {
  const bar = barOn(account, upstream);
  if (bar) return { status: bar.status, statusReason: bar.reason };
  if (account.upstream) return { status: 'active' };
  if (!sign_in.password_form)
    return { status: 'locked out', statusReason: 'passwords are turned off, though their connections work' };
  return account.hasPassword
    ? { status: 'active' }
    : { status: 'invited', statusReason: 'they have set no password yet' };
}

function canSignIn(account: Account, settings: Needs['settings']): boolean {
  return ['active', 'lapsed'].includes(stateOf(account, settings).status);
}
