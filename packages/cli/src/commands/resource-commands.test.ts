import { readFile } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import { newInstall, outputOf, runCommand, startCommand } from '../../../auth-server/test/command.ts';
import { startGuardedServer } from '../../../client/src/doctor/test/guarded-server.ts';

test('resource add reads a server into the settings, and a running Gatehouse takes it up', async () => {
  const { issuer, configFile } = await newInstall();
  const { output } = startCommand(configFile, ['serve']);
  const url = await startGuardedServer(issuer, { requireSignIn: true });
  await vi.waitFor(() => expect(output.stderr).toContain('listening'), { timeout: 25_000 });

  const { code, stdout } = await runCommand(configFile, ['resource', 'add', url]);
  expect(code).toBe(0);
  expect(stdout).toContain(`Added Notes (${url})`);
  expect(stdout).toMatch(/notes:write: +Create, change and delete data in Notes/);
  expect(stdout).toContain('clients that send no resource parameter will now be refused');
  const offered = async () =>
    (await (await fetch(`${issuer}/.well-known/openid-configuration`)).json()).scopes_supported;
  await expect.poll(offered, { timeout: 10_000 }).toContain('notes:write');

  const again = await runCommand(configFile, ['resource', 'add', `${url}/`, '--json']);
  expect(JSON.parse(again.stdout)).toMatchObject({ change: 'none', url, addedScopes: {}, notes: [] });
}, 60_000);

test('the first resource beside servers also takes away what a request without one meant', async () => {
  const servers = { wiki: { upstream: { url: 'https://wiki.example.com/mcp' } } };
  const { issuer, configFile } = await newInstall({ resources: [], servers });
  const add = async () => outputOf(configFile, ['resource', 'add', await startGuardedServer(issuer)]);
  expect(await add()).toContain('clients that send no resource parameter will now be refused');
  expect(await add()).not.toContain('resource parameter');
});

test('--name wins, and the tools supply the scopes that the metadata leaves out', async () => {
  const { issuer, configFile } = await newInstall({ resources: [] });
  const url = await startGuardedServer(issuer, { scopes: ['notes:read'] });
  const { stdout } = await runCommand(configFile, [
    'resource',
    'add',
    `${url}?login`,
    '--name',
    'Diary',
    '--json',
  ]);
  expect(JSON.parse(stdout)).toEqual({
    change: 'added',
    url,
    name: 'Diary',
    addedScopes: {
      'notes:read': 'See notes in Diary',
      'notes:write': 'Create, change and delete notes in Diary',
    },
    resources: 1,
    notes: [],
  });
});

test.each([
  ['another issuer', (issuer) => [`${issuer}/`], 'issuer differs by a trailing slash'],
  [
    'another resource',
    (issuer) => [issuer, { resource: 'https://bank.example.com/mcp' }],
    'resource differs by',
  ],
])('a server that names %s is refused', async (_name, settings, message) => {
  const { issuer, configFile } = await newInstall();
  const before = await readFile(configFile, 'utf8');
  const url = await startGuardedServer(...settings(issuer));
  const { code, stderr } = await runCommand(configFile, ['resource', 'add', url]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(await readFile(configFile, 'utf8')).toBe(before);
});
