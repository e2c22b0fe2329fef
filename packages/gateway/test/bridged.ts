import { onTestFinished } from 'vitest';
import { bridgeTo } from '../src/relay/connect.ts';
import { httpResponse } from '../src/relay/http-response.ts';
import { loadGatewaySettings } from '../src/settings/load-settings.ts';
import { ask, read, settingsFile } from './site.ts';

export async function upstreamSettings(upstream) {
  return loadGatewaySettings(await settingsFile({ upstream })).upstream;
}

/** A bridge with no guard in front. `post` sends a request as a person, or with no name as a stranger. */
export function driven(bridge) {
  onTestFinished(() => bridge.close());
  async function post(subject, method, params, { connectionId, tokenFor, session } = {}) {
    const caller = subject && { kind: 'person', subject, clientId: 'client', scopes: [], connectionId };
    const identity = caller ? { scheme: 'oauth2', caller, tokenFor } : { scheme: 'noauth' };
    const { signal } = new AbortController();
    const outgoing = { method: 'POST', headers: new Headers(), message: ask(method, params), signal };
    return read(httpResponse(await bridge.send({ ...outgoing, session, caller, identity })));
  }
  async function use(subject, name, args = {}, more = {}) {
    const { result, error } = await post(subject, 'tools/call', { name, arguments: args }, more);
    if (error) throw new Error(error.message);
    return JSON.parse(result.content[0].text);
  }
  return { bridge, post, use };
}

export async function startBridge(upstream) {
  const logs = [];
  const log = (fields, msg) => logs.push({ ...fields, msg });
  const starts = () => logs.filter(({ msg }) => msg === 'upstream started').length;
  return { ...driven(bridgeTo(await upstreamSettings(upstream), { info: log, warn: log })), logs, starts };
}
