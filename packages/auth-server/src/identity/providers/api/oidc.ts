import { canonicalResource, parseScopes } from '@gatehouse/shared';
import { compactVerify, createRemoteJWKSet, customFetch, decodeJwt, decodeProtectedHeader } from 'jose';
import * as client from 'openid-client';
import type { SecureFetch } from '../../../platform/outbound/secure-fetch.ts';
import { groupsNamedBy, type IdentityProvider } from '../../../platform/settings/provider-settings.ts';
import { SESSION_MS } from '../../sessions/session.ts';
import { type Claims, groupsClaimed, hasOverflowed, profileFrom, withUserInfo } from './claims.ts';
import { groupsFromGraph } from './graph.ts';
import { authorizationUrl, redeem, refresh, throwReason } from './oauth.ts';
import { type Attempt, type Facts, type ProviderApi, SignInNeeded, type Tokens } from './provider-api.ts';

/** Any OpenID Connect provider, Google and Entra among them. */
export async function connect(provider: IdentityProvider, fetch: SecureFetch): Promise<ProviderApi> {
  const config = await discover(provider, fetch);
  const { issuer, jwks_uri, scopes_supported, userinfo_endpoint } = config.serverMetadata();
  if (!jwks_uri) throw new Error('its metadata has no jwks_uri');
  const keys = createRemoteJWKSet(new URL(jwks_uri), { [customFetch]: fetch, cooldownDuration: 5000 });
  const scopes = scopesFor(provider, scopes_supported);
  const scope = scopes.join(' ');

  async function verified(idToken: string): Promise<Claims> {
    const { alg } = decodeProtectedHeader(idToken);
    if (alg?.startsWith('HS'))
      throw new Error(`it signs ID tokens with the client secret (${alg}). Give it a signing key, for RS256`);
    await compactVerify(idToken, keys);
    return decodeJwt(idToken);
  }

  /** Entra's adds nothing. AD FS refuses every token that is for an API, so one that never answered is not missed. */
  async function userInfo({ accessToken }: Tokens, signed: Claims, before?: Facts): Promise<Claims> {
    if (!userinfo_endpoint || provider.type === 'entra') return {};
    const subject = signed.sub as string | undefined;
    const isOptional = subject !== undefined && (!before || before.inUserInfo?.length === 0);
    return client
      .fetchUserInfo(config, accessToken, subject ?? client.skipSubjectCheck)
      .catch((error) =>
        isOptional && (error.status ?? error.cause?.status) === 401 ? {} : throwReason(error),
      );
  }

  return {
    signer: { issuer, keys },
    authorizationUrl: (attempt) =>
      authorizationUrl(config, attempt, {
        scope,
        nonce: attempt.nonce,
        ...promptsFor(provider, scopes, attempt),
      }),
    async redeem(attempt, query) {
      const response = await redeem(config, attempt, query, scopes, attempt.nonce);
      return { ...tokensOf(response), ...(endsWithSession(response) && { toKeep: undefined }) };
    },
    renew: async (kept) => tokensOf(await refresh(config, kept)),
    async profile(tokens, before) {
      const signed = tokens.idToken ? await verified(tokens.idToken) : {};
      const info = await userInfo(tokens, signed, before);
      const { claims, inUserInfo, gap } = withUserInfo(provider, signed, info, before?.inUserInfo);
      if (!tokens.idToken) checkComplete(provider, claims);
      const isAtGraph = provider.type === 'entra' && hasOverflowed(provider, claims);
      const groups = isAtGraph ? await groupsFromGraph(provider, fetch, tokens.accessToken) : undefined;
      const { facts, ...profile } = profileFrom(provider, claims, groups);
      const lacksGroupsScope = scopes.includes('groups') && tokens.scopes?.includes('groups') === false;
      return {
        ...profile,
        facts: { ...facts, inUserInfo, gaps: { ...facts.gaps, person: gap } },
        lacksScope: lacksGroupsScope && facts.gaps?.groups !== undefined,
      };
    },
  };
}

async function discover(provider: IdentityProvider, fetch: SecureFetch): Promise<client.Configuration> {
  const { issuer, client_id, client_secret, type } = provider;
  const authenticate: client.ClientAuth = (server, ...rest) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    const method = type === 'oidc' && takesBasic ? client.ClientSecretBasic : client.ClientSecretPost;
    return method(client_secret)(server, ...rest);
  };
  // `fetch` itself refuses http anywhere but on loopback.
  const options = {
    [client.customFetch]: fetch,
    execute: issuer.startsWith('http:') ? [client.allowInsecureRequests] : [],
  };
  const url = new URL(`${issuer}/.well-known/openid-configuration`);
  const config = await client.discovery(url, client_id, undefined, authenticate, options).catch(throwReason);
  const stated = config.serverMetadata().issuer;
  if (canonicalResource(stated) !== issuer) throw new Error(`its metadata names another issuer, ${stated}`);
  return config;
}

function tokensOf({ access_token, id_token, refresh_token, scope }: client.TokenEndpointResponse): Tokens {
  const scopes = scope === undefined ? undefined : parseScopes(scope);
  return { accessToken: access_token, idToken: id_token, toKeep: refresh_token, scopes };
}

/** Keycloak's ordinary refresh token dies with the browser's session there, which would look like a removal. */
function endsWithSession({ refresh_expires_in, scope }: client.TokenEndpointResponse): boolean {
  return Boolean(refresh_expires_in) && !parseScopes(scope).includes('offline_access');
}

/** A refresh need not bring an ID token (Core §12.2). Then a missing claim does not show that anything was lost. */
function checkComplete(provider: IdentityProvider, claims: Claims): void {
  const lacksGroups = groupsNamedBy(provider).length > 0 && groupsClaimed(provider, claims) === undefined;
  const lacksEmail = provider.admit.email_domains.length > 0 && claims.email_verified === undefined;
  const lacking =
    (!claims.sub && 'sub') || (lacksGroups && provider.groups_claim) || (lacksEmail && 'email_verified');
  if (lacking)
    throw new SignInNeeded(`its refresh gives no ID token, and its user info no "${lacking}" claim`);
}

const IDENTITY_SCOPES = ['openid', 'email', 'profile'];

/** `offered` is the provider's `scopes_supported`. Some refuse a request for any other. */
function scopesFor(provider: IdentityProvider, offered: string[] = []): string[] {
  if (provider.scopes) return provider.scopes;
  if (provider.type === 'google') return IDENTITY_SCOPES;
  const needsGroups = groupsNamedBy(provider).length > 0;
  if (provider.type === 'entra')
    return [...IDENTITY_SCOPES, 'offline_access', ...(needsGroups ? ['User.Read'] : [])];
  const wanted = ['offline_access', ...(needsGroups ? ['groups'] : [])];
  return [...IDENTITY_SCOPES, ...wanted.filter((scope) => offered.includes(scope))];
}

/** What gets each type of provider to give a refresh token, and to authenticate the person again. */
function promptsFor(
  { type }: IdentityProvider,
  scopes: string[],
  { reauthenticate }: Attempt,
): Record<string, string> {
  // Google gives a refresh token only when it shows its consent page, and has no prompt=login.
  if (type === 'google') return { access_type: 'offline', prompt: 'consent select_account' };
  // Core §11 asks for prompt=consent with offline_access. At Entra it would bar everyone who may not consent.
  const asksConsent = type === 'oidc' && scopes.includes('offline_access');
  const prompt = [reauthenticate && 'login', asksConsent && 'consent'].filter(Boolean).join(' ');
  // Any max_age obliges the provider to tell us auth_time (Core §3.1.2.1).
  return { max_age: String(SESSION_MS / 1000), ...(prompt && { prompt }) };
}
