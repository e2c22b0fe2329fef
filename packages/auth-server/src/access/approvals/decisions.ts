import type { Database } from '../../platform/database/database.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { randomId } from '../../platform/keys/random-token.ts';
import { DAY_MS } from '../../platform/time/durations.ts';

/** `caller_id` is null if a machine made the call, and `is_final` is 0 if terms were left for others to meet. */
export type Decision = Tables['approval_decisions'];

export type ApprovalDecisions = ReturnType<typeof createApprovalDecisions>;

/** Who decided what. It is kept for a day, for the approval's page. The lasting record is the audit log. */
export function createApprovalDecisions(db: Database) {
  return {
    async add(decision: Omit<Decision, 'id' | 'decided_at'>): Promise<void> {
      await db.insertIfNew('approval_decisions', { ...decision, id: randomId(), decided_at: Date.now() });
    },

    /** Oldest first. An approval has several if its terms name several parties. */
    of(approvalId: string): Promise<Decision[]> {
      const decisions = db.read.selectFrom('approval_decisions').selectAll();
      return decisions.where('approval_id', '=', approvalId).orderBy('decided_at').execute();
    },

    async deleteExpired(now: number): Promise<void> {
      await db.write((queries) =>
        queries
          .deleteFrom('approval_decisions')
          .where('decided_at', '<', now - DAY_MS)
          .execute(),
      );
    },
  };
}
