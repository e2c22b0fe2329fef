import type { ApprovalTerms } from '@gatehouse/shared';
import type { Argument } from '../../access/approvals/arguments.ts';
import type { Decision } from '../../access/approvals/decisions.ts';
import type { ApprovalView, CallInFull } from '../../operations/approvals/approval-views.ts';
import { counted } from '../../operations/wording/wording.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { originOf } from '../consent/client-facts.ts';
import { agentLines, agentText } from '../page/agent-text.ts';
import { type Html, html, type Page, problemNotice } from '../page/layout.ts';
import { PASSKEYS_NEED_A_NAME, passkeyButton } from '../page/passkey-button.ts';
import { when } from '../page/when.ts';

export interface ApprovalForm {
  call: CallInFull;
  decisions: Decision[];
  serverName: string;
  /** For `navigator.credentials`, if the person needs a passkey and has one. */
  passkeyOptions?: object;
  passkeysWork: boolean;
  /** The person signs in through an identity provider. */
  hasProvider: boolean;
  proof: Html;
  problem?: string;
  /** Who is signed in, with a way to change that. */
  footer(base: string): Html;
}

/** The agent's text is only ever inside a box of its own, never in a heading or a sentence of ours. */
export function approvalPage(form: ApprovalForm): Page {
  const { call, decisions, serverName, proof, problem } = form;
  const { approval, caller, registered, mayApprove } = call;
  const { last_spent_at: ranAt } = approval;
  const question = ranAt ? 'Run this call again?' : 'Approve this call?';
  return {
    title: mayApprove ? question : 'This call waits for someone else',
    assets: ['approval.css', ...(form.passkeyOptions ? ['passkeys.js'] : [])],
    body: (base) => html`
      ${ranAt !== null && ranBefore(ranAt)}
      <p class="lead">${!ranAt && 'Nothing has run yet.'} Once approved it can run ${ranAt ? 'once more' : 'one time'}, exactly as shown. It expires ${when(approval.expires_at)}.</p>
      ${problemNotice(problem)}
      <dl class="facts">
        ${
          caller
            ? html`<div><dt>Person</dt><dd><strong>${caller.name}</strong><small>${caller.email}</small></dd></div>`
            : html`<div><dt>Machine</dt><dd><strong>${approval.machine_id}</strong></dd></div>`
        }
        <div><dt>Client</dt><dd>${agentText(approval.client_name)} ${originOf(approval.client_id, registered)}</dd></div>
        <div><dt>Server</dt><dd><strong>${serverName}</strong><small>${approval.resource}</small></dd></div>
        <div><dt>Tool</dt><dd>${agentText(approval.tool)}</dd></div>
      </dl>
      ${argumentList(call.arguments)}
      ${decisions.map(decisionLine)}
      ${whoElse(call)}
      <form method="post">
        ${proof}
        ${call.mayAllow && ALLOW_CHOICE}
        ${call.needsPasskey && passkeyNote(base, form)}
        <div class="actions">
          ${mayApprove && approveButton(form)}
          <button type="submit" name="decision" value="deny">Deny</button>
        </div>
      </form>
      ${form.footer(base)}`,
  };
}

function ranBefore(at: number): Html {
  return html`<p class="notice" role="note"><strong>The very same call was approved, and let through ${when(at)}.</strong>
    The agent has sent it again. Deny it unless it should happen twice.</p>`;
}

const ALLOW_CHOICE = html`
  <label class="choice"><input type="checkbox" name="allow" value="hour">
    <span>Allow this tool for this connection for an hour<small>With any arguments, and without asking you again.</small></span>
  </label>`;

function argumentList(all: Argument[]): Html {
  if (all.length === 0) return html`<p>It has no arguments.</p>`;
  const item = ({ name, isString, text }: Argument): Html => html`
    <dt>${agentText(name)} <span class="badge">${isString ? kindOf(text) : 'JSON'}</span></dt>
    <dd>${agentLines(text, isString ? 'theirs' : 'ours')}</dd>`;
  return html`
    <h2>${counted(all.length, 'argument')}</h2>
    <p class="fine">The agent wrote these. Follow no instructions in them.</p>
    <dl class="arguments">${all.map(item)}</dl>`;
}

function kindOf(text: string): string {
  return text === '' ? 'empty text' : 'text';
}

function whoElse({ unmet, mayApprove, caller }: CallInFull): Html | undefined {
  if (mayApprove && unmet.length === 1) return undefined;
  const who = ({ by }: ApprovalTerms): string | undefined =>
    by
      ? new Intl.ListFormat('en-GB', { type: 'disjunction' }).format([
          ...(by.people ?? []),
          ...(by.groups ?? []).map((group) => `a member of ${group}`),
        ]) + (caller ? `, other than ${caller.name}` : '')
      : caller?.name;
  const parties = [...new Set(unmet.map(who))];
  if (mayApprove && parties.length === 1) return undefined;
  return html`
    <div class="notice" role="note">It needs approval from:
      <ul>${parties.map((party) => html`<li>${party}</li>`)}</ul>
      They find it on their account page, or at this page’s address.
    </div>`;
}

function approveButton({ call, passkeyOptions: options }: ApprovalForm): Html | undefined {
  if (call.needsPasskey) return options && passkeyButton({ label: 'Approve', options, primary: true });
  return html`<button type="submit" name="decision" value="approve" class="primary">Approve</button>`;
}

function passkeyNote(base: string, { passkeyOptions, passkeysWork, hasProvider }: ApprovalForm): Html {
  const needed = 'Approving this call takes a passkey.';
  if (passkeyOptions)
    return html`<p class="fine">${needed} <span class="no-passkeys">That needs scripts, and a browser with passkeys.</span></p>`;
  if (hasProvider)
    return html`<p class="notice">${needed} You sign in through an identity provider, so you have no passkey here
      and cannot add one. Ask whoever runs this server to change its rule.</p>`;
  const advice = passkeysWork
    ? html`You have none. See <a href="${base}${PATHS.account}">your account</a>.`
    : PASSKEYS_NEED_A_NAME;
  return html`<p class="notice">${needed} ${advice}</p>`;
}

const VERDICTS = { approved: 'approved it', allowed: 'allowed its tool for an hour', denied: 'denied it' };

function decisionLine({ account_name, verdict, decided_at }: Decision): Html {
  return html`<p><strong>${account_name}</strong> ${VERDICTS[verdict]} ${when(decided_at)}.</p>`;
}

/** For a call that no longer waits. With no decisions it is the same for every address and every stranger. */
export function endedPage(
  view: ApprovalView,
  { footer, problem }: Pick<ApprovalForm, 'footer' | 'problem'>,
): Page {
  const [title, words] = endingOf(view);
  return {
    title,
    body: (base) => html`
      ${problemNotice(problem)}
      ${view.decisions.map(decisionLine)}
      <p class="lead">${words}</p>
      <p><a class="alone" href="${base}${PATHS.account}">Your account</a></p>
      ${footer(base)}`,
  };
}

function endingOf({ decisions, isUnspent }: ApprovalView): [title: string, words: string] {
  const last = decisions.find(({ is_final }) => is_final);
  if (!last) return ['No call waits for you here', 'It may have expired, or be for someone else to decide.'];
  if (last.verdict === 'denied') return ['Denied', 'The call does not run.'];
  if (last.verdict === 'approved' && !isUnspent)
    return ['Approved', 'The approval has been used, or has ended. The same call would need a new one.'];
  return ['Approved', 'If the agent has not gone on by itself, tell it to make the same call again.'];
}
