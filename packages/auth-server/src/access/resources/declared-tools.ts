import type { Network } from '@gatehouse/client/guarded-fetch';
import { listRawTools } from '@gatehouse/client/tools';
import { OperatorError, parseSecuritySchemes, scopeAlternatives } from '@gatehouse/shared';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { secureFetch } from '../../platform/outbound/secure-fetch.ts';

const LIMITS = { maxBytes: 4 * 1024 * 1024, timeoutMs: 15_000 };
const MAX_PAGES = 20;

/** Asks an MCP server for its tools, and gives each scope's tool names. */
export async function toolsByScope(
  url: string,
  token: string,
  network: Network,
): Promise<Map<string, string[]>> {
  // The operator chose this address, so it may be private.
  const fetch = secureFetch(network, [new URL(url).origin], LIMITS);
  const client = new Client({ name: 'gatehouse', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
    // The SDK's offer to listen for news is declined for the server.
    fetch: async (to, init) =>
      init?.method === 'GET' ? new Response(null, { status: 405 }) : fetch(to, init),
  });
  const byScope = new Map<string, string[]>();
  try {
    await client.connect(transport);
    const { tools } = await listRawTools(client, { maxPages: MAX_PAGES });
    for (const { name, securitySchemes, _meta } of tools) {
      for (const scope of scopesIn(securitySchemes ?? _meta?.securitySchemes)) {
        byScope.set(scope, [...(byScope.get(scope) ?? []), name]);
      }
    }
    return byScope;
  } finally {
    await transport.terminateSession().catch(() => {});
    await client.close();
  }
}

function scopesIn(declared: unknown): Set<string> {
  try {
    return new Set(scopeAlternatives(parseSecuritySchemes(declared, 'a tool')).flat());
  } catch (error) {
    if (error instanceof OperatorError) return new Set();
    throw error;
  }
}
