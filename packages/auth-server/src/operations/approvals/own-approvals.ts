import type { ApprovalTerms } from '@gatehouse/shared';
import type { Allowances } from '../../access/approvals/allowances.ts';
import type { Approval, Approvals } from '../../access/approvals/approvals.ts';
import type { ApprovalDecisions } from '../../access/approvals/decisions.ts';
import { canMeet, PLAIN_TERMS, termsText } from '../../access/approvals/terms.ts';
import type { PersonFacts } from '../../access/policy/decide.ts';
import type { Account } from '../../identity/accounts/account.ts';
import type { Groups } from '../../identity/groups/groups.ts';
import type { AuditEvent, AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import type { Verdict } from '../../platform/database/tables.ts';
import { standingOf } from './standing.ts';

interface Needs {
  db: Database;
  audit: AuditLog;
  groups: Pick<Groups, 'namesOf'>;
  approvals: Approvals;
  allowances: Allowances;
  approvalDecisions: ApprovalDecisions;
}

type Subject = Pick<Approval, 'connection_id' | 'client_id' | 'client_name' | 'resource' | 'tool'>;

export type OwnApprovals = ReturnType<typeof createOwnApprovals>;

/** What a person does about held calls. */
export function createOwnApprovals({ db, audit, groups, approvals, allowances, approvalDecisions }: Needs) {
  /** Gives false, and changes nothing, unless the call waits and this verdict is theirs to give. */
  function decide(account: Account, id: string, verdict: Verdict, withPasskey = false): Promise<boolean> {
    return db.write(async () => {
      const approval = await approvals.find(id);
      if (approval?.state !== 'waiting') return false;
      const person = { ...account, groups: await groups.namesOf(account.id) };
      const next = afterVerdict(approval, person, verdict, withPasskey);
      if (!next) return false;
      if (!(await approvals.decide(approval, next))) return decide(account, id, verdict, withPasskey);

      if (verdict === 'allowed') {
        await allowances.add(approval);
        await approvals.release(approval.tool_digest, approval.connection_id);
      }
      const isFinal = next.state !== 'waiting';
      await approvalDecisions.add({
        approval_id: id,
        caller_id: approval.account_id,
        account_id: account.id,
        account_name: account.name,
        verdict,
        is_final: Number(isFinal),
      });
      await audit.record(
        eventOf(`approval.${verdict}`, approval, approval.account_id ?? undefined, {
          approval: id,
          passkey: withPasskey || undefined,
          needs_others: !isFinal || undefined,
        }),
      );
      return true;
    });
  }

  function revokeAllowance(accountId: string, approvalId: string): Promise<void> {
    return db.write(async () => {
      const allowance = (await allowances.of(accountId)).find((one) => one.approval_id === approvalId);
      if (allowance && (await allowances.remove(allowance)))
        await audit.record(eventOf('approval.withdrawn', allowance, accountId, { approval: approvalId }));
    });
  }

  return { decide, revokeAllowance };
}

function afterVerdict(
  approval: Approval,
  person: PersonFacts,
  verdict: Verdict,
  withPasskey: boolean,
): Pick<Approval, 'state' | 'unmet'> | undefined {
  const { isParty, mayApprove, needsPasskey } = standingOf(approval, person);
  if (verdict === 'denied') return isParty ? { state: 'denied', unmet: approval.unmet } : undefined;
  if (!mayApprove || (needsPasskey && !withPasskey)) return undefined;
  if (verdict === 'allowed' && approval.terms !== PLAIN_TERMS) return undefined;
  const unmet: ApprovalTerms[] = JSON.parse(approval.unmet);
  const left = unmet.filter((terms) => !canMeet(terms, person, approval.account_id));
  return { state: left.length === 0 ? 'approved' : 'waiting', unmet: termsText(left) };
}

function eventOf(
  type: AuditEvent['type'],
  { connection_id: connectionId, client_id: clientId, client_name, resource, tool }: Subject,
  accountId: string | undefined,
  more: AuditEvent['details'],
): AuditEvent {
  return { type, accountId, clientId, connectionId, resource, details: { client_name, tool, ...more } };
}
