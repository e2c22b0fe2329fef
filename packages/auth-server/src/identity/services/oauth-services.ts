import type { Network } from '@gatehouse/client/guarded-fetch';
import { LINKED_ACCOUNTS_PATH } from '@gatehouse/shared';
import type { Database } from '../../platform/database/database.ts';
import type { Sealer } from '../../platform/keys/sealer.ts';
import type { OAuthSettings } from '../../platform/settings/linked-account-settings.ts';
import type { OAuthService } from './oauth-service.ts';
import { clientMetadata, type OwnAddresses } from './own-metadata.ts';
import { createRegistrations } from './registrations.ts';

interface Parts {
  db: Database;
  sealer: Sealer;
  network: Network;
  /** Our own. */
  issuer: string;
  privateOrigins: string[];
}

export type OAuthServices = ReturnType<typeof createOAuthServices>;

/** Reaches each service on first use, so one that is down stops no start, and without any openid-client is never loaded. */
export function createOAuthServices({ db, sealer, network, issuer, privateOrigins }: Parts) {
  const registrations = createRegistrations(db, sealer);
  const services = new WeakMap<OAuthSettings, OAuthService>();

  function create(name: string, settings: OAuthSettings): OAuthService {
    const base = `${issuer}${LINKED_ACCOUNTS_PATH}/${name}`;
    const own: OwnAddresses = { issuer, callback: `${base}/callback`, document: `${base}/client.json` };
    let loaded: Promise<Omit<OAuthService, 'clientDocument'>> | undefined;
    const grants = () =>
      (loaded ??= import('./grants.ts').then(({ createGrants }) =>
        createGrants({ settings, own, network, privateOrigins, registrations }),
      ));
    return {
      begin: async (state) => (await grants()).begin(state),
      finish: async (query, pending) => (await grants()).finish(query, pending),
      refresh: async (tokens) => (await grants()).refresh(tokens),
      revoke: async (tokens) => (await grants()).revoke(tokens),
      clientDocument: () => ({ client_id: own.document, ...clientMetadata(own, 'none') }),
    };
  }

  function of(name: string, settings: OAuthSettings): OAuthService {
    const service = services.get(settings) ?? create(name, settings);
    services.set(settings, service);
    return service;
  }

  return { of };
}
