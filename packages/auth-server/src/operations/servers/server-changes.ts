import {
  type CanonicalResource,
  combinedResource,
  OperatorError,
  SERVER_NAME,
  serverOfScope,
  serverResource,
} from '@gatehouse/shared';
import type { Catalogues } from '../../access/catalogues/catalogues.ts';
import type { Connection } from '../../access/connections/connection.ts';
import type { Connections } from '../../access/connections/connections.ts';
import type { Consents } from '../../access/consents/consents.ts';
import type { LinkedAccounts } from '../../access/linked-accounts/linked-accounts.ts';
import type { HealthReports } from '../../access/server-health/health-reports.ts';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import { giveWay } from '../../platform/database/steps.ts';
import { isStandardScope } from '../../platform/settings/standard-scopes.ts';

const REASON = 'its server was removed';

export interface Retirement {
  /** Connections to the server's own address, and combined ones that had no other server. */
  ended: number;
  /** Combined connections that carry on without it. */
  narrowed: number;
}

interface Needs {
  settings: { issuer: string };
  db: Database;
  audit: AuditLog;
  catalogues: Catalogues;
  healthReports: HealthReports;
  connections: Connections;
  consents: Consents;
  linkedAccounts: LinkedAccounts;
}

export function createServerChanges({
  settings,
  db,
  audit,
  catalogues,
  healthReports,
  connections,
  consents,
  linkedAccounts,
}: Needs) {
  /** Leaves nothing for a later server of this name to inherit. Call it once the entry has left the settings, with those of `linked_accounts` that went too. */
  async function retire(server: string, services: string[] = []): Promise<Retirement> {
    if (!SERVER_NAME.test(server))
      throw new OperatorError(`${JSON.stringify(server)} is not a server's name.`);
    const resource = serverResource(settings.issuer, server) as CanonicalResource;
    const combined = combinedResource(settings.issuer) as CanonicalResource;
    await consents.withdrawServer(server, resource, combined);
    const own = await connections.revoke({ resource }, REASON);
    const { ended, narrowed } = await leaveCombinedAddress(server, combined);
    const retirement = { ended: own + ended, narrowed };
    // Last, so that a server stays on record until nothing of it is left.
    return db.write(async () => {
      const wasSeen = await isOnRecord(server);
      await catalogues.forget(server);
      await healthReports.forget(server);
      for (const name of services) await linkedAccounts.unlink({ name }, REASON);
      if (wasSeen || retirement.ended + narrowed > 0)
        await audit.record({ type: 'server.retired', resource, details: { server, ...retirement } });
      return retirement;
    });
  }

  /** True from a server's first answer until it is retired, whatever the settings say. */
  async function isOnRecord(server: string): Promise<boolean> {
    return (await catalogues.counts()).some((counts) => counts.server === server);
  }

  async function leaveCombinedAddress(server: string, combined: CanonicalResource): Promise<Retirement> {
    const isItsScope = (scope: string): boolean => serverOfScope(scope) === server;

    async function leave(seen: Connection[]): Promise<Retirement> {
      const left = (await connections.reread(seen))
        .filter(({ scopes }) => scopes.some(isItsScope))
        .map((one) => ({ ...one, scopes: one.scopes.filter((scope) => !isItsScope(scope)) }));
      const { ended = [], narrowed = [] } = Object.groupBy(left, ({ scopes }) =>
        scopes.every(isStandardScope) ? 'ended' : 'narrowed',
      );
      await connections.changeScopes(narrowed);
      // The consent may still name other servers that the client was allowed another time.
      await connections.revokeByIds(
        ended.map(({ id }) => id),
        REASON,
        { keepsConsent: true },
      );
      return { ended: ended.length, narrowed: narrowed.length };
    }

    const retirement = { ended: 0, narrowed: 0 };
    for await (const step of connections.mentioning(`${server}:`, combined)) {
      const { ended, narrowed } = await db.write(() => leave(step));
      retirement.ended += ended;
      retirement.narrowed += narrowed;
      await giveWay(db);
    }
    return retirement;
  }

  return { retire, isOnRecord };
}
