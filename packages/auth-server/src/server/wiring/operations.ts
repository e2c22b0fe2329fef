import type { Keys } from '../../access/signing-keys/signing-keys.ts';
import { createTimeline } from '../../operations/activity/timeline.ts';
import { createAllClients } from '../../operations/clients/all-clients.ts';
import { createClientChanges } from '../../operations/clients/client-changes.ts';
import { createAllConnections } from '../../operations/connections/all-connections.ts';
import { createAllGroups } from '../../operations/groups/all-groups.ts';
import { createAllLinkedAccounts } from '../../operations/linked-accounts/all-linked-accounts.ts';
import { createOwnServices } from '../../operations/linked-accounts/own-services.ts';
import { createLosses } from '../../operations/losses/losses.ts';
import { createAccountChanges } from '../../operations/people/account-changes.ts';
import { createLinkIssuer } from '../../operations/people/link-issuer.ts';
import { createPeople } from '../../operations/people/people.ts';
import { createSignIns } from '../../operations/people/sign-ins.ts';
import { createTokenChanges } from '../../operations/personal-tokens/token-changes.ts';
import { explain, type Question } from '../../operations/policy/explain.ts';
import { createWhoCan } from '../../operations/policy/who-can.ts';
import { createAllServers } from '../../operations/servers/all-servers.ts';
import { createReviews } from '../../operations/servers/reviews.ts';
import { createServerChanges } from '../../operations/servers/server-changes.ts';
import { statusReport } from '../../operations/status/status.ts';
import { createAuditSearch } from '../../platform/audit/audit-search.ts';
import { createRejectedSettings } from '../../platform/settings/rejected-settings.ts';
import { type Access, wireAccess } from './access.ts';
import { type Identity, wireIdentity } from './identity.ts';
import type { Platform } from './platform.ts';

export type Operations = Platform & Identity & Access & ReturnType<typeof operationsOver>;

/** The layers from platform to operations. Commands use these alone, so they load neither koa nor oidc-provider. */
export function wireOperations(platform: Platform): Operations {
  const identity: Identity = wireIdentity(platform, (accountIds) =>
    access.enforcement.afterGroupChange(accountIds),
  );
  const access: Access = wireAccess({ ...platform, ...identity });
  const below = { ...platform, ...identity, ...access };
  return { ...below, ...operationsOver(below) };
}

function operationsOver(stores: Platform & Identity & Access) {
  const { db, settings, signingKeys } = stores;
  const allConnections = createAllConnections(db, stores.connections, stores.standings);
  const losses = createLosses(db, settings);
  const views = {
    allConnections,
    losses,
    people: createPeople({ ...stores, allConnections }),
    allClients: createAllClients(stores),
    allServers: createAllServers(stores),
    auditSearch: createAuditSearch(db),
    rejectedSettings: createRejectedSettings(db),
  };
  return {
    ...views,
    timeline: createTimeline({ ...stores, ...views }),
    accountChanges: createAccountChanges(stores),
    linkIssuer: createLinkIssuer(db, stores.accounts, stores.links, settings),
    signIns: createSignIns(stores.credentials, stores.sessions),
    allGroups: createAllGroups(db, stores.accounts, stores.groups, losses),
    clientChanges: createClientChanges(stores),
    ownServices: createOwnServices(stores),
    allLinkedAccounts: createAllLinkedAccounts(stores.linkedAccounts, stores.linkedAccountLists),
    tokenChanges: createTokenChanges(stores),
    reviews: createReviews(stores.catalogues, stores.catalogueEntries),
    serverChanges: createServerChanges(stores),
    keys: signingKeys as Keys,
    whoCan: createWhoCan(db, stores.standings, settings),
    explain: (question: Question) => explain(stores, question),
    statusReport: () => statusReport(views),
  };
}
