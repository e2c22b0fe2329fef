import { type CanonicalResource, canonicalResource } from '@gatehouse/shared';
import {
  definesScope,
  partsOf,
  type Resource,
  reachedBy,
} from '../../platform/settings/resource-settings.ts';
import { isStandardScope } from '../../platform/settings/standard-scopes.ts';

/** The resource that a URL names, in any spelling. */
export function findResource(resources: Resource[], url: string): Resource | undefined {
  const canonical = canonicalResource(url);
  return resources.find((resource) => resource.url === canonical);
}

/** A server that has left the settings has only its address. */
export function serverName(resources: Resource[], url: string): string {
  return findResource(resources, url)?.name ?? url;
}

/**
 * The resource that a client means by the address that it was given, which may have a query such as `?login`.
 * Only the parameters that tell this service's resources apart count.
 */
export function resourceNamedBy(resources: Resource[], url: string): Resource | undefined {
  const exact = resources.find((resource) => resource.url === url);
  if (exact) return exact;
  const [address, query] = splitAtQuery(canonicalResource(url) ?? '');
  const nameOf = (parameter: string): string | undefined => parameter.split('=')[0];
  const known = resources
    .map((resource) => splitAtQuery(resource.url))
    .flatMap(([other, parameters]) => (other === address ? parameters.map(nameOf) : []));
  const kept = query.filter((parameter) => known.includes(nameOf(parameter)));
  return findResource(resources, `${address}?${kept.join('&')}`);
}

function splitAtQuery(url: string): [address: string, parameters: string[]] {
  const [address = '', query] = url.split(/\?(.*)/);
  return [address, query?.split('&') ?? []];
}

/** Drops unknown scopes. If none of the resource's own remains, its default applies (OAuth 2.1 §1.4.1). */
export function scopesToAsk(resource: Resource, requested: string[]): string[] {
  const own = Object.keys(resource.scopes).filter((scope) => requested.includes(scope));
  return [...(own.length > 0 ? own : defaultScopes(resource)), ...requested.filter(isStandardScope)];
}

/** A resource's first scope, which for a server is the one to read it. */
export function defaultScopes(resource: Resource): string[] {
  return partsOf(resource).flatMap(({ scopes }) => Object.keys(scopes).slice(0, 1));
}

/** What a request that names none of these means: the only one, or where all are servers their combined address. */
export function defaultResource(resources: Resource[]): Resource | undefined {
  if (resources.length === 1) return resources[0];
  const areServers = resources.every(({ server, members }) => server ?? members);
  return areServers ? resources.find(({ members }) => members) : undefined;
}

/** Where this client is the server that a token with these scopes was sent to. */
export function servedBy(clientId: string, resource: Resource, scopes: string[]): Resource[] {
  return partsOf(reachedBy(resource, scopes)).filter(({ client_id }) => client_id === clientId);
}

/** A server passes on only its own scopes, and only to what it may exchange for. */
export function exchangeable(sources: Resource[], target: CanonicalResource, scopes: string[]): string[] {
  const allowed = sources.filter(({ exchange_for }) => exchange_for.includes(target));
  return scopes.filter((scope) => allowed.some((source) => definesScope(source, scope)));
}

/** Such a server's guard refuses every personal token. Only an entry of `servers` is known here to be one. */
export function needsDpop(resource: Resource, scope: string): boolean {
  return partsOf(resource).some(({ server, scopes }) => server?.entry.require_dpop && scope in scopes);
}
