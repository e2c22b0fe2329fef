import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listenOnLoopback } from '@gatehouse/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { fromCheckout } from '../journeys/support/commands.ts';
import { Process, succeed } from '../journeys/support/process.ts';
import { moody, newInstall } from './test/install.ts';

vi.setConfig({ testTimeout: 120_000 });

const KEY = 'swordfish-and-chips';
const backwards = (text) => [...text].reverse().join('');
const addNotes = (...args) => ['add', 'notes', '--per-person', '--env', 'NOTES_KEY', '--', ...moody(...args)];

/** An HTTP server with one tool, for whoever has the key in a header or in the query. */
async function startTracker() {
  const server = await listenOnLoopback(
    createServer(async (request, response) => {
      if (!`${request.url} ${request.headers.authorization}`.includes(KEY))
        return response.writeHead(401).end();
      if (request.method !== 'POST') return response.writeHead(405).end();
      const { id, method } = JSON.parse(Buffer.concat(await request.toArray()).toString());
      if (id === undefined) return response.writeHead(202).end();
      const result = {
        initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {} } },
        'tools/list': {
          tools: [{ name: 'find', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }],
        },
        'tools/call': { content: [], structuredContent: { found: `called at ${request.url}` } },
      }[method];
      response.writeHead(200, { 'content-type': 'application/json' });
      response.end(
        JSON.stringify({
          jsonrpc: '2.0',
          id,
          ...(result ? { result } : { error: { code: -32601, message: 'No.' } }),
        }),
      );
    }),
  );
  onTestFinished(() => server[Symbol.asyncDispose]());
  return `http://127.0.0.1:${server.port}/mcp`;
}

const untilListed = (install, count) =>
  expect
    .poll(async () =>
      JSON.parse((await install.server(['list', '--json'])).stdout).filter(({ tools }) => tools),
    )
    .toHaveLength(count);

test('a Gatehouse that runs elsewhere gets the variables, and one server comes and goes with no harm to another', async () => {
  const install = await newInstall();
  const serving = await install.serve('gatehouse', 'serve');
  expect(await install.server(addNotes(), { NOTES_KEY: KEY })).toMatchObject({ code: 0, stderr: '' });
  const added = await install.server(
    ['add', 'tracker', await startTracker(), '--token-env', 'TOKEN', '--json'],
    { TOKEN: KEY },
  );
  expect(JSON.parse(added.stdout)).toMatchObject({
    name: 'tracker',
    tools: 1,
    url: `${install.issuer}/servers/tracker/mcp`,
  });
  expect(install.text()).not.toContain(KEY);
  const secretFile = join(install.folder, parse(install.text()).servers.tracker.upstream.token.file);
  expect(statSync(secretFile).mode & 0o777).toBe(0o600);

  await untilListed(install, 2);
  const client = await install.connect();
  const first = await client.call('notes_look');
  expect(first).toMatchObject({ key: backwards(KEY) });
  expect(await client.call('tracker_find')).toEqual({ found: 'called at /mcp' });

  expect((await install.server(['add', 'more', '--shared', '--', ...moody()])).code).toBe(0);
  expect((await install.server(['remove', 'tracker'])).code).toBe(0);
  expect(await client.call('notes_look')).toEqual(first);
  await expect(client.mcp.callTool({ name: 'tracker_find' })).rejects.toThrow();
  expect(await serving.stop()).toMatchObject({ code: 0, stderr: expect.not.stringContaining(KEY) });
  expect(install.kept('running')).toEqual([]);
});

test.concurrent.for([
  ['failing', /bad key \[secret\]/],
  ['silent', /within 30 s/],
  ['flooding', /stopped for a line of more than/],
  ['boastful', /more than 1000 tools/],
])('a %s server is explained, and nothing changes', async ([mood, cause], { expect, onTestFinished }) => {
  const install = await newInstall({}, onTestFinished);
  const before = install.text();
  const { code, stdout, stderr } = await install.server(addNotes(mood), { NOTES_KEY: KEY });
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toContain(KEY);
  expect([install.text(), install.kept('homes'), install.kept('secrets')]).toEqual([before, [], []]);
});

test('the first server beside a resource says that clients must now name one', async () => {
  const resources = [{ url: 'https://files.example.com/mcp', name: 'Files', scopes: { read: 'See files' } }];
  const install = await newInstall({ resources });
  const url = `${await startTracker()}?key=${KEY}`;
  const add = async (name) => (await install.server(['add', name, url])).stdout;
  expect(await add('one')).toContain('clients that send no resource parameter will now be refused');
  expect(await add('two')).toMatch(/^Added two(?!.*resource parameter)/s);
});

test('Ctrl-C ends a trial and its process', async () => {
  const install = await newInstall();
  const command = fromCheckout(
    'gatehouse',
    'server',
    ...addNotes('silent', install.folder.split('/').at(-1)),
  );
  await using adding = new Process(command, { cwd: install.folder, env: { NOTES_KEY: KEY } });
  const mark = new RegExp(`^${process.execPath} \\S+ silent ${install.folder.split('/').at(-1)}`, 'm');
  const processes = () => succeed(['ps', '-A', '-ww', '-o', 'args=']);
  await expect.poll(processes).toMatch(mark);
  expect(await adding.pressCtrlC()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('interrupted'),
  });
  expect(await processes()).not.toMatch(mark);
});

test('a wrong command line gets one line that says what to do', async () => {
  const install = await newInstall();
  for (const [args, advice] of [
    [['add', 'My Notes', 'https://notes.example/mcp'], 'is no name for a server'],
    [['add', 'notes', '--', ...moody()], 'Add --per-person'],
    [addNotes(), 'NOTES_KEY, which is not set here'],
    [['add', 'notes', '--shared', '--env', `NOTES_KEY=${KEY}`, '--', ...moody()], 'and not its value'],
    [['add', 'notes', '--shared', 'https://notes.example/mcp'], 'go only with a command'],
    [['add', 'tracker', await startTracker()], '--token-env'],
    [['remove', '../..'], 'there is no server named'],
  ]) {
    const { code, stderr } = await install.server(args);
    expect([code, ...stderr.split('\n')]).toEqual([1, expect.stringContaining(advice), '']);
    expect(stderr).not.toContain(KEY);
  }
});

test('removal waits for the processes, so nothing writes in the retired homes', async () => {
  const install = await newInstall();
  await install.server(addNotes('busy'), { NOTES_KEY: KEY });
  await install.serve('gatehouse', 'serve');
  await untilListed(install, 1);
  await (await install.connect()).call('notes_look');
  const [home] = install.kept('homes/notes');

  const { retiredTo } = JSON.parse((await install.server(['remove', 'notes', '--json'])).stdout);
  const diary = () => readFileSync(join(retiredTo, 'homes', home, 'diary'), 'utf8');
  const atRemoval = diary();
  await sleep(1000);
  expect([diary(), install.kept('homes'), install.kept('secrets')]).toEqual([atRemoval, [], []]);
});

test('what an entry left when it was removed by hand is not inherited', async () => {
  const install = await newInstall();
  mkdirSync(join(install.folder, 'data/servers/homes/notes/somebody'), { recursive: true });
  expect((await install.server(addNotes(), { NOTES_KEY: KEY })).stdout).toContain(
    'What an earlier server of this name left',
  );
  expect([install.kept('homes'), install.kept('retired')]).toEqual([[], [expect.stringMatching(/^notes-/)]]);
});

test('a removal is finished for a server that left the settings and has no files', async () => {
  const install = await newInstall();
  const without = install.text();
  await install.server(addNotes(), { NOTES_KEY: KEY });
  const serving = await install.serve('gatehouse', 'serve');
  await untilListed(install, 1);
  await serving.stop();
  writeFileSync(install.file, without);
  for (const kind of ['homes', 'secrets'])
    rmSync(join(install.folder, 'data/servers', kind), { recursive: true, force: true });

  expect((await install.server(['remove', 'notes'])).stdout).toContain('Removed notes.');
  expect((await install.server(['remove', 'notes'])).stderr).toContain('there is no server named');
});

test('an import names what cannot go in, keeps secrets out of sight, and changes nothing the second time', async () => {
  const install = await newInstall();
  const [command, ...args] = moody('calm', '--api-key', KEY);
  const mcpServers = {
    'My Notes': { command, args, env: { NOTES_KEY: KEY }, cwd: 'notes' },
    tracker: { type: 'http', url: `${await startTracker()}?key=${KEY}` },
    broken: { command, args: moody('failing').slice(1), env: { NOTES_KEY: KEY } },
    off: { command, disabled: true },
  };
  mkdirSync(join(install.folder, 'notes'));
  writeFileSync(join(install.folder, 'mcp.json'), JSON.stringify({ mcpServers }));
  expect((await install.server(['import', 'mcp.json'])).stderr).toContain('Add --per-person');

  const first = await install.server(['import', 'mcp.json', '--shared']);
  expect(first).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/"My Notes" as my-notes.*Added tracker.*"broken": .*bad key.*"off"/s),
  });
  const text = install.text();
  const second = await install.server(['import', 'mcp.json', '--shared', '--json']);
  expect(JSON.parse(second.stdout).servers.map(({ outcome }) => outcome)).toEqual([
    'present',
    'present',
    'failed',
    'disabled',
  ]);
  expect([install.text(), install.kept('secrets')]).toEqual([text, ['my-notes', 'tracker']]);
  expect(JSON.stringify([first, second, text])).not.toContain(KEY);

  await install.serve('gatehouse', 'serve');
  await untilListed(install, 2);
  const client = await install.connect();
  expect(await client.call('my-notes_look')).toMatchObject({
    key: backwards(KEY),
    args: 3,
    cwd: join(install.folder, 'notes'),
  });
  expect(await client.call('tracker_find')).toEqual({ found: 'called at /mcp?key=[secret]' });
});
