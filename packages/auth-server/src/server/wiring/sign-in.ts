import { createAuthenticatorApps } from '../../identity/credentials/authenticator-apps.ts';
import { createPasskeyChallenges } from '../../identity/credentials/passkey-challenges.ts';
import { createPasskeys } from '../../identity/credentials/passkeys.ts';
import { createAdmissions } from '../../identity/providers/admissions.ts';
import { createProviderApis } from '../../identity/providers/api/provider-apis.ts';
import { assertionVerifier } from '../../identity/providers/assertion.ts';
import { followSettings } from '../../identity/providers/follow-settings.ts';
import { type AccountAccess, createProviderAccess } from '../../identity/providers/provider-access.ts';
import { createProviderSignIns } from '../../identity/providers/provider-sign-ins.ts';
import { createRechecks } from '../../identity/providers/recheck.ts';
import { createGuessThrottle } from '../../identity/sessions/guess-throttle.ts';
import type { Operations } from './operations.ts';
import type { ServerPlatform } from './platform.ts';

/** With all that is below it. */
export type SignIn = Operations & ServerPlatform & ReturnType<typeof wireSignIn>;

/** The part of identity that only a running server needs, so that commands never load its libraries. */
export function wireSignIn(below: Operations & ServerPlatform) {
  const { settings, db, vault, credentials } = below;
  const passkeyChallenges = createPasskeyChallenges(db, vault.browsers);
  return {
    passkeyChallenges,
    guessThrottle: createGuessThrottle(db, vault.browsers, settings),
    passkeys: createPasskeys(credentials, passkeyChallenges, settings.issuer),
    authenticatorApps: createAuthenticatorApps(credentials, vault.sealer, settings.issuer),
    ...wireProviders(below),
  };
}

function wireProviders(below: Operations & ServerPlatform) {
  const { db, audit, logger, network, accounts, groups } = below;
  const { sealer } = below.vault;
  const [records, settings] = [below.providerRecords, below.settings.upstream];
  const apis = createProviderApis(network, below.settings.clients.private_origins);
  const accountAccess: AccountAccess = {
    endSessions: below.sessions.endUnrecorded,
    forgetConsents: (accountId) => below.consents.forgetAll({ account_id: accountId }),
    revokeConnections: below.connections.revoke,
    recallTokens: below.connections.recall,
    unlinkAccounts: (accountId, reason) => below.linkedAccounts.unlink({ account_id: accountId }, reason),
    recallLinkedAccounts: (accountId) => below.linkedAccounts.recall({ account_id: accountId }),
  };
  const access = createProviderAccess({ accounts, accountAccess, records, audit, settings });
  const admissions = createAdmissions({ accounts, groups, records, access, logger });
  const people = { accounts, records, access, admissions, settings };
  return {
    providerApis: apis,
    admissions,
    providerSignIns: createProviderSignIns(people, sealer),
    followProviderSettings: (stopping?: AbortSignal) => followSettings(db, people, stopping),
    rechecks: createRechecks({ ...people, db, audit, apis, sealer, logger }),
    verifyAssertion: assertionVerifier(apis, below.settings),
  };
}
