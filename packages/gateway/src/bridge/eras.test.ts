import { randomUUID } from 'node:crypto';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eraCommand, handwritten, modernOverHttp, olderOverHttp, overSse } from '../../test/era-upstreams.ts';
import { ERAS, needs, soon, startSite } from '../../test/site.ts';
import { startGate } from '../../test/upstreams.ts';

// Every upstream is bridged here, as under `servers`.
vi.mock('../relay/connect.ts', async (original) => ({
  ...(await original()),
  upstreamFrom: (_settings, bridge) => bridge,
}));

const [LEGACY, MODERN] = ERAS;
const command = (eras, process) => () => ({ command: eraCommand(eras), process });
const address = (start) => async () => ({ url: (await start()).url });
const UPSTREAMS = {
  'a process each of 2025': command('older', 'per-person'),
  'a process each of 2026': command('modern', 'per-person'),
  'a process each of both eras': command('both', 'per-person'),
  'a shared process of 2025': command('older', 'shared'),
  'a shared process of 2026': command('modern', 'shared'),
  'a shared process of both eras': command('both', 'shared'),
  'an address of 2025': address(olderOverHttp),
  'an address of 2026': address(modernOverHttp),
  'HTTP+SSE': address(overSse),
};

/** Ada's and Bob's clients. Each answers a question with the person's name, and keeps all that it hears. */
async function people(upstream, era) {
  const site = await startSite({ upstream, default: needs() });
  const clients = [];
  for (const person of ['ada', 'bob']) {
    const token = await site.token(person);
    const client = await site.connect(era, { token, capabilities: { elicitation: { form: {} } } });
    Object.assign(client, { person, token, heard: [] });
    client.setRequestHandler('elicitation/create', ({ params }) => {
      client.heard.push(params.message);
      return { action: 'accept', content: { word: person } };
    });
    client.setNotificationHandler('notifications/message', ({ params }) => client.heard.push(params.data));
    clients.push(client);
  }
  return { site, clients, both: (act) => Promise.all(clients.map((client) => act(client, client.person))) };
}

async function withTasks(site, token) {
  const tasks = new TasksClientExtension();
  const client = new Client(
    { name: 'test', version: '1' },
    {
      capabilities: { elicitation: { form: {} } },
      versionNegotiation: { mode: { pin: MODERN } },
      extensions: [tasks],
    },
  );
  const authProvider = { token: async () => token };
  await client.connect(new StreamableHTTPClientTransport(new URL(site.resource), { authProvider }));
  onTestFinished(() => client.close());
  await client.listTools();
  return tasks;
}

describe.for(Object.keys(UPSTREAMS).flatMap((kind) => ERAS.map((era) => [kind, era])))(
  'on %s, two people with clients of %s',
  ([kind, era]) => {
    test('each get their own results, progress, questions, news and tasks, and cancel their own calls', async () => {
      const { site, clients, both } = await people(await UPSTREAMS[kind](), era);
      const [ada, bob] = clients;
      await both(async (client, text) => {
        expect(client.getServerVersion().name).toBe('sample-mcp-server');
        expect((await client.listTools()).tools.map(({ name }) => name)).toContain('route');
        expect(await client.use('route', { text: `${text} é` })).toBe(`${text} é`);
        const { messages } = await client.getPrompt({ name: 'greet', arguments: { text } });
        expect(messages[0].content.text).toBe(text);
        expect((await client.listResources()).resources).toHaveLength(2);
        expect((await client.readResource({ uri: 'note://open' })).contents[0].text).toBe('note://open');
      });

      // Neither call ends until both are running.
      const gates = { ada: await startGate(), bob: await startGate() };
      void Promise.all([gates.ada.reached, gates.bob.reached]).then(() => [
        gates.ada.open(),
        gates.bob.open(),
      ]);
      await both(async (client, text) => {
        const steps = [];
        const onprogress = ({ message }) => steps.push(message);
        expect([await client.use('count', { text, gate: gates[text].url }, { onprogress }), steps]).toEqual([
          text,
          [text, text],
        ]);
      });

      await both(async (client, text) => {
        await client.use('log', { text });
        const answer = client.use('ask', { text });
        if (kind === 'a shared process of 2025') await expect(answer).rejects.toThrow('cannot tell whose');
        else expect(await answer).toBe(`${text}: ${text}`);
      });

      const calls = await both(async (client) => {
        const [text, cancel] = [randomUUID(), new AbortController()];
        client.use('wait', { text }, { signal: cancel.signal }).catch(() => {});
        await soon(async () => expect((await client.use('inspect')).waiting).toContain(text));
        return { text, cancel };
      });
      calls[0].cancel.abort();
      await soon(async () => expect((await ada.use('inspect')).cancelled).toContain(calls[0].text));
      expect((await bob.use('inspect')).cancelled).not.toContain(calls[1].text);
      calls[1].cancel.abort();

      const uris = { ada: 'note://open', bob: 'note://secret' };
      const changed = { ada: new Set(), bob: new Set() };
      await both((client, person) => {
        client.setNotificationHandler('notifications/resources/updated', ({ params }) =>
          changed[person].add(params.uri),
        );
        const uri = uris[person];
        return era === LEGACY
          ? client.subscribeResource({ uri })
          : client.listen({ resourceSubscriptions: [uri] });
      });
      await soon(async () => {
        for (const text of Object.values(uris)) await both((client) => client.use('touch', { text }));
        expect(changed).toEqual({ ada: new Set([uris.ada]), bob: new Set([uris.bob]) });
      });

      const hasTasks = /2026|both/.test(kind);
      if (hasTasks && era === LEGACY)
        await both(async (client, text) =>
          expect(await client.use('job', { text })).toBe(`${text}: ${text}`),
        );
      if (hasTasks && era === MODERN) {
        const [mine, others] = await both(({ token }) => withTasks(site, token));
        const { taskId } = (await mine.callTool({ name: 'job', arguments: { text: 'ada' } })).task;
        await expect(others.get(taskId)).rejects.toThrow('Task not found');
        await mine.update(taskId, { word: { action: 'accept', content: { word: 'yes' } } });
        expect((await mine.waitFor(taskId)).result.content[0].text).toBe('"ada: yes"');
      }
      for (const { person, heard } of clients) expect(heard.filter((text) => text !== person)).toEqual([]);
    });
  },
);

test.for([
  ['older', LEGACY],
  ['older', MODERN],
  ['modern', LEGACY],
  ['modern', MODERN],
])('a process of the %s era tells a client of %s that its tools have changed', async ([eras, era]) => {
  const [ada] = (await people({ command: eraCommand(eras) }, era)).clients;
  const changed = vi.fn();
  ada.setNotificationHandler('notifications/tools/list_changed', changed);
  if (era === MODERN) await ada.listen({ toolsListChanged: true });
  await ada.use('grow');
  await soon(() => expect(changed).toHaveBeenCalled());
});

test('a client of 2026 gets the result of a tool that runs only as a task of 2025', async () => {
  const command = handwritten(({ method, params }) => {
    if (method === 'tools/list') return { tools: [{ name: 'job', execution: { taskSupport: 'required' } }] };
    if (method === 'tools/call' && params.task) return { task: { taskId: 'seven', status: 'working' } };
    if (method === 'tasks/result')
      return { content: [{ type: 'text', text: JSON.stringify(params.taskId) }] };
  });
  const [ada] = (await people({ command }, MODERN)).clients;
  expect(await ada.use('job')).toBe('seven');
});

test("a client of 2025 that cannot or will not answer a newer server's question is told so", async () => {
  const { site, clients } = await people({ command: eraCommand('modern') }, LEGACY);
  const [ada] = clients;
  const mute = await site.connect(LEGACY, { token: ada.token });
  await expect(mute.use('ask', { text: 'sure' })).rejects.toThrow(/elicitation/);
  ada.setRequestHandler('elicitation/create', () => Promise.reject(new Error('No.')));
  for (const name of ['ask', 'job'])
    await expect(ada.use(name, { text: 'sure' })).rejects.toThrow('gave no answer');
});

test("in a shared process, someone whose subscription is refused hears nothing of another's", async () => {
  const command = handwritten(({ id, method, params }, say) => {
    const { subject } = params?._meta?.['gatehouse/caller'] ?? {};
    if (method === 'initialize') return { capabilities: { resources: { subscribe: true }, tools: {} } };
    if (method === 'resources/subscribe' && subject === 'bob') {
      say({ id, error: { code: 1, message: 'Not yours.' } });
      return false;
    }
    if (method !== 'tools/call') return undefined;
    say({ method: 'notifications/resources/updated', params: { uri: 'note://ada' } });
    say({ method: 'notifications/resources/list_changed' });
    return { content: [{ type: 'text', text: '1' }] };
  });
  const { clients, both } = await people({ command, process: 'shared' }, LEGACY);
  const [ada, bob] = clients;
  await both((client) => {
    for (const news of ['updated', 'list_changed'])
      client.setNotificationHandler(`notifications/resources/${news}`, () => client.heard.push(news));
  });
  await ada.subscribeResource({ uri: 'note://ada' });
  await expect(bob.subscribeResource({ uri: 'note://ada' })).rejects.toThrow('Not yours');
  await ada.use('touch');
  await soon(() => expect([ada.heard, bob.heard]).toEqual([['updated', 'list_changed'], ['list_changed']]));
});
