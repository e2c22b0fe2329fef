import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { fillFolder } from '../load/listing.ts';
import { wrongAnswer } from '../load/wrong-answer.ts';
import type { PeerSettings } from '../peers/settings.ts';
import { type AuthServer, PERSON } from './product.ts';
import { type ServerProcess, startProcess } from './server-process.ts';
import { newFolder, newUrl, type Stage } from './stage.ts';

const env = { BETTER_AUTH_SECRET: randomBytes(32).toString('hex'), BETTER_AUTH_TELEMETRY: '0' };

export async function startStock(stage: Stage): Promise<AuthServer> {
  const server = await startAuthServer(stage, 'stock', await newUrl());
  return { ...server, approve: (browser, url) => browser.authorize(url, PERSON) };
}

export async function startBetterAuth(stage: Stage): Promise<AuthServer> {
  const server = await startAuthServer(stage, 'better-auth', await newUrl('/api/auth'));
  return { ...server, approve: (_browser, url) => approveByApi(server.issuer, url) };
}

/** A server on the SDK with no check at all. `open` lists files. */
export async function startOpenServer(
  stage: Stage,
  name: 'open' | 'echo' = 'open',
): Promise<{ url: string; process: ServerProcess }> {
  const url = await newUrl('/mcp');
  const folder = fillFolder(await newFolder(stage));
  return { url, process: await startPeer(stage, `${name}-mcp`, url, { resource: url, folder }) };
}

/** A proxy for that server, with no check either. */
export async function startRelay(
  stage: Stage,
  resource: string,
): Promise<{ address: string; process: ServerProcess }> {
  const url = await newUrl('/mcp');
  return { address: url, process: await startPeer(stage, 'relay', url, { resource, url }) };
}

async function startAuthServer(
  stage: Stage,
  name: string,
  issuer: string,
): Promise<Omit<AuthServer, 'approve'>> {
  const addresses = { issuer, resource: await newUrl('/mcp') };
  const database = join(await newFolder(stage), 'auth.db');
  const metadataUrl = `${issuer}/.well-known/oauth-authorization-server`;
  return {
    ...addresses,
    metadataUrl,
    process: await startPeer(stage, name, metadataUrl, { ...addresses, database, person: PERSON }),
  };
}

function startPeer(
  stage: Stage,
  name: string,
  readyUrl: string,
  settings: Partial<PeerSettings>,
): Promise<ServerProcess> {
  const script = `bench/peers/${name}.ts`;
  return startProcess(stage, { script, args: [JSON.stringify(settings)], readyUrl, env });
}

/** better-auth has no pages. These are the requests that an app's own pages would make. */
async function approveByApi(issuer: string, authorizationUrl: string): Promise<URL> {
  const { origin } = new URL(issuer);
  let cookie = '';

  async function nextPage(url: string, body?: object): Promise<URL> {
    const response = await fetch(url, {
      method: body ? 'POST' : 'GET',
      headers: { accept: 'application/json', 'content-type': 'application/json', origin, cookie },
      body: JSON.stringify(body),
      redirect: 'manual',
    });
    const cookies = response.headers.getSetCookie().map((line) => line.split(';')[0]);
    cookie = cookies.join('; ') || cookie;
    const answer = (await response.json()) as { url?: string };
    if (!answer.url) throw wrongAnswer('the next page', answer);
    return new URL(answer.url, origin);
  }

  const credentials = { email: `${PERSON.username}@example.com`, password: PERSON.password };
  const login = await nextPage(authorizationUrl);
  const consent = await nextPage(`${issuer}/sign-in/email`, {
    ...credentials,
    oauth_query: login.search.slice(1),
  });
  return nextPage(`${issuer}/oauth2/consent`, { accept: true, oauth_query: consent.search.slice(1) });
}
