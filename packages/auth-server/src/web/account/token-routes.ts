import { Router } from '@koa/router';
import type { MadeToken, TokenChanges, TokenOffer } from '../../operations/personal-tokens/token-changes.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { html, type Page, problemNotice, render } from '../page/layout.ts';
import { when } from '../page/when.ts';
import { chosenOffer, offerLinks, tokenFields, wantedIn } from '../personal-tokens/token-fields.ts';
import type { SignedIn, SignedInPages } from '../sign-in/signed-in-pages.ts';
import { askOrAct } from '../sign-in/signed-in-pages.ts';
import { backToAccount } from './account-page.ts';
import { formPage, submitButton } from './credential-pages.ts';

const TITLE = 'Make a personal token';
const TO_MAKE = { purpose: html`again to make a personal token`, fresh: true };
const TO_REVOKE = { purpose: html`to see your account`, next: PATHS.account };

export function tokenRoutes(pages: SignedInPages, tokenChanges: TokenChanges): Router {
  async function make(signedIn: SignedIn): Promise<void> {
    const { ctx, session, form, proof, showAsResult } = signedIn;
    const { id } = session.account;
    const offers = await tokenChanges.offersTo(id);
    const offer = chosenOffer(offers, ctx.query.resource);
    if (!offer) {
      if (ctx.method !== 'POST') return render(ctx, choicePage(offers));
      ctx.status = 400;
      return render(ctx, choicePage(offers, 'No token was made, because the rules have changed.'));
    }

    const content = {
      title: TITLE,
      lead: html`Whoever has it can act as you at <code>${offer.resource.url}</code>, with no sign-in.`,
      fields: html`${tokenFields(offer, form)}${submitButton('Make token')}`,
    };
    const ask = (problem?: string): Promise<void> => render(ctx, formPage({ proof, problem }, content));
    const act = async (): Promise<void> => {
      await render(ctx, madePage(await tokenChanges.add(id, wantedIn(form, offer), id)));
      showAsResult({ secret: true, next: PATHS.account });
    };
    await askOrAct(signedIn, ask, act);
  }

  async function revoke({ ctx, session, form }: SignedIn): Promise<void> {
    await tokenChanges.revokeOwn(session.account.id, form.get('id') ?? '');
    backToAccount(ctx, 'token-revoked');
  }

  const route = pages.route(TO_MAKE, make);
  return new Router()
    .get(PATHS.addToken, route)
    .post(PATHS.addToken, route)
    .post(PATHS.revokeToken, pages.route(TO_REVOKE, revoke));
}

function choicePage(offers: TokenOffer[], problem?: string): Page {
  return {
    title: TITLE,
    body: (base) => html`
      <p class="lead">A token opens one address. Which is it for?</p>
      ${problemNotice(problem)}
      ${offerLinks(offers, (resource) => `${base}${PATHS.addToken}?${new URLSearchParams({ resource })}`)}
      <p class="fine footnote"><a class="alone" href="${base}${PATHS.account}">Back to your account</a></p>`,
  };
}

function madePage({ token, resource, expiresAt }: MadeToken): Page {
  return {
    title: 'Copy your token',
    assets: ['account.css'],
    body: (base) => html`
      <p class="lead">It is shown only now, and expires ${when(expiresAt)}. Keep it as you would a password.</p>
      <pre class="lines"><code>${token}</code></pre>
      <p class="fine">Send it to <code>${resource}</code> in the header <code>Authorization: Bearer TOKEN</code>.</p>
      <div class="actions"><a class="button primary" href="${base}${PATHS.account}">Continue</a></div>`,
  };
}
