import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { listenOnLoopback, startTokenIssuer, tempFolder } from '@gatehouse/testkit';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { storedSessionKey } from '../src/relay/session-key.ts';
import { createGateway } from '../src/server/gateway.ts';
import { loadGatewaySettings } from '../src/settings/load-settings.ts';

export const ERAS = ['2025-11-25', '2026-07-28'];
export const OPEN = [{ type: 'noauth' }];
export const needs = (...scopes) => [{ type: 'oauth2', scopes }];
export const ask = (method, params, id = 1) => ({ jsonrpc: '2.0', id, method, params });
export const call = (name, args) => ask('tools/call', { name, arguments: args });
export const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 50 });

/** Outside the sandbox, a process knows the id by which a test can watch it. */
const PLAIN_PROCESS = { process: 'per-person', sandbox: false };

/** Writes a gateway's file in a folder that lasts for the test, and gives its path. */
export async function settingsFile(content) {
  const folder = await tempFolder();
  onTestFinished(folder.remove);
  const file = join(folder.path, 'gateway.yaml');
  const addresses = { resource: 'http://127.0.0.1:9002/mcp', issuer: 'http://127.0.0.1:9000' };
  const isText = typeof content === 'string';
  const settings = { ...addresses, upstream: { url: 'http://127.0.0.1:8080/mcp' }, ...content };
  if (settings.upstream?.command) settings.upstream = { ...PLAIN_PROCESS, ...settings.upstream };
  writeFileSync(file, isText ? content : stringify(settings));
  return file;
}

/** A gateway in this process, on loopback, with an issuer that signs whatever a test wants. */
export async function startSite(settings, guardOptions) {
  const issuer = await startTokenIssuer();
  let gateway: ReturnType<typeof createGateway>;
  // A server that drops idle connections can do so just as a request sets out on one.
  const server = createServer({ keepAliveTimeout: 0 }, (...exchange) => gateway.listener(...exchange));
  const listening = await listenOnLoopback(server);
  const resource = `http://127.0.0.1:${listening.port}/mcp`;
  const file = await settingsFile({ resource, issuer: issuer.url, rate_limit: 0, ...settings });
  const logs = [];
  const log = (fields, msg) => logs.push({ ...fields, msg });
  onTestFinished(() => Promise.all([gateway.close(), listening.close(), issuer.close()]));

  async function restart() {
    await gateway?.close();
    const loaded = loadGatewaySettings(file);
    Object.assign(loaded.guard, guardOptions);
    const logger = { info: log, warn: log };
    const sessionKey = loaded.sessionKey ?? storedSessionKey(loaded.data, logger);
    gateway = createGateway(loaded, { sessionKey, logger, overrideGlobalObjects: true });
    await soon(
      async () => (await fetch(new URL('/readyz', resource))).ok || Promise.reject(new Error('not ready')),
    );
  }
  await restart();

  const token = (sub, scope = '', claims = {}) => issuer.sign({ aud: resource, sub, scope, ...claims });
  return { resource, file, logs, token, restart, ...clientsOf(resource) };
}

/** Ways to call one address. */
export function clientsOf(resource) {
  function send({ token, session, headers, ...init }) {
    const own = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(session && { 'mcp-session-id': session }),
    };
    return fetch(resource, { ...init, headers: { 'content-type': 'application/json', ...own, ...headers } });
  }

  async function post(message, options) {
    const body = typeof message === 'string' ? message : JSON.stringify(message);
    return read(await send({ method: 'POST', body, ...options }));
  }

  /** The SDK's client. `options.token` is read at every request, so a test can sign in later. */
  async function connect(era, options = {}) {
    const mode = era === ERAS[0] ? 'legacy' : { pin: era };
    const client = new Client(
      { name: options.name ?? 'test', version: '1' },
      { capabilities: options.capabilities, versionNegotiation: { mode } },
    );
    const authProvider = { token: async () => options.token };
    await client.connect(new StreamableHTTPClientTransport(new URL(resource), { authProvider }));
    onTestFinished(() => client.close());
    client.use = async (name, args, more) => {
      const { content, isError } = await client.callTool({ name, arguments: args ?? {} }, more);
      if (isError) throw new Error(content[0].text);
      return JSON.parse(content[0].text);
    };
    return client;
  }

  return { send, post, connect };
}

export async function read(response) {
  const text = await response.text();
  const isStream = response.headers.get('content-type') === 'text/event-stream';
  const bodies = isStream
    ? [...text.matchAll(/(?:^data: .*\n)+/gm)].map(([lines]) => lines.replaceAll(/^data: /gm, ''))
    : [text];
  const messages = bodies.filter((body) => body.trim()).flatMap((body) => JSON.parse(body));
  const { status, headers } = response;
  return { status, headers, text, messages, ...messages.at(-1), session: headers.get('mcp-session-id') };
}
