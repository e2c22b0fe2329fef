import * as client from 'openid-client';
import { type ZodType, z } from 'zod';
import type { SecureFetch } from '../../../platform/outbound/secure-fetch.ts';
import { groupsNamedBy, type IdentityProvider } from '../../../platform/settings/provider-settings.ts';
import { ApiError, createJsonApi, type JsonApi } from './json-api.ts';
import { authorizationUrl, redeem, refresh } from './oauth.ts';
import {
  domainOf,
  type Profile,
  type ProviderApi,
  plainEmail,
  questionsOf,
  SignInNeeded,
  TokenRefused,
  type Tokens,
} from './provider-api.ts';

const ORGANIZATION = z.object({ login: z.string().toLowerCase() });
const USER = z.object({ id: z.number(), login: z.string() });
const EMAIL = z.object({ email: z.string(), verified: z.boolean(), primary: z.boolean() });
const MEMBERSHIP = z.object({ state: z.string(), role: z.string(), organization: ORGANIZATION });
const TEAM = z.object({ slug: z.string().toLowerCase(), organization: ORGANIZATION });

interface List<Item> {
  items: Item[];
  gap?: string;
}

const UNREAD: List<never> = { items: [] };

/** GitHub speaks plain OAuth. Who the person is comes from its API. */
export async function connect(provider: IdentityProvider, fetch: SecureFetch): Promise<ProviderApi> {
  const config = configure(provider, fetch);
  const usualApi =
    provider.issuer === 'https://github.com' ? 'https://api.github.com' : `${provider.issuer}/api/v3`;
  const needsOrganizations = provider.admit.organizations.length + groupsNamedBy(provider).length > 0;
  const scopes = provider.scopes ?? ['user:email', ...(needsOrganizations ? ['read:org'] : [])];
  return {
    authorizationUrl: (attempt) =>
      authorizationUrl(config, attempt, {
        scope: scopes.join(' '),
        ...(attempt.reauthenticate && { prompt: 'select_account' }),
      }),
    redeem: async (attempt, query) => tokensOf(await redeem(config, attempt, query, scopes)),
    renew: async (kept) =>
      kept.startsWith('ghr_') ? tokensOf(await refresh(config, kept)) : { accessToken: kept },
    profile({ accessToken }) {
      const api = createJsonApi(fetch, provider.api_url ?? usualApi, accessToken);
      return readProfile(provider, api).catch((error: unknown) => {
        throw error instanceof ApiError ? meaningOf(error, accessToken) : error;
      });
    },
  };
}

/** People can take scopes off their own token. That is no outage, and only a new sign-in mends it. */
function meaningOf(error: ApiError, accessToken: string): Error {
  if (error.status === 401) return new TokenRefused('GitHub has revoked their token');
  const scopesIn = (header: string): string[] => error.headers.get(header)?.match(/[^,\s]+/g) ?? [];
  const [accepted, held] = [scopesIn('x-accepted-oauth-scopes'), scopesIn('x-oauth-scopes')];
  const usesScopes = !accessToken.startsWith('ghu_'); // A GitHub App's token has permissions instead.
  const lacksScope = usesScopes && accepted.length > 0 && !accepted.some((scope) => held.includes(scope));
  if (!lacksScope || ![403, 404].includes(error.status)) return error;
  return new SignInNeeded(`${error.message}, since the token has none of the scopes ${accepted.join(', ')}`);
}

function configure(
  { issuer, client_id, client_secret }: IdentityProvider,
  fetch: SecureFetch,
): client.Configuration {
  const oauth = `${issuer}/login/oauth`;
  const server = {
    issuer: oauth,
    authorization_endpoint: `${oauth}/authorize`,
    token_endpoint: `${oauth}/access_token`,
  };
  const config = new client.Configuration(server, client_id, client_secret);
  if (issuer.startsWith('http:')) client.allowInsecureRequests(config);
  // Its token endpoint answers errors with 200.
  config[client.customFetch] = async (url, init) => {
    const response = await fetch(url, init);
    if (response.status !== 200) return response;
    const body = (await response.json()) as { error?: string };
    return Response.json(body, { status: body.error ? 400 : 200 });
  };
  return config;
}

/** A token that never expires comes with no refresh token, and serves for rechecks itself. */
function tokensOf({ access_token, refresh_token, expires_in }: client.TokenEndpointResponse): Tokens {
  return { accessToken: access_token, toKeep: expires_in ? refresh_token : access_token };
}

async function readProfile(provider: IdentityProvider, api: JsonApi): Promise<Profile> {
  const { id, login } = await api.get('/user', USER);
  const emails = (await list(api, '/user/emails', EMAIL)).items.filter(({ verified }) => verified);
  const memberships =
    provider.admit.organizations.length > 0 ? await list(api, '/user/memberships/orgs', MEMBERSHIP) : UNREAD;
  const teams = groupsNamedBy(provider).length > 0 ? await list(api, '/user/teams', TEAM) : UNREAD;
  return {
    subject: String(id), // A login can be given up, and taken by someone else.
    login,
    email: plainEmail(emails.find(({ primary }) => primary)?.email),
    facts: {
      domains: emails.flatMap(({ email }) => plainEmail(email) ?? []).map(domainOf),
      organizations: memberships.items.filter(isMember).map(({ organization }) => organization.login),
      groups: teams.items.map(({ organization, slug }) => `${organization.login}/${slug}`),
      gaps: { organizations: memberships.gap, groups: teams.gap },
      questions: questionsOf(provider),
    },
  };
}

/** An invitation is listed too, as pending. A billing manager is an outsider who pays the bills. */
function isMember({ state, role }: z.infer<typeof MEMBERSHIP>): boolean {
  return state === 'active' && role !== 'billing_manager';
}

async function list<Item>(api: JsonApi, path: string, item: ZodType<Item>): Promise<List<Item>> {
  const pages = await api.pages(
    `${path}?per_page=100`,
    z.array(item),
    ({ headers }) => headers.get('link')?.match(/<([^>]+)>;\s*rel="next"/)?.[1],
  );
  const isPartial = pages.some(({ headers }) => headers.get('x-github-sso')?.startsWith('partial-results'));
  const gap = isPartial ? `${path} leaves out organizations that want a SAML sign-in first` : undefined;
  return { items: pages.flatMap(({ body }) => body), gap };
}
