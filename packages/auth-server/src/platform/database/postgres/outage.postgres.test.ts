import { queryPostgres } from '@gatehouse/testkit';
import { Client } from 'pg';
import { afterAll, afterEach, expect, onTestFinished, test } from 'vitest';
import { HOUR, passSeconds } from '../../../../test/clock.ts';
import { startDatabaseRelay } from '../../../../test/database-relay.ts';
import { outcome } from '../../../../test/outcomes.ts';
import { TestClient } from '../../../../test/test-client.ts';
import { ALICE, FILES, NOTES, shareTestServer } from '../../../../test/test-server.ts';
import { createAuditSearch } from '../../audit/audit-search.ts';
import { UnfitValue } from '../faults.ts';

const relay = await startDatabaseRelay();
afterAll(relay.close);
const server = await shareTestServer({ database: relay.url, rate_limits: true });
const client = TestClient.publish(server);
const statusOf = async (path) => (await server.fetch(server.issuer + path)).status;

async function mend() {
  relay.mend();
  await expect.poll(() => statusOf('/readyz'), { timeout: 10_000 }).toBe(200);
}
afterEach(mend);

test.for([
  ['refuses connections', 'lose request'],
  ['hangs', 'hang'],
])('while the database %s, what needs it gets 503 and the rest is served', async ([, fate]) => {
  const { refresh_token } = await client.connect();
  relay.onRequest = () => fate;
  const open = ['/healthz', '/jwks', '/.well-known/oauth-authorization-server'];
  const [served, first] = await Promise.all([Promise.all(open.map(statusOf)), client.refresh(refresh_token)]);
  expect(served).toEqual([200, 200, 200]);
  expect([outcome(first), first.headers.get('retry-after')]).toEqual(['503 temporarily_unavailable', '5']);

  // Only those who met the outage first have waited for a timeout.
  const since = performance.now();
  const later = await Promise.all([
    client.refresh(refresh_token),
    client.revoke(refresh_token),
    new TestClient(server, 'unknown').redeem('code'),
    client.open(),
    server.fetch(`${server.issuer}/readyz`),
    server.fetch(`${server.issuer}/revocations`),
  ]);
  expect(performance.now() - since).toBeLessThan(3000);
  expect(later.map(({ status, headers }) => `${status} ${headers.get('retry-after')}`)).toEqual(
    Array(6).fill('503 5'),
  );
  expect(JSON.stringify(server.logs)).not.toContain(new URL(relay.url).password);

  await mend();
  passSeconds(HOUR);
  expect(outcome(await client.refresh(refresh_token))).toBe('200');
});

test('a refresh waits only once for a table that stays locked', async () => {
  const { refresh_token } = await client.connect();
  const holder = new Client(relay.directUrl);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query('begin; lock table connections');

  const since = performance.now();
  expect(outcome(await client.refresh(refresh_token))).toBe('503 temporarily_unavailable');
  expect(performance.now() - since).toBeLessThan(7000);

  await holder.query('rollback');
  expect(outcome(await client.refresh(refresh_token))).toBe('200');
});

test.for(['lose request', 'lose reply'])(
  'a refresh whose commit meets "%s" signs nobody out, however long the outage',
  async (fate) => {
    const { refresh_token } = await client.connect();
    relay.onRequest = (message) => message.includes('commit\0') && fate;
    const { status, body } = await client.refresh(refresh_token);
    expect(status).toBe(200);
    await mend();
    passSeconds(HOUR);
    expect(outcome(await client.refresh(body.refresh_token))).toBe('200');
  },
);

test('a revocation whose commit is lost is not reported as done', async () => {
  const { refresh_token } = await client.connect();
  relay.onRequest = (message) => message.includes('commit\0') && 'lose request';
  expect(outcome(await client.revoke(refresh_token))).toBe('503 temporarily_unavailable');
});

test('wherever in a request the database is lost, the answer is 503', { timeout: 120_000 }, async () => {
  const answers = new Set();
  const watched = {
    issuer: server.issuer,
    /** Loses the database at the first query, then at the second, and so on until the request gets through. */
    async fetch(url, init) {
      for (let allowed = 0; ; allowed++) {
        let left = allowed;
        // Commits are let through, and so is all that follows one: a second try would find its code spent.
        relay.onRequest = (message) => {
          if (message.includes('commit\0')) left = Infinity;
          return left-- <= 0 && 'lose request';
        };
        const response = await server.fetch(url, init);
        if (left >= 0) return response;
        answers.add(response.status);
        relay.onRequest = () => {};
        await statusOf('/readyz');
      }
    },
  };
  const unlucky = new TestClient(watched, client.id);
  const { refresh_token } = await unlucky.connect({}, ALICE);
  const { body } = await unlucky.refresh(refresh_token);
  expect(outcome(await unlucky.revoke(body.access_token))).toBe('200');
  expect([...answers]).toEqual([503]);
});

test('a database that takes no writes, like a standby, gives 503 until it is promoted', async () => {
  const { refresh_token } = await client.connect();
  const name = new URL(relay.directUrl).pathname.slice(1);
  const alter = (change) =>
    queryPostgres(new URL('postgres', relay.directUrl).href, `alter database ${name} ${change}`);
  await alter('set default_transaction_read_only = on');
  await mend();
  const refused = await client.refresh(refresh_token).finally(() => alter('reset all'));
  expect(outcome(refused)).toBe('503 temporarily_unavailable');
  await expect.poll(async () => outcome(await client.refresh(refresh_token))).toBe('200');
});

test('settings that change during an outage are put in force after it', async () => {
  relay.onRequest = () => 'lose request';
  const reloaded = server.reload({ resources: [FILES, NOTES] });
  await expect
    .poll(() => server.logs.map(({ msg }) => msg))
    .toContain('the new settings wait for the database');
  await mend();
  await reloaded;
  expect(server.services.settings.resources).toHaveLength(2);
});

test('a number that the database cannot compare is the sender’s fault, and no outage', async () => {
  const after = Buffer.from('[1e99]').toString('base64url');
  await expect(createAuditSearch(server.services.db).search({}, { after })).rejects.toThrow(UnfitValue);
});
