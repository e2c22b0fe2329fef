import { type CanonicalResource, PERSONAL_TOKEN_CLIENT, parseScopes } from '@gatehouse/shared';
import type { Client } from '../../access/clients/client.ts';
import type { RegisteredClients } from '../../access/clients/registered-clients.ts';
import type { Connection } from '../../access/connections/connection.ts';
import type { Connections } from '../../access/connections/connections.ts';
import type { Consents } from '../../access/consents/consents.ts';
import { type Standing, type Standings, together } from '../../access/policy/standings.ts';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';

/** Everything that a person has allowed one client at one resource. */
export interface ConnectedClient extends Standing {
  clientId: string;
  name: string;
  /** Unset for a client with a metadata document. */
  registered?: Client;
  resource: CanonicalResource;
  /** Newest token first. With none, only the consent is left. */
  connections: (Connection & Standing)[];
}

type Allowed = Pick<Connection, 'origin' | 'accountId' | 'clientId' | 'resource' | 'scopes'> & {
  clientName?: string;
};

interface Needs {
  db: Database;
  audit: AuditLog;
  connections: Connections;
  consents: Consents;
  registeredClients: RegisteredClients;
  standings: Standings;
}

export type OwnConnections = ReturnType<typeof createOwnConnections>;

/** What a person has allowed. Each act is bounded by their own account. */
export function createOwnConnections({
  db,
  audit,
  connections,
  consents,
  registeredClients,
  standings,
}: Needs) {
  /** A consent outlives idle connections and lets the client back in unasked, so it is listed too. */
  async function list(accountId: string): Promise<ConnectedClient[]> {
    const open = (await standings.applyTo(await connections.list({ account_id: accountId })))
      .filter(({ origin }) => origin !== 'exchange') // These end with the connection that they came from.
      .filter(({ clientId }) => clientId !== PERSONAL_TOKEN_CLIENT)
      .sort((a, b) => (b.lastTokenAt ?? 0) - (a.lastTokenAt ?? 0));
    const allowed: (Allowed & Standing)[] = [
      ...open,
      ...(await standings.applyTo(await consentsOf(accountId))),
    ];
    const registrations = new Map<string, ConnectedClient['registered']>();
    for (const id of new Set(allowed.map(({ clientId }) => clientId)))
      registrations.set(id, await registeredClients.find(id));
    const clients: ConnectedClient[] = [];
    for (const { clientId, clientName, resource } of allowed) {
      const isSame = (one: Pick<Allowed, 'clientId' | 'resource'>): boolean =>
        one.clientId === clientId && one.resource === resource;
      if (clients.some(isSame)) continue;
      const registered = registrations.get(clientId);
      const name = clientName ?? registered?.name ?? clientId;
      const standing = together(allowed.filter(isSame));
      clients.push({ clientId, name, registered, resource, ...standing, connections: open.filter(isSame) });
    }
    return clients;
  }

  /** Newest first. */
  async function personalTokens(accountId: string): Promise<(Connection & Standing)[]> {
    const tokens = await connections.list({ account_id: accountId, client_id: PERSONAL_TOKEN_CLIENT });
    return standings.applyTo(tokens.sort((a, b) => b.createdAt - a.createdAt));
  }

  function revoke(accountId: string, clientId: string, resource: CanonicalResource): Promise<void> {
    const parties = { accountId, clientId, resource };
    return db.write(async () => {
      await connections.revoke(
        { account_id: accountId, client_id: clientId, resource },
        'the person revoked it',
      );
      // With no connection left, a consent may still be.
      if ((await consents.allowed(parties)).length === 0) return;
      await consents.forget(parties);
      await audit.record({ type: 'consent.withdrawn', ...parties });
    });
  }

  async function consentsOf(accountId: string): Promise<Allowed[]> {
    const consents = db.read.selectFrom('consents').selectAll();
    const rows = await consents.where('account_id', '=', accountId).execute();
    return rows.map((row) => ({
      origin: 'consent',
      accountId,
      clientId: row.client_id,
      resource: row.resource,
      scopes: parseScopes(row.scope),
    }));
  }

  return { list, personalTokens, revoke };
}
