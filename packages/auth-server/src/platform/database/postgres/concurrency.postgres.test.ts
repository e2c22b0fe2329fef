import { setTimeout as sleep } from 'node:timers/promises';
import { queryPostgres, startDistantLink, testDatabase } from '@gatehouse/testkit';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { claimsOf, inParallel, outcome, tally } from '../../../../test/outcomes.ts';
import { repeatOnlyOnRealConflicts } from '../../../../test/repeat-every-write.ts';
import { addService } from '../../../../test/service-client.ts';
import { TestClient } from '../../../../test/test-client.ts';
import { ALICE, FILES, startTestServer } from '../../../../test/test-server.ts';
import { UnfitValue } from '../faults.ts';
import { prepare } from '../prepared.ts';

repeatOnlyOnRealConflicts();

const parts = new AsyncDisposableStack();
afterAll(() => parts.disposeAsync());
const database = parts.use(await testDatabase());
const link = parts.use(await startDistantLink(database.url, 2));
const grants = [
  { everyone: true, scopes: ['files:read'] },
  { groups: ['editors'], scopes: ['files:write'] },
];
const machines = { nightly: ['files:read'] };
const one = parts.use(
  await startTestServer({
    database: link.url,
    rate_limits: false,
    resources: [{ ...FILES, grants, machines }],
  }),
);
const [two, three] = await inParallel(2, async () =>
  parts.adopt(await one.startReplica(), ({ close }) => close()),
);

let turn = 0;
const any = { issuer: one.issuer, fetch: (url, init) => [one, two, three][turn++ % 3].fetch(url, init) };
const client = new TestClient(any, TestClient.publish(one).id);
const idOf = (tokens) => claimsOf(tokens).connection_id;

/** Does this in a write, and stops short of the commit. */
async function begin({ services }, act) {
  const [done, mayCommit] = [Promise.withResolvers(), Promise.withResolvers()];
  const write = services.db.write(async () => {
    done.resolve(await act(services));
    // PostgreSQL would end a silent one.
    while (await Promise.race([mayCommit.promise, sleep(500, true)])) await services.accounts.find('');
  });
  onTestFinished(() => mayCommit.resolve());
  await Promise.race([done.promise, write]);
  return {
    commit() {
      mayCommit.resolve();
      return write;
    },
  };
}

/** Follows the feed by its cursor, as a guard does. */
function follower() {
  const entries = [];
  let cursor = '';
  return {
    async catchUp() {
      const page = await (await any.fetch(`${one.issuer}/revocations?after=${cursor}`)).json();
      entries.push(...page.revocations);
      cursor = page.cursor;
    },
    refuses(tokens) {
      const { connection_id, connection_revision = 0 } = claimsOf(tokens);
      return entries.some(
        ({ id, below_revision = Infinity }) => id === connection_id && connection_revision < below_revision,
      );
    },
  };
}

async function newPerson(username, details) {
  const { id } = await one.accounts.add(username, ALICE.password, details);
  return { ...ALICE, id, username };
}

test('a write that stays open holds up no sign-in, refresh or revocation, on any replica', async () => {
  const { id } = await newPerson('bystander');
  const open = await begin(one, ({ accounts }) => accounts.setEmail(id, 'new@example.com'));
  const { body } = await client.refresh((await client.another().connect()).refresh_token);
  expect(outcome(await client.revoke(body.refresh_token))).toBe('200');
  await open.commit();
  expect((await one.accounts.find(id)).email).toBe('new@example.com');
});

test('a connection that a write holds keeps no other refresh waiting', async () => {
  const [held, free] = [await client.connect(), await client.connect()];
  const open = await begin(one, ({ connections }) => connections.revoke({ id: idOf(held) }, 'a test'));
  const onTwo = new TestClient(two, client.id);
  const late = onTwo.refresh(held.refresh_token);
  expect(outcome(await onTwo.refresh(free.refresh_token))).toBe('200');
  await open.commit();
  expect(outcome(await late)).toBe('400 invalid_grant');
});

test('two administrators who remove each other at once cannot both succeed', async () => {
  const admins = [await newPerson('first', { admin: true }), await newPerson('second', { admin: true })];
  const demote =
    ({ id }) =>
    async ({ accounts }) => {
      await accounts.setAdmin(id, false);
      if (!(await accounts.hasAdministrator())) throw new Error('the last one');
    };
  const writes = [await begin(one, demote(admins[0])), await begin(two, demote(admins[1]))];
  const results = await Promise.allSettled(writes.map(({ commit }) => commit()));
  expect(results.map(({ reason }) => reason?.message).sort()).toEqual(['the last one', undefined]);
  expect(await three.services.accounts.hasAdministrator()).toBe(true);
});

test('a consent whose session was checked just before the account was disabled leaves no connection', async () => {
  const person = await newPerson('leaver');
  const own = client.another();
  const page = await own.signIn({}, person);
  const disabling = await begin(one, ({ accountChanges }) => accountChanges.disable(person.id));
  const allowing = own.browser.submit(page, 'Allow');
  // Where it ends, nothing has stopped it, and the disabling has to notice.
  await Promise.race([allowing, sleep(1000)]);
  await disabling.commit();
  await allowing;
  expect(await one.services.connections.list({ account_id: person.id })).toEqual([]);
});

test('a machine that is cut off while its token is being stored does not get it', async () => {
  const { token } = await addService(one, 'nightly');
  const { recordTokens } = one.services.connections;
  vi.spyOn(one.services.connections, 'recordTokens').mockImplementationOnce(async (...issued) => {
    await recordTokens(...issued);
    await two.services.clientChanges.cutOff({ id: 'nightly', name: 'nightly', needsNoConsent: true });
  });
  expect(outcome(await token({ grant_type: 'client_credentials' }))).toBe('400 unauthorized_client');
  expect(await one.services.connections.list({ client_id: 'nightly' })).toEqual([]);
});

test('a revocation that commits late is not skipped by a guard that has read on meanwhile', async () => {
  const [slow, quick] = [await client.connect(), await client.connect()];
  const guard = follower();
  await guard.catchUp();
  const open = await begin(one, ({ connections }) => connections.revoke({ id: idOf(slow) }, 'a test'));
  const overtaking = new TestClient(two, client.id).revoke(quick.refresh_token);
  await Promise.race([overtaking, sleep(500)]);
  await guard.catchUp();
  expect(guard.refuses(slow)).toBe(false);

  await open.commit();
  expect(outcome(await overtaking)).toBe('200');
  await guard.catchUp();
  expect([guard.refuses(slow), guard.refuses(quick)]).toEqual([true, true]);
});

test.for([
  ['a revocation', ({ connections }, id) => connections.revoke({ account_id: id }, 'a test')],
  ['disabling', ({ accountChanges }, id) => accountChanges.disable(id)],
  ['the loss of a scope', ({ groups }, id, editors) => groups.setMembership(editors, id, false)],
])('no token of a client that refreshes without a pause outlives %s', async ([name, end]) => {
  const person = await newPerson(name.replaceAll(' ', '-'));
  const { groups } = one.services;
  const editors = await groups.named('editors').catch(() => groups.add('editors'));
  await groups.setMembership(editors, person.id, true);
  const issued = [await client.another().connect({ scope: 'files:read files:write' }, person)];
  const canWrite = ({ scope }) => scope?.includes('files:write');

  const racing = inParallel(3, async () => {
    for (;;) {
      const { body } = await client.refresh(issued.at(-1).refresh_token);
      if (!canWrite(body)) return body.error ?? body.scope;
      issued.push(body);
    }
  });
  await expect.poll(() => issued.length).toBeGreaterThan(6);
  await end(three.services, person.id, editors);
  for (const last of await racing) expect(last).toMatch(/^(invalid_grant|invalid_target|files:read)$/);
  const guard = follower();
  await guard.catchUp();
  expect(issued.filter((tokens) => !guard.refuses(tokens))).toEqual([]);
});

test('a revocation ends even if a refresh gets in during every try that lets it', async () => {
  let tokens = await client.connect();
  const { db, connections } = one.services;
  let refreshing = null;
  let tries = 0;
  await db.write(async () => {
    await connections.find(idOf(tokens));
    refreshing = new TestClient(two, client.id).refresh(tokens.refresh_token);
    if (++tries < 4) tokens = (await refreshing).body;
    else await sleep(300);
    await connections.revoke({ id: idOf(tokens) }, 'a test');
  });
  expect([tries, outcome(await refreshing)]).toEqual([4, '400 invalid_grant']);
});

test.for([
  ['swallows', () => {}],
  ['renames', () => Promise.reject(new Error('something else'))],
])('work that %s a conflict is still run again', async ([name, onError]) => {
  const { id } = await newPerson(name);
  const { db, accounts } = one.services;
  let tries = 0;
  await db.write(async () => {
    await accounts.find(id);
    if (++tries === 1)
      await queryPostgres(database.url, `update accounts set email = null where id = '${id}'`);
    await accounts.setEmail(id, 'kept@example.com').catch(onError);
  });
  expect([tries, (await accounts.find(id)).email]).toEqual([2, 'kept@example.com']);
});

test('writes that all read and change one row lose no change', async () => {
  await one.services.db.insertIfNew('sign_in_failures', { bucket: 'hot', count: 0, expires_at: 2 ** 52 });
  await inParallel(30, (index) => {
    const { db } = [one, two, three][index % 3].services;
    return db.write(async () => {
      const { count } = await db.find('sign_in_failures', { bucket: 'hot' });
      await db.update('sign_in_failures', { bucket: 'hot' }, { count: count + 1 });
    });
  });
  expect((await one.services.db.find('sign_in_failures', { bucket: 'hot' })).count).toBe(30);
});

test('a code has one winner, and a family one successor', async () => {
  const code = await client.code();
  expect(tally(await inParallel(9, () => client.redeem(code)))).toEqual({ 200: 1, '400 invalid_grant': 8 });
  const { refresh_token } = await client.connect();
  const responses = await inParallel(9, () => client.refresh(refresh_token));
  expect(tally(responses)).toEqual({ 200: 9 });
  expect(new Set(responses.map(({ body }) => body.refresh_token)).size).toBe(1);
});

test('rotations that come together share one message, and each is stored', async () => {
  const { connections, refreshTokens } = one.services;
  const wanted = { origin: 'consent', accountId: one.alice.id, clientId: client.id, clientName: 'Many' };
  const many = await inParallel(20, () =>
    connections.open({ ...wanted, resource: FILES.url, scopes: ['files:read'], signedInAt: 0 }),
  );
  const scopes = [`it's`, '\\', `');--`];
  const before = link.messages;
  const tokens = await Promise.all(many.map((each) => refreshTokens.verify(refreshTokens.format(each, 0))));
  await Promise.all(tokens.map((token) => refreshTokens.rotate(token, { scopes, grantable: [] })));
  // One read and one write, and whatever the replicas' timers asked meanwhile.
  expect(link.messages - before).toBeLessThan(10);
  const stored = await Promise.all(many.map(({ id }) => two.services.connections.find(id)));
  expect(stored).toMatchObject(many.map(({ id }) => ({ id, generation: 1, issuedScopes: scopes })));
});

test('reads that share a message each get their own rows, and a bad value fails alone', async () => {
  const { db } = one.services;
  const ids = ['a"b', 'NULL', '{,}', '\\', 'a\0b', ''];
  for (const id of ids)
    await db.insertIfNew('spent_challenges', { id, expires_at: 2 ** 52 + ids.indexOf(id) });
  const find = prepare(db, (queries, { id, now }) =>
    queries
      .selectFrom('spent_challenges')
      .select('expires_at')
      .where('id', '=', id)
      .where('expires_at', '>', now),
  );
  const found = ids.map((_, index) => [{ expires_at: 2 ** 52 + index }]);
  expect(await Promise.all([...ids, 'none'].map((id) => find({ id, now: 0 })))).toEqual([...found, []]);
  expect(await Promise.allSettled([0.5, 0].map((now) => find({ id: ids[0], now })))).toMatchObject([
    { reason: expect.any(UnfitValue) },
    { value: found[0] },
  ]);
});
