import { type AccessTokenClaims, parseScopes } from '@gatehouse/shared';
import { errors } from 'oidc-provider';
import type { Client } from '../../access/clients/client.ts';
import type { CutOffs } from '../../access/clients/cut-offs.ts';
import type { RegisteredClients } from '../../access/clients/registered-clients.ts';
import type { Connection, IssuedTokens, NewConnection } from '../../access/connections/connection.ts';
import type { Connections } from '../../access/connections/connections.ts';
import type { Policy } from '../../access/policy/policy.ts';
import { scopesToAsk } from '../../access/resources/resource.ts';
import type { Account } from '../../identity/accounts/account.ts';
import type { Accounts } from '../../identity/accounts/accounts.ts';
import type { RequestFacts } from '../../platform/audit/request-facts.ts';
import type { Database } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import { type Resource, reachedBy } from '../../platform/settings/resource-settings.ts';
import { isStandardScope, sameScopes } from '../../platform/settings/standard-scopes.ts';
import type { PermittedAccess } from './token-policy.ts';

/** The least share of its usual life that a token is issued with, to save a write. */
const NEARLY_WHOLE = 0.99;

export interface GrantRequest {
  /** Authenticated, if it has credentials at all. */
  client: Client;
  params: Record<string, unknown>;
  facts: RequestFacts;
  /** The thumbprint of the key that the request has proved. */
  dpopKey?: string;
}

/** What a grant has shown that the client may have. Policy narrows it further. */
export interface Entitlement extends Pick<NewConnection, 'origin' | 'accountId' | 'machineId' | 'parentId'> {
  resource: Resource;
  /** The most that the grant allows. By default whatever policy does. */
  scopes?: string[];
  notAfter?: number;
  actor?: AccessTokenClaims['act'];
  issuedTokenType?: string;
  /** Run in the transaction that issues the token, so that a revocation cannot slip in between. */
  confirm?(): Promise<void>;
}

/** A way to a token with no browser. */
export interface DirectGrant {
  type: string;
  parameters: string[];
  /** Whether a client may try it. What it then gets is up to `check` and to policy. */
  isOpenTo(client: Client): boolean;
  /** Throws unless the request is sound. */
  check(request: GrantRequest): Promise<Entitlement>;
}

export type ConnectDirectly = (request: GrantRequest, entitlement: Entitlement) => Promise<Connected>;

interface Connected {
  access: PermittedAccess;
  person?: Account;
  expiresIn: number;
}

interface Terms extends IssuedTokens {
  person?: Account;
}

interface Needs {
  db: Database;
  connections: Connections;
  policy: Policy;
  accounts: Accounts;
  registeredClients: RegisteredClients;
  cutOffs: CutOffs;
}

/**
 * Access that no consent page gave is a connection all the same, so it is listed, audited and revoked
 * like any other. It has no refresh token, and lasts as long as its newest access token.
 */
export function directConnector(
  { db, connections, policy, accounts, registeredClients, cutOffs }: Needs,
  accessSeconds: number,
): ConnectDirectly {
  return async (request, entitlement) => {
    const { notAfter = Infinity } = entitlement;
    const expiresIn = Math.min(accessSeconds, Math.floor((notAfter - Date.now()) / 1000));
    if (expiresIn < 1) throw new errors.InvalidGrant('what it rests on has expired');
    const repeated = entitlement.origin === 'machine' && (await repeat(request, entitlement));
    return repeated || db.write(() => record(request, entitlement, expiresIn));
  };

  /**
   * A machine may ask before every call. A token that has the terms and the end of one just recorded needs no write.
   * Its connection is read before it is judged, so whatever the judging misses also ends or recalls that connection.
   */
  async function repeat(request: GrantRequest, entitlement: Entitlement): Promise<Connected | undefined> {
    const { resource } = entitlement;
    const held = await connections.list({
      origin: 'machine',
      client_id: request.client.id,
      resource: resource.url,
    });
    const isRecent = (one: Connection): boolean => secondsLeft(one) > accessSeconds * NEARLY_WHOLE;
    if (!held.some(isRecent)) return undefined;
    const { scopes, grantable } = await judge(request, entitlement);
    const connection = held.find(
      (one) =>
        isRecent(one) && sameScopes(one.scopes, scopes) && sameScopes(one.grantableScopes ?? [], grantable),
    );
    if (!connection) return undefined;
    return {
      access: { connection, resource, grantable },
      expiresIn: Math.min(accessSeconds, secondsLeft(connection)),
    };
  }

  async function record(
    request: GrantRequest,
    entitlement: Entitlement,
    expiresIn: number,
  ): Promise<Connected> {
    const { origin, accountId, machineId, parentId, resource, actor } = entitlement;
    const { id: clientId, name: clientName } = request.client;
    const { person, scopes, grantable } = await judge(request, entitlement);
    const wanted = { origin, accountId, machineId, parentId, clientId, clientName, scopes };
    const connection = await connections.findOrOpen({
      ...wanted,
      resource: resource.url,
      signedInAt: Date.now(),
    });
    const tokensExpireAt = Math.max(Date.now() + expiresIn * 1000, connection.tokensExpireAt);
    await connections.recordTokens(connection.id, { refreshes: false, scopes, grantable, tokensExpireAt });
    return { access: { connection, resource, grantable, actor }, person, expiresIn };
  }

  /** Throws unless the parties may have a token now. */
  async function judge({ client, params }: GrantRequest, entitlement: Entitlement): Promise<Terms> {
    const { accountId, machineId, resource } = entitlement;
    await entitlement.confirm?.();
    const person = accountId ? await accounts.findActive(accountId) : undefined;
    if (accountId && !person) throw new errors.InvalidGrant('the account is disabled or gone');
    await confirmClient(client);

    const parties = { accountId, machineId, clientId: client.id };
    const grantable = await policy.permitted(resource, parties);
    const available = grantable.filter((scope) => entitlement.scopes?.includes(scope) ?? true);
    const requested = parseScopes(params.scope as string | undefined);
    const scopes = chooseScopes(reachedBy(resource, grantable), available, requested);
    if (scopes.length > 0) return { person, scopes, grantable };
    const asked = requested.every(isStandardScope) ? Object.keys(resource.scopes) : requested;
    const message = `None of the scopes is permitted on ${resource.url}. Ask whoever runs this service.`;
    throw new Refusal(400, 'invalid_scope', message, {
      cause: await policy.whyWithheld(resource, parties, asked),
    });
  }

  async function confirmClient(client: Client): Promise<void> {
    if (await cutOffs.since(client.id))
      throw new errors.UnauthorizedClient('This client was cut off. An administrator can let it back.');
    if (client.source === 'document') return;
    const stored = await registeredClients.find(client.id);
    if (!stored || stored.secretHash !== client.secretHash)
      throw new errors.InvalidClientAuth('the client or its secret has just been removed');
  }
}

/** With nobody to ask, a request that names no scope gets all that it may have. */
function chooseScopes(resource: Resource, available: string[], requested: string[]): string[] {
  const wanted = requested.every(isStandardScope) ? available : scopesToAsk(resource, requested);
  return available.filter((scope) => wanted.includes(scope));
}

/** In a JWT's whole seconds. */
function secondsLeft({ tokensExpireAt }: Connection): number {
  return Math.floor(tokensExpireAt / 1000) - Math.floor(Date.now() / 1000);
}
