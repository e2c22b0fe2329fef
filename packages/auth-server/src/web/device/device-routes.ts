import { Router } from '@koa/router';
import type { Context } from 'koa';
import type { DeviceRequests } from '../../oauth/device/device-requests.ts';
import { PATHS } from '../../platform/http/paths.ts';
import type { RateLimit } from '../../platform/limits/rate-limit.ts';
import { type ConsentDialog, decisionIn } from '../consent/consent-dialog.ts';
import { html, type Page, problemNotice, render } from '../page/layout.ts';
import type { SignedIn, SignedInPages } from '../sign-in/signed-in-pages.ts';

/** The person signs in first, so guesses at codes count against an account. Consent is always asked. */
export function deviceRoutes(
  pages: SignedInPages,
  devices: DeviceRequests,
  { questions, answers, ask }: ConsentDialog,
  wrongCodes: RateLimit,
): Router {
  async function handle(signedIn: SignedIn): Promise<void> {
    const { ctx, session, form, showAsResult } = signedIn;
    const code = ctx.URL.searchParams.get('user_code');
    if (!code) return render(ctx, userCodePage());

    await wrongCodes.take(session.account.id);
    const request = await devices.pending(code, ctx.ip);
    if (!request) return unknownCode(ctx);
    await wrongCodes.refund(session.account.id);

    const question = await questions.prepare(session, request);
    const decision = ctx.method === 'POST' && decisionIn(form, question);
    if (!decision) return ask(signedIn, question);
    if (decision === 'deny') await answers.deny(question);
    const answered = await (decision === 'deny'
      ? devices.deny(code)
      : devices.allow(code, () => answers.give(question, form.getAll('scope'))));
    if (!answered) return unknownCode(ctx);
    await render(ctx, answeredPage(request.client.name, decision === 'allow'));
    showAsResult({ secret: false, next: PATHS.account });
  }

  const serve = pages.route({ purpose: html`to connect a device` }, handle);
  return new Router().get(PATHS.device, serve).post(PATHS.device, serve);
}

function unknownCode(ctx: Context): Promise<void> {
  ctx.status = 400;
  return render(
    ctx,
    userCodePage('That code is wrong, expired or already used. Check it, or start again on the device.'),
  );
}

function userCodePage(problem?: string): Page {
  return {
    title: 'Connect a device',
    body: (base) => html`
      <p class="lead">Enter the code that your terminal or device shows. You will see what it asks for before you allow it.</p>
      ${problemNotice(problem)}
      <form method="get" action="${base}${PATHS.device}">
        <label class="field">Code
          <input type="text" name="user_code" class="user-code" placeholder="XXXX-XXXX" autocomplete="off"
            autocapitalize="characters" spellcheck="false" required autofocus>
        </label>
        <div class="actions"><button type="submit" class="primary">Continue</button></div>
      </form>`,
  };
}

function answeredPage(clientName: string, allowed: boolean): Page {
  return {
    title: allowed ? 'Device connected' : 'Request denied',
    body: () => html`
      <p><bdi>${clientName}</bdi> ${allowed ? 'will carry on in a few seconds.' : 'was given no access.'}
        You can close this page.</p>`,
  };
}
