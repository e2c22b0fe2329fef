import { expect, onTestFinished, test, vi } from 'vitest';
import { passSeconds } from '../../../test/clock.ts';
import { addAdministrator, column, openConsole } from '../../../test/console.ts';
import { claimsOf, inParallel, outcome } from '../../../test/outcomes.ts';
import { addService, feedRefuses } from '../../../test/service-client.ts';
import { CALLBACK, TestClient } from '../../../test/test-client.ts';
import { FILES, NOTES, shareTestServer } from '../../../test/test-server.ts';
import { preregister } from '../../operations/clients/client-changes.ts';

const GRANT = { grant_type: 'client_credentials' };
const BOTH = ['files:read', 'files:write'];
const server = await shareTestServer();
const list = (machines) => server.reload({ resources: [{ ...FILES, machines }, NOTES] });

async function machine(id, scopes = BOTH) {
  await list({ [id]: scopes });
  const service = await addService(server, id);
  return { ...service, ask: (params) => service.token({ ...GRANT, ...params }) };
}

test('a listed client gets a token of its own, marked as a machine’s, with no refresh token', async () => {
  const { body } = await (await machine('nightly')).ask();
  expect(body).toEqual({
    access_token: expect.any(String),
    token_type: 'Bearer',
    expires_in: 3600,
    scope: BOTH.join(' '),
  });
  const claims = claimsOf(body);
  expect(claims).toMatchObject({
    sub: 'nightly',
    client_id: 'nightly',
    aud: FILES.url,
    subject_type: 'machine',
  });
  expect(claims).not.toHaveProperty('preferred_username');
});

test('it gets no more than is listed, and nothing where it is not listed', async () => {
  const { ask } = await machine('reader', ['files:read']);
  expect((await ask({ scope: 'files:read files:write openid' })).body.scope).toBe('files:read');
  expect(outcome(await ask({ scope: 'files:write' }))).toBe('400 invalid_scope');
  expect(outcome(await ask({ resource: NOTES.url }))).toBe('400 unauthorized_client');
  expect(outcome(await ask({ resource: [FILES.url, NOTES.url] }))).toBe('400 invalid_target');
  expect(outcome(await ask({ client_secret: 'wrong' }))).toBe('401 invalid_client');
});

test('a misspelt scope gets the default, never everything', async () => {
  const { ask } = await machine('typist');
  expect((await ask({ scope: 'files:raed' })).body.scope).toBe('files:read');
});

test('listing a machine changes nothing for people', async () => {
  await machine('bystander');
  expect(claimsOf(await TestClient.publish(server).connect())).not.toHaveProperty('subject_type');
});

test('a public client is refused even if listed, and even with an empty secret', async () => {
  await preregister(server.services.registeredClients, {
    id: 'open',
    name: 'Open',
    redirectUris: [CALLBACK],
  });
  const published = TestClient.publish(server, { grant_types: ['authorization_code', 'client_credentials'] });
  await list({ open: BOTH, [published.id]: BOTH });
  const client = new TestClient(server, 'open');
  const answers = [
    await client.post('/token', GRANT),
    await client.post('/token', GRANT, { authorization: `Basic ${btoa('open:')}` }),
    await published.post('/token', GRANT),
  ];
  expect(answers.map(outcome)).toEqual(Array(3).fill('400 unauthorized_client'));
});

test('a client cannot pass for the person whose id it has', async () => {
  expect(outcome(await (await machine(server.alice.id)).ask())).toBe('400 unauthorized_client');
});

test('many tokens share one connection, which the console shows', async () => {
  const { ask } = await machine('busy');
  const answers = await inParallel(10, () => ask());
  expect(new Set(answers.map(({ body }) => claimsOf(body).connection_id)).size).toBe(1);
  await addAdministrator(server);
  const page = await (await openConsole(server)).open('/connections', { client: 'busy' });
  expect(column(page, 'Person')).toEqual(['Machine']);
});

test('a token asked for soon after the last needs no write, and ends with it', async () => {
  const { ask } = await machine('eager');
  passSeconds(0);
  const first = claimsOf((await ask()).body);
  const recordTokens = vi.spyOn(server.services.connections, 'recordTokens');
  onTestFinished(() => recordTokens.mockRestore());

  passSeconds(35);
  const { body } = await ask();
  expect([body.expires_in, claimsOf(body).exp]).toEqual([3565, first.exp]);
  expect(recordTokens).not.toHaveBeenCalled();
  expect((await ask({ scope: 'files:read' })).body).toMatchObject({ expires_in: 3600, scope: 'files:read' });

  passSeconds(1);
  expect(claimsOf((await ask()).body)).toMatchObject({
    connection_id: first.connection_id,
    exp: first.exp + 36,
  });
  expect(recordTokens).toHaveBeenCalled();
});

test('a token asked for soon after the last follows the rules of the moment', async () => {
  const { ask } = await machine('changing', ['files:read']);
  await ask({ scope: 'files:read' });
  await list({ changing: BOTH });
  const claims = claimsOf((await ask({ scope: 'files:read' })).body);
  expect([claims.grantable_scope, await feedRefuses(server, claims)]).toEqual(['files:write', false]);
  await list({ changing: ['files:write'] });
  expect(outcome(await ask({ scope: 'files:read' }))).toBe('400 invalid_scope');
  expect(await feedRefuses(server, claims)).toBe(true);
});

test('a token is recorded if its connection still shows other rules, as before the pass has reached it', async () => {
  const { ask } = await machine('early');
  const { db, connections } = server.services;
  const id = claimsOf((await ask({ scope: 'files:read' })).body).connection_id;
  await db.update('connections', { id }, { grantable_scope: 'files:read' });
  await ask({ scope: 'files:read' });
  expect((await connections.find(id)).grantableScopes).toEqual(['files:read', 'files:write']);
});

test('no token of a machine that asks without a pause outlives its secret', async () => {
  const { ask } = await machine('restless');
  const issued = [];
  const asking = inParallel(8, async () => {
    for (let answer = await ask(); answer.status === 200; answer = await ask()) issued.push(answer.body);
  });
  await expect.poll(() => issued.length).toBeGreaterThan(20);
  await server.services.clientChanges.replaceSecret('restless');
  await asking;
  const refused = await Promise.all(issued.map((body) => feedRefuses(server, claimsOf(body))));
  expect(new Set(refused)).toEqual(new Set([true]));
});

test.for([
  ['the client is removed', (id) => server.services.clientChanges.remove(id)],
  ['its secret is replaced', (id) => server.services.clientChanges.replaceSecret(id)],
  ['it is taken off the list', () => list({})],
  ['its scopes are cut', (id) => list({ [id]: ['files:read'] })],
  ['it revokes the token', (_id, service, token) => service.post('/revoke', { token })],
])('guards refuse its token once %s', async ([when, act]) => {
  const id = when.replaceAll(' ', '-');
  const service = await machine(id);
  const { body } = await service.ask();
  expect(await feedRefuses(server, claimsOf(body))).toBe(false);
  await act(id, service, body.access_token);
  expect(await feedRefuses(server, claimsOf(body))).toBe(true);
});
