import { json } from 'node:stream/consumers';
import { standInApprovals } from '@gatehouse/testkit';
import { describe, expect, test, vi } from 'vitest';
import { eraCommand, modernOverHttp, olderOverHttp } from '../../test/era-upstreams.ts';
import { running, SAMPLE, startHost } from '../../test/host.ts';
import { needingAccounts, PAGE } from '../../test/linked-accounts.ts';
import { ask, call, ERAS, needs, settingsFile, soon, startSite } from '../../test/site.ts';
import { serve } from '../../test/upstreams.ts';
import { loadGatewaySettings } from '../settings/load-settings.ts';

vi.setConfig({ testTimeout: 60_000 });

const HELD = 'It needs your approval';
const SCOPES = 'notes:read notes:write';
const DESTRUCTIVE = [{ destructive: true }];
const ELICITS = { elicitation: { form: {}, url: {} } };
const MODERN = {
  'io.modelcontextprotocol/protocolVersion': ERAS[1],
  'io.modelcontextprotocol/clientCapabilities': { elicitation: { form: {} } },
};

/** One server, at its own address, at the combined one or behind a gateway of its own. */
async function start(place, entry) {
  if (place === 'gateway.yaml') {
    const approvals = standInApprovals();
    const site = await startSite(
      { default: needs(), ...entry },
      { fetch: (url, init) => approvals.answer(url, init) ?? fetch(url, init) },
    );
    return { approvals, at: site, prefix: '', token: await site.token('ada') };
  }
  const site = await startHost({ notes: entry });
  const [at, prefix] = place === 'combined' ? [site.all, 'notes_'] : [site.at('notes'), ''];
  return { ...site, at, prefix, token: await at.token('ada', SCOPES) };
}

function postModern({ at, token, prefix }, tool, params, more) {
  const name = prefix + tool;
  const headers = { 'mcp-protocol-version': ERAS[1], 'mcp-method': 'tools/call', 'mcp-name': name, ...more };
  return at.post(ask('tools/call', { name, ...params, _meta: MODERN }), { token, headers });
}

describe.for(['own', 'combined', 'gateway.yaml'])('at the address of %s', (place) => {
  test.each(ERAS)('a call reaches the upstream once, after its approval, in %s', async (era) => {
    const { url, requests } = await modernOverHttp();
    const both = place === 'gateway.yaml' && era === ERAS[0] ? await olderOverHttp() : { url, requests };
    const { at, token, prefix, approvals } = await start(place, {
      upstream: { url: both.url },
      approve: DESTRUCTIVE,
    });
    const client = await at.connect(era, { token });
    await client.listTools();
    const route = (text) => client.use(`${prefix}route`, { text });
    const calls = () => both.requests.filter(({ method }) => method === 'tools/call');

    await expect(route('a')).rejects.toThrow(HELD);
    expect(approvals.calls).toMatchObject([{ tool: 'route', arguments: '{"text":"a"}' }]);
    approvals.approveAll();
    await expect(route('b')).rejects.toThrow(HELD);
    expect(calls()).toEqual([]);
    expect(await route('a')).toBe('a');
    await expect(route('a')).rejects.toThrow(HELD);
    expect(calls()).toHaveLength(1);

    const asked = approvals.requests;
    expect(await client.use(`${prefix}echo`, { text: 'read' })).toBe('read');
    expect(approvals.requests).toBe(asked);
  });

  test('a call that is cancelled as it waits spends nothing, and another client’s waits on', async () => {
    const { at, token, prefix, approvals } = await start(place, {
      ...SAMPLE,
      approve: [{ tools: ['echo'] }],
    });
    const [mine, theirs] = [await at.connect(ERAS[0], { token }), await at.connect(ERAS[0], { token })];
    const asks = approvals.keepWaiting();
    const giveUp = new AbortController();
    mine.use(`${prefix}echo`, { text: 'a' }, { signal: giveUp.signal }).catch(() => {});
    await soon(() => expect(asks).toHaveLength(1));
    theirs.use(`${prefix}echo`, { text: 'a' }).catch(() => {});
    await soon(() => expect(asks).toHaveLength(2));
    giveUp.abort();
    await soon(() => expect(asks.map(({ aborted }) => aborted)).toEqual([true, false]));
  });

  test.each(['older', 'modern'])('a round of an %s upstream goes on once', async (eras) => {
    const site = await start(place, { ...running(eraCommand(eras)), approve: [{ tools: ['ask'] }] });
    const round = async (more) =>
      (await postModern(site, 'ask', { arguments: { text: 'a' }, ...more })).result;
    const answer = { action: 'accept', content: { word: 'b' } };
    expect((await round()).content[0].text).toContain(HELD);
    site.approvals.approveAll();
    const { requestState, inputRequests } = await round();
    const inputResponses = { [Object.keys(inputRequests)[0]]: answer };
    const textOf = async (more) => (await round({ inputResponses, ...more })).content[0].text;
    expect(await textOf({ requestState, arguments: { text: 'c' } })).toContain('from another call');
    expect(await textOf({ requestState })).toBe('"a: b"');
    expect(await textOf({ requestState })).toContain('is used');
    expect(await textOf()).toContain(HELD);
  });
});

test('a held call starts no process, and one without the scope spends nothing', async () => {
  const site = await start('own', { ...SAMPLE, approve: DESTRUCTIVE });
  const { at, token, approvals, started } = site;
  await at.post(ask('tools/list'), { token });
  const before = started().length;
  expect((await at.post(call('inspect'), { token })).text).toContain(HELD);
  approvals.approveAll();
  expect((await at.post(call('inspect'), { token: await at.token('ada', 'notes:read') })).text).toContain(
    'not permitted',
  );
  expect([started().length, approvals.calls[0].status]).toEqual([before, 'approved']);
  expect((await at.post(call('inspect'), { token })).text).toContain('pid');
  expect(started()).toHaveLength(before + 1);
});

test('a change of the entry ends a wait, so that no approval is spent on a server that has gone', async () => {
  const { at, token, approvals, apply } = await start('own', { ...SAMPLE, approve: DESTRUCTIVE });
  const asks = approvals.keepWaiting();
  const repeat = at.post(call('inspect'), { token });
  await soon(() => expect(asks).toHaveLength(1));
  await apply({ notes: { ...SAMPLE, approve: [{ tools: ['*'] }] } });
  expect((await repeat).text).toContain('This call has not run. Its wait for approval was cut short.');
});

test('a hint that turns riskier counts at once', async () => {
  const { at, token, catalogues } = await start('own', { ...SAMPLE, approve: DESTRUCTIVE });
  expect((await at.post(call('echo', { text: 'a' }), { token })).result.isError).toBeFalsy();
  catalogues.put('notes', { ...catalogues.of('notes'), tools: [{ name: 'echo', inputSchema: {} }] });
  expect((await at.post(call('echo', { text: 'a' }), { token })).text).toContain(HELD);
});

test('an approval is spent only once the account is linked, and each page is offered once', async () => {
  const site = await startHost({});
  const { url } = await needingAccounts(await olderOverHttp(), site.accounts);
  await site.apply({ notes: { upstream: { url, token: { linked: 'tracker' } }, approve: DESTRUCTIVE } });
  const at = site.at('notes');
  site.accounts.freshSeconds = 0;
  site.accounts.link('ada');
  const client = await at.connect(ERAS[1], { token: await at.token('ada', SCOPES), capabilities: ELICITS });
  const offered = [];
  client.setRequestHandler(
    'elicitation/create',
    ({ params }) => offered.push(params.url) && { action: 'decline' },
  );
  const route = () => client.use('route', { text: 'a' });
  await client.listTools();

  await expect(route()).rejects.toThrow(HELD);
  site.approvals.approveAll();
  site.accounts.unlink('ada');
  await expect(route()).rejects.toThrow(PAGE);
  site.accounts.link('ada');
  expect(await route()).toBe('a');
  expect(offered).toEqual([expect.stringContaining('/approvals/'), PAGE]);
});

test('a client of 2025-11-25 that takes URL elicitation gets it', async () => {
  const { at, token } = await start('own', { ...SAMPLE, approve: DESTRUCTIVE });
  const client = await at.connect(ERAS[0], { token, capabilities: ELICITS });
  await expect(client.use('inspect')).rejects.toMatchObject({ code: -32042 });
});

describe('in gateway.yaml', () => {
  async function recording(approve) {
    const got = [];
    const inputSchema = { type: 'object', properties: { to: { type: 'string', 'x-mcp-header': 'To' } } };
    const tools = [
      { name: 'send', inputSchema },
      { name: 'look', inputSchema, annotations: { readOnlyHint: true } },
    ];
    const url = await serve(async (request, response) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const chunks = await request.toArray();
      const { id, method } = await json(chunks);
      if (method === 'tools/call') got.push({ body: chunks.join(''), headers: request.headers });
      if (id === undefined) return response.writeHead(202).end();
      const result = { protocolVersion: ERAS[0], capabilities: { tools: {} }, tools, content: [] };
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ jsonrpc: '2.0', id, result }));
    });
    const site = await start('gateway.yaml', { upstream: { url }, approve });
    const post = (message, more) => site.at.post(message, { token: site.token, ...more });
    const send = (args) =>
      post(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"send","arguments":${args}}}`);
    return { ...site, got, post, send };
  }

  test('every digit is shown, judged and sent', async () => {
    const unless = { properties: { id: { const: 2 ** 53 } }, required: ['id'] };
    const { approvals, got, send } = await recording([{ tools: ['send'], unless }]);
    expect((await send('{"id":9007199254740993,"a":1,"a":2.0}')).text).toContain(HELD);
    approvals.approveAll();
    expect((await send('{"id":9007199254740995,"a":2.0}')).text).toContain(HELD);
    await send('{"a":2.0,"id":9007199254740993}');
    expect(approvals.calls[0].arguments).toBe('{"a":2.0,"id":9007199254740993}');
    expect(got).toMatchObject([{ body: expect.stringContaining(approvals.calls[0].arguments) }]);
  });

  test('the hints are read at the start, and another spelling is an unknown tool', async () => {
    const { post } = await recording(DESTRUCTIVE);
    await soon(async () => expect((await post(call('look'))).text).not.toContain(HELD));
    expect((await post(call('LOOK'))).text).toContain(HELD);
  });

  test('headers that mirror arguments say what was approved', async () => {
    const site = await recording(DESTRUCTIVE);
    await site.post(ask('tools/list'));
    const send = (headers) => postModern(site, 'send', { arguments: { to: 'ours' } }, headers);
    await send({ 'mcp-param-to': 'ours' });
    site.approvals.approveAll();
    await send({ 'mcp-param-to': 'theirs', 'mcp-param-more': 'yes' });
    expect(Object.entries(site.got[0].headers).filter(([name]) => name.includes('param'))).toEqual([
      ['mcp-param-to', 'ours'],
    ]);
  });

  test('a batch, a task and a notification are no way round', async () => {
    const { got, post } = await recording([{ tools: ['send'] }]);
    const batch = await post([call('ＳＥＮＤ '), { ...call('look'), id: 2 }]);
    expect(batch.messages.map(({ result }) => result.isError)).toEqual([true, undefined]);
    expect((await post(ask('tools/call', { name: 'send', task: {} }))).error.message).toContain(HELD);
    expect((await post({ ...call('send'), id: undefined })).status).toBe(400);
    expect(got).toMatchObject([{ body: expect.stringContaining('look') }]);
  });

  test.each([
    [[{ destructiv: true }], 'approve[0].destructiv is not a setting. Did you mean destructive?'],
    [[{ tools: ['a'], unless: { requird: [] } }], 'gateway.yaml: approve[0].unless is not a JSON Schema'],
    [null, 'approve must be a list'],
  ])('a bad rule is an error as the file loads: %j', async (approve, words) => {
    const file = await settingsFile({ approve });
    expect(() => loadGatewaySettings(file)).toThrow(words);
  });
});
