import { combinedResource } from '@gatehouse/shared';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addAdministrator, column, connect, openConsole } from '../../test/console.ts';
import { addConnections } from '../../test/many-connections.ts';
import { TestClient } from '../../test/test-client.ts';
import { FILES, startTestServer } from '../../test/test-server.ts';
import { MOST_BROWSED } from '../operations/clients/all-clients.ts';
import { preregister } from '../operations/clients/client-changes.ts';
import { deleteOldest } from '../platform/database/row-caps.ts';
import { STRETCH_STEPS, walk } from '../platform/database/steps.ts';
import { Passes } from './passes.ts';

const RULED = { resources: [{ ...FILES, grants: [{ everyone: true, scopes: ['files:read'] }] }] };
const CLOSED = { resources: [{ ...FILES, grants: [] }] };
const EDITOR = { id: 'editor', name: 'Editor', redirectUris: [], confidential: true };

const stepOf = ({ services }) => services.db.engine.stepRows;

const rowsIn = async ({ services }, table) =>
  (await services.db.read.selectFrom(table).selectAll().execute()).length;

/** Each statement that runs meanwhile, with how many rows it read or changed, and its transaction's number. */
async function statementsOf({ services: { db } }, act) {
  const executor = Object.getPrototypeOf(db.read.getExecutor());
  const { executeQuery } = executor;
  const seen = [];
  let transaction = 0;
  const { transact } = db.engine;
  const spies = [
    vi.spyOn(db.engine, 'transact').mockImplementation((work) =>
      transact.call(db.engine, (queries) => {
        transaction++;
        return work(queries);
      }),
    ),
    vi.spyOn(executor, 'executeQuery').mockImplementation(async function (query, ...rest) {
      const result = await executeQuery.call(this, query, ...rest);
      seen.push({ sql: query.sql, transaction, changed: Number(result.numAffectedRows ?? 0) });
      return result;
    }),
  ];
  await act().finally(() => spies.map((spy) => spy.mockRestore()));
  return seen;
}

/** Makes the next pass over the tokens wait in its first read of the people. */
function holdNextPass({ services: { db } }) {
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const executor = Object.getPrototypeOf(db.read.getExecutor());
  const { executeQuery } = executor;
  const spy = vi.spyOn(executor, 'executeQuery').mockImplementation(async function (query, ...rest) {
    if (query.sql.includes('from "cut_off_clients" where "client_id" in')) {
      spy.mockRestore();
      reached.resolve();
      await released.promise;
    }
    return executeQuery.call(this, query, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
  return { reached: reached.promise, release: released.resolve };
}

test('a start asks the database about many people at once', async () => {
  await using server = await startTestServer(RULED);
  const start = async () => (await statementsOf(server, () => server.restart())).length;
  await addConnections(server, 'few', 10, 1);
  const withTen = await start();
  await addConnections(server, 'many', 990, 1);

  expect(await start()).toBeLessThan(withTen + (6 * 990) / stepOf(server));
  await server.restart(CLOSED);
  expect(await rowsIn(server, 'revocations')).toBe(1000);
});

describe('saving the settings', () => {
  test('of many saves at once, only the last counts', async () => {
    await using server = await startTestServer(RULED);
    await addConnections(server, 'editor', 10);
    const saves = [CLOSED, RULED, CLOSED, CLOSED, RULED];

    const statements = await statementsOf(server, () =>
      Promise.all(saves.map((save) => server.reload(save))),
    );

    expect(await rowsIn(server, 'revocations')).toBe(0);
    expect(statements.filter((one) => one.sql.includes('with stretch'))).toHaveLength(1);
  });

  test('a long pass holds up no refresh, new key, revocation or later save, and that save ends it', async () => {
    await using server = await startTestServer(RULED);
    const client = TestClient.publish(server);
    await addConnections(server, 'editor', 3 * stepOf(server));
    const tokens = await client.connect();
    const pass = holdNextPass(server);
    const slip = server.reload(CLOSED);
    await pass.reached;

    const inForce = Promise.withResolvers();
    const mended = server.reload(RULED, inForce.resolve);
    await inForce.promise;
    await server.services.signingKeys.rotate();
    const { body } = await client.refresh(tokens.refresh_token);
    expect((await client.revoke(body.refresh_token)).status).toBe(200);
    expect(await rowsIn(server, 'revocations')).toBe(1);

    pass.release();
    await Promise.all([slip, mended]);
    expect(await rowsIn(server, 'revocations')).toBe(1 + stepOf(server));
  });

  test('a pass that fails for no outage is tried again after a minute', async () => {
    await using server = await startTestServer(RULED);
    await addConnections(server, 'editor', 10);
    const executor = Object.getPrototypeOf(server.services.db.read.getExecutor());
    const { executeQuery } = executor;
    const broken = vi.spyOn(executor, 'executeQuery').mockImplementation(function (query, ...rest) {
      if (query.sql.includes('with stretch')) throw new Error('no outage');
      return executeQuery.call(this, query, ...rest);
    });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    await server.reload(CLOSED).finally(() => broken.mockRestore());
    expect(await rowsIn(server, 'revocations')).toBe(0);

    vi.advanceTimersByTime(60_000);
    vi.useRealTimers();
    await expect.poll(() => rowsIn(server, 'revocations')).toBe(10);
  });

  test('however many requests outlive their settings during a pass, one more pass follows', async () => {
    const pass = vi.fn(async () => {
      if (pass.mock.calls.length === 1) for (let request = 0; request < 50; request++) passes.request();
    });
    const passes = new Passes(pass, () => false);
    passes.request();
    await passes.settled();
    expect(pass).toHaveBeenCalledTimes(2);
  });
});

test.for([
  ['removing a client', ({ services }) => services.clientChanges.remove('editor'), 'connections'],
  ['cutting it off', ({ services }) => services.clientChanges.cutOff(EDITOR), 'consents'],
  ['revoking a search', ({ services }) => services.allConnections.revoke({ text: 'edit' }), 'connections'],
  ['the sweep', ({ services }) => services.connections.deleteExpired(Date.now() * 2), 'connections'],
  ['forgetting consents', ({ services }) => services.consents.forgetAll({ client_id: 'editor' }), 'consents'],
  ['the audit log’s sweep', ({ services }) => services.audit.deleteBefore(Date.now() * 2), 'audit_events'],
])('%s deletes a step’s worth in each write, and all in the end', async ([, act, table]) => {
  await using server = await startTestServer();
  await preregister(server.services.registeredClients, EDITOR);
  const step = stepOf(server);
  await addConnections(server, 'editor', 2 * step + 10, 1);
  // This writes events, and leaves no token in use, whose consent would go with its connection.
  if (table !== 'connections') await server.services.connections.recall({ client_id: 'editor' }, 'a test');

  const statements = await statementsOf(server, () => act(server));

  const deletions = statements.filter((one) => one.sql.startsWith(`delete from "${table}"`));
  const writes = [...Map.groupBy(deletions, ({ transaction }) => transaction).values()];
  const sizes = writes.map((some) => some.reduce((sum, { changed }) => sum + changed, 0));
  expect(Math.max(...sizes)).toBe(step);
  expect(await rowsIn(server, table)).toBe(0);
});

test.for([
  ['a cut-off', ({ clientChanges }) => clientChanges.cutOff(EDITOR)],
  ['revoking all that match', ({ allConnections }) => allConnections.revoke({ clientId: 'editor' })],
])(
  '%s ends the tokens in use in its first write, however many idle connections and consents there are',
  async ([, act]) => {
    await using server = await startTestServer();
    const { connections } = server.services;
    const idle = 2 * stepOf(server);
    await addConnections(server, 'editor', idle, 1);
    await connections.recall({ client_id: 'editor' }, 'a test');
    const inUse = await connect(server, server.alice, { clientId: 'editor' });

    const statements = await statementsOf(server, async () =>
      expect(await act(server.services)).toBe(idle + 1),
    );

    const firstWrite = statements.find(({ changed }) => changed > 0);
    expect(firstWrite).toMatchObject({
      sql: expect.stringMatching(/^insert into "revocations"/),
      changed: 1,
    });
    expect(await server.services.db.find('revocations', { position: idle + 1 })).toMatchObject({
      id: inUse.id,
    });
    expect([await rowsIn(server, 'connections'), await rowsIn(server, 'consents')]).toEqual([0, 0]);
  },
);

test('a cap takes the oldest of its own rows, but none that is spared', async () => {
  await using server = await startTestServer();
  const { db } = server.services;
  const rows = ['other', 'spared', 'oldest', 'old', 'new', 'newest'].map((id_hash, expires_at) => ({
    kind: id_hash === 'other' ? 'other' : 'capped',
    id_hash,
    payload: '{}',
    expires_at,
  }));
  await db.write((queries) => queries.insertInto('artifacts').values(rows).execute());

  await deleteOldest(db, 'artifacts', 2, { among: sql`kind = 'capped'`, spared: sql`id_hash = 'spared'` });

  const left = await db.read.selectFrom('artifacts').select('id_hash').orderBy('expires_at').execute();
  expect(left.map(({ id_hash }) => id_hash)).toEqual(['other', 'spared', 'new', 'newest']);
});

test('a walk meets each wanted row once, across stretches that have none', async () => {
  await using server = await startTestServer();
  const { db } = server.services;
  const stretch = STRETCH_STEPS * stepOf(server);
  await addConnections(server, 'editor', 2 * stretch, 100);
  const rows = db.read.selectFrom('connections').select(['created_at', 'id']);
  const ids = (await rows.orderBy('created_at').orderBy('id').execute()).map(({ id }) => id);
  const found = async (wanted) =>
    (await Array.fromAsync(walk(db, rows, ['created_at', 'id'], wanted))).flat().map(({ id }) => id);

  expect(await found()).toEqual(ids);
  for (const id of [ids[stretch - 1], ids[stretch], ids.at(-1)])
    expect(await found(sql`id = ${id}`)).toEqual([id]);
});

describe('a few statements serve a whole step', () => {
  test('of the sweep, however thinly the expired rows are spread', async () => {
    await using server = await startTestServer();
    const { db, connections } = server.services;
    await addConnections(server, 'editor', 2 * STRETCH_STEPS * stepOf(server), 100);
    const few = sql`id like '00%'`;
    const expired = await db.write((queries) =>
      queries.updateTable('connections').set({ expires_at: 1 }).where(few).returning('id').execute(),
    );

    const statements = await statementsOf(server, () => connections.deleteExpired(2));

    const deletions = statements.filter((one) => one.sql.startsWith('delete'));
    expect(new Set(deletions.map(({ changed }) => changed))).toEqual(new Set([expired.length]));
    expect(await db.find('connections', { expires_at: 1 })).toBeUndefined();
  });

  test('of a group’s removal, which audits each member and recalls what they lose', async () => {
    const grants = [{ groups: ['team'], scopes: ['files:read'] }];
    await using server = await startTestServer({ resources: [{ ...FILES, grants }] });
    const { db, groups, auditSearch } = server.services;
    await addConnections(server, 'editor', 60, 2);
    const team = await groups.add('team');
    const join = sql`insert into group_members (account_id, group_id, by_hand, by_provider)
      select id, ${team.id}, 1, 1 from accounts where name like 'editor-%'`;
    await db.write((queries) => join.execute(queries));

    const statements = await statementsOf(server, () => groups.remove(team));

    expect(statements.filter((one) => one.sql.startsWith('delete from "group_members"')).length).toBeLessThan(
      20,
    );
    const { items } = await auditSearch.search({ type: 'group.left' });
    expect(new Set(items.map(({ account_name }) => account_name)).size).toBe(30);
    expect(await rowsIn(server, 'revocations')).toBe(60);
  });

  test('of a server’s removal, which leaves each connection and consent its other scopes', async () => {
    await using server = await startTestServer();
    const { db, serverChanges, settings } = server.services;
    const many = 2 * stepOf(server);
    await addConnections(server, 'editor', many, 1);
    const combined = {
      resource: combinedResource(settings.issuer),
      scope: sql`'gone:read kept:' || account_id`,
    };
    for (const table of ['connections', 'consents'])
      await db.write((queries) => queries.updateTable(table).set(combined).execute());

    const statements = await statementsOf(server, () => serverChanges.retire('gone'));

    expect(statements.length).toBeLessThan(80);
    for (const table of ['connections', 'consents']) {
      const rows = await db.read.selectFrom(table).selectAll().execute();
      expect(rows.filter((row) => row.scope === `kept:${row.account_id}`)).toHaveLength(many);
    }
    expect(await rowsIn(server, 'revocations')).toBe(many);
  });
});

describe('pages', () => {
  test('offering a personal token takes no more queries for many servers than for one', async () => {
    const resources = Array.from({ length: 20 }, (_, index) => ({ ...FILES, url: `${FILES.url}/${index}` }));
    await using server = await startTestServer({ resources });
    const offer = () => server.services.tokenChanges.offersTo(server.alice.id);
    const atOnce = vi.spyOn(server.services.db, 'rows');

    expect((await statementsOf(server, offer)).length + atOnce.mock.calls.length).toBeLessThan(10);
    expect(await offer()).toHaveLength(20);
  });

  test('Clients lists a very busy client without reading its connections, and its own page has them all', async () => {
    await using server = await startTestServer();
    await addAdministrator(server);
    const admin = await openConsole(server);
    await addConnections(server, 'busy', MOST_BROWSED + 100, 100);
    await addConnections(server, 'calm', MOST_BROWSED, 100);

    const list = await admin.open('/clients');

    expect(column(list, 'Connections')).toEqual(['Over 2,000', '2,000']);
    expect(column(list, 'Access')).toEqual(['See its access', 'Files files:read']);
    for (const page of ['/clients/show', '/clients/cut-off'])
      expect((await admin.open(page, { id: 'busy' })).text).toContain('2,100');
  });

  test('Access reads only the connections of the few who have a scope', async () => {
    const grants = [{ people: ['editor-7'], scopes: ['files:read'] }];
    await using server = await startTestServer({ resources: [{ ...FILES, grants }] });
    const { whoCan, settings } = server.services;
    await addConnections(server, 'editor', 2000);
    const ask = () => whoCan.connections({ resource: settings.resources[0], scope: 'files:read' });

    const statements = await statementsOf(server, ask);

    expect(statements.filter((one) => one.sql.includes('from "connections"'))).toHaveLength(1);
    expect((await ask()).items.map(({ accountName }) => accountName)).toEqual(Array(10).fill('editor-7'));
  });
});

describe('searches', () => {
  test('those that may read a whole table run apart from the requests', async () => {
    await using server = await startTestServer();
    const { db, auditSearch, allConnections, allClients } = server.services;
    const shared = vi.spyOn(db, 'read', 'get');
    const apart = vi.spyOn(db.engine.scans.getExecutor(), 'executeQuery');

    await auditSearch.search({ type: 'user', until: 1 });
    await auditSearch.types();
    await allClients.countConnected();
    await allConnections.count({});

    expect([apart.mock.calls.length, shared.mock.calls.length]).toEqual([4, 0]);
  });

  test('more slow ones than there are places hold up no write, and a faulty one harms no other', async () => {
    await using server = await startTestServer();
    const { db, audit } = server.services;
    const slow = sql`with recursive n(i) as (select 1 union all select i + 1 from n where i < 1000000)
      select count(*) as count from n`;
    const order = [];
    const scans = [1, 2, 3].map(() => slow.execute(db.scan).finally(() => order.push('scan')));
    await audit.record({ type: 'test.written' }).then(() => order.push('write'));

    await expect(sql`select nothing_of_the_kind`.execute(db.scan)).rejects.toThrow('nothing_of_the_kind');
    expect((await Promise.all(scans)).map(({ rows }) => rows[0].count)).toEqual([1e6, 1e6, 1e6]);
    expect(order[0]).toBe('write');
  });
});
