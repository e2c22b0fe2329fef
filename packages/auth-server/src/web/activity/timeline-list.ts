import type { Outcome } from '@gatehouse/shared';
import type { ActivityEntry } from '../../access/activity/activity-search.ts';
import { agentText } from '../page/agent-text.ts';
import { type Html, html } from '../page/layout.ts';

export const OUTCOME_WORDS: Record<Outcome, string> = {
  ok: 'Succeeded',
  error: 'Failed',
  refused: 'Refused',
};

const OUTCOME_LOOKS = { ok: 'good', error: 'warning', refused: 'danger' };

type Part = Html | string | false | null | undefined;

export interface Line {
  time: number;
  /** Its mark on the thread. */
  look: Outcome | 'event' | 'event refused' | 'gap';
  headline: Html;
  /** Who and where. Those with nothing to show are left out. */
  about: Part[];
  note?: Part;
  action?: Part;
}

/** Lines in the order given, under a heading for each day in UTC. */
export function timelineList(lines: Line[]): Html[] {
  const days = Map.groupBy(lines, ({ time }) => new Date(time).toUTCString().slice(0, 16));
  return [...days].map(
    ([day, ofDay]) => html`<h2 class="day">${day}</h2><ol class="timeline">${ofDay.map(item)}</ol>`,
  );
}

export function outcomeBadge(outcome: Outcome): Html {
  return html`<span class="badge ${OUTCOME_LOOKS[outcome]}">${OUTCOME_WORDS[outcome]}</span>`;
}

export function callHeadline({ tool, method, outcome, approval }: ActivityEntry): Html {
  const name = tool ?? method;
  const held =
    approval && html`<span class="badge">${outcome === 'refused' ? 'Needed approval' : 'Approved'}</span>`;
  return html`${name ? agentText(name) : html`<strong>Request</strong>`} ${outcomeBadge(outcome)} ${held}`;
}

function item({ time, look, headline, about, note, action }: Line): Html {
  const stamp = new Date(time).toISOString();
  const parts = about.filter(Boolean).map((part, index) => html`${index > 0 && ' · '}${part}`);
  return html`<li class="${look}">
    <time datetime="${stamp}">${stamp.slice(11, 19)}</time>
    <div><p>${headline}</p>${note && html`<p class="note">${note}</p>`}<p class="fine">${parts}</p></div>
    ${action}
  </li>`;
}
