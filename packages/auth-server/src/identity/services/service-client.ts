import { addressesOf, isPublicAddress, type Network } from '@gatehouse/client/guarded-fetch';
import { bareHost } from '@gatehouse/shared';
import * as oauth from 'openid-client';
import { randomToken } from '../../platform/keys/random-token.ts';
import type { OAuthSettings } from '../../platform/settings/linked-account-settings.ts';
import { configure, serviceErrorIn } from './configuration.ts';
import type { Description } from './discovery.ts';
import { GrantRefused, type Parties, type ServiceClient, ServiceUnavailable } from './oauth-service.ts';
import { clientMetadata, type OwnAddresses } from './own-metadata.ts';
import { REGISTRATION_TIMEOUT_MS, type Registrations } from './registrations.ts';
import { ClientRefused } from './replies.ts';

/** One with no secret comes first, since a secret that expires would end everyone's linked accounts. */
const AUTH_METHODS = ['none', 'client_secret_post', 'client_secret_basic'];

export interface Identity {
  settings: OAuthSettings;
  own: OwnAddresses;
  network: Network;
  registrations: Registrations;
}

/** Who Gatehouse is to the service, for a new grant: the client in the settings, its document, or a registration. */
export async function chooseParties(identity: Identity, service: Description): Promise<Parties> {
  const { settings, own, network, registrations } = identity;
  const { issuer, registration_endpoint, client_id_metadata_document_supported } = service.metadata;
  if (settings.client_id) {
    await checkIssuerOfSecret(identity, issuer);
    return { issuer, clientId: settings.client_id };
  }
  const takesDocument = client_id_metadata_document_supported && own.issuer.startsWith('https:');
  if (takesDocument && (!registration_endpoint || (await isPublic(network, own.issuer))))
    return { issuer, clientId: own.document };
  if (!registration_endpoint)
    throw new ServiceUnavailable('it lets no client register, so its settings need a client_id');

  const registered = await registrations.findOrRegister(
    [issuer, own.callback, service.scopes],
    (client) => isForgotten(identity, service, client),
    () => register(own, service),
  );
  return { issuer, clientId: registered.id, registered };
}

/** The client that was given a code or a token. */
export function clientOf(
  { settings, own }: Identity,
  { metadata }: Description,
  parties: Parties,
): ServiceClient {
  const { clientId: id, registered } = parties;
  if (registered) return registered;
  if (id === own.document) return { id };
  if (id !== settings.client_id) throw new GrantRefused('the client_id in its settings has changed');
  // RFC 8414 §2 makes Basic the default. Services without metadata mostly document the body.
  const unlisted = settings.token_endpoint ? ['client_secret_post'] : [];
  const { token_endpoint_auth_method: chosen } = settings;
  const methods = chosen ? [chosen] : (metadata.token_endpoint_auth_methods_supported ?? unlisted);
  return { id, secret: settings.client_secret, usesBasic: !methods.includes('client_secret_post') };
}

/** An MCP server that names a new issuer must not be sent the secret that the operator got from the old one. */
async function checkIssuerOfSecret({ settings, registrations }: Identity, issuer: string): Promise<void> {
  if (!settings.client_secret || settings.issuer || settings.token_endpoint) return;
  const first = await registrations.firstIssuer([settings.resource, settings.client_id], issuer);
  if (first !== issuer)
    throw new ServiceUnavailable(
      `its issuer was ${first} and is now ${issuer}. If that is right, set oauth.issuer`,
    );
}

/** Whether a service could fetch our document. */
async function isPublic(network: Network, issuer: string): Promise<boolean> {
  const addresses = await addressesOf(network, bareHost(new URL(issuer))).catch(() => []);
  return addresses.length > 0 && addresses.every(isPublicAddress);
}

/**
 * A service tells an unknown client so on a page of its own, and never sends the person back. So its token endpoint is
 * asked first, with a code that cannot work.
 */
function isForgotten(
  { settings, own }: Identity,
  service: Description,
  client: ServiceClient,
): Promise<boolean> {
  const request = {
    code: randomToken(),
    code_verifier: oauth.randomPKCECodeVerifier(),
    redirect_uri: own.callback,
  };
  return oauth.genericGrantRequest(configure(service, client, settings), 'authorization_code', request).then(
    () => false,
    (error) => serviceErrorIn(error) instanceof ClientRefused,
  );
}

async function register(own: OwnAddresses, { metadata, scopes, fetch }: Description): Promise<ServiceClient> {
  const { registerClient } = await import('@modelcontextprotocol/client');
  const asked =
    AUTH_METHODS.find((it) => metadata.token_endpoint_auth_methods_supported?.includes(it)) ?? 'none';
  const signal = AbortSignal.timeout(REGISTRATION_TIMEOUT_MS);
  const client = await registerClient(metadata.issuer, {
    metadata: { ...metadata, response_types_supported: ['code'] },
    clientMetadata: { ...clientMetadata(own, asked), scope: scopes.join(' ') || undefined },
    fetchFn: (url, init) => fetch(url, { ...init, signal }),
  }).catch((error: Error) => {
    throw new ServiceUnavailable(`Gatehouse could not register there: ${error.message}`);
  });
  const method = client.token_endpoint_auth_method;
  const secret = method === 'none' ? undefined : client.client_secret;
  return { id: client.client_id, secret, usesBasic: (method ?? asked) === 'client_secret_basic' };
}
