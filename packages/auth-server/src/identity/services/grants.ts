import { LRUCache } from 'lru-cache';
import * as oauth from 'openid-client';
import { HOUR_MS } from '../../platform/time/durations.ts';
import { authorizationUrl } from '../providers/api/oauth.ts';
import { configure, serviceErrorIn } from './configuration.ts';
import { type Description, describeService, type Outside } from './discovery.ts';
import {
  AccessDenied,
  GrantRefused,
  MixedUpCallback,
  type OAuthService,
  type Parties,
  type PendingLink,
  REFRESH_DEADLINE_MS,
  type ServiceTokens,
  ServiceUnavailable,
} from './oauth-service.ts';
import { ClientRefused } from './replies.ts';
import { chooseParties, clientOf, type Identity } from './service-client.ts';

/** The life of a person's grant at one service, from the trip there to its revocation. */
export function createGrants(parts: Identity & Outside): Omit<OAuthService, 'clientDocument'> {
  const { settings, own } = parts;

  const byIssuer = new LRUCache<string, Description>({
    max: 10,
    ttl: HOUR_MS,
    ignoreFetchAbort: true, // A `set` must not fail those who wait.
    fetchMethod: (issuer) => describeIssuer(parts, issuer),
  });

  function configFor(service: Description, parties: Parties): oauth.Configuration {
    return configure(service, clientOf(parts, service, parties), settings);
  }

  async function begin(state: string): Promise<{ url: string; pending: PendingLink }> {
    const service = await describeService(parts);
    byIssuer.set(service.metadata.issuer, service);
    const parties = await chooseParties(parts, service);
    const codeVerifier = oauth.randomPKCECodeVerifier();
    const { scopes } = service;
    const trip = { redirectUri: own.callback, state, codeVerifier };
    const url = await authorizationUrl(configFor(service, parties), trip, {
      // OpenID Connect Core §11 asks for this with offline_access.
      ...(scopes.includes('offline_access') && { prompt: 'consent' }),
      ...settings.authorization_parameters,
      ...(scopes.length > 0 && { scope: scopes.join(' ') }),
      ...resourceOf(service),
    });
    return { url, pending: { ...parties, state, codeVerifier } };
  }

  /** The library checks `state` and `iss` before it sends the code. */
  async function finish(query: URLSearchParams, pending: PendingLink): Promise<ServiceTokens> {
    const { state, codeVerifier, ...parties } = pending;
    const service = await byIssuer.forceFetch(parties.issuer);
    const config = configFor(settings.token_endpoint ? namedBy(query, service) : service, parties);
    const checks = { expectedState: state, pkceCodeVerifier: codeVerifier };
    const reply = await oauth
      .authorizationCodeGrant(config, new URL(`${own.callback}?${query}`), checks, resourceOf(service))
      .catch(throwCallbackError);
    return { ...parties, ...tokensIn(reply) };
  }

  async function refresh(tokens: ServiceTokens): Promise<ServiceTokens> {
    const { refreshToken } = tokens;
    if (!refreshToken) throw new GrantRefused('it gave no refresh token');
    const service = await byIssuer.forceFetch(tokens.issuer);
    const config = configFor(service, tokens);
    config.timeout = REFRESH_DEADLINE_MS / 1000;
    const reply = await oauth.refreshTokenGrant(config, refreshToken, resourceOf(service)).catch((cause) => {
      const error = failureIn(cause);
      // The operator can mend a client in the settings. A registration that the service has dropped stays gone.
      throw error instanceof ClientRefused && tokens.registered ? new GrantRefused(error.message) : error;
    });
    return { ...tokens, ...tokensIn(reply), refreshToken: reply.refresh_token ?? refreshToken };
  }

  /** Some services end only the token that they are sent. Others end both, and then refuse the second. */
  async function revoke(tokens: ServiceTokens): Promise<boolean> {
    const service = await byIssuer.forceFetch(tokens.issuer);
    if (!service.metadata.revocation_endpoint) return false;
    const config = configFor(service, tokens);
    const { accessToken, refreshToken = accessToken } = tokens;
    const failure = await oauth.tokenRevocation(config, refreshToken).catch(failureIn);
    if (refreshToken !== accessToken) await oauth.tokenRevocation(config, accessToken).catch(() => {});
    if (failure) throw failure;
    return true;
  }

  return { begin, finish, refresh, revoke };
}

/** The service, if it still has this issuer. */
async function describeIssuer(outside: Outside, issuer: string): Promise<Description> {
  const service = await describeService(outside, issuer);
  if (service.metadata.issuer !== issuer)
    throw new GrantRefused(`its issuer was ${issuer} and is now ${service.metadata.issuer}`);
  return service;
}

function resourceOf({ resource }: Description): Record<string, string> {
  return resource ? { resource } : {};
}

/** Two endpoints do not tell the issuer, so an `iss` passes if it is at the origin that the person was sent to. */
function namedBy(query: URLSearchParams, service: Description): Description {
  const issuer = query.get('iss') ?? '';
  const isThere = URL.parse(issuer)?.origin === new URL(service.metadata.authorization_endpoint).origin;
  return isThere ? { ...service, metadata: { ...service.metadata, issuer } } : service;
}

function tokensIn({ access_token, refresh_token, expires_in }: oauth.TokenEndpointResponse) {
  const expiresAt = expires_in && Math.round(Date.now() + expires_in * 1000);
  return { accessToken: access_token, refreshToken: refresh_token, expiresAt };
}

function throwCallbackError(error: Error): never {
  if (error instanceof oauth.AuthorizationResponseError) {
    const message = `it answered ${[error.error, error.error_description].filter(Boolean).join(': ')}`;
    throw error.error === 'access_denied' ? new AccessDenied(message) : new ServiceUnavailable(message);
  }
  const fault = error.cause instanceof Error ? error.cause : error;
  throw serviceErrorIn(error) ?? new MixedUpCallback(`the answer does not fit the request: ${fault.message}`);
}

function failureIn(error: Error): Error {
  return serviceErrorIn(error) ?? new ServiceUnavailable(error.message);
}
