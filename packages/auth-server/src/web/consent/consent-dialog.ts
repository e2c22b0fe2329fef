import type { Context } from 'koa';
import type { ToolCatalog } from '../../access/resources/tool-catalog.ts';
import { type ConsentAnswers, permittedOf } from '../../operations/consent/answers.ts';
import type { ConsentQuestion, ConsentQuestions } from '../../operations/consent/questions.ts';
import type { RefusalLog } from '../../platform/audit/refusal-log.ts';
import { factsOf } from '../../platform/audit/request-facts.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { render } from '../page/layout.ts';
import type { SignedIn } from '../sign-in/signed-in-pages.ts';
import { consentPage, noAccessPage } from './consent-page.ts';
import { LINK_BUTTON, type LinkingOffers } from './linking-offers.ts';
import type { LogoPath } from './logos.ts';

/** Deals with a question that has no decision yet: shows it, or leads off to link an account first. */
export type AskConsent = (signedIn: SignedIn, question: ConsentQuestion) => Promise<void>;

/** What the browser's flow and the device's flow share. */
export interface ConsentDialog {
  questions: ConsentQuestions;
  answers: ConsentAnswers;
  ask: AskConsent;
}

export function consentAsker(
  questions: ConsentQuestions,
  linkingOffers: LinkingOffers,
  logoPath: LogoPath,
  toolCatalog: ToolCatalog,
  refusalLog: RefusalLog,
  tokens: Settings['tokens'],
): AskConsent {
  async function reportNoAccess(ctx: Context, question: ConsentQuestion): Promise<string> {
    factsOf(ctx).clientId = question.request.client.id;
    const details = { cause: await questions.whyWithheld(question) };
    return refusalLog.report(
      ctx,
      new Refusal(403, 'access_denied', 'The person is not permitted what was asked.', details),
    );
  }

  return async ({ ctx, form, proof, problem: unsaved }, question) => {
    const { client, resource, scopes } = question.request;
    const shown = { ...question, path: ctx.url, proof };
    if (question.permitted.length === 0) {
      ctx.status = 403;
      return render(ctx, noAccessPage(shown, await reportNoAccess(ctx, question)));
    }
    if (ctx.method === 'POST' && form.has(LINK_BUTTON)) return linkingOffers.leave(ctx, question, form);
    const tickedNothing = ctx.method === 'POST';
    if (tickedNothing) ctx.status = 400;
    const problem = tickedNothing ? 'Tick at least one permission, or press Deny.' : unsaved;
    const ticked = problem
      ? form.getAll('scope')
      : ((await linkingOffers.tickedBefore(ctx, question)) ?? scopes);
    const offers = await linkingOffers.offersFor(question, ticked);
    const [logo, tools] = await Promise.all([logoPath(client, ctx.ip), toolCatalog.of(resource)]);
    return render(ctx, consentPage({ ...shown, ticked, offers, logo, tools, tokens, problem }));
  };
}

/** Nothing, if the person pressed Link, or pressed Allow and ticked nothing that is permitted. */
export function decisionIn(form: URLSearchParams, question: ConsentQuestion): 'allow' | 'deny' | undefined {
  if (form.has(LINK_BUTTON)) return undefined;
  if (form.get('decision') !== 'allow') return 'deny';
  return permittedOf(question, form.getAll('scope')).length > 0 ? 'allow' : undefined;
}
