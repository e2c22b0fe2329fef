import type { Network } from '@gatehouse/client/guarded-fetch';
import { LRUCache } from 'lru-cache';
import { secureFetch } from '../../../platform/outbound/secure-fetch.ts';
import type { IdentityProvider } from '../../../platform/settings/provider-settings.ts';
import { HOUR_MS } from '../../../platform/time/durations.ts';
import type { ProviderApi } from './provider-api.ts';

const DISCOVERY_MS = HOUR_MS;
const LIMITS = { maxBytes: 4 * 1024 * 1024, timeoutMs: 10_000 };

export type ProviderApis = ReturnType<typeof createProviderApis>;

/** Connects to each provider on first use, so one that is down stops no start, and without any openid-client is never loaded. */
export function createProviderApis(network: Network, privateOrigins: string[]) {
  const connected: LRUCache<IdentityProvider, ProviderApi> = new LRUCache({
    max: 1000,
    ttl: DISCOVERY_MS,
    async fetchMethod(provider) {
      const { connect } = await (provider.type === 'github' ? import('./github.ts') : import('./oidc.ts'));
      // The addresses that the operator wrote may be private. Others, which the provider's metadata names, may not.
      const written = [provider.issuer, provider.api_url ?? provider.issuer].map(
        (url) => new URL(url).origin,
      );
      return connect(provider, secureFetch(network, [...written, ...privateOrigins], LIMITS));
    },
  });

  function of(provider: IdentityProvider): Promise<ProviderApi> {
    return connected.forceFetch(provider);
  }

  return { of };
}
