import type { IncomingMessage } from 'node:http';
import { endOfTurn } from '@gatehouse/shared';
import { CLIENT_DOCUMENT } from '../../access/clients/client-document.ts';
import type { RegisteredClients } from '../../access/clients/registered-clients.ts';
import type { Connections } from '../../access/connections/connections.ts';
import type { SigningKeys } from '../../access/signing-keys/signing-keys.ts';
import type { Accounts } from '../../identity/accounts/accounts.ts';
import type { Groups } from '../../identity/groups/groups.ts';
import type { Database } from '../../platform/database/database.ts';
import { Outage } from '../../platform/database/faults.ts';
import type { Answers } from '../../platform/database/known-rows.ts';
import { likely, prepareReadAhead } from '../../platform/database/postgres/read-ahead.ts';
import { PATHS } from '../../platform/http/paths.ts';
import type { DocumentCopies } from '../../platform/outbound/document-copies.ts';

type ReadAhead = (request: IncomingMessage) => Promise<Answers | undefined>;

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
    const [, id] = /refresh_token=(\w{32})/.exec(bodyAtHand(request)) ?? [];
    if (!id) return undefined;
    // The request's own reads will meet any other fault, and answer for it.
    return readAhead({ id }).catch((error: unknown) => (error instanceof Outage ? error : undefined));
  };
}

/**
 * It is left for oidc-provider to read. One that is still arriving is not touched: Node would then not discard the rest
 * after a refusal, and the connection's next request would wait behind it.
 */
function bodyAtHand(request: IncomingMessage): string {
  if (!request.complete || request.readableLength === 0) return '';
  const bytes: Buffer = request.read();
  request.unshift(bytes);
  return bytes.toString();
}
