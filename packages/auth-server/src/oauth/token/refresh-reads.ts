import type { IncomingMessage } from 'node:http';
import { endOfTurn } from '@gatehouse/shared';
import { CLIENT_DOCUMENT } from '../../access/clients/client-document.ts';
import type { RegisteredClients } from '../../access/clients/registered-clients.ts';
import type { Connections } from '../../access/connections/connections.ts';
import type { SigningKeys } from '../../access/signing-keys/signing-keys.ts';
import type { Accounts } from '../../identity/accounts/accounts.ts';
import type { Groups } from '../../identity/groups/groups.ts';
import type { Database } from '../../platform/database/database.ts';
import type { Answer } from '../../platform/database/known-rows.ts';
import { likely, prepareReadAhead } from '../../platform/database/postgres/read-ahead.ts';
import { PATHS } from '../../platform/http/paths.ts';
import type { DocumentCopies } from '../../platform/outbound/document-copies.ts';

type ReadAhead = (request: IncomingMessage) => Promise<Answer[] | undefined>;

interface Needs {
  db: Database;
  signingKeys: SigningKeys;
  connections: Connections;
  accounts: Accounts;
  groups: Groups;
  registeredClients: RegisteredClients;
  documentCopies: DocumentCopies;
}

/**
 * Reads all that a refresh will ask the database for, which would otherwise take a round trip each. It is a guess, and
 * decides nothing: every step of the request still runs, and one that asks for other rows reads them itself.
 */
export function refreshReads(needs: Needs): ReadAhead | undefined {
  const { db, signingKeys, connections, accounts, groups, registeredClients, documentCopies } = needs;
  const readAhead = prepareReadAhead(db, connections.rowsById, ({ account_id, client_id }) => [
    likely(signingKeys.idRows, {}),
    likely(accounts.rowsById, { id: account_id }),
    likely(groups.membershipRows, { accountId: account_id }),
    likely(registeredClients.rowsById, { id: client_id }),
    likely(documentCopies.rowsByKey, { url: client_id, kind: CLIENT_DOCUMENT.name }),
  ]);
  if (!readAhead) return undefined;

  return async (request) => {
    if (request.method !== 'POST' || !request.url?.endsWith(PATHS.token)) return undefined;
    await endOfTurn();
    const [, id] = /refresh_token=(\w{32})/.exec(bodySoFar(request)) ?? [];
    // The request's own reads will meet the fault, and answer for it.
    return id ? readAhead({ id }).catch(() => undefined) : undefined;
  };
}

/** It is left for oidc-provider to read. */
function bodySoFar(request: IncomingMessage): string {
  if (request.readableLength === 0) return '';
  const bytes: Buffer = request.read();
  request.unshift(bytes);
  return bytes.toString();
}
