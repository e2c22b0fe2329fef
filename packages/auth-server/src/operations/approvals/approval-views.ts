import type { ApprovalTerms } from '@gatehouse/shared';
import type { Allowance, Allowances } from '../../access/approvals/allowances.ts';
import type { Approval, Approvals } from '../../access/approvals/approvals.ts';
import { type Argument, listArguments } from '../../access/approvals/arguments.ts';
import type { ApprovalDecisions, Decision } from '../../access/approvals/decisions.ts';
import { PLAIN_TERMS } from '../../access/approvals/terms.ts';
import type { Client } from '../../access/clients/client.ts';
import type { RegisteredClients } from '../../access/clients/registered-clients.ts';
import type { PersonFacts } from '../../access/policy/decide.ts';
import type { Account } from '../../identity/accounts/account.ts';
import type { Accounts } from '../../identity/accounts/accounts.ts';
import type { Groups } from '../../identity/groups/groups.ts';
import { type Standing, standingOf, termsFor } from './standing.ts';

export const MAX_LISTED = 50;

interface Needs {
  accounts: Pick<Accounts, 'find'>;
  groups: Pick<Groups, 'namesOf'>;
  registeredClients: Pick<RegisteredClients, 'find'>;
  approvals: Approvals;
  allowances: Allowances;
  approvalDecisions: ApprovalDecisions;
}

export interface WaitingCall extends Standing {
  approval: Approval;
  /** Unset for a machine. */
  caller?: Account;
}

/** All that a person needs to judge a call. */
export interface CallInFull extends WaitingCall {
  /** Unset for a client with a metadata document. */
  registered?: Client;
  arguments: Argument[];
  unmet: ApprovalTerms[];
  mayAllow: boolean;
}

export interface ApprovalView {
  /** Set while it waits. */
  call?: CallInFull;
  decisions: Decision[];
  /** It is approved, and a repeat of the call would run. */
  isUnspent?: boolean;
}

export interface ApprovalsOfAccount {
  waiting: WaitingCall[];
  allowed: Allowance[];
}

export type ApprovalViews = ReturnType<typeof createApprovalViews>;

/** What a person may see of held calls. To anyone else, a call is as if it had never been made. */
export function createApprovalViews(needs: Needs) {
  const { accounts, groups, registeredClients, approvals, allowances, approvalDecisions } = needs;

  async function factsOf({ id, name }: Account): Promise<PersonFacts> {
    return { id, name, groups: await groups.namesOf(id) };
  }

  async function callerOf({ account_id }: Approval): Promise<Account | undefined> {
    return account_id ? accounts.find(account_id) : undefined;
  }

  return {
    async one(account: Account, id: string): Promise<ApprovalView> {
      const approval = await approvals.find(id);
      const standing = approval && standingOf(approval, await factsOf(account));
      const json = standing?.isParty ? await approvals.argumentsOf(id) : undefined;
      const decisions = await approvalDecisions.of(id);
      if (!approval || !standing || json === undefined) {
        const tookPart = decisions.some((one) => [one.account_id, one.caller_id].includes(account.id));
        if (!tookPart && !standing?.isParty) return { decisions: [] };
        return { decisions, isUnspent: approval?.state === 'approved' };
      }
      const call = {
        ...standing,
        approval,
        caller: await callerOf(approval),
        registered: await registeredClients.find(approval.client_id),
        arguments: listArguments(json),
        unmet: JSON.parse(approval.unmet),
        mayAllow: approval.terms === PLAIN_TERMS,
      };
      return { call, decisions };
    },

    async of(account: Account): Promise<ApprovalsOfAccount> {
      const person = await factsOf(account);
      const namesThem = (unmet: string): boolean => termsFor(unmet, person, null).length > 0;
      const waiting: WaitingCall[] = [];
      for (const approval of await approvals.waitingFor(account.id, namesThem, MAX_LISTED)) {
        const caller = approval.account_id === account.id ? account : await callerOf(approval);
        waiting.push({ ...standingOf(approval, person), approval, caller });
      }
      return { waiting, allowed: await allowances.of(account.id) };
    },
  };
}
