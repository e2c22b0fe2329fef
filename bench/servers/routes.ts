import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readScope, writeScope } from '@gatehouse/shared';
import { checkRefusesStrangers } from '../load/listing.ts';
import { accessTokenFrom } from '../load/oauth-client.ts';
import type { Connection } from '../load/team-requests.ts';
import type { Medians } from '../measurement.ts';
import { SESSION_KEY, startGatehouse } from './gatehouse.ts';
import { type ServerProcess, startProcess } from './server-process.ts';
import { newFolder, newUrl, type Stage } from './stage.ts';
import { hostServers } from './team.ts';

/** One way to an upstream's tools. */
export interface Route extends Connection {
  name: string;
  /** The one that is called. */
  process: ServerProcess;
  /** What it puts before a tool's name. */
  prefix?: string;
}

const ALONE = 'Through gateway.yaml';
const OWN = "Through a server's own address";
const COMBINED = 'Through the combined address';
export const BRIDGES = ['supergateway', 'mcp-proxy'] as const;

export function rateOfSlowestRoute(medians: Medians): number {
  return Math.min(...[ALONE, OWN, COMBINED].map((route) => medians(route, 'rate')));
}

/** Each of Gatehouse's ways to a tool, with a token, and with activity on. */
export async function gatehouseRoutes(stage: Stage, upstream: object, tool: string): Promise<Route[]> {
  const { process, names, addressOf, newToken } = await hostServers(stage, [upstream]);
  const [server] = names;
  const kinds = [readScope, writeScope];
  const routes: Route[] = [
    await gatewayRoute(stage, upstream, tool),
    { name: OWN, process, address: addressOf(server), token: await newToken(server, kinds) },
    {
      name: COMBINED,
      process,
      address: addressOf(),
      token: await newToken(undefined, kinds),
      prefix: `${server}_`,
    },
  ];
  for (const { address, prefix = '' } of routes) await checkRefusesStrangers(address, prefix + tool);
  return routes;
}

async function gatewayRoute(stage: Stage, upstream: object, tool: string): Promise<Route> {
  const gatehouse = await startGatehouse(stage);
  const { issuer, resource } = gatehouse;
  const config = join(await newFolder(stage), 'gateway.yaml');
  const tools = { [tool]: [{ type: 'oauth2', scopes: ['files:read'] }] };
  const settings = { issuer, resource, upstream, tools, rate_limit: 0, session_key: { env: 'SESSION_KEY' } };
  await writeFile(config, JSON.stringify(settings));
  const process = await startProcess(stage, {
    script: 'packages/gateway/src/main.ts',
    args: ['--config', config],
    env: { SESSION_KEY },
    readyUrl: new URL('/readyz', resource).href,
    profileAs: 'gatehouse-gateway',
  });
  return { name: ALONE, process, address: resource, token: await accessTokenFrom(gatehouse) };
}

/** With no auth, one process for the session, and no log. */
export async function bridgeRoute(
  stage: Stage,
  name: (typeof BRIDGES)[number],
  command: string[],
): Promise<Route> {
  const address = await newUrl('/mcp');
  const { hostname, port, origin } = new URL(address);
  const line = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const launch = {
    supergateway: {
      script: 'bench/peers/supergateway.ts',
      args: [
        '--port',
        port,
        '--outputTransport',
        'streamableHttp',
        '--stateful',
        '--logLevel',
        'none',
        '--stdio',
        line,
      ],
    },
    'mcp-proxy': {
      script: 'bench/node_modules/mcp-proxy/dist/bin/mcp-proxy.mjs',
      args: ['--port', port, '--host', hostname, '--no-eventStore', '--', ...command],
    },
  }[name];
  return { name, address, process: await startProcess(stage, { ...launch, readyUrl: origin }) };
}
