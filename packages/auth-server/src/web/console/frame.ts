import type { Context } from 'koa';
import { createCookie } from '../../platform/http/cookie.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { MINUTE_MS } from '../../platform/time/durations.ts';
import { brand, type Html, html, render } from '../page/layout.ts';
import type { View, Visit } from './parts/visit.ts';

/** Each section's path, its label, and the strokes of its icon. */
const MENU = [
  ['/', 'Overview', 'M3 3h6v8H3zM13 3h6v4h-6zM3 15h6v4H3zM13 11h6v8h-6z'],
  ['/activity', 'Activity', 'M2 11h4l3-7 4 14 3-7h4'],
  ['/people', 'People', 'M11 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 19c0-3 3-5 7-5s7 2 7 5'],
  [
    '/groups',
    'Groups',
    'M8 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6M2 18c0-5 12-5 12 0M14 5c4 0 4 6 0 6M17 14.5c2 .7 3 1.8 3 3.5',
  ],
  ['/clients', 'Clients', 'M3 4h16v11h-9l-4 4v-4H3zM7.5 9.5h7'],
  ['/servers', 'Servers', 'M11 2l8 4.5v9L11 20l-8-4.5v-9zM3 6.5l8 4.5 8-4.5M11 11v9'],
  ['/resources', 'Resources', 'M3 4h16v6H3zM3 13h16v6H3zM6 7h1M6 16h1'],
  ['/access', 'Access', 'M11 2l7 3v6c0 4-3 7.5-7 9-4-1.5-7-5-7-9V5zM8 11l2 2 4-4'],
  ['/connections', 'Connections', 'M8 2v4M14 2v4M5 6h12v4a6 6 0 0 1-12 0zM11 16v4'],
  ['/linked-accounts', 'Linked accounts', 'M9 6H7a5 5 0 0 0 0 10h2M13 6h2a5 5 0 0 1 0 10h-2M7 11h8'],
  ['/keys', 'Keys', 'M7 11a4 4 0 1 0 0 8 4 4 0 0 0 0-8M10 12l8-8M16 6l3 3M13 9l2 2'],
  ['/audit', 'Audit log', 'M5 2h12v18H5zM8 7h6M8 11h6M8 15h3'],
] as const;

const ASSETS = [
  'console.css',
  'console-chart.css',
  'console-forms.css',
  'console-review.css',
  'console-tables.css',
  'timeline.css',
  'console.js',
];

// Not a query parameter, with which anyone could make a link that says "Revoked".
const noticeCookie = createCookie('notice', MINUTE_MS);

export function leaveNotice(ctx: Context, notice: string): void {
  noticeCookie.write(ctx, Buffer.from(notice).toString('base64url'));
}

function takeNotice(ctx: Context): string | undefined {
  const notice = noticeCookie.read(ctx);
  if (notice) noticeCookie.write(ctx, null);
  return notice && Buffer.from(notice, 'base64url').toString();
}

/** Puts a view inside the console's menu and heading. */
export function show(visit: Visit, view: View): Promise<void> {
  const { account } = visit.session;
  const notice = takeNotice(visit.ctx);
  const body = (base: string): Html => html`
    <div class="console">
      <a class="skip" href="#main">Skip to the content</a>
      <header class="sidebar">
        <a class="brand" href="${visit.href('/')}">${brand(base)}</a>
        <nav aria-label="Console">${MENU.map((item) => menuLink(visit, item))}</nav>
        <form method="post" action="${base}${PATHS.signOut}" class="me">
          ${visit.proof}
          <input type="hidden" name="next" value="${PATHS.admin}">
          <a href="${base}${PATHS.account}" class="name" title="Your account"><bdi>${account.name}</bdi></a>
          <button type="submit" class="small">Sign out</button>
        </form>
      </header>
      <main id="main">
        ${notice && html`<p class="notice good" role="status">${notice}</p>`}
        <div class="heading">
          <div><h1><bdi>${view.title}</bdi></h1>${view.lead && html`<p class="lead">${view.lead}</p>`}</div>
          ${view.actions && html`<div class="tools">${view.actions}</div>`}
        </div>
        ${view.content}
      </main>
    </div>`;
  return render(visit.ctx, { title: view.title, assets: ASSETS, wide: true, body });
}

function menuLink(visit: Visit, [path, label, strokes]: (typeof MENU)[number]): Html {
  const isCurrent = visit.path.split('/')[1] === path.slice(1);
  return html`<a href="${visit.href(path)}" aria-current="${String(isCurrent)}">
    <svg viewBox="0 0 22 22" aria-hidden="true"><path d="${strokes}"/></svg>${label}</a>`;
}
