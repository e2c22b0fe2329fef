import { OperatorError, PERSONAL_TOKEN_CLIENT, visible } from '@gatehouse/shared';
import { Router } from '@koa/router';
import { serverName } from '../../access/resources/resource.ts';
import type { NamedCall, Timeline } from '../../operations/activity/timeline.ts';
import type { Paged } from '../../platform/database/paging.ts';
import { shortClientId } from '../../platform/database/short-ids.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import type { Resource } from '../../platform/settings/resource-settings.ts';
import { callHeadline, type Line, timelineList } from '../activity/timeline-list.ts';
import { type Html, html, type Page, render } from '../page/layout.ts';
import { when } from '../page/when.ts';
import type { SignedInPages } from '../sign-in/signed-in-pages.ts';
import { row, section, underAccountBar } from './section.ts';

const TITLE = 'What your agents did';

export const CALLS_ON_ACCOUNT_PAGE = 5;

export interface OwnCalls {
  calls: Paged<NamedCall>;
  resources: Resource[];
  proof: Html;
}

export function activityRoutes(
  pages: SignedInPages,
  timeline: Pick<Timeline, 'callsOf'>,
  resources: Resource[],
): Router {
  return new Router().get(PATHS.ownActivity, (ctx) =>
    pages.serve(ctx, { purpose: html`to see what your agents did` }, async ({ session, proof }) => {
      const after = ctx.URL.searchParams.get('after') ?? undefined;
      const calls = await timeline.callsOf(session.account.id, { after }).catch(explain);
      await render(ctx, activityPage({ calls, resources, proof }));
    }),
  );
}

function explain(error: unknown): never {
  throw error instanceof OperatorError ? new Refusal(400, 'invalid_request', error.message) : error;
}

/** The latest calls, for the account page. Nothing, until there is one. */
export function activitySection(base: string, view: OwnCalls): Html | undefined {
  const rows = view.calls.items.map((call) =>
    row(
      callHeadline(call),
      html`${partiesOf(view, call)} · ${when(call.time)}`,
      revokeButton(base, view, call),
    ),
  );
  if (rows.length === 0) return undefined;
  const all = html`<li><a class="alone" href="${base}${PATHS.ownActivity}">See all activity</a></li>`;
  return section(TITLE, 'The latest calls made in your name.', [...rows, all]);
}

function activityPage(view: OwnCalls): Page {
  const { items, next } = view.calls;
  const lineOf = (base: string, call: NamedCall): Line => ({
    time: Date.parse(call.time),
    look: call.outcome,
    headline: callHeadline(call),
    // The cause is for the operator, who finds it by the reference.
    about: [partiesOf(view, call), call.outcome !== 'ok' && html`reference <code>${call.reference}</code>`],
    action: revokeButton(base, view, call),
  });
  return underAccountBar({
    title: TITLE,
    assets: ['timeline.css'],
    body: (base) => html`
      <p class="lead">Each call made in your name. Revoke cuts its client off at once. Times are in UTC.</p>
      ${items.length > 0 ? html`<div class="card flush">${timelineList(items.map((call) => lineOf(base, call)))}</div>` : html`<p class="card">Nothing yet.</p>`}
      ${next && html`<a class="button small" href="${base}${PATHS.ownActivity}?after=${next}">Older calls</a>`}`,
  });
}

function partiesOf({ resources }: OwnCalls, { client, clientName, resource }: NamedCall): Html {
  const id = visible(shortClientId(client ?? ''));
  const who = clientName
    ? html`<bdi>${visible(clientName)}</bdi> <bdi>(${id})</bdi>`
    : html`<bdi>${id}</bdi>`;
  return html`${who} at ${serverName(resources, resource)}`;
}

/** An exchanged token has no button, since it ends with the connection that it came from. */
function revokeButton(base: string, { proof }: OwnCalls, { live }: NamedCall): Html | undefined {
  if (!live || live.origin === 'exchange') return undefined;
  const [path, fields] =
    live.client_id === PERSONAL_TOKEN_CLIENT
      ? [PATHS.revokeToken, { id: live.id }]
      : [PATHS.revokeClient, { client_id: live.client_id, resource: live.resource }];
  return html`<form method="post" action="${base}${path}">
    ${proof}
    ${Object.entries(fields).map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`)}
    <button type="submit" class="small link danger" aria-label="Revoke ${live.client_name}">Revoke</button>
  </form>`;
}
