import { OperatorError } from '@gatehouse/shared';
import type { Explanation, Question } from '../../../operations/policy/explain.ts';
import { type Html, html, problemNotice } from '../../page/layout.ts';
import { badge, facts, panel, table } from '../parts/blocks.ts';
import { textField } from '../parts/fields.ts';
import { faultOnPage } from '../parts/notices.ts';
import type { Section, View, Visit } from '../parts/visit.ts';

type Explain = (question: Question) => Promise<Explanation>;

export const explainSection: Section<Explain> = { pages: { '/resources/explain': explainPage } };

async function explainPage(visit: Visit, explain: Explain): Promise<View> {
  const { href, path, query, settings } = visit;
  const typed = new URLSearchParams({ user: query.user ?? '', client: query.client ?? '' });
  const options = settings.resources.map(
    ({ url, name }) => html`<option value="${url}" ${url === query.resource && 'selected'}>${name}</option>`,
  );
  return {
    title: 'Explain access',
    lead: 'Which scopes the rules permit, and the rule behind each. With no person, the client acts for itself.',
    content: html`
      <form action="${href(path)}" class="search">
        ${textField(typed, { label: 'Person', name: 'user' })}
        ${textField(typed, { label: 'Client id', name: 'client', required: true })}
        <label class="field">Resource<select name="resource">${options}</select></label>
        <div class="tools"><button type="submit">Explain</button></div>
      </form>
      ${query.client && (await answer(visit, explain, query.client).catch((error) => showFault(visit, error)))}`,
  };
}

async function answer({ query }: Visit, explain: Explain, client: string): Promise<Html> {
  const question = { user: query.user, client, resource: query.resource };
  const { user, groups, rulings } = await explain(question);
  const decisions = table(rulings, {
    Scope: ({ scope }) => html`<code class="scope">${scope}</code>`,
    Decision: ({ allowed }) => (allowed ? badge('Allowed', 'good') : badge('Refused', 'danger')),
    Why: ({ reason }) => reason,
  });
  const person = facts({
    Person: user,
    Groups: groups.length > 0 ? groups.map((name) => badge(name)) : 'None',
  });
  return html`${panel(decisions, 'Decision')}${user && panel(person)}`;
}

function showFault(visit: Visit, error: unknown): Html {
  if (!(error instanceof OperatorError)) throw error;
  return problemNotice(faultOnPage(visit, error));
}
