import { PERSONAL_TOKEN_CLIENT } from '@gatehouse/shared';
import { serverName } from '../../../access/resources/resource.ts';
import type { NamedCall, Timeline } from '../../../operations/activity/timeline.ts';
import { moment } from '../../../operations/wording/wording.ts';
import type { AuditEntry } from '../../../platform/audit/audit-search.ts';
import { callHeadline } from '../../activity/timeline-list.ts';
import { agentText } from '../../page/agent-text.ts';
import { type Html, html } from '../../page/layout.ts';
import { badge, type Content, facts, linkButton, panel } from '../parts/blocks.ts';
import { callerLink, clientTimelineLink, connectionTimelineLink } from '../parts/timeline-lines.ts';
import { notFound, type Section, type View, type Visit } from '../parts/visit.ts';

export const callSection: Section<Timeline> = { pages: { '/activity/call': show } };

async function show(visit: Visit, timeline: Timeline): Promise<View> {
  const call = await timeline.call(Number(visit.query.id));
  if (!call) throw notFound('There is no such call, or it is older than calls are kept.');
  const { outcome, cause, approvalEvents } = call;
  const details = facts({
    [outcome === 'refused' ? 'Refused because' : 'Failed because']:
      outcome !== 'ok' && (cause ? agentText(cause) : 'The server gave no cause.'),
    ...(call.approval && decisions(approvalEvents)),
    When: `${moment(call.time)} UTC`,
    Caller: callerLink(visit, call),
    Client: clientTimelineLink(visit, call.client, call.clientName),
    Connection:
      call.connection &&
      html`${connectionTimelineLink(visit, call.connection)}${!call.live && ', which has ended'}`,
    Server: serverName(visit.settings.resources, call.resource),
    Method: call.method && agentText(call.method),
    Arguments: call.arguments && agentText(call.arguments),
    Took: `${call.duration_ms.toLocaleString('en')} ms`,
    Reference: outcome !== 'ok' && html`<code>${call.reference}</code>`,
  });
  return {
    title: 'Call',
    lead: callHeadline(call),
    actions: actionsOn(visit, call),
    content: panel(details),
  };
}

/** Several rules can each need an approver of their own. */
function decisions(events: AuditEntry[]): Record<string, Content> {
  const of = (...types: string[]): Html[] => events.filter(({ type }) => types.includes(type)).map(decision);
  const [approvals, denials] = [of('approval.approved', 'approval.allowed'), of('approval.denied')];
  return {
    'Approved by': approvals.length > 0 && approvals,
    'Denied by': denials.length > 0 && denials,
    Approval: approvals.length + denials.length === 0 && 'The audit log has no decision.',
  };
}

function decision({ type, actor, at, details }: AuditEntry): Html {
  return html`<div><bdi>${actor}</bdi>, at ${moment(at)} UTC
    ${details.passkey && badge('With a passkey')}${type === 'approval.allowed' && badge('This tool, for an hour')}</div>`;
}

function actionsOn({ href }: Visit, { outcome, user, client, resource, live }: NamedCall): Html {
  const question = { user: user ?? undefined, client: client ?? undefined, resource };
  const canExplain = outcome === 'refused' && client && client !== PERSONAL_TOKEN_CLIENT;
  return html`${canExplain && linkButton('Explain access', href('/resources/explain', question))}
    ${live && linkButton('Revoke its connection', href('/connections/revoke', { id: live.id }), 'danger')}`;
}
