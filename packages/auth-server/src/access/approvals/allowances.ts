import type { Database } from '../../platform/database/database.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { HOUR_MS } from '../../platform/time/durations.ts';
import type { Approval } from './approvals.ts';
import type { HeldCall } from './held-call.ts';
import { PLAIN_TERMS } from './terms.ts';

export type Allowance = Tables['tool_allowances'] & Pick<Tables['connections'], 'client_id' | 'client_name'>;

export type Allowances = ReturnType<typeof createAllowances>;

/** Tools that one connection may call for an hour, with any arguments and no further approval. */
export function createAllowances(db: Database) {
  return {
    add({ id, tool_digest, connection_id, resource, tool }: Approval): Promise<void> {
      const row = { approval_id: id, connection_id, resource, tool, expires_at: Date.now() + HOUR_MS };
      return db.upsert('tool_allowances', { tool_digest }, row);
    },

    /** The id of the approval at which the tool was allowed. */
    async covering({ toolDigest, terms }: HeldCall): Promise<string | undefined> {
      if (terms !== PLAIN_TERMS) return undefined;
      const row = await db.find('tool_allowances', { tool_digest: toolDigest });
      return row && row.expires_at > Date.now() ? row.approval_id : undefined;
    },

    of: (accountId: string): Promise<Allowance[]> =>
      db.read
        .selectFrom('tool_allowances')
        .innerJoin('connections', 'connections.id', 'connection_id')
        .selectAll('tool_allowances')
        .select(['client_id', 'client_name'])
        .where('account_id', '=', accountId)
        .where('tool_allowances.expires_at', '>', Date.now())
        .orderBy('tool_allowances.expires_at')
        .execute(),

    remove: ({ tool_digest }: Allowance): Promise<boolean> => db.delete('tool_allowances', { tool_digest }),
  };
}
