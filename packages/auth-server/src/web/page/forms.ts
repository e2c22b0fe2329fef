import type { Context, Middleware } from 'koa';
import { readBody } from '../../platform/http/body.ts';
import { createCookie } from '../../platform/http/cookie.ts';
import { isForPrograms } from '../../platform/http/paths.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import { randomToken } from '../../platform/keys/random-token.ts';
import type { Signer } from '../../platform/keys/signer.ts';
import { DAY_MS } from '../../platform/time/durations.ts';
import { type Html, html } from './layout.ts';

const FORM_TYPE = 'application/x-www-form-urlencoded';

const browserCookie = createCookie('browser', 365 * DAY_MS);

/**
 * The sender decides how long a form takes to arrive, so no route looks at anything until it has. The
 * routes have the settings of when it began, and newer ones may have ended its sender's session.
 */
export function receiveForms(settingsAreInForce: () => boolean): Middleware {
  return async (ctx, next) => {
    if (ctx.method !== 'POST' || isForPrograms(ctx.path) || !ctx.is(FORM_TYPE)) return next();
    ctx.state.form = new URLSearchParams(await readBody(ctx, FORM_TYPE));
    if (settingsAreInForce()) return next();
    throw notChanged('This service’s settings changed while the form was on its way.', 'new settings');
  };
}

/** A secret that tells this browser from every other. */
export function browserOf(ctx: Context): string {
  ctx.state.browser ??= browserCookie.read(ctx)?.match(/^[\w-]{43}$/)?.[0] ?? randomToken();
  return ctx.state.browser;
}

export interface PostedForm {
  fields: URLSearchParams;
  /** The id of the account that was signed in when the page was shown. Empty for nobody. */
  shownTo: string;
}

export type Forms = ReturnType<typeof createForms>;

/** The only way to a posted form. It must come from our own origin, and from a page that we gave to this browser. */
export function createForms(signer: Signer, issuer: string) {
  const ownOrigin = new URL(issuer).origin;

  /** The hidden field that every form carries. */
  function proof(ctx: Context, accountId = ''): Html {
    browserCookie.write(ctx, browserOf(ctx));
    const proof = signer.signText(accountId, 'form', browserOf(ctx));
    return html`<input type="hidden" name="csrf" value="${proof}">`;
  }

  /** A form that needs no session. It refuses a signed-in person's, which `SignedInPages` answers. */
  function read(ctx: Context): URLSearchParams {
    const { fields, shownTo } = posted(ctx);
    if (shownTo) throw outOfDate('the form was shown to a signed-in person');
    return fields;
  }

  /** Says nothing of who is signed in now. */
  function posted(ctx: Context): PostedForm {
    const origin = ctx.get('Origin');
    if (origin && origin !== ownOrigin) {
      throw notChanged(`This form works only at ${ownOrigin}.`, `it was sent from ${origin}`);
    }
    const fields: URLSearchParams | undefined = ctx.state.form;
    if (!fields) throw new Refusal(400, 'invalid_request', `The request needs a body of type ${FORM_TYPE}.`);
    const browser = browserCookie.read(ctx);
    if (!browser) throw outOfDate('no cookie');
    const shownTo = signer.readText(fields.get('csrf'), 'form', browser);
    if (shownTo === undefined) throw outOfDate('wrong CSRF token');
    return { fields, shownTo };
  }

  return { proof, read, posted };
}

function outOfDate(cause: string): Refusal {
  return notChanged('This form is out of date, or came from another browser.', cause);
}

export function notChanged(message: string, cause: string): Refusal {
  return new Refusal(403, 'invalid_request', message, {
    title: 'Nothing was changed',
    advice: 'Go back, reload the page and try again. Cookies must be allowed for this site.',
    cause,
  });
}
