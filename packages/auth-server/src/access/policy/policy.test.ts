import { request } from 'node:http';
import { describe, expect, test, vi } from 'vitest';
import { outputOf } from '../../../test/command.ts';
import { addAdministrator, column, openConsole } from '../../../test/console.ts';
import { boxesOn, claimsOf, landing, outcome } from '../../../test/outcomes.ts';
import { Person } from '../../../test/person.ts';
import { feedRefuses } from '../../../test/service-client.ts';
import { CALLBACK, encode, TestClient, WEB_CALLBACK } from '../../../test/test-client.ts';
import { FILES, shareTestServer } from '../../../test/test-server.ts';
import { preregister } from '../../operations/clients/client-changes.ts';
import { DEVICE_GRANT } from '../clients/client.ts';

const BOTH = { scope: 'files:read files:write' };
const READERS = { groups: ['readers'], scopes: ['files:read'] };
const WRITERS = { groups: ['WRITERS'], scopes: ['files:write'] };

const server = await shareTestServer();
const groups = {
  readers: await server.services.groups.add('Readers'),
  writers: await server.services.groups.add('Writers'),
};
await addAdministrator(server);

const useRules = (rules) => server.reload({ resources: [{ ...FILES, ...rules }] });
const setMember = (person, name, isMember) =>
  server.services.groups.setMembership(groups[name], person.id, isMember);

async function memberOf(...names) {
  const person = await Person.add(server);
  for (const name of names) await setMember(person, name, true);
  return person;
}

async function scopeFor(person, client = TestClient.publish(server)) {
  const page = await client.signIn(BOTH, person.credentials);
  if (landing(page) !== 'consent') return landing(page);
  return claimsOf(await client.connect(BOTH, person.credentials)).scope;
}

describe('at consent', () => {
  test('grants add up, and what is not granted is refused', async () => {
    const [byName, byId, nobody] = [await memberOf('readers'), await memberOf(), await memberOf()];
    const people = [` ${byName.username.toUpperCase()} `, byId.id];
    await useRules({ grants: [READERS, WRITERS, { people, scopes: ['files:write'] }] });
    expect(await scopeFor(await memberOf('readers'))).toBe('files:read');
    expect(await scopeFor(await memberOf('readers', 'writers'))).toBe(BOTH.scope);
    expect(await scopeFor(byName)).toBe(BOTH.scope);
    expect(await scopeFor(byId)).toBe('files:write');
    expect(await scopeFor(nobody)).toBe('403 access_denied');
  });

  test('an empty list of grants admits nobody, and a name that is another’s id gains nothing', async () => {
    const person = await memberOf('readers');
    await useRules({ grants: [] });
    expect(await scopeFor(person)).toBe('403 access_denied');
    await useRules({ grants: [{ people: [person.id], scopes: ['files:read'] }] });
    const credentials = { username: person.id, password: 'a name like an id' };
    await server.accounts.add(credentials.username, credentials.password);
    expect(await scopeFor({ credentials })).toBe('403 access_denied');
  });

  test('the page says what is left out, and a forged form cannot put it back', async () => {
    await useRules({ grants: [READERS] });
    const client = TestClient.publish(server);
    const page = await client.signIn(BOTH, (await memberOf('readers')).credentials);
    expect(page.text).toContain('It also asked for “Create, change and delete your files”');
    const callback = await client.browser.submit(page, 'Allow', { scope: ['files:read', 'files:write'] });
    const { body } = await client.redeem(callback.url.searchParams.get('code'));
    expect([body.scope, claimsOf(body).scope]).toEqual(['files:read', 'files:read']);
  });

  test('the page offers what the rules permit when that is none of what was asked', async () => {
    await useRules({ grants: [READERS, WRITERS] });
    const page = await TestClient.publish(server).signIn({}, (await memberOf('writers')).credentials);
    expect(boxesOn(page)).toEqual({ 'files:write': false });
    expect(page.text).toContain('It asked for “See your files”');
  });

  test('someone with no access gets a logged reference and a way back to the app', async () => {
    await useRules({ grants: [READERS] });
    const [client, person] = [TestClient.publish(server), await memberOf()];
    const page = await client.signIn({}, person.credentials);
    const [, reference] = page.text.match(/Reference (\w+)/);
    expect(JSON.stringify(server.logs.find((line) => line.reference === reference))).toContain(
      person.username,
    );

    const { action, fields } = page.submission('Back to the app');
    fields.set('decision', 'allow');
    fields.set('scope', 'files:read');
    const cookie = await client.browser.cookies.getCookieString(action.href);
    expect((await server.fetch(action, { method: 'POST', body: fields, headers: { cookie } })).status).toBe(
      403,
    );
    expect(landing(await client.browser.submit(page, 'Back to the app'))).toBe('callback access_denied');
  });

  test('when the client is what the rules refuse, the page does not blame the account, and the log says why', async () => {
    await useRules({ grants: [READERS], client_rules: [{ hosts: ['claude.ai'] }] });
    const page = await TestClient.publish(server).signIn({}, (await memberOf('readers')).credentials);
    expect(page.text).not.toContain('Your account is not permitted');
    const [, reference] = page.text.match(/Reference (\w+)/);
    expect(JSON.stringify(server.logs.find((line) => line.reference === reference))).toContain(
      'no client rule lets this client carry it',
    );
  });

  test('a remembered consent does not outlast the rule that permitted it', async () => {
    await useRules({ grants: [READERS] });
    const person = await memberOf('readers');
    const client = TestClient.publish(server, { redirect_uris: [WEB_CALLBACK] });
    await client.connect({}, person.credentials);
    expect(landing(await client.open())).toBe('code');
    await setMember(person, 'readers', false);
    expect(landing(await client.open())).toBe('403 access_denied');
  });

  test('a device is held to the same rules', async () => {
    await useRules({ grants: [READERS] });
    const client = TestClient.publish(server, { grant_types: [DEVICE_GRANT] });
    const { body } = await client.post('/device-authorization', { scope: 'files:read' });
    const signIn = await client.browser.open(body.verification_uri_complete);
    const page = await client.browser.submit(signIn, 'Sign in', (await memberOf()).credentials);
    expect(landing(page)).toBe('403 access_denied');
  });

  test('client rules narrow grants, and never widen them', async () => {
    await preregister(server.services.registeredClients, {
      id: 'cli',
      name: 'CLI',
      redirectUris: [CALLBACK],
    });
    const [writer, reader] = [await memberOf('readers', 'writers'), await memberOf('readers')];
    const client_rules = [{ hosts: ['*.EXAMPLE.com'], scopes: ['files:read'] }, { ids: ['cli'] }];
    await useRules({ grants: [READERS, WRITERS], client_rules });
    expect(await scopeFor(writer)).toBe('files:read');
    expect(await scopeFor(writer, new TestClient(server, 'cli'))).toBe(BOTH.scope);
    expect(await scopeFor(reader, new TestClient(server, 'cli'))).toBe('files:read');

    async function registered(...redirect_uris) {
      const init = { method: 'POST', headers: { 'content-type': 'application/json' } };
      const body = JSON.stringify({ redirect_uris, token_endpoint_auth_method: 'none' });
      const response = await server.fetch(`${server.issuer}/register`, { ...init, body });
      return new TestClient(server, (await response.json()).client_id, redirect_uris[0]);
    }
    expect(await scopeFor(writer, await registered(WEB_CALLBACK))).toBe('files:read');
    expect(await scopeFor(writer, await registered(WEB_CALLBACK, CALLBACK))).toBe('403 access_denied');
  });
});

describe('taking access away', () => {
  async function connected(person) {
    const client = TestClient.publish(server);
    const tokens = await client.connect(BOTH, person.credentials);
    return { claims: claimsOf(tokens), refresh: () => client.refresh(tokens.refresh_token), client, tokens };
  }

  test('leaving a group reaches the guards, and a refresh gives what is left', async () => {
    await useRules({ grants: [READERS, WRITERS] });
    const [person, other] = [await memberOf('readers', 'writers'), await memberOf('readers', 'writers')];
    const [mine, theirs] = [await connected(person), await connected(other)];

    await setMember(person, 'writers', false);
    expect(await feedRefuses(server, mine.claims)).toBe(true);
    expect(await feedRefuses(server, theirs.claims)).toBe(false);
    const narrowed = claimsOf((await mine.refresh()).body);
    expect(narrowed.scope).toBe('files:read');
    expect(await feedRefuses(server, narrowed)).toBe(false);

    await setMember(person, 'readers', false);
    expect(await feedRefuses(server, narrowed)).toBe(true);
    expect(outcome(await mine.refresh())).toBe('400 invalid_target');
  });

  test.for([
    ['joining a group', (person) => setMember(person, 'writers', true)],
    ['a new grant', () => useRules({ grants: [{ everyone: true, scopes: ['files:read', 'files:write'] }] })],
    ['the end of all rules', () => useRules({})],
  ])('%s recalls a token that says the scope cannot be had, and gives nothing unasked', async ([, gain]) => {
    await useRules({ grants: [READERS, WRITERS] });
    const person = await memberOf('readers');
    const { claims, refresh } = await connected(person);
    expect(claims.grantable_scope).toBe('');
    await gain(person);
    expect(await feedRefuses(server, claims)).toBe(true);
    const next = claimsOf((await refresh()).body);
    expect(next).toMatchObject({ scope: 'files:read', grantable_scope: 'files:write' });
    await useRules({ grants: [{ everyone: true, scopes: ['files:write', 'files:read'] }] });
    expect(await feedRefuses(server, next)).toBe(false);
  });

  test('a client that repeats the scopes left to it by a slip gets the rest back with the mended file', async () => {
    await useRules({ grants: [READERS, WRITERS] });
    const { client, refresh } = await connected(await memberOf('readers', 'writers'));
    await useRules({ grants: [READERS, { ...WRITERS, groups: ['wirters'] }] });
    const { body: left } = await refresh();
    await useRules({ grants: [READERS, WRITERS] });
    expect([left.scope, await feedRefuses(server, claimsOf(left))]).toEqual(['files:read', true]);
    expect((await client.refresh(left.refresh_token, { scope: left.scope })).body.scope).toBe(BOTH.scope);
  });

  test('leaving a group that made no difference disturbs nothing', async () => {
    await useRules({ grants: [{ everyone: true, scopes: ['files:read', 'files:write'] }, WRITERS] });
    const person = await memberOf('writers');
    const { claims } = await connected(person);
    await setMember(person, 'writers', false);
    expect(await feedRefuses(server, claims)).toBe(false);
  });

  test('a changed file recalls only whom it concerns, and mending it signs nobody out', async () => {
    await useRules({});
    const [inside, outside] = [
      await connected(await memberOf('readers', 'writers')),
      await connected(await memberOf()),
    ];
    await useRules({ grants: [READERS, WRITERS] });
    expect(await feedRefuses(server, inside.claims)).toBe(false);
    expect(await feedRefuses(server, outside.claims)).toBe(true);
    expect(outcome(await outside.refresh())).toBe('400 invalid_target');
    await useRules({});
    expect(claimsOf((await outside.refresh()).body).scope).toBe(BOTH.scope);
  });

  test('a code that was given before the change is held to it', async () => {
    await useRules({});
    const client = TestClient.publish(server);
    const code = await client.code(BOTH, (await memberOf('readers')).credentials);
    await useRules({ grants: [READERS] });
    expect(claimsOf((await client.redeem(code)).body).scope).toBe('files:read');
  });

  test('so is a refresh that was held open across the change', async () => {
    await useRules({});
    const { client, tokens } = await connected(await memberOf());
    const { refresh_token } = tokens;
    const body = encode({ client_id: client.id, grant_type: 'refresh_token', refresh_token }).toString();
    const headers = { 'content-type': 'application/x-www-form-urlencoded', expect: '100-continue' };
    using keyCheck = vi.spyOn(server.services.signingKeys, 'areStill');
    const slow = request(`${server.issuer}/token`, { method: 'POST', headers });
    await new Promise((resolve) => slow.on('continue', resolve));
    // A request is given its settings as soon as the keys have been checked.
    await expect.poll(() => keyCheck).toHaveResolved();
    await useRules({ grants: [READERS] });
    const response = await new Promise((resolve) => slow.on('response', resolve).end(body));
    const claims = claimsOf(JSON.parse(Buffer.concat(await response.toArray())));
    await expect.poll(() => feedRefuses(server, claims)).toBe(true);
  });

  test('email and groups are in a token only where the resource asks, and never out of date', async () => {
    await useRules({});
    const person = await Person.add(server, { email: 'someone@example.com' });
    await setMember(person, 'readers', true);
    const { claims, refresh } = await connected(person);
    expect([claims.email, claims.groups]).toEqual([undefined, undefined]);

    await useRules({ claims: ['email', 'groups'] });
    const full = claimsOf((await refresh()).body);
    expect(full).toMatchObject({ email: 'someone@example.com', groups: ['Readers'] });
    await setMember(person, 'readers', false);
    expect(await feedRefuses(server, full)).toBe(true);
  });
});

test('the command and the console give each decision with its rule', async () => {
  const client_rules = [{ hosts: ['app.example.com'], scopes: ['files:read'] }];
  await useRules({ grants: [READERS, WRITERS], client_rules });
  const question = {
    user: (await memberOf('readers', 'writers')).username,
    client: 'https://app.example.com/c.json',
  };
  const reasons = [
    'grants[0] names the group readers, and client_rules[0] names the host app.example.com',
    'grants[1] names the group WRITERS, but no client rule lets this client carry it',
  ];

  const args = ['explain', '--user', question.user, '--client', question.client, '--json'];
  expect(JSON.parse(await outputOf(server.configFile, args)).rulings).toEqual([
    { scope: 'files:read', allowed: true, reason: reasons[0] },
    { scope: 'files:write', allowed: false, reason: reasons[1] },
  ]);

  const { open } = await openConsole(server);
  const page = await open('/resources/explain', question);
  expect([column(page, 'Decision'), column(page, 'Why')]).toEqual([['Allowed', 'Refused'], reasons]);
  expect((await open('/resources/explain', { ...question, client: 'nope' })).text).toContain(
    'No client has the id',
  );
  await server.reload({ clients: { blocked_hosts: ['app.example.com'] } });
  expect(column(await open('/resources/explain', question), 'Why')[0]).toContain('clients.blocked_hosts');
});

test('the console tells a client rule for every scope from one for none', async () => {
  await useRules({ grants: [READERS], client_rules: [{ ids: ['trusted'] }, { ids: ['idle'], scopes: [] }] });
  const { open } = await openConsole(server);
  expect((await open('/resources')).text).toMatch(/trusted\s+Every scope\s*idle\s+No scope/);
});

test.for([
  [{ grants: [{ scopes: ['files:read'] }] }, 'grants[0] names nobody'],
  [{ grants: [{ everyone: true, scopes: ['files:raed'] }] }, 'grants[0].scopes has files:raed'],
  [{ grants: [{ group: ['a'], scopes: [] }] }, 'Did you mean groups?'],
  [{ grants: null }, 'grants must be a list'],
  [{ client_rules: [{ any_client: true }] }, 'client_rules only narrows grants'],
  [{ grants: [], client_rules: [{ scopes: [] }] }, 'client_rules[0] names no client'],
  [{ grants: [], client_rules: [{ hosts: ['https://a.example'] }] }, 'hosts[0] must be a host name'],
  [{ machines: { agent: ['x'] } }, 'machines.agent has x'],
  [{ exchange_for: ['https://a.example'] }, 'needs a client'],
  [{ client_id: 'a', exchange_for: [FILES.url] }, 'not another of the resources'],
])('the rules %j are refused', ([rules, message]) => {
  expect(() => useRules(rules)).toThrow(message);
});
