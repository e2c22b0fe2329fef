import { activityInbox } from '@gatehouse/testkit';
import { expect, test } from 'vitest';
import { startFeed } from '../../test/feed.ts';
import { SAMPLE, shelf, startHost } from '../../test/host.ts';
import { needingAccounts } from '../../test/linked-accounts.ts';
import { ask, call, ERAS, needs, settingsFile, startSite } from '../../test/site.ts';
import { closedPort, result, sampleOverHttp, scripted, streamed } from '../../test/upstreams.ts';
import { loadGatewaySettings } from '../settings/load-settings.ts';

const referenceIn = ({ text }) => /reference (\w+)/.exec(text)[1];
const raw = (status, body) => (response) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(body);
const PROGRESS = { method: 'notifications/progress', params: { progressToken: 1, progress: 1, result: 1 } };

async function startReporting(url) {
  const [inbox, feed] = [activityInbox(), await startFeed()];
  const settings = {
    upstream: { url },
    default: needs(),
    feed_uri: feed.url,
    record_arguments: { look: ['path'] },
  };
  const site = await startSite(settings, { fetch: inbox.fetch });
  return { site, token: await site.token('ann'), reported: () => site.restart().then(() => inbox.calls) };
}

test("behind a gateway's own file, a call has the outcome of its answer", async () => {
  const upstream = await scripted();
  const { site, token, reported } = await startReporting(upstream.url);
  const cases = [
    ['ok', result({ content: [{ type: 'text', text: '{"isError": true}' }] })],
    ['ok', result({ isError: false, structuredContent: { error: 1, isError: true } })],
    ['ok', streamed(PROGRESS, { id: 1, result: {} })],
    ['error', result({ isError: true })],
    ['error', streamed(PROGRESS, { id: 1, result: { isError: true } })],
    ['error', streamed({ id: 1, error: { code: -1, message: 'No.', data: { result: 1 } } })],
    ['error', streamed(PROGRESS)],
    ['error', raw(200, 'null')],
    ['error', raw(500, 'Oh dear')],
  ];
  for (const [, respond] of cases) {
    upstream.respond = respond;
    await site.post(call('look', { path: 'a', text: 'b' }), { token });
  }
  const common = { resource: site.resource, tool: 'look', subject: 'ann', arguments: '{"path":"a"}' };
  expect(await reported()).toMatchObject(cases.map(([outcome]) => ({ ...common, outcome })));
});

test('an upstream that is down is an error, and a wrong session a refusal, each with its reference', async () => {
  const { site, token, reported } = await startReporting(`http://127.0.0.1:${await closedPort()}/mcp`);
  const down = await site.post(call('look'), { token });
  const batch = await site.post([call('a'), { ...call('b'), id: 2 }], { token });
  const lost = await site.post(call('look'), { token, session: 'of-nobody' });
  expect(await reported()).toMatchObject([
    { outcome: 'error', reference: referenceIn(down), cause: expect.stringContaining('ECONNREFUSED') },
    { outcome: 'error', reference: referenceIn(batch), tool: 'a' },
    { outcome: 'error', reference: referenceIn(batch), tool: 'b' },
    { outcome: 'refused', reference: referenceIn(lost) },
  ]);
});

test.for(
  ERAS.flatMap((era) => [
    [era, 'one', ''],
    [era, undefined, 'one_'],
  ]),
)(
  'in %s at the address of %s, a call is recorded for its server, by that name for it',
  async ([era, name, prefix]) => {
    const site = await startHost({ one: { ...SAMPLE, record_arguments: { echo: ['text'] } } });
    const client = await site
      .at(name)
      .connect(era, { token: await site.at(name).token('ann', 'one:read one:write') });
    await client.use(`${prefix}echo`, { text: 'hi', ms: 60 });
    await client.use(`${prefix}echo`, { ms: 'soon' }).catch(() => {});
    await client.readResource({ uri: 'note://open' });
    await client.use(`${prefix}wait`, {}, { timeout: 500 }).catch(() => {});
    await expect.poll(() => site.activity.calls, { timeout: 10_000 }).toHaveLength(4);
    await client.use(`${prefix}crash`).catch(() => {});
    await site.host.close();

    const common = { resource: site.at('one').resource, connection: 'of-ann' };
    expect(site.activity.calls).toMatchObject([
      { ...common, tool: 'echo', outcome: 'ok', arguments: '{"text":"hi"}' },
      { ...common, tool: 'echo', outcome: 'error' },
      { ...common, method: 'resources/read', outcome: 'ok' },
      { ...common, tool: 'wait', outcome: 'error' },
      { ...common, tool: 'crash', outcome: 'error' },
    ]);
    expect(site.activity.calls[0].duration_ms).toBeGreaterThanOrEqual(50);
  },
);

test("at the combined address a refusal is its server's, if it has one, and one that is turned down holds up no other", async () => {
  const stock = shelf({ tools: ['erase'], prompts: ['greet'] });
  const site = await startHost({ a: stock, b: { ...stock, require_dpop: true }, c: stock });
  site.activity.fault = ({ calls }) => (calls[0]?.resource === site.at('c').resource ? 403 : undefined);
  const token = await site.all.token('ann', 'a:read b:write c:write');
  const refusals = [];
  await site.all.post(call('c_erase'), { token });
  for (const tool of ['a_erase', 'b_erase', 'd_erase'])
    refusals.push(await site.all.post(call(tool), { token }));
  await site.all.post(ask('prompts/get', { name: 'a_greet' }), { token });
  await site.host.close();
  const [a, b, unknown] = refusals.map(referenceIn);
  const inOrder = ({ resource, time }) => `${resource} ${time}`;
  expect(site.activity.calls.toSorted((x, y) => inOrder(x).localeCompare(inOrder(y)))).toMatchObject([
    { resource: site.at('a').resource, tool: 'erase', outcome: 'refused', reference: a },
    { resource: site.at('a').resource, tool: 'greet', outcome: 'ok' },
    { resource: site.at('b').resource, tool: 'erase', outcome: 'refused', reference: b },
    { resource: site.all.resource, tool: 'd_erase', outcome: 'refused', reference: unknown },
  ]);
  expect(site.logs).toContainEqual({
    msg: 'activity was not reported',
    resource: site.at('c').resource,
    calls: 1,
  });
});

test('a call that lacks a linked account is a refusal', async () => {
  const site = await startHost(
    {},
    { one: { tools: [{ name: 'echo', inputSchema: { type: 'object' } }], prompts: [] } },
  );
  const { url } = await needingAccounts({ url: await sampleOverHttp() }, site.accounts);
  await site.apply({ one: { upstream: { url, token: { linked: 'tracker' } } } });
  await site.all.post(call('one_echo'), { token: await site.all.token('ann', 'one:write') });
  await site.host.close();
  expect(site.activity.calls).toMatchObject([{ outcome: 'refused', cause: 'the account is not linked' }]);
});

test('a held call is a refusal, and its repeat bears the same approval', async () => {
  const site = await startHost({ one: { ...shelf({ tools: ['erase'] }), approve: [{ destructive: true }] } });
  const token = await site.all.token('ann', 'one:write');
  await site.all.post(call('one_erase'), { token });
  site.approvals.approveAll();
  await site.all.post(call('one_erase'), { token });
  const large = await site.all.post(call('one_erase', { text: 'x'.repeat(70_000) }), { token });
  await site.host.close();
  expect(site.activity.calls).toMatchObject([
    { outcome: 'refused', cause: 'it waits for approval', approval: expect.any(String) },
    { outcome: 'ok', approval: site.activity.calls[0].approval },
    { outcome: 'refused', cause: expect.stringContaining('shown whole'), reference: referenceIn(large) },
  ]);
});

test('an argument that may hold a secret cannot be named', async () => {
  const file = await settingsFile({ default: needs(), record_arguments: { login: ['api_key'] } });
  expect(() => loadGatewaySettings(file)).toThrow('record_arguments.login names api_key');
});
