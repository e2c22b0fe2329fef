import { OperatorError, OUTCOMES, visible } from '@gatehouse/shared';
import type { ActivityFilter } from '../../../access/activity/filter.ts';
import { serverName } from '../../../access/resources/resource.ts';
import type { Timeline } from '../../../operations/activity/timeline.ts';
import type { People } from '../../../operations/people/people.ts';
import { counted } from '../../../operations/wording/wording.ts';
import { shortClientId, shortConnectionId, startOfId } from '../../../platform/database/short-ids.ts';
import { OUTCOME_WORDS, timelineList } from '../../activity/timeline-list.ts';
import { type Html, html } from '../../page/layout.ts';
import { pager, panel } from '../parts/blocks.ts';
import type { Filter } from '../parts/fields.ts';
import { datedSearchForm, periodOf } from '../parts/period.ts';
import { referenceForm, referenceOf } from '../parts/reference.ts';
import { lineOf } from '../parts/timeline-lines.ts';
import type { Parameters, Section, View, Visit } from '../parts/visit.ts';

const NO_SUCH_REFERENCE = `Nothing here has this reference. A server takes a few seconds to report, and reports only if it
  has a credential. In a flood, only some refusals are stored. The log of the server that refused has the rest.`;

interface Uses {
  timeline: Timeline;
  people: People;
}

export const activitySection: Section<Uses> = { pages: { '/activity': list } };

async function list(visit: Visit, uses: Uses): Promise<View> {
  const { settings, query } = visit;
  const filter = filterOf(query);
  const { items, next } = await uses.timeline.search(filter, { after: query.after });
  const lines = timelineList(items.map((entry) => lineOf(visit, entry)));
  return {
    title: await titleOf(visit, filter, uses),
    lead: `Calls are kept for ${counted(settings.activity.retention_days, 'day')}. Times are in UTC.`,
    actions: referenceForm(visit),
    content: html`
      ${!filter.reference && datedSearchForm(visit, filtersOf(visit))}
      ${panel(items.length > 0 ? lines : nothing(visit))}
      ${pager(visit, next)}`,
  };
}

function filterOf(query: Parameters): ActivityFilter {
  const { person, client, connection, resource, tool } = query;
  const outcome = OUTCOMES.find((one) => one === query.outcome);
  if (query.outcome && !outcome) throw new OperatorError(`An outcome is one of ${OUTCOMES.join(', ')}.`);
  return {
    person,
    client,
    connection,
    resource,
    tool,
    outcome,
    reference: referenceOf(query),
    ...periodOf(query),
  };
}

function filtersOf({ settings }: Visit): Filter[] {
  return [
    { label: 'Person', name: 'person' },
    { label: 'Client id', name: 'client' },
    { label: 'Connection id', name: 'connection' },
    { label: 'Server', name: 'resource', options: settings.resources.map(({ url, name }) => [url, name]) },
    { label: 'Tool', name: 'tool' },
    { label: 'Outcome', name: 'outcome', options: Object.entries(OUTCOME_WORDS) },
  ];
}

async function titleOf({ settings }: Visit, filter: ActivityFilter, uses: Uses): Promise<string> {
  const { reference, connection, client, person, resource } = filter;
  if (reference) return `Reference ${visible(reference)}`;
  const parties = [
    person && ((await uses.people.find(person))?.name ?? person),
    client && ((await uses.timeline.clientName(client)) || shortClientId(client)),
    connection && shortConnectionId(startOfId(connection) ?? connection),
    resource && serverName(settings.resources, resource),
  ].filter(Boolean);
  return parties.length > 0 ? `Activity of ${visible(parties.join(', '))}` : 'Activity';
}

function nothing({ query }: Visit): Html {
  const words = Object.values(query).some(Boolean)
    ? 'Nothing matches.'
    : 'No server has reported a call yet.';
  return html`<p class="empty">${query.reference ? NO_SUCH_REFERENCE : words}</p>`;
}
