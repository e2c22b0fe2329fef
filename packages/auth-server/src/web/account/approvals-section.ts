import type { Allowance } from '../../access/approvals/allowances.ts';
import { serverName } from '../../access/resources/resource.ts';
import { MAX_LISTED, type WaitingCall } from '../../operations/approvals/approval-views.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { agentText } from '../page/agent-text.ts';
import { type Html, html } from '../page/layout.ts';
import { when } from '../page/when.ts';
import type { AccountView } from './account-page.ts';
import { row, section } from './section.ts';

export function approvalSections(base: string, { approvals, resources, proof }: AccountView): Html {
  const { waiting, allowed } = approvals;

  function toolAt({ tool, resource }: Pick<Allowance, 'tool' | 'resource'>): Html {
    return html`${agentText(tool)} at ${serverName(resources, resource)}`;
  }

  function waitingRow({ approval, caller, mayApprove }: WaitingCall): Html {
    return row(
      html`${toolAt(approval)} ${approval.last_spent_at !== null && html`<span class="badge">Has run before</span>`}
        ${!mayApprove && html`<span class="badge">Waits for someone else</span>`}`,
      html`<bdi>${approval.client_name}</bdi> for ${caller?.name ?? 'a machine'} · Asked ${when(approval.created_at)}`,
      html`<a class="button small ${mayApprove && 'primary'}" href="${base}${PATHS.approval}/${approval.id}">Review</a>`,
    );
  }

  function allowedRow(allowance: Allowance): Html {
    return row(
      toolAt(allowance),
      html`<bdi>${allowance.client_name}</bdi> · Ends ${when(allowance.expires_at)}`,
      html`
        <form method="post" action="${base}${PATHS.revokeAllowance}">
          ${proof}
          <button type="submit" class="small danger" name="approval" value="${allowance.approval_id}">Ask me again</button>
        </form>`,
    );
  }

  const more = waiting.length === MAX_LISTED ? ` These are the ${MAX_LISTED} oldest.` : '';
  return html`
    ${waiting.length > 0 && section('Waiting for approval', `These calls run only if they are approved.${more}`, waiting.map(waitingRow))}
    ${allowed.length > 0 && section('Allowed for an hour', 'These tools run without asking you.', allowed.map(allowedRow))}`;
}
