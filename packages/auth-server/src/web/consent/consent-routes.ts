import { Router } from '@koa/router';
import type { Authorizations, PendingAuthorization } from '../../oauth/authorization/authorizations.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { html } from '../page/layout.ts';
import type { SessionNeeds, SignedInPages } from '../sign-in/signed-in-pages.ts';
import { type ConsentDialog, decisionIn } from './consent-dialog.ts';
import { nameForStrangers } from './server-facts.ts';

/** The part of an authorization that a person sees. oidc-provider sends the browser here and takes it back. */
export function consentRoutes(
  pages: SignedInPages,
  authorizations: Authorizations,
  { questions, answers, ask }: ConsentDialog,
): Router {
  const router = new Router();

  router.get(`${PATHS.consent}/:id`, async (ctx) => {
    const pending = await authorizations.pending(ctx);
    const needs = needsOf(pending);
    if (pending.silent && !(await pages.sessionMeeting(ctx, needs))) {
      return authorizations.needsPerson(ctx, 'login_required');
    }
    await pages.serve(ctx, needs, async (signedIn) => {
      const question = await questions.prepare(signedIn.session, pending);
      // An answer that was not saved may have been Deny.
      const remembered =
        !pending.mustAsk && !signedIn.problem && (await questions.isAlreadyAllowed(question));
      if (remembered) await authorizations.allow(ctx, await answers.give(question, question.request.scopes));
      else if (pending.silent) await authorizations.needsPerson(ctx, 'consent_required');
      else await ask(signedIn, question);
    });
  });

  router.post(`${PATHS.consent}/:id`, async (ctx) => {
    const pending = await authorizations.pending(ctx);
    await pages.serve(ctx, needsOf(pending), async (signedIn) => {
      const question = await questions.prepare(signedIn.session, pending);
      const decision = decisionIn(signedIn.form, question);
      if (!decision) return ask(signedIn, question);
      if (decision === 'allow')
        return authorizations.allow(ctx, await answers.give(question, signedIn.form.getAll('scope')));
      await answers.deny(question);
      await authorizations.deny(ctx);
    });
  });

  return router;
}

function needsOf({ client, resource, signedInAfter }: PendingAuthorization): SessionNeeds {
  return {
    purpose: html`to connect <bdi>${client.name}</bdi> to ${nameForStrangers(resource)}`,
    signedInAfter,
  };
}
