import type { CanonicalResource } from '@gatehouse/shared';
import { Router } from '@koa/router';
import type { Middleware } from 'koa';
import { providerOf } from '../../identity/accounts/account.ts';
import type { Timeline } from '../../operations/activity/timeline.ts';
import type { ApprovalViews } from '../../operations/approvals/approval-views.ts';
import type { OwnApprovals } from '../../operations/approvals/own-approvals.ts';
import type { OwnServices } from '../../operations/linked-accounts/own-services.ts';
import type { OwnAccess } from '../../operations/own-account/own-access.ts';
import type { OwnConnections } from '../../operations/own-account/own-connections.ts';
import type { SignIns } from '../../operations/people/sign-ins.ts';
import type { TokenChanges } from '../../operations/personal-tokens/token-changes.ts';
import { PATHS } from '../../platform/http/paths.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { html, render } from '../page/layout.ts';
import type { SignedIn, SignedInPages } from '../sign-in/signed-in-pages.ts';
import { accountPage, backToAccount, type Outcome } from './account-page.ts';
import { CALLS_ON_ACCOUNT_PAGE } from './activity-page.ts';
import { serversPage } from './servers-page.ts';

const NEEDS = { purpose: html`to see your account`, next: PATHS.account };

interface Needs {
  signedInPages: SignedInPages;
  ownConnections: OwnConnections;
  ownAccess: OwnAccess;
  ownServices: OwnServices;
  tokenChanges: TokenChanges;
  approvalViews: ApprovalViews;
  ownApprovals: OwnApprovals;
  timeline: Pick<Timeline, 'callsOf'>;
  signIns: SignIns;
  passkeys: { available: boolean };
  settings: Pick<Settings, 'resources' | 'upstream'>;
}

/** Every act here is bounded by the session's own account, whatever ids a form holds. */
export function accountRoutes(needs: Needs): Router {
  const { signedInPages: pages, ownConnections, ownAccess, ownServices, tokenChanges } = needs;
  const { approvalViews, ownApprovals, timeline, signIns, passkeys, settings } = needs;
  /** Cutting something off needs no fresh sign-in: it must be quick, and it grants nothing. */
  function action(outcome: Outcome, act: (signedIn: SignedIn) => Promise<void>): Middleware {
    return pages.route(NEEDS, async (signedIn) => {
      await act(signedIn);
      backToAccount(signedIn.ctx, outcome);
    });
  }

  function revoke({ session: { account }, form }: SignedIn): Promise<void> {
    const resource = (form.get('resource') ?? '') as CanonicalResource;
    return ownConnections.revoke(account.id, form.get('client_id') ?? '', resource);
  }

  function unlink({ session: { account }, form }: SignedIn): Promise<void> {
    return ownServices.unlink(account.id, form.get('service') ?? '');
  }

  function askAgain({ session: { account }, form }: SignedIn): Promise<void> {
    return ownApprovals.revokeAllowance(account.id, form.get('approval') ?? '');
  }

  function signOut({ session: { id, account }, form }: SignedIn): Promise<void> {
    const chosen = form.get('session') ?? '';
    return chosen === 'others' ? signIns.endAll(account.id, id) : signIns.end(account.id, chosen);
  }

  async function show({ ctx, session, proof, problem }: SignedIn): Promise<void> {
    const page = accountPage({
      session,
      provider: providerOf(session.account, settings.upstream)?.name,
      proof,
      problem,
      outcome: ctx.URL.searchParams.get('done'),
      resources: settings.resources,
      approvals: await approvalViews.of(session.account),
      servers: await ownAccess.serversOf(session.account.id),
      clients: await ownConnections.list(session.account.id),
      services: await ownServices.list(session.account.id),
      tokens: await ownConnections.personalTokens(session.account.id),
      mayMakeTokens: (await tokenChanges.offersTo(session.account.id)).length > 0,
      calls: await timeline.callsOf(session.account.id, { size: CALLS_ON_ACCOUNT_PAGE }),
      passkeysWork: passkeys.available,
      ...(await signIns.of(session.account.id)),
    });
    await render(ctx, page);
  }

  async function showServers({ ctx, session }: SignedIn): Promise<void> {
    await render(ctx, serversPage(await ownAccess.serversOf(session.account.id)));
  }

  return new Router()
    .get(PATHS.account, pages.route(NEEDS, show))
    .get(PATHS.ownServers, pages.route({ purpose: html`to see your servers` }, showServers))
    .post(PATHS.revokeClient, action('revoked', revoke))
    .post(PATHS.unlinkAccount, action('unlinked', unlink))
    .post(PATHS.revokeAllowance, action('asks-again', askAgain))
    .post(PATHS.endSession, action('signed-out', signOut));
}
