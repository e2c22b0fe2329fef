import { OperatorError } from '@gatehouse/shared';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import { type Prepared, prepare } from '../../platform/database/prepared.ts';
import { inSteps, writeEach } from '../../platform/database/steps.ts';
import { randomId } from '../../platform/keys/random-token.ts';
import { AdvisedError, LISTS } from '../../platform/text/advice.ts';
import { nameKey, visibleName } from '../../platform/text/names.ts';

export interface Group {
  id: string;
  name: string;
}

export interface GroupSummary extends Group {
  members: number;
  createdAt: number;
}

/** Who put a person in a group: an administrator, their identity provider, or both. Neither undoes the other. */
export interface Sources {
  by_hand: number;
  by_provider: number;
}

type Change = [Group, Partial<Sources>];

/** About how many a busy person has. Each may need recalling. */
const CONNECTIONS_EACH = 50;

const NO_SOURCE: Sources = { by_hand: 0, by_provider: 0 };

export type Groups = ReturnType<typeof createGroups>;

/**
 * Named sets of people. Names are compared as user names are.
 * `afterChange` runs in the write that changes some people's groups, once all of its changes are made.
 */
export function createGroups(
  db: Database,
  audit: AuditLog,
  afterChange: (accountIds: string[]) => Promise<void>,
) {
  const membershipRows: Prepared<{ accountId: string }, Group & Sources> = prepare(
    db,
    (queries, { accountId }) =>
      queries
        .selectFrom('group_members')
        .innerJoin('groups', 'id', 'group_id')
        .select(['id', 'name', 'by_hand', 'by_provider'])
        .where('account_id', '=', accountId)
        .orderBy('name_key'),
  );

  function add(name: string): Promise<Group> {
    return db.write(async (queries) => {
      const group = { id: randomId(), name: visibleName('group', name) };
      if (await findByName(name)) throw new OperatorError(`A group is already named "${group.name}".`);
      const row = { ...group, name_key: nameKey(name), created_at: Date.now() };
      await queries.insertInto('groups').values(row).execute();
      await audit.record({ type: 'group.added', details: { group: group.name } });
      return group;
    });
  }

  function findByName(name: string): Promise<Group | undefined> {
    const groups = db.read.selectFrom('groups').select(['id', 'name']);
    return groups.where('name_key', '=', nameKey(name)).executeTakeFirst();
  }

  async function named(name: string): Promise<Group> {
    const group = await findByName(name);
    if (!group) throw new AdvisedError(`No group is named "${name}".`, LISTS.groups);
    return group;
  }

  async function list(): Promise<GroupSummary[]> {
    const rows = await db.read
      .selectFrom('groups')
      .leftJoin('group_members', 'group_id', 'id')
      .select(({ fn }) => ['id', 'name', fn.count('account_id').as('members'), 'created_at as createdAt'])
      .groupBy('id')
      .orderBy('name_key')
      .execute();
    return rows.map((row) => ({ ...row, members: Number(row.members) }));
  }

  /** One indexed read, cheap enough for every token. */
  async function namesOf(accountId: string): Promise<string[]> {
    return (await membershipsOf(accountId)).map(({ name }) => name);
  }

  function membershipsOf(accountId: string): Promise<(Group & Sources)[]> {
    return membershipRows({ accountId });
  }

  /** An administrator's say. Gives whether anything changed. */
  function setMembership(group: Group, accountId: string, isMember: boolean): Promise<boolean> {
    return db.write(async () => {
      const { by_hand, by_provider } = await sourcesOf(group, accountId);
      if (!isMember && by_provider && !by_hand)
        throw new OperatorError(
          `Their provider puts them in ${group.name}. Take them out of its group there.`,
        );
      if (by_hand === Number(isMember)) return false;
      await applyChanges(accountId, [[group, { by_hand: Number(isMember) }]]);
      return true;
    });
  }

  /** A provider's say: these groups and no others. One that is missing is made. */
  function setProvided(accountId: string, names: string[]): Promise<void> {
    return db.write(async () => {
      const held = (await membershipsOf(accountId)).filter(({ by_provider }) => by_provider);
      const wanted: Group[] = [];
      for (const name of names) wanted.push((await findByName(name)) ?? (await add(name)));
      const missingFrom = (others: Group[]) => (group: Group) => !others.some(({ id }) => id === group.id);
      await applyChanges(accountId, [
        ...wanted.filter(missingFrom(held)).map((group): Change => [group, { by_provider: 1 }]),
        ...held.filter(missingFrom(wanted)).map((group): Change => [group, { by_provider: 0 }]),
      ]);
    });
  }

  async function remove(group: Group): Promise<void> {
    async function empty(): Promise<void> {
      const members = db.read
        .selectFrom('group_members')
        .select('account_id')
        .where('group_id', '=', group.id);
      const ids = (await members.execute()).map(({ account_id }) => account_id);
      const steps = inSteps(db, ids, Math.ceil(db.engine.stepRows / CONNECTIONS_EACH));
      await writeEach(db, await Array.fromAsync(steps), (some) => takeOut(group, some));
    }
    await empty();
    await db.write(async (queries) => {
      await empty(); // Of those who joined meanwhile.
      await queries.deleteFrom('groups').where('id', '=', group.id).execute();
      await audit.record({ type: 'group.removed', details: { group: group.name } });
    });
  }

  /** Whoever put them in. */
  async function takeOut({ id, name }: Group, accountIds: string[]): Promise<void> {
    const members = db.read
      .deleteFrom('group_members')
      .where('group_id', '=', id)
      .where('account_id', 'in', accountIds);
    const left = (await members.returning('account_id').execute()).map(({ account_id }) => account_id);
    await audit.record(
      ...left.map((accountId) => ({ type: 'group.left' as const, accountId, details: { group: name } })),
    );
    await afterChange(left);
  }

  /** Every other change of membership passes through here. A move between two groups is judged by where it ends. */
  async function applyChanges(accountId: string, changes: Change[]): Promise<void> {
    let hasChanged = false;
    for (const change of changes) hasChanged = (await store(accountId, change)) || hasChanged;
    if (hasChanged) await afterChange([accountId]);
  }

  /** Gives whether the person joined or left. */
  function store(accountId: string, [group, change]: Change): Promise<boolean> {
    const key = { account_id: accountId, group_id: group.id };
    return db.write(async () => {
      const before = await sourcesOf(group, accountId);
      const after = { ...before, ...change };
      const isMember = hasSource(after);
      if (isMember) await db.upsert('group_members', key, after);
      else await db.delete('group_members', key);
      if (isMember === hasSource(before)) return false;
      const type = isMember ? 'group.joined' : 'group.left';
      await audit.record({ type, accountId, details: { group: group.name } });
      return true;
    });
  }

  async function sourcesOf({ id }: Group, accountId: string): Promise<Sources> {
    const { by_hand, by_provider } =
      (await membershipsOf(accountId)).find((one) => one.id === id) ?? NO_SOURCE;
    return { by_hand, by_provider };
  }

  return {
    membershipRows,
    add,
    findByName,
    named,
    list,
    namesOf,
    membershipsOf,
    setMembership,
    setProvided,
    remove,
  };
}

function hasSource({ by_hand, by_provider }: Sources): boolean {
  return by_hand + by_provider > 0;
}
