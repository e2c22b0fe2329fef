import { setTimeout as delay } from 'node:timers/promises';
import type { Network } from '@gatehouse/client/guarded-fetch';
import { TOOL_LISTER } from '@gatehouse/shared';
import type { Logger } from 'pino';
import type { Resource } from '../../platform/settings/resource-settings.ts';
import { MINUTE_MS } from '../../platform/time/durations.ts';
import type { Catalogues } from '../catalogues/catalogues.ts';
import type { SignOwnToken } from '../signing-keys/own-tokens.ts';
import { pinnedToolsByScope } from './pinned-tools.ts';

const FRESH_MS = MINUTE_MS;
const RETRY_MS = 10_000;
const WAIT_MS = 1000;
/** Nothing is known yet, and a gateway must first start its server's process. */
const FIRST_WAIT_MS = 4000;

export type ToolsByScope = ReadonlyMap<string, string[]>;

export type ToolCatalog = ReturnType<typeof createToolCatalog>;

/** Which tools each scope unlocks, as each MCP server declares it. It informs consent and decides nothing. */
export function createToolCatalog(
  network: Network,
  logger: Logger,
  signOwnToken: SignOwnToken,
  catalogues: Catalogues,
) {
  const known = new Map<string, ToolsByScope>();
  const nextAskAt = new Map<string, number>();

  /** Waits a moment at most. While the server is slow or down, it gives what it last knew. */
  async function of(resource: Resource): Promise<ToolsByScope> {
    if (resource.server || resource.members) return pinnedToolsByScope(catalogues, resource);
    const askAgainAt = nextAskAt.get(resource.url);
    if (Date.now() >= (askAgainAt ?? 0)) {
      const waitMs = askAgainAt === undefined ? FIRST_WAIT_MS : WAIT_MS;
      await Promise.race([learn(resource), delay(waitMs, undefined, { ref: false })]);
    }
    return known.get(resource.url) ?? new Map();
  }

  async function learn(resource: Resource): Promise<void> {
    const { url } = resource;
    nextAskAt.set(url, Date.now() + FRESH_MS);
    try {
      const { toolsByScope } = await import('./declared-tools.ts');
      known.set(url, await toolsByScope(url, await tokenFor(resource), network));
    } catch (error) {
      nextAskAt.set(url, Date.now() + RETRY_MS);
      logger.info({ resource: url, cause: (error as Error).message.slice(0, 200) }, 'tools not listed');
    }
  }

  /**
   * A server may list only for a token, or only what that token could be granted. This one holds no scope, and a
   * guard lets it do nothing but list.
   */
  function tokenFor(resource: Resource): Promise<string> {
    const grantable_scope = Object.keys(resource.scopes).join(' ');
    return signOwnToken(resource, { sub: TOOL_LISTER, client_id: TOOL_LISTER, grantable_scope }, 30);
  }

  return { of };
}
