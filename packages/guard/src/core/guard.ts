import { pathWithoutTrailingSlash } from '@gatehouse/shared';
import { approvalApi } from '../approvals/approval-api.ts';
import { type Approvals, approvalsFrom } from '../approvals/approvals.ts';
import { exchanger } from '../exchange/exchanger.ts';
import { metadataPaths } from '../http/metadata.ts';
import { rateLimit } from '../http/rate-limit.ts';
import { linkedAccounts } from '../linked/linked-accounts.ts';
import { type Authorizer, authorizerFrom } from '../policy/authorizer.ts';
import type { Rules } from '../policy/decide.ts';
import { ServerApiClient } from '../server-api/client.ts';
import { type GuardOptions, type Settings, settingsFrom } from '../settings/options.ts';
import { authenticator } from '../tokens/authenticate.ts';
import type { Next, Peer } from './admitted.ts';
import { type FollowedIssuer, followIssuer } from './followed-issuer.ts';
import { requestHandler } from './handle-request.ts';
import { type Router, type Visitors, visitors } from './visitors.ts';

export interface Guard extends Authorizer, Pick<FollowedIssuer, 'isReady' | 'beginShutdown' | 'close'> {
  readonly settings: Settings;
  readonly visitors: Visitors;
  /** Present when the guard has a `credential`. */
  readonly serverApi?: ServerApiClient;
  /** Present when `approve` has a rule. */
  readonly approvals?: Approvals;
  /** Answers metadata, preflights and refusals itself, and gives `next` the MCP requests that may go on. */
  handle(request: Request, next: Next, peer?: Peer): Promise<Response>;
  /** Whether a URL, or a path, is the MCP endpoint or its metadata. Anything else is the app's own. */
  handles(url: string | undefined): boolean;
}

/** For Gatehouse's own servers, and a process that guards many. */
export interface GuardParts {
  /** Shared with other guards, so close this and none of them. By default a guard follows the issuer by itself. */
  followed?: FollowedIssuer;
  /** For an address that stands for several servers. */
  route?: Router;
  /** `approve` needs it, for the hints in force. Whoever gives it must put each tool call to `guard.approvals`. */
  toolOf?: Approvals['toolOf'];
  /** The settings of each of those servers. */
  settingsOf?: (server: string | undefined) => Settings | undefined;
  /** `next` gives each message's `record` its outcome. Otherwise the guard reads it from the response. */
  tellsOutcomes?: boolean;
}

/** The check alone, for any MCP server. Throws an `OperatorError` for a bad option; the issuer may be down. */
export function createGuard(
  options: GuardOptions,
  rules: Rules,
  { followed: shared, toolOf, ...parts }: GuardParts = {},
): Guard {
  const settings = settingsFrom(options);
  const authorizer = authorizerFrom(rules, settings.defaultSchemes);
  const approvals = approvalsFrom(settings, toolOf);
  const ownPaths = [pathWithoutTrailingSlash(new URL(settings.resource)), ...metadataPaths(settings)];
  const followed = shared ?? followIssuer(settings);
  const { feed, streams, bytesInFlight, unlinked, reporter, isReady, beginShutdown, close } = followed;
  const { issuer, credential, fetch } = settings;
  const serverApi = credential && new ServerApiClient({ issuer, credential, fetch });
  const tokens = authenticator(settings, followed);
  const checkRate = rateLimit(settings.rateLimit);
  const exchange =
    settings.exchange && exchanger(settings, settings.exchange, { tokens, revocations: feed.list });
  const linked = serverApi && linkedAccounts(settings, { serverApi, tokens, unlinked });
  const approvalApiFor = approvals && serverApi && approvalApi(settings.resource, { serverApi, tokens });
  const own = { tokens, checkRate, exchange, linked, approvalApiFor };
  const handle = requestHandler(settings, { ...own, ...parts, authorizer, streams, bytesInFlight, reporter });

  function handles(target = ''): boolean {
    // Not as a relative URL, in which `//other/mcp` would be a host and a path.
    const url = URL.parse(target.startsWith('/') ? `http://localhost${target}` : target);
    return url !== null && ownPaths.includes(pathWithoutTrailingSlash(url));
  }

  return {
    ...authorizer,
    settings,
    serverApi,
    approvals,
    handle,
    handles,
    visitors: visitors(settings, own),
    isReady,
    beginShutdown,
    close,
  };
}
