import { OperatorError } from '@gatehouse/shared';
import {
  type AuthMethod,
  type Client,
  DEVICE_GRANT,
  isUrlClientId,
  unknownClient,
  usesSecret,
} from '../../access/clients/client.ts';
import {
  declaredMetadata,
  serviceMetadata,
  supportedMetadata,
} from '../../access/clients/client-metadata.ts';
import type { CutOffs } from '../../access/clients/cut-offs.ts';
import type { RegisteredClients, Registration } from '../../access/clients/registered-clients.ts';
import type { Connections } from '../../access/connections/connections.ts';
import type { Consents } from '../../access/consents/consents.ts';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import { InvalidDocument } from '../../platform/outbound/download.ts';
import { AdvisedError } from '../../platform/text/advice.ts';
import type { ClientProfile } from './all-clients.ts';

interface Needs {
  db: Database;
  audit: AuditLog;
  registeredClients: RegisteredClients;
  cutOffs: CutOffs;
  consents: Consents;
  connections: Connections;
}

export type ClientChanges = ReturnType<typeof createClientChanges>;

/**
 * What an administrator does to a client. Its connections may be many, so they end in steps first. The write that
 * changes the client then ends any that came meanwhile.
 * Only a read inside that write meets one that is yet to commit.
 */
export function createClientChanges({ db, audit, registeredClients, cutOffs, consents, connections }: Needs) {
  function add(wanted: Preregistration): Promise<Registration> {
    return preregister(registeredClients, wanted);
  }

  /** What people consented to stays, and whatever else the old secret got ends. */
  async function replaceSecret(id: string): Promise<string> {
    const client = await registered(id);
    if (!usesSecret(client.authMethod)) throw new OperatorError(`The client "${id}" does not use a secret.`);
    async function endUnconsented(): Promise<void> {
      for (const origin of ['machine', 'exchange', 'assertion'] as const)
        await connections.revoke({ client_id: id, origin }, 'its secret was replaced');
    }
    await endUnconsented();
    return db.write(async () => {
      await audit.record({ type: 'client.secret_replaced', clientId: id });
      await endUnconsented();
      return registeredClients.replaceSecret(id);
    });
  }

  /** Ends its connections and forgets every consent, so it gets nothing more until a person allows it, or an administrator lets it back. */
  async function cutOff({ id, name, needsNoConsent }: ClientProfile): Promise<number> {
    const reason = 'the client was cut off';
    const ended = await endAccess(id, reason);
    return db.write(async () => {
      if (needsNoConsent) await cutOffs.add({ id, name });
      await audit.record({ type: 'client.cut_off', clientId: id, details: { client_name: name } });
      return ended + (await endAccess(id, reason));
    });
  }

  /** Tokens in use go first, and are usually few. Consents go before the rest, or the client could connect again with them. */
  async function endAccess(id: string, reason: string): Promise<number> {
    const ended = await connections.revokeInUse({ client_id: id }, reason);
    await consents.forgetAll({ client_id: id });
    return ended + (await connections.revoke({ client_id: id }, reason));
  }

  /** Gives whether it had been cut off. */
  function letBack({ id, name }: ClientProfile): Promise<boolean> {
    return db.write(async () => {
      if (!(await cutOffs.since(id))) return false;
      await cutOffs.forget(id);
      await audit.record({ type: 'client.let_back', clientId: id, details: { client_name: name } });
      return true;
    });
  }

  /** Its connections and consents go with it, so a later client with this id inherits nothing. */
  async function remove(id: string): Promise<void> {
    const reason = 'the client was removed';
    await registered(id);
    await endAccess(id, reason);
    return db.write(async () => {
      const { name } = await registered(id);
      await audit.record({ type: 'client.removed', clientId: id, details: { client_name: name } });
      await endAccess(id, reason);
      await cutOffs.forget(id);
      await registeredClients.delete(id);
    });
  }

  async function registered(id: string): Promise<Client> {
    if (isUrlClientId(id)) {
      throw new AdvisedError('A client with a metadata document is not stored here.', {
        command: 'client cut-off',
        label: 'Cut it off',
        path: '/clients/cut-off',
        query: { id },
      });
    }
    const client = await registeredClients.find(id);
    if (!client) throw unknownClient(id);
    return client;
  }

  return { add, replaceSecret, cutOff, letBack, remove };
}

/** A client as the operator describes it. */
export interface Preregistration {
  name: string;
  id?: string;
  redirectUris: string[];
  /** It can keep a secret, and gets one. */
  confidential?: boolean;
  /** It signs assertions with the keys at this address, in place of a secret. */
  jwksUri?: string;
  device?: boolean;
}

export function preregister(clients: RegisteredClients, wanted: Preregistration): Promise<Registration> {
  const { name, id, redirectUris, confidential, jwksUri, device } = wanted;
  if (id !== undefined && !/^\w[\w.-]{0,63}$/.test(id)) {
    throw new OperatorError(
      'A client id has up to 64 letters, digits, dots and dashes. For an https id, pin its document in clients.pinned.',
    );
  }
  if (confidential && jwksUri) throw new OperatorError('A client has a secret or a JWKS URI, but not both.');
  const takesCodes = redirectUris.length > 0 || !device;
  const authMethod = authMethodOf(wanted);
  // An MCP server's own credentials, as for introspection: it signs nobody in.
  const isService = authMethod !== 'none' && redirectUris.length === 0 && !device;
  try {
    const declared = declaredMetadata({
      client_name: name,
      redirect_uris: redirectUris,
      grant_types: [
        'refresh_token',
        ...(takesCodes ? ['authorization_code'] : []),
        ...(device ? [DEVICE_GRANT] : []),
      ],
      jwks_uri: jwksUri,
    });
    const metadata = isService
      ? serviceMetadata(declared, authMethod)
      : supportedMetadata(declared, authMethod);
    if (!metadata.name) throw new InvalidDocument('it has no name');
    return clients.add('preregistered', metadata, id);
  } catch (error) {
    throw error instanceof InvalidDocument
      ? new OperatorError(`The client was not added: ${error.message}.`)
      : error;
  }
}

function authMethodOf({ jwksUri, confidential }: Preregistration): AuthMethod {
  if (jwksUri) return 'private_key_jwt';
  return confidential ? 'client_secret_basic' : 'none';
}
