import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { claimsOf, outcome } from '../../../../test/outcomes.ts';
import { CALLBACK, TestClient } from '../../../../test/test-client.ts';
import { ALICE, FILES, shareTestServer } from '../../../../test/test-server.ts';
import { preregister } from '../../../operations/clients/client-changes.ts';
import { likely, prepareReadAhead } from './read-ahead.ts';

const grants = [{ groups: ['editors', 'readers'], scopes: ['files:read'] }];
const server = await shareTestServer({ resources: [{ ...FILES, grants, claims: ['groups'] }] });
const { db, accounts, groups, connections, registeredClients } = server.services;
const alice = await accounts.findByName(ALICE.username);
for (const name of ['readers', 'editors']) await groups.setMembership(await groups.add(name), alice.id, true);
await preregister(registeredClients, { id: 'registered', name: 'Registered', redirectUris: [CALLBACK] });
const client = new TestClient(server, TestClient.publish(server).id);

const TABLES = /"(signing_keys|connections|accounts|group_members|clients|remote_documents)"/;

test.for([
  ['with a metadata document', client],
  ['that is registered', new TestClient(server, 'registered')],
])('a refresh under rules, by a client %s, is one read and one write', async ([, one]) => {
  let tokens = await one.connect();
  const query = vi.spyOn(Client.prototype, 'query');
  onTestFinished(() => query.mockRestore());
  async function statementsOfRefresh() {
    query.mockClear();
    tokens = (await one.refresh(tokens.refresh_token)).body;
    return query.mock.calls.filter(([text]) => TABLES.test(text)).length;
  }
  // The server's own upkeep may be counted with the first.
  await expect.poll(statementsOfRefresh).toBe(2);
  expect(claimsOf(tokens)).toMatchObject({
    sub: alice.id,
    scope: 'files:read',
    groups: ['editors', 'readers'],
  });
});

test('a look at the format of the database spares what was read ahead', async () => {
  const { refresh_token } = await client.connect();
  await sleep(1000);
  const query = vi.spyOn(Client.prototype, 'query');
  onTestFinished(() => query.mockRestore());
  await client.refresh(refresh_token);
  const texts = query.mock.calls.map(([text]) => text);
  expect(texts).toContainEqual(expect.stringContaining('"kysely_migration"'));
  expect(texts.filter((text) => text.includes('"group_members"'))).toHaveLength(1);
});

test('a refresh whose body comes late reads as it goes', async () => {
  const { refresh_token } = await client.connect();
  const form = String(
    new URLSearchParams({ grant_type: 'refresh_token', client_id: client.id, refresh_token }),
  );
  const answered = Promise.withResolvers();
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  const sending = request(`${server.issuer}/token`, { method: 'POST', headers }, answered.resolve);
  sending.write(form.slice(0, -80));
  await sleep(50);
  sending.end(form.slice(-80));
  expect(claimsOf(await json(await answered.promise))).toMatchObject({ sub: alice.id, scope: 'files:read' });
});

test('what was read for one token does not vouch for another, or for another client', async () => {
  const [kept, ended] = [await client.connect(), await client.connect()];
  await client.revoke(ended.refresh_token);
  const response = await server.fetch(`${server.issuer}/token`, {
    method: 'POST',
    body: new URLSearchParams({
      other_refresh_token: kept.refresh_token,
      grant_type: 'refresh_token',
      client_id: client.id,
      refresh_token: ended.refresh_token,
    }),
  });
  expect(await response.json()).toMatchObject({ error: 'invalid_grant' });
  expect(outcome(await new TestClient(server, 'registered').refresh(kept.refresh_token))).toBe(
    '400 invalid_grant',
  );
  expect(outcome(await client.refresh(kept.refresh_token))).toBe('200');
});

test('groups that were read for another token do not outlast a recall', async () => {
  const [decoy, used] = [await client.connect(), await client.connect()];
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const { find } = connections;
  const stillTime = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  const held = vi.spyOn(connections, 'find').mockImplementationOnce((id) => {
    reached.resolve();
    return released.promise.then(() => find(id));
  });
  const editors = await groups.findByName('editors');
  onTestFinished(async () => {
    for (const spy of [stillTime, held]) spy.mockRestore();
    await groups.setMembership(editors, alice.id, true);
  });

  const answer = client.post('/token', {
    other_refresh_token: decoy.refresh_token,
    grant_type: 'refresh_token',
    refresh_token: used.refresh_token,
  });
  await reached.promise;
  await groups.setMembership(editors, alice.id, false);
  released.resolve();
  expect(claimsOf((await answer).body).groups).toEqual(['readers']);
});

test('a large body that is refused unread leaves its connection fit for the next request', async () => {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  async function statusOf(path, method, body) {
    const sending = request(server.issuer + path, { agent, method, signal: AbortSignal.timeout(3000) });
    const [response] = await once(sending.end(body), 'response');
    return response.resume().statusCode;
  }
  expect(await statusOf('/token', 'POST', 'x'.repeat(300_000))).toBe(400);
  expect(await statusOf('/jwks', 'GET')).toBe(200);
});

const readAhead = prepareReadAhead(db, connections.rowsById, ({ account_id }) => [
  likely(accounts.rowsById, { id: account_id }),
  likely(groups.membershipRows, { accountId: account_id }),
]);

test('rows that are read ahead are those that each read gives', async () => {
  const id = claimsOf(await client.connect()).connection_id;
  const answers = [...(await readAhead({ id })), ...(await readAhead({ id: 'none' }))];
  expect(answers.map(({ rows }) => rows.length)).toEqual([1, 1, 2, 0]);
  for (const { read, values, rows } of answers) expect(rows).toEqual(await read(values));
});

test.for([
  ['has written', () => db.write(async () => {})],
  ['has read another row', () => accounts.find('another')],
  ['has run a query', () => connections.list({ client_id: 'another' })],
  ['has waited', () => sleep(300)],
])('a request that %s reads again', async ([, act]) => {
  const id = claimsOf(await client.connect()).connection_id;
  const answers = await readAhead({ id });
  await connections.revokeByIds([id], 'meanwhile');
  await db.knownRows.during(answers, async () => {
    expect(await connections.find(id)).toMatchObject({ id });
    await act();
    expect(await connections.find(id)).toBeUndefined();
  });
});
