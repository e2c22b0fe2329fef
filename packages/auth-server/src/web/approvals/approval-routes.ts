import { Router } from '@koa/router';
import type { Context } from 'koa';
import { serverName } from '../../access/resources/resource.ts';
import type { Passkeys } from '../../identity/credentials/passkeys.ts';
import type { ApprovalViews } from '../../operations/approvals/approval-views.ts';
import type { OwnApprovals } from '../../operations/approvals/own-approvals.ts';
import type { RefusalLog } from '../../platform/audit/refusal-log.ts';
import type { Database } from '../../platform/database/database.ts';
import type { Verdict } from '../../platform/database/tables.ts';
import { goTo, PATHS } from '../../platform/http/paths.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { browserOf } from '../page/forms.ts';
import { type Html, html, render } from '../page/layout.ts';
import { reportFailure } from '../sign-in/sign-in-form.ts';
import { signedInAs } from '../sign-in/sign-in-page.ts';
import type { SignedIn, SignedInPages } from '../sign-in/signed-in-pages.ts';
import { approvalPage, endedPage } from './approval-page.ts';

const NEEDS = { purpose: html`to see a call that needs approval` };
const NOT_DECIDED = 'Your answer changed nothing.';
const BAD_PASSKEY = 'That passkey was not accepted. Use one of your own account, and try again.';

interface Needs {
  db: Database;
  signedInPages: SignedInPages;
  approvalViews: ApprovalViews;
  ownApprovals: OwnApprovals;
  passkeys: Passkeys;
  refusalLog: RefusalLog;
  settings: Pick<Settings, 'resources'>;
}

export function approvalRoutes(needs: Needs): Router {
  const { db, signedInPages, approvalViews, ownApprovals, passkeys, refusalLog, settings } = needs;
  const pathOf = (ctx: Context): string => `${PATHS.approval}/${encodeURIComponent(ctx.params.id)}`;
  /** A passkey's answer counts for this call alone. */
  const useOf = (ctx: Context): string => `approve ${ctx.params.id}`;

  async function show({ ctx, session: { account }, proof, problem }: SignedIn): Promise<void> {
    const view = await approvalViews.one(account, ctx.params.id);
    const { call, decisions } = view;
    const footer = (base: string): Html => signedInAs(base, account.name, proof, pathOf(ctx));
    if (!call) {
      if (decisions.length === 0) ctx.status = 404;
      return render(ctx, endedPage(view, { footer, problem }));
    }
    const page = approvalPage({
      call,
      decisions,
      serverName: serverName(settings.resources, call.approval.resource),
      passkeyOptions: call.needsPasskey
        ? await passkeys.confirmationOptions(browserOf(ctx), account.id, useOf(ctx))
        : undefined,
      passkeysWork: passkeys.available,
      hasProvider: account.upstream !== undefined,
      ...{ proof, problem, footer },
    });
    await render(ctx, page);
  }

  async function isOwnPasskey(ctx: Context, accountId: string, answer: string): Promise<boolean> {
    try {
      await passkeys.confirm(browserOf(ctx), accountId, useOf(ctx), answer);
      return true;
    } catch (cause) {
      if (db.engine.isOutage(cause)) throw cause;
      await reportFailure(ctx, refusalLog, { problem: BAD_PASSKEY, method: 'passkey', accountId, cause });
      return false;
    }
  }

  async function decide(signedIn: SignedIn): Promise<void> {
    const { ctx, session, form } = signedIn;
    const verdict = verdictIn(form);
    const answer = form.get('passkey');
    if (answer && !(await isOwnPasskey(ctx, session.account.id, answer)))
      return show({ ...signedIn, problem: BAD_PASSKEY });
    if (verdict && (await ownApprovals.decide(session.account, ctx.params.id, verdict, !!answer)))
      return goTo(ctx, pathOf(ctx));
    ctx.status = 403;
    await show({ ...signedIn, problem: NOT_DECIDED });
  }

  return new Router({ prefix: PATHS.approval })
    .get('/:id', signedInPages.route(NEEDS, show))
    .post('/:id', signedInPages.route(NEEDS, decide));
}

/** The passkey's button sends its answer, and no name of its own. */
function verdictIn(form: URLSearchParams): Verdict | undefined {
  const decision = form.get('decision') ?? (form.has('passkey') && 'approve');
  if (decision === 'approve') return form.has('allow') ? 'allowed' : 'approved';
  return decision === 'deny' ? 'denied' : undefined;
}
