import type { Network } from '@gatehouse/client/guarded-fetch';
import type { Middleware } from 'koa';
import type { Logger } from 'pino';
import type { RefreshesUnderWay } from '../../access/linked-accounts/refreshes.ts';
import type { FeedWatcher } from '../../oauth/revocation/feed-watcher.ts';
import { createCallers, type OwnServer } from '../../oauth/server-api/callers.ts';
import { keptInFile } from '../../oauth/server-api/credential-file.ts';
import { deleteExpiredRecords } from '../../platform/database/short-lived-records.ts';
import { createUpkeep } from '../upkeep/upkeep.ts';
import { type Lending, wireLending } from './lending.ts';
import { wireOAuth } from './oauth.ts';
import { type Operations, wireOperations } from './operations.ts';
import { type Platform, type ServerPlatform, wireServerPlatform } from './platform.ts';
import { type SignIn, wireSignIn } from './sign-in.ts';
import { wireWeb } from './web.ts';

/** What lasts as long as the server, whatever its settings. */
export interface ProcessParts {
  logger: Logger;
  network: Network;
  feedWatcher: FeedWatcher;
  refreshesUnderWay: RefreshesUnderWay;
  /** Set when metrics are on. */
  measure?: Middleware;
  /** Another process runs the entries under `servers`. It needs its credential even before there are any. */
  hasHostApart?: boolean;
  ownServer?: OwnServer;
}

/** Only the wiring and tests see all the parts together. */
export type Layers = Awaited<ReturnType<typeof wireLayers>>;

export async function wireLayers(platform: Platform, parts: ProcessParts) {
  const base = {
    ...wireOperations(platform),
    ...parts,
    ...wireServerPlatform(platform, parts.logger, parts.network),
  };
  const signIn = { ...base, ...wireSignIn(base), ...wireLending(base, parts.refreshesUnderWay) };
  const oauth = { ...signIn, ...(await wireOAuth(signIn)) };
  return { ...oauth, ...wireWeb(oauth), callers: await wireCallers(base), upkeep: wireUpkeep(oauth) };
}

async function wireCallers(below: Operations & ServerPlatform & ProcessParts) {
  const { settings, hostCredential } = below;
  const hasHost = below.hasHostApart || below.catalogueEntries.length > 0;
  const currentCredential = hasHost ? keptInFile(hostCredential, settings.data) : hostCredential.current;
  await currentCredential(); // The host must find its file before it first calls.
  return createCallers({
    ...below,
    resources: settings.resources,
    hostCredential: currentCredential,
    wrongCredentials: below.limits.wrongCredentials,
  });
}

function wireUpkeep(below: SignIn & Lending): (stopping?: AbortSignal) => Promise<void> {
  return createUpkeep(below, [
    // A replica that ran for a moment with other settings may have shelved what these want. It comes first,
    // since these may no longer be in force after a long sweep.
    { deleteExpired: below.followLinkedAccountSettings },
    'sessions',
    'spent_challenges',
    'links',
    'signing_keys',
    below.connections,
    below.approvals,
    'tool_allowances',
    below.approvalDecisions,
    below.registeredClients,
    below.revocations,
    'linked_accounts',
    below.documentCopies,
    below.activityLog,
    'sign_in_failures',
    { deleteExpired: (now) => deleteExpiredRecords(below.db, now) },
  ]);
}
