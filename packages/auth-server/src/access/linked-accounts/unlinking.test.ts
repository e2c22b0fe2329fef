import { expect, test } from 'vitest';
import { DAY, MINUTE, passSeconds } from '../../../test/clock.ts';
import { holdReply, startLinkedServer, using } from './test/linked-server.ts';

const rowsOf = ({ services }) => services.db.read.selectFrom('linked_accounts').select('name').execute();
const unlinkCode = ({ services, alice }) =>
  services.linkedAccounts.unlink({ account_id: alice.id, name: 'code' }, 'a test');

/** Also waits for the server's own turn at it, which may hold the lease. */
const untilRevoked = (server, service) =>
  expect.poll(() => server.services.revokeUnlinked().then(() => service.revoked)).toEqual(['ada']);

test('unlinking stops use, tells the feed, revokes at the service and deletes the secret', async () => {
  const { server, service, ask, get, feedNames, events } = await startLinkedServer();
  const { body } = await ask('code');
  expect([await unlinkCode(server), await unlinkCode(server)]).toEqual([true, false]);
  expect([await get('code'), await feedNames(body), await get('search')]).toEqual([
    'link',
    true,
    'key-of-alice',
  ]);
  await expect.poll(() => rowsOf(server)).toEqual([{ name: 'search' }]);
  expect(service.revoked).toEqual(['ada']);
  expect(await events()).toEqual([{ act: 'unlinked', service: 'code', reason: 'a test' }]);
});

test.for(['disable', 'remove'])('to %s a person unlinks all their accounts', async (act) => {
  const { server, service, ask, get, feedNames } = await startLinkedServer();
  const { body } = await ask('search');
  await server.services.accountChanges[act](server.alice.id);
  expect([await get('search'), await feedNames(body)]).toEqual(['403 invalid_grant', true]);
  await untilRevoked(server, service);
  await expect.poll(() => rowsOf(server)).toEqual([]);
});

test('a service that is down hears of an unlinking later', async () => {
  const { server, service, events } = await startLinkedServer();
  service.isDown = true;
  await unlinkCode(server);
  await server.services.revokeUnlinked();
  await expect.poll(events).toMatchObject([{ act: 'unlinked' }, { act: 'failed' }]);
  service.isDown = false;
  await expect
    .poll(async () => (await server.services.db.find('linked_accounts', { name: 'code' })).lease)
    .toBe(null);
  passSeconds(MINUTE);
  await untilRevoked(server, service);
});

test.for([
  ['unlinked', unlinkCode, 'link'],
  [
    'cut off',
    ({ services, alice }) => services.connections.revoke({ account_id: alice.id }, ''),
    '403 invalid_grant',
  ],
])('someone who is %s during a refresh is given nothing', async ([, end, answer]) => {
  const { server, service, ask, get } = await startLinkedServer();
  const refused = (await ask('code')).body.version;
  const reply = holdReply(service);
  const asking = get('code', { refused });
  await reply.arrived;
  await end(server);
  reply.release();
  expect(await asking).toBe(answer);
});

test('linking again recalls the earlier credential, and revokes nothing', async () => {
  const { server, service, ask, get, link, feedNames } = await startLinkedServer();
  const { body } = await ask('code');
  await link('bob');
  await server.services.revokeUnlinked();
  expect([await feedNames(body), await get('code'), service.revoked]).toEqual([true, 'bob', []]);
});

test.for([{ resource: 'https://other.example/mcp' }, { issuer: 'https://other.example' }])(
  'a change to %j unlinks, and changing it back within a week restores',
  async (change) => {
    const { server, oauth, settings, ask, gives, get, feedNames } = await startLinkedServer();
    const changed = {
      linked_accounts: { ...settings.linked_accounts, code: { oauth: { ...oauth, ...change } } },
    };
    const { body } = await ask('code');
    await server.reload(changed);
    expect([await get('code'), await feedNames(body)]).toEqual(['link', true]);
    expect(await server.services.linkedAccountLists.of(server.alice.id)).toMatchObject([{ name: 'search' }]);

    await server.reload();
    const again = await ask('code');
    expect([gives(again), await feedNames(again.body)]).toEqual(['ada', false]);

    await server.reload(changed);
    await server.services.db.deleteExpired('linked_accounts', Date.now() + 8 * DAY * 1000);
    expect(await rowsOf(server)).toEqual([{ name: 'search' }]);
  },
);

test('a mistyped client id spends no refresh token', async () => {
  const { server, service, oauth, settings, ask, get } = await startLinkedServer();
  const refused = (await ask('code')).body.version;
  const code = { oauth: { ...oauth, client_id: 'typo' } };
  await server.reload({ linked_accounts: { ...settings.linked_accounts, code } });
  expect([await get('code', { refused }), service.spent]).toEqual(['link', []]);
  await server.reload();
  expect(await get('code', { refused })).toBe('ada');
});

test('a server that the settings no longer name must let go of the secret', async () => {
  const { server, settings, ask, feedNames } = await startLinkedServer();
  const [code, search] = [(await ask('code')).body, (await ask('search')).body];
  await server.reload({ servers: { ...settings.servers, code: using('search') } });
  expect([await feedNames(code), await feedNames(search)]).toEqual([true, false]);
  expect(await server.services.linkedAccountLists.of(server.alice.id)).toMatchObject([
    { uses: [] },
    { uses: [{}] },
  ]);
});
