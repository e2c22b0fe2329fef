import { seeOther } from '../../platform/http/paths.ts';
import { type Html, html, problemNotice } from '../page/layout.ts';
import { askOrAct } from '../sign-in/signed-in-pages.ts';
import { leaveNotice, show } from './frame.ts';
import { faultOnPage } from './parts/notices.ts';
import type { Dialog, Visit } from './parts/visit.ts';

const WHY_FRESH = html`This gives someone access, so sign in again to show that it is you.`;

/** GET asks, and POST acts. */
export async function serveDialog(visit: Visit, dialog: Dialog): Promise<void> {
  const { ctx, form, demand, showAsResult } = visit;
  const backHref = dialog.back ?? visit.href(`/${visit.path.split('/')[1]}`);
  const back = backHref.slice(ctx.mountPath.length);
  if (dialog.fresh) demand({ fresh: true, purpose: WHY_FRESH, back });

  async function act(): Promise<void> {
    const outcome = await dialog.perform(form);
    if ('once' in outcome) {
      await show(visit, outcome.once);
      return showAsResult({ secret: true, next: back });
    }
    leaveNotice(ctx, outcome.notice);
    seeOther(ctx, outcome.next ?? backHref);
  }
  const askWith = (problem?: string, error?: Error): Promise<void> =>
    ask(visit, { ...dialog, back: backHref }, error ? faultOnPage(visit, error) : problem);
  await askOrAct(visit, askWith, act);
}

function ask(visit: Visit, dialog: Dialog, problem?: Html | string): Promise<void> {
  const content = html`
    <form method="post" action="${visit.href(visit.path, visit.query)}" class="panel dialog">
      ${visit.proof}
      ${problemNotice(problem)}
      <p>${dialog.explanation}</p>
      ${dialog.fields?.(visit.form)}
      <div class="actions">
        <button type="submit" class="${dialog.destructive ? 'destructive' : 'primary'}">${dialog.button}</button>
        <a class="button" href="${dialog.back}">Cancel</a>
      </div>
    </form>`;
  return show(visit, { title: dialog.title, content });
}
