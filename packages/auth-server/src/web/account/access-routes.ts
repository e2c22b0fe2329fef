import { Router } from '@koa/router';
import type { Connection } from '../../access/connections/connection.ts';
import type { ToolCatalog } from '../../access/resources/tool-catalog.ts';
import type { OwnAccess } from '../../operations/own-account/own-access.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { originOf } from '../consent/client-facts.ts';
import { type ScopeChoices, scopeBoxes } from '../consent/scope-choices.ts';
import { nameInText, sharedNote } from '../consent/server-facts.ts';
import { type Html, html, type Page, problemNotice, render } from '../page/layout.ts';
import { when } from '../page/when.ts';
import type { SignedIn, SignedInPages } from '../sign-in/signed-in-pages.ts';
import { backToAccount } from './account-page.ts';

const NEEDS = { purpose: html`to change what a client can do` };
const TICK_ONE = 'Tick at least one permission. To take them all away, go back and press Revoke.';

export function accessRoutes(pages: SignedInPages, ownAccess: OwnAccess, toolCatalog: ToolCatalog): Router {
  async function ask({ ctx, session, form, proof }: SignedIn, problem?: string): Promise<void> {
    const choice = await ownAccess.choiceFor(session.account.id, ctx.params.id);
    const { clientId, scopes } = choice.connection;
    const page = accessPage({
      ...choice,
      origin: originOf(clientId, choice.registered),
      tools: await toolCatalog.of(choice.resource),
      ticked: problem ? form.getAll('scope') : scopes,
      proof,
      problem,
    });
    await render(ctx, page);
  }

  async function handle(signedIn: SignedIn): Promise<void> {
    const { ctx, session, form, problem } = signedIn;
    if (ctx.method !== 'POST') return ask(signedIn, problem);
    if (await ownAccess.change(session.account.id, ctx.params.id, form.getAll('scope')))
      return backToAccount(ctx, 'changed');
    ctx.status = 400;
    await ask(signedIn, TICK_ONE);
  }

  const route = pages.route(NEEDS, handle);
  return new Router().get(`${PATHS.changeAccess}/:id`, route).post(`${PATHS.changeAccess}/:id`, route);
}

interface AccessForm extends ScopeChoices {
  connection: Connection;
  /** Who stands behind the client. */
  origin: Html;
  permitted: string[];
  /** Allowed earlier, and forbidden by the rules as they are now. */
  withheld: string[];
  proof: Html;
  problem?: string;
}

function accessPage(form: AccessForm): Page {
  const { connection, origin, resource, permitted, withheld, proof, problem } = form;
  return {
    title: 'Change access',
    heading: () => html`<h1>What <bdi>${connection.clientName}</bdi> can do at ${nameInText(resource)}</h1>`,
    body: (base) => html`
      <p class="lead">${origin} Connected ${when(connection.createdAt)}. A change counts at once, with no new sign-in.</p>
      ${problemNotice(problem)}
      <form method="post">
        ${proof}
        ${sharedNote(resource)}
        ${scopeBoxes('It will be able to', permitted, form)}
        ${scopeBoxes('Only if the rules here permit it again', withheld, form)}
        <div class="actions ${resource.members && 'pinned'}"><button type="submit" class="primary">Save</button></div>
      </form>
      <p class="fine footnote"><a class="alone" href="${base}${PATHS.account}">Back to your account</a></p>`,
  };
}
