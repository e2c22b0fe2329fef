import { expect, onTestFinished, test, vi } from 'vitest';
import { passSeconds } from '../../../test/clock.ts';
import { connect } from '../../../test/console.ts';
import { addConnections } from '../../../test/many-connections.ts';
import { NOTES, startTestServer } from '../../../test/test-server.ts';
import { preregister } from '../../operations/clients/client-changes.ts';
import { createAuditSearch } from '../../platform/audit/audit-search.ts';
import { STRETCH_STEPS } from '../../platform/database/steps.ts';

const column = async ({ db }, table, name) =>
  (await db.read.selectFrom(table).select(name).execute()).map((row) => row[name]).sort();

async function wholeFeed({ revocations }, after = '') {
  const page = await revocations.after(after);
  return page.more
    ? [...page.revocations, ...(await wholeFeed({ revocations }, page.cursor))]
    : page.revocations;
}

test.for([
  ['revoked', ({ services }) => services.clientChanges.remove('editor'), false],
  ['recalled', (server) => server.reload({ resources: [NOTES] }), true],
])(
  'thousands of connections are %s in a few statements a step, and none is missed',
  async ([ending, act, stay]) => {
    await using server = await startTestServer();
    const { db, registeredClients } = server.services;
    const { stepRows } = db.engine;
    const many = STRETCH_STEPS * stepRows + 10;
    const left = stay ? many : 0;
    await preregister(registeredClients, {
      id: 'editor',
      name: 'Editor',
      redirectUris: [],
      confidential: true,
    });
    await addConnections(server, 'editor', many);
    const ids = await column(server.services, 'connections', 'id');
    const statements = vi.spyOn(Object.getPrototypeOf(db.read.getExecutor()), 'compileQuery');
    onTestFinished(() => statements.mockRestore());

    await act(server);

    expect(statements.mock.calls.length).toBeLessThan(50 + (20 * many) / stepRows);
    expect((await wholeFeed(server.services)).map(({ id }) => id).sort()).toEqual(ids);
    const { items } = await createAuditSearch(db).search(
      { type: `connection.${ending}` },
      { size: 2 * many },
    );
    expect(items.map(({ connection_id }) => connection_id).sort()).toEqual(ids);
    expect(await column(server.services, 'connections', 'id')).toHaveLength(left);
    expect(await column(server.services, 'consents', 'account_id')).toHaveLength(left / 10);
  },
);

test('revoking all that match spares a person who has signed in again meanwhile', async () => {
  await using server = await startTestServer();
  const { allConnections, connections } = server.services;
  await connect(server, server.alice);
  const { revokeByIds } = connections;
  const again = [];
  vi.spyOn(connections, 'revokeByIds').mockImplementationOnce(async (...given) => {
    const count = await revokeByIds(...given);
    passSeconds(1);
    again.push((await connect(server, server.alice)).id);
    return count;
  });

  expect(await allConnections.revoke({})).toBe(1);
  expect(await column(server.services, 'connections', 'id')).toEqual(again);
});

test('an ending is audited with its own names, whatever they hold, and spares other consents', async () => {
  await using server = await startTestServer();
  const { db, audit, connections, consents } = server.services;
  const [clientName, reason] = ['"Ünï\\code"\n\', 🙂', 'a "reason"'];
  const ended = await connect(server, server.alice, { clientName });
  const kept = await connect(server, server.alice, { resource: NOTES.url });
  for (const connection of [ended, kept]) await consents.remember(connection, []);

  const actor = { name: 'root', address: '198.51.100.9' };
  expect(await audit.actingAs(actor, () => connections.revokeByIds([ended.id, 'unknown'], reason))).toBe(1);

  expect((await createAuditSearch(db).search({ type: 'connection' })).items).toMatchObject([
    {
      actor: 'root',
      address: actor.address,
      account_id: server.alice.id,
      account_name: 'alice',
      client_id: ended.clientId,
      connection_id: ended.id,
      resource: ended.resource,
      details: { client_name: clientName, reason },
    },
  ]);
  expect(await column(server.services, 'consents', 'resource')).toEqual([NOTES.url]);
});
