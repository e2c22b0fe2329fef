import { Router } from '@koa/router';
import type { Middleware } from 'koa';
import type { LinkAddresses } from '../../access/linked-accounts/link-addresses.ts';
import type { Linker, Linking } from '../../operations/linked-accounts/linking.ts';
import type { OwnService, OwnServices } from '../../operations/linked-accounts/own-services.ts';
import { notLinked } from '../../operations/linked-accounts/refusals.ts';
import type { RefusalLog } from '../../platform/audit/refusal-log.ts';
import { goTo, ownPath, PATHS, seeOther } from '../../platform/http/paths.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import { browserOf } from '../page/forms.ts';
import { html, render } from '../page/layout.ts';
import type { SignedIn, SignedInPages } from '../sign-in/signed-in-pages.ts';
import { linkingPath } from './linked-facts.ts';
import { linkedPage, linkingPage, otherPersonsPage } from './linking-pages.ts';

/** It names no service, since a stranger may be reading. */
const NEEDS = { purpose: html`to link an account` };

interface Needs {
  signedInPages: SignedInPages;
  ownServices: OwnServices;
  linking: Linking;
  linkAddresses: LinkAddresses;
  refusalLog: RefusalLog;
}

/** One request about the service that its address names. */
interface Visit extends SignedIn {
  name: string;
  linker: Linker;
}

/** To a service and back. Whatever an address holds, only the browser's own person gets an account linked. */
export function linkingRoutes(needs: Needs): Router {
  const { signedInPages: pages, ownServices, linking, linkAddresses, refusalLog } = needs;
  async function linkAccount(visit: Visit): Promise<void> {
    const { ctx, name, linker, form } = visit;
    const query = ctx.URL.searchParams;
    const tag = query.get('for');
    if (tag !== null && !linkAddresses.isFor(tag, linker.accountId, name)) return turnAway(visit);
    const own = await ownServices.toLink(linker.accountId, name);
    const next = query.has('next') ? ownPath(query.get('next')) : undefined;
    if (ctx.method !== 'POST') return ask(visit, own, next, visit.problem);

    await orAskAgain(visit, own, next, async () => {
      if (own.service.oauth) return seeOther(ctx, await linking.begin(linker, own, next));
      await linking.saveKey(linker, own, form.get('key') ?? '');
      await goOn(visit, own, next);
    });
  }

  async function comeBack(visit: Visit): Promise<void> {
    const { ctx, name, linker } = visit;
    const callback = await linking.receive(linker, ctx.URL.searchParams);
    const own = await ownServices.toLink(linker.accountId, name);
    await orAskAgain(visit, own, callback.next, async () => {
      await linking.finish(linker, own, callback);
      await goOn(visit, own, callback.next);
    });
  }

  /** On the same page, so that the person can try again and still end where they were going. */
  async function orAskAgain(
    visit: Visit,
    own: OwnService,
    next: string | undefined,
    act: () => Promise<void>,
  ): Promise<void> {
    try {
      await act();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await ask(visit, own, next, `${error.message} Reference ${await report(visit, error)}.`);
    }
  }

  async function ask(
    { ctx, session, proof }: Visit,
    own: OwnService,
    next?: string,
    problem?: string,
  ): Promise<void> {
    const { id, name: userName } = session.account;
    const path = next ? linkingPath(own.name, next) : linkAddresses.pathFor(id, own.name);
    const holders = await ownServices.holdersOf(id, own.name);
    return render(ctx, linkingPage(own, { userName, proof, path, next, problem, holders }));
  }

  async function goOn({ ctx, showAsResult }: Visit, own: OwnService, next?: string): Promise<void> {
    if (next) return goTo(ctx, next);
    await render(ctx, linkedPage(own));
    showAsResult({ secret: false, next: PATHS.account });
  }

  async function turnAway(visit: Visit): Promise<void> {
    const { ctx, session, proof } = visit;
    const reference = await report(visit, notLinked('The address was made for someone else.', 403));
    await render(ctx, otherPersonsPage({ userName: session.account.name, proof, path: ctx.url }, reference));
  }

  function report({ ctx, name, linker: { accountId } }: Visit, refusal: Refusal): Promise<string> {
    ctx.status = refusal.status;
    const details = { service: name.slice(0, 64) };
    return refusalLog.report(ctx, refusal, { type: 'linked_account.refused', accountId, details });
  }

  function route(handle: (visit: Visit) => Promise<void>): Middleware {
    return pages.route(NEEDS, (signedIn) => {
      const { ctx, session } = signedIn;
      const linker = { accountId: session.account.id, browser: browserOf(ctx) };
      return handle({ ...signedIn, name: ctx.params.name ?? '', linker });
    });
  }

  return new Router()
    .get(`${PATHS.linkAccount}/:name`, route(linkAccount))
    .post(`${PATHS.linkAccount}/:name`, route(linkAccount))
    .get(`${PATHS.linkedAccounts}/:name/callback`, route(comeBack));
}
