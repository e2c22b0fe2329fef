import { createActivityLog } from '../../access/activity/activity-log.ts';
import { createActivitySearch } from '../../access/activity/activity-search.ts';
import { createActivityCounts } from '../../access/activity/counts.ts';
import { createAllowances } from '../../access/approvals/allowances.ts';
import { createApprovals } from '../../access/approvals/approvals.ts';
import { createApprovalDecisions } from '../../access/approvals/decisions.ts';
import { createCatalogues } from '../../access/catalogues/catalogues.ts';
import { catalogueEntries } from '../../access/catalogues/entries.ts';
import { createCutOffs } from '../../access/clients/cut-offs.ts';
import { createRegisteredClients } from '../../access/clients/registered-clients.ts';
import { createConnections } from '../../access/connections/connections.ts';
import { RefreshTokens } from '../../access/connections/refresh-token.ts';
import { createConsents } from '../../access/consents/consents.ts';
import { createLinkAddresses } from '../../access/linked-accounts/link-addresses.ts';
import { createLinkedAccountLists } from '../../access/linked-accounts/linked-account-lists.ts';
import { createLinkedAccounts } from '../../access/linked-accounts/linked-accounts.ts';
import { createPersonalTokens } from '../../access/personal-tokens/personal-tokens.ts';
import { createEnforcement } from '../../access/policy/enforcement.ts';
import { createPolicy } from '../../access/policy/policy.ts';
import { createStandings } from '../../access/policy/standings.ts';
import { createRevocations } from '../../access/revocation/revocations.ts';
import { createHealthReports } from '../../access/server-health/health-reports.ts';
import { createSigningKeys } from '../../access/signing-keys/signing-keys.ts';
import type { Identity } from './identity.ts';
import type { Platform } from './platform.ts';

export type Access = ReturnType<typeof wireAccess>;

export function wireAccess({ settings, db, vault, audit, accounts, groups }: Platform & Identity) {
  const revocations = createRevocations(db);
  const consents = createConsents(db);
  const connections = createConnections(db, audit, revocations, consents, settings.tokens);
  const graceSeconds = settings.tokens.refresh_grace_seconds;
  const cutOffs = createCutOffs(db);
  const registeredClients = createRegisteredClients(db, audit);
  const policy = createPolicy(accounts, groups, registeredClients, settings.personal_tokens);
  const standings = createStandings(db, settings);
  return {
    revocations,
    consents,
    connections,
    personalTokens: createPersonalTokens(db, connections),
    refreshTokens: new RefreshTokens(db, connections, vault.refreshTokens, graceSeconds),
    signingKeys: createSigningKeys(db, audit, revocations, vault.sealer),
    catalogues: createCatalogues(db, audit, settings.issuer),
    catalogueEntries: catalogueEntries(settings),
    activityLog: createActivityLog(db, settings),
    activitySearch: createActivitySearch(db),
    activityCounts: createActivityCounts(db),
    healthReports: createHealthReports(db),
    linkedAccounts: createLinkedAccounts({ db, audit, revocations, sealer: vault.sealer, settings }),
    linkedAccountLists: createLinkedAccountLists(db),
    linkAddresses: createLinkAddresses(settings.issuer, vault.browsers),
    approvals: createApprovals(db, vault.sealer),
    allowances: createAllowances(db),
    approvalDecisions: createApprovalDecisions(db),
    cutOffs,
    registeredClients,
    policy,
    standings,
    enforcement: createEnforcement(db, standings, connections, settings),
  };
}
