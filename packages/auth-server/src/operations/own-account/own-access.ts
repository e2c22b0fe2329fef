import type { Client } from '../../access/clients/client.ts';
import type { RegisteredClients } from '../../access/clients/registered-clients.ts';
import { type Connection, canChangeScopes } from '../../access/connections/connection.ts';
import type { Connections } from '../../access/connections/connections.ts';
import type { Consents } from '../../access/consents/consents.ts';
import type { Policy } from '../../access/policy/policy.ts';
import { findResource } from '../../access/resources/resource.ts';
import type { Database } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import { definesScope, type Resource, reachedBy } from '../../platform/settings/resource-settings.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { isStandardScope, sameScopes } from '../../platform/settings/standard-scopes.ts';

/** One of a person's connections, and the scopes that they may choose for it. */
export interface Choice {
  connection: Connection;
  /** Unset for a client with a metadata document. */
  registered?: Client;
  resource: Resource;
  permitted: string[];
  withheld: string[];
}

/** The servers that policy gives a person, and their scopes there. */
export interface OwnServers {
  combined: Resource;
  scopes: string[];
}

interface Needs {
  db: Database;
  connections: Connections;
  consents: Consents;
  policy: Policy;
  registeredClients: RegisteredClients;
  settings: Pick<Settings, 'resources'>;
}

export type OwnAccess = ReturnType<typeof createOwnAccess>;

/** Widens or narrows one of a person's connections, for clients that never ask for more by themselves. */
export function createOwnAccess({ db, connections, consents, policy, registeredClients, settings }: Needs) {
  async function choiceFor(accountId: string, id = ''): Promise<Choice> {
    const connection = await connections.find(id);
    const resource = connection && findResource(settings.resources, connection.resource);
    if (!resource || connection.accountId !== accountId || !canChangeScopes(connection)) throw gone();
    const permitted = await policy.permitted(resource, connection);
    const withheld = connection.scopes.filter(
      (scope) => definesScope(resource, scope) && !permitted.includes(scope),
    );
    const registered = await registeredClients.find(connection.clientId);
    const inSight = reachedBy(resource, [...permitted, ...withheld]);
    return { connection, registered, resource: inSight, permitted, withheld };
  }

  /** Changes nothing, and gives false, unless some scope that is on offer is wanted. */
  function change(accountId: string, id: string | undefined, wanted: string[]): Promise<boolean> {
    return db.write(async () => {
      const { connection, permitted, withheld } = await choiceFor(accountId, id);
      const chosen = [...permitted, ...withheld].filter((scope) => wanted.includes(scope));
      if (chosen.length === 0) return false;
      if (sameScopes(chosen, connection.scopes)) return true;
      const scopes = [...chosen, ...connection.scopes.filter(isStandardScope)];
      const dropped = connection.scopes.filter((scope) => !scopes.includes(scope));
      await connections.changeScopes([{ ...connection, scopes }]);
      await consents.withdraw({ ...connection, accountId }, dropped);
      return true;
    });
  }

  /** Nothing, if the settings have no `servers`. */
  async function serversOf(accountId: string): Promise<OwnServers | undefined> {
    const combined = settings.resources.find(({ members }) => members);
    if (!combined) return undefined;
    const scopes = await policy.granted(combined, accountId);
    return { combined: reachedBy(combined, scopes), scopes };
  }

  return { choiceFor, change, serversOf };
}

function gone(): Refusal {
  return new Refusal(404, 'invalid_request', 'This connection has ended, or is not yours.', {
    title: 'Nothing was changed',
    advice: 'Go back to your account page, and reload it.',
  });
}
