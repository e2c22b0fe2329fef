import * as client from 'openid-client';
import { type Attempt, Declined, ScopesRefused, SignInNeeded, TokenRefused } from './provider-api.ts';

/** The token endpoint's errors that are about the person. `invalid_client` and its like are about us. */
export const ABOUT_THE_PERSON = [
  'invalid_grant',
  'access_denied',
  'interaction_required',
  'admin_policy_enforced',
  'bad_refresh_token',
];

/** The second is Keycloak's, for a client or a person without offline tokens. */
const ABOUT_THE_SCOPES = ['invalid_scope', 'not_allowed'];

export async function authorizationUrl(
  config: client.Configuration,
  attempt: Pick<Attempt, 'redirectUri' | 'state' | 'codeVerifier'>,
  parameters: Record<string, string>,
): Promise<string> {
  const url = client.buildAuthorizationUrl(config, {
    ...parameters,
    redirect_uri: attempt.redirectUri,
    state: attempt.state,
    code_challenge: await client.calculatePKCECodeChallenge(attempt.codeVerifier),
    code_challenge_method: 'S256',
  });
  return url.href;
}

/** The library checks `state` and `iss` (RFC 9207), and the ID token's issuer, audience, expiry and nonce. */
export function redeem(
  config: client.Configuration,
  { redirectUri, state, codeVerifier }: Attempt,
  query: string,
  scopes: string[],
  expectedNonce?: string,
): Promise<client.TokenEndpointResponse> {
  const checks = { expectedState: state, pkceCodeVerifier: codeVerifier, expectedNonce };
  return client.authorizationCodeGrant(config, new URL(`${redirectUri}?${query}`), checks).catch((error) => {
    if (ABOUT_THE_SCOPES.includes(error.error)) throw new ScopesRefused(reasonOf(error), scopes);
    const isDeclined = error instanceof client.AuthorizationResponseError && error.error === 'access_denied';
    throw isDeclined ? new Declined(reasonOf(error)) : new Error(reasonOf(error));
  });
}

export function refresh(config: client.Configuration, token: string): Promise<client.TokenEndpointResponse> {
  return client.refreshTokenGrant(config, token).catch((error) => {
    const isRefusal = error instanceof client.ResponseBodyError && [400, 401, 403].includes(error.status);
    if (isRefusal && ABOUT_THE_PERSON.includes(error.error))
      throw new TokenRefused(`their provider answered ${error.error}`);
    // Dex says this of a token that has expired or is gone. At others it would be our own mistake.
    const Failure = isRefusal && error.error === 'invalid_request' ? SignInNeeded : Error;
    throw new Failure(reasonOf(error).replaceAll(token, '[the token]'));
  });
}

/** The library's errors carry whole responses, tokens included. Only these words reach a log. */
function reasonOf(error: Error): string {
  if (error instanceof client.ResponseBodyError || error instanceof client.AuthorizationResponseError)
    return `it answered ${[error.error, error.error_description].filter(Boolean).join(': ')}`;
  if (error instanceof client.WWWAuthenticateChallengeError)
    return `it refused our credentials with ${error.status}`;
  if (error.cause instanceof Response) return `it answered ${error.cause.status}: ${error.message}`;
  return error.cause instanceof Error ? error.cause.message : error.message;
}

export function throwReason(error: Error): never {
  throw new Error(reasonOf(error));
}
