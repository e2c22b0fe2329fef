import { type Access, type Caller, ownerKey, type TokenFor } from '@gatehouse/guard';
import { foldName } from '@gatehouse/shared';
import { isFields, type Message, withMeta } from '../messages/json-rpc.ts';
import type { CallerAccounts } from './caller-accounts.ts';

/** What an upstream is told of who is calling, and of how the request got in. */
export type Identity = Access & {
  /** Gets a token that speaks for the caller, where the settings ask for an exchange. */
  tokenFor?: TokenFor;
  /** The caller's own, where the settings name linked accounts. */
  accounts?: CallerAccounts;
};

/** Where a stdio server finds the identity, in a request's `_meta`. */
export const IDENTITY_META_KEY = 'gatehouse/caller';

/** Drops what a client put under that key, in any letter case, since some decoders ignore that. */
export function withoutForgedIdentity<Kind extends Message>(message: Kind): Kind {
  const forged = Object.entries(message.params ?? {})
    .flatMap(([field, meta]) => (field.toLowerCase() === '_meta' && isFields(meta) ? Object.keys(meta) : []))
    .filter((key) => foldName(key) === IDENTITY_META_KEY);
  if (forged.length === 0) return message;
  return withMeta(message, Object.fromEntries(forged.map((key) => [key, undefined])));
}

/** A message that runs as nobody gets no token that speaks for its sender. */
export function identityOf(access: Access, tokenFor: TokenFor | undefined): Identity {
  return access.caller ? { ...access, tokenFor } : access;
}

/** One person's client. Unlike its connection, it stays the same when the person signs in again for more scopes. */
export function clientKey(caller: Caller): string {
  return JSON.stringify([ownerKey(caller), caller.clientId]);
}

export function connectionKey(caller: Caller): string {
  return JSON.stringify([ownerKey(caller), caller.clientId, caller.connectionId]);
}

/** What is known of the request, under the names that an upstream gets. */
export function identityFields({
  scheme,
  caller,
}: Identity): Record<string, string | readonly string[] | undefined> {
  const { kind, subject, userName: user, email, groups, clientId: client, actor, scopes } = caller ?? {};
  return { scheme, kind, subject, user, email, groups, client, actor, scopes };
}

export function identityHeaders(identity: Identity): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const [name, value] of Object.entries(identityFields(identity))) {
    if (value === undefined) continue;
    headers[`gatehouse-${name}`] = typeof value === 'string' ? encoded(value) : value.map(encoded).join(' ');
  }
  return headers;
}

/** Percent-encodes `%` and all but visible ASCII, so that no value can end its header or pass for another. */
function encoded(value: string): string {
  return value.toWellFormed().replaceAll(/[^!-$&-~]+/g, encodeURIComponent);
}
