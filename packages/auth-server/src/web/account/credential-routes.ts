import { Router } from '@koa/router';
import type { Middleware } from 'koa';
import type { Session } from '../../identity/sessions/session.ts';
import type { CredentialKind } from '../../platform/database/tables.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import { type Html, html, type Page, render } from '../page/layout.ts';
import type { BrowserSessions } from '../sign-in/browser-sessions.ts';
import { nextOf, withNext } from '../sign-in/next-page.ts';
import type { SignedIn, SignedInPages } from '../sign-in/signed-in-pages.ts';
import { askOrAct } from '../sign-in/signed-in-pages.ts';
import { recoveryCodesPage } from './credential-pages.ts';

const NEEDS = { purpose: html`again to change how you sign in`, fresh: true, permit: refuseProvidersPerson };

/** One request to a page that changes a credential. */
export interface Visit extends SignedIn {
  /**
   * Makes a change in one write. Most changes sign every browser out, so this one gets a new token.
   * `added` is a second factor that the person has just shown.
   */
  change<Result>(act: () => Promise<Result>, added?: CredentialKind): Promise<Result | undefined>;
}

/** What each of those pages shows besides its own fields. */
export interface FormParts {
  proof: Html;
  problem?: string;
  /** Where to choose another second factor, for someone who has no account page to go back to yet. */
  chooseAgain?: string;
}

export interface CredentialForm {
  path: string;
  /** Also open to someone who may not finish signing in before they add a second factor. */
  enrols?: boolean;
  show(visit: Visit, parts: FormParts): Page | Promise<Page>;
  act(visit: Visit): Promise<void>;
}

/**
 * Serves GET and POST, and only after a fresh sign-in. For a person with a second factor, a sign-in
 * has always included one, so a password alone can never remove it.
 */
export function credentialRoutes(
  pages: SignedInPages,
  browsers: BrowserSessions,
  forms: CredentialForm[],
): Router {
  function visitOf(signedIn: SignedIn): Visit {
    const { account, method, awaits, signedInAt } = signedIn.session;
    async function change<Result>(
      act: () => Promise<Result>,
      added?: CredentialKind,
    ): Promise<Result | undefined> {
      let result: Result | undefined;
      await browsers.start(signedIn.ctx, async () => {
        result = await act();
        return {
          accountId: account.id,
          method: added ?? method,
          signedInAt: awaits ? undefined : signedInAt,
        };
      });
      return result;
    }
    return { ...signedIn, change };
  }

  function serve({ enrols, show, act }: CredentialForm): Middleware {
    return pages.route({ ...NEEDS, enrols }, async (signedIn) => {
      const { ctx, session, proof } = signedIn;
      const visit = visitOf(signedIn);
      const chooseAgain = session.awaits && withNext(PATHS.secondFactor, nextOf(ctx));
      const ask = async (problem?: string): Promise<void> =>
        render(ctx, await show(visit, { proof, problem, chooseAgain }));
      await askOrAct(signedIn, ask, () => act(visit));
    });
  }

  const router = new Router();
  for (const form of forms) router.register(form.path, ['GET', 'POST'], serve(form));
  return router;
}

export async function showRecoveryCodes(
  { ctx, showAsResult }: Visit,
  codes: string[],
  next: string,
): Promise<void> {
  await render(ctx, recoveryCodesPage(codes, next));
  showAsResult({ secret: true, next });
}

/** A credential of their own would let a person in after their provider had removed them. */
function refuseProvidersPerson({ account }: Session): void {
  if (!account.upstream) return;
  throw new Refusal(403, 'access_denied', 'You sign in through an identity provider, and only that way.', {
    title: 'Nothing to change here',
    advice: 'Change your password and second factors there.',
  });
}
