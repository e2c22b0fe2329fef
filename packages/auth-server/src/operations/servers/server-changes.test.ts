import { combinedResource, serverResource } from '@gatehouse/shared';
import { expect, test, vi } from 'vitest';
import { connect } from '../../../test/console.ts';
import { storedRows } from '../../../test/data-folder.ts';
import { outcome } from '../../../test/outcomes.ts';
import { catalogueOf, hostOf, REMOTE } from '../../../test/server-host.ts';
import { TestClient } from '../../../test/test-client.ts';
import { startTestServer } from '../../../test/test-server.ts';

const servers = { notes: REMOTE, 'notes-2': REMOTE };

/** Four clients, each connected in its own way. */
async function connectAll(server) {
  const [own, all] = [serverResource(server.issuer, 'notes'), combinedResource(server.issuer)];
  const wanted = {
    own: { resource: own, scope: 'notes:read' },
    both: { resource: all, scope: 'notes:read notes:write notes-2:read' },
    only: { resource: all, scope: 'openid notes:read' },
    other: { resource: all, scope: 'notes-2:read' },
  };
  const clients = {};
  for (const [name, params] of Object.entries(wanted)) {
    const client = TestClient.publish(server);
    const { refresh_token } = await client.connect(params);
    clients[name] = () => client.refresh(refresh_token);
  }
  return clients;
}

test('a name that is used again inherits nothing from the retired server', async () => {
  await using server = await startTestServer({ servers });
  const host = hostOf(server);
  const refresh = await connectAll(server);
  for (const name of Object.keys(servers)) await host.list(name, catalogueOf(['old']));
  await host.report([{ name: 'notes' }, { name: 'notes-2' }]);

  await server.reload({ servers: { 'notes-2': REMOTE } });
  expect(await server.services.serverChanges.retire('notes')).toEqual({ ended: 2, narrowed: 1 });
  await server.reload({ servers });

  expect(outcome(await refresh.own())).toBe('400 invalid_grant');
  expect(outcome(await refresh.only())).toBe('400 invalid_grant');
  expect((await refresh.both()).body.scope).toBe('notes-2:read');
  expect((await refresh.other()).body.scope).toBe('notes-2:read');
  const { consents, server_health } = storedRows(server.dataFolder);
  expect(consents.map(({ scope }) => scope)).toEqual(['notes-2:read', 'notes-2:read']);
  expect(server_health).toMatchObject([{ server: 'notes-2' }]);
  await host.list('notes', catalogueOf(['new']));
  expect([await host.inForce('notes'), await host.inForce('notes-2')]).toEqual([
    catalogueOf(['new']),
    catalogueOf(['old']),
  ]);
});

test('a connection that is revoked or narrowed meanwhile is neither counted nor audited again', async () => {
  await using server = await startTestServer({ servers });
  const { auditSearch, connections, serverChanges } = server.services;
  const terms = { resource: combinedResource(server.issuer), scopes: ['notes:read', 'notes-2:read'] };
  const revoked = await connect(server, server.alice, terms);
  const narrowed = await connect(server, server.alice, terms);
  const { mentioning } = connections;
  vi.spyOn(connections, 'mentioning').mockImplementationOnce(async function* (...wanted) {
    const steps = await Array.fromAsync(mentioning(...wanted));
    await connections.revokeByIds([revoked.id], 'a test');
    await connections.changeScopes([{ ...narrowed, scopes: ['notes-2:read'] }]);
    yield* steps;
  });

  expect(await serverChanges.retire('notes')).toEqual({ ended: 0, narrowed: 0 });
  const { items } = await auditSearch.search({ type: 'connection.changed' });
  expect(items.map(({ connection_id }) => connection_id)).toEqual([narrowed.id]);
});

test('consent that has outlived its connection goes too', async () => {
  await using server = await startTestServer({ servers });
  const { consents, serverChanges } = server.services;
  for (const resource of [serverResource(server.issuer, 'notes'), combinedResource(server.issuer)])
    await consents.remember(
      { accountId: server.alice.id, clientId: 'app', resource, scopes: ['openid', 'notes:read'] },
      [],
    );
  await serverChanges.retire('notes');
  expect(storedRows(server.dataFolder).consents).toEqual([]);
});

test('a connection that ends leaves its client’s consent to other servers', async () => {
  await using server = await startTestServer({ servers });
  const { consents, serverChanges } = server.services;
  const client = TestClient.publish(server);
  const parties = {
    accountId: server.alice.id,
    clientId: client.id,
    resource: combinedResource(server.issuer),
  };
  await client.connect({ resource: parties.resource, scope: 'notes:read' });
  await consents.remember({ ...parties, scopes: ['notes-2:read'] }, []);
  expect(await serverChanges.retire('notes')).toEqual({ ended: 1, narrowed: 0 });
  expect(await consents.allowed(parties)).toEqual(['notes-2:read']);
});

test('deleting an entry from the file destroys nothing', async () => {
  await using server = await startTestServer({ servers });
  const refresh = await connectAll(server);
  await server.reload({ servers: { 'notes-2': REMOTE } });
  await server.services.upkeep();
  await server.reload({ servers });
  expect((await refresh.own()).body.scope).toBe('notes:read');
  expect((await refresh.both()).body.scope).toBe('notes:read notes:write notes-2:read');
  expect(outcome(await refresh.only())).toBe('200');
});
