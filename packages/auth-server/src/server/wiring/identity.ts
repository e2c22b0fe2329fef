import { createAccounts } from '../../identity/accounts/accounts.ts';
import { createLinks } from '../../identity/accounts/links.ts';
import { createCredentials } from '../../identity/credentials/credentials.ts';
import { createGroups } from '../../identity/groups/groups.ts';
import { createProviderRecords } from '../../identity/providers/records.ts';
import { createSessions, type Sessions } from '../../identity/sessions/sessions.ts';
import type { Platform } from './platform.ts';

export type Identity = ReturnType<typeof wireIdentity>;

export function wireIdentity(
  { settings, db, audit }: Platform,
  afterGroupChange: (accountIds: string[]) => Promise<void>,
) {
  const endSessions = (accountId: string): Promise<void> => sessions.endUnrecorded(accountId);
  const links = createLinks(db, audit, settings);
  const accounts = createAccounts({ db, audit, links, endSessions, settings: settings.upstream });
  const credentials = createCredentials(db, audit, endSessions);
  const sessions: Sessions = createSessions({ db, audit, accounts, credentials, settings });
  return {
    accounts,
    credentials,
    groups: createGroups(db, audit, afterGroupChange),
    links,
    sessions,
    providerRecords: createProviderRecords(db),
  };
}
