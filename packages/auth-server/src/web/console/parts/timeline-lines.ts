import { visible } from '@gatehouse/shared';
import type { GapEntry } from '../../../access/activity/activity-search.ts';
import { serverName } from '../../../access/resources/resource.ts';
import type { NamedCall, TimelineEntry } from '../../../operations/activity/timeline.ts';
import { counted, moment } from '../../../operations/wording/wording.ts';
import type { AuditEntry } from '../../../platform/audit/audit-search.ts';
import { shortClientId, shortConnectionId } from '../../../platform/database/short-ids.ts';
import { callHeadline, type Line } from '../../activity/timeline-list.ts';
import { agentText } from '../../page/agent-text.ts';
import { type Html, html } from '../../page/layout.ts';
import { linkButton } from './blocks.ts';
import type { Parameters, Visit } from './visit.ts';

/** Details that a line shows in another way, or that only the audit log needs. */
const LEFT_OUT = ['client_name', 'tool', 'reason', 'cause', 'approval', 'status', 'endpoint'];

/** For the types whose own words would say too little. */
const WORDS: Record<string, string> = {
  'approval.approved': 'Approved',
  'approval.allowed': 'Allowed for an hour',
  'approval.denied': 'Denied',
  'approval.withdrawn': 'Allowance withdrawn',
  'connection.recalled': 'Tokens recalled',
};

export function lineOf(visit: Visit, entry: TimelineEntry): Line {
  if ('call' in entry) return callLine(visit, entry.call);
  return 'event' in entry ? eventLine(visit, entry.event) : gapLine(visit, entry.gap);
}

function eventLine(visit: Visit, event: AuditEntry): Line {
  const { type, actor, account_name: person, client_id, connection_id, resource, details } = event;
  const words = WORDS[type] ?? type.replace('sign_in', 'sign-in').replaceAll(/[._]/g, ' ');
  const why = [details.reason, details.cause].filter(Boolean).join(': ');
  const more = Object.entries(details).filter(([name]) => !LEFT_OUT.includes(name));
  return {
    time: Date.parse(event.at),
    look: /\.(refused|denied|failed)$/.test(type) ? 'event refused' : 'event',
    headline: html`<strong>${words.charAt(0).toUpperCase()}${words.slice(1)}</strong>
      ${actor && html`by <bdi>${actor}</bdi>`} ${details.tool !== undefined && agentText(String(details.tool))}`,
    note: why && agentText(why),
    about: [
      person && timelineLink(visit, { person }, person),
      clientTimelineLink(visit, client_id, details.client_name?.toString()),
      resource && serverName(visit.settings.resources, resource),
      connectionTimelineLink(visit, connection_id),
      ...more.map(([name, value]) => html`<bdi>${name}: ${visible([value].flat().join(' '))}</bdi>`),
    ],
  };
}

function callLine(visit: Visit, call: NamedCall): Line {
  return {
    time: Date.parse(call.time),
    look: call.outcome,
    headline: callHeadline(call),
    note: call.cause && agentText(call.cause),
    about: [
      callerLink(visit, call),
      clientTimelineLink(visit, call.client, call.clientName),
      serverName(visit.settings.resources, call.resource),
      call.outcome !== 'refused' && `${call.duration_ms.toLocaleString('en')} ms`,
    ],
    action: linkButton('Details', visit.href('/activity/call', { id: String(call.id) })),
  };
}

function gapLine({ settings }: Visit, { resource, from, until, count }: GapEntry): Line {
  return {
    time: Date.parse(until),
    look: 'gap',
    headline: html`<strong>${counted(count, 'call')} went unrecorded</strong>`,
    note: `The server could not report them between ${moment(from)} and ${moment(until)}. They may be anyone’s.`,
    about: [serverName(settings.resources, resource)],
  };
}

export function callerLink(visit: Visit, { user, subject }: NamedCall): Html | string {
  if (user && subject) return timelineLink(visit, { person: subject }, user);
  return subject ? 'A machine' : 'Not signed in';
}

/** A client chooses its own name, so its host or id always stands beside it. */
export function clientTimelineLink(visit: Visit, client: string | null, name?: string): Html | undefined {
  if (!client) return undefined;
  const id = shortClientId(client);
  return name
    ? html`${timelineLink(visit, { client }, name)} <bdi>(${visible(id)})</bdi>`
    : timelineLink(visit, { client }, id);
}

export function connectionTimelineLink(visit: Visit, connection: string | null): Html | undefined {
  return connection ? timelineLink(visit, { connection }, shortConnectionId(connection)) : undefined;
}

function timelineLink({ href }: Visit, of: Parameters, label: string): Html {
  return html`<a href="${href('/activity', of)}"><bdi>${visible(label)}</bdi></a>`;
}
