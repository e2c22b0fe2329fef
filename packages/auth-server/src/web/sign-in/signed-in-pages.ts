import type { OperatorError } from '@gatehouse/shared';
import type { Context, Middleware } from 'koa';
import { isFresh, type Session } from '../../identity/sessions/session.ts';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import { factsOf } from '../../platform/audit/request-facts.ts';
import type { Database } from '../../platform/database/database.ts';
import { PATHS } from '../../platform/http/paths.ts';
import type { Sealer } from '../../platform/keys/sealer.ts';
import { type Forms, notChanged, type PostedForm } from '../page/forms.ts';
import type { Html } from '../page/layout.ts';
import { actOrAskAgain } from '../page/layout.ts';
import type { ResultOptions, Results } from '../page/results.ts';
import type { BrowserSessions } from './browser-sessions.ts';
import type { SignInForm } from './sign-in-form.ts';
import { findUnsaved, forgetUnsaved, keepUnsaved } from './unsaved-form.ts';

const SIGN_IN_FIRST = 'Nothing was saved yet, because your sign-in had run out. Sign in to go back to it.';
const PRESS_AGAIN =
  'Nothing was saved, because you had to sign in first. Check this page, and press the button again.';

export interface SessionNeeds {
  /** Why the person is asked to sign in, if they are. */
  purpose: Html;
  /** Our own path of the page to come back to, if that is not the address of this request. */
  next?: string;
  fresh?: boolean;
  /** Our own path for someone who would rather not sign in again. By default their account page. */
  back?: string;
  signedInAfter?: number;
  /** Also open to someone who may not finish signing in before they add a second factor. */
  enrols?: boolean;
  /** Throws a `Refusal` for someone whom signing in again would not help. */
  permit?(session: Session): void;
}

/** One request by a signed-in person. */
export interface SignedIn {
  ctx: Context;
  session: Session;
  /** The hidden field that each of the page's forms must carry. */
  proof: Html;
  /** What was posted. For a GET it is empty, or what was typed before the person had to sign in. */
  form: URLSearchParams;
  /** Set for a GET after such a sign-in. The page must show it. */
  problem?: string;
  /** Adds needs that show only once the page knows what it is about. It throws if they are not met. */
  demand(more: Partial<SessionNeeds>): void;
  /** The page that a POST renders says what was done, so it is to be shown after a redirect. */
  showAsResult(options: ResultOptions): void;
}

interface Needs {
  db: Database;
  audit: AuditLog;
  sealer: Sealer;
  forms: Forms;
  results: Results;
  browserSessions: BrowserSessions;
  signInForm: SignInForm;
}

export type SignedInPages = ReturnType<typeof createSignedInPages>;

export function createSignedInPages({
  db,
  audit,
  sealer,
  forms,
  results,
  browserSessions,
  signInForm,
}: Needs) {
  /** The browser's session, if it will do. */
  async function sessionMeeting(ctx: Context, needs: SessionNeeds): Promise<Session | undefined> {
    const session = await browserSessions.find(ctx);
    factsOf(ctx).accountId = session?.account.id;
    return session && meets(session, needs) ? session : undefined;
  }

  /**
   * The only way to serve a signed-in person's page or form. Each write that `handle` begins checks the
   * session again before anything else, so nothing is done for a session that has ended, however long
   * `handle` took to get there. An act that ends the session must therefore be its last write.
   */
  async function serve(
    ctx: Context,
    firstNeeds: SessionNeeds,
    handle: (signedIn: SignedIn) => Promise<void>,
  ): Promise<void> {
    const posted = ctx.method === 'POST' ? forms.posted(ctx) : undefined;
    let needs = firstNeeds;

    const session = await sessionMeeting(ctx, needs);
    if (!session) return signInFirst(ctx, needs, posted);
    const { id, name } = session.account;
    if (posted && posted.shownTo !== id) {
      throw notChanged(`You have signed in as ${name} since that page was shown.`, 'the form is another’s');
    }

    const unsaved = posted ? undefined : await findUnsaved(ctx, sealer, id);
    let result: ResultOptions | undefined;
    // A flag, since libraries between here and the write wrap errors in their own.
    let hasLapsed = false;
    function lapse(): never {
      hasLapsed = true;
      throw new Error('the session will no longer do');
    }
    const checkAgain = async (): Promise<void> => {
      if (!(await sessionMeeting(ctx, needs))) lapse();
    };
    const signedIn: SignedIn = {
      ctx,
      session,
      proof: forms.proof(ctx, id),
      form: posted?.fields ?? unsaved ?? new URLSearchParams(),
      problem: unsaved && PRESS_AGAIN,
      demand(more) {
        needs = { ...needs, ...more };
        if (!meets(session, needs)) lapse();
      },
      showAsResult(options) {
        result = options;
      },
    };

    try {
      await audit.actingAs({ name }, () => db.checkingEachWrite(checkAgain, () => handle(signedIn)));
    } catch (error) {
      if (!hasLapsed) throw error;
    }
    if (hasLapsed) return signInFirst(ctx, needs, posted);
    if (unsaved) forgetUnsaved(ctx);
    if (result) await results.redirect(ctx, id, result);
  }

  /** A posted form is never acted on afterwards. The person gets it back, and sends it again. */
  async function signInFirst(
    ctx: Context,
    { purpose, fresh, next = ctx.url, back = PATHS.account }: SessionNeeds,
    posted?: PostedForm,
  ): Promise<void> {
    if (posted) await keepUnsaved(ctx, sealer, next, posted);
    const accountId = posted?.shownTo || (await browserSessions.find(ctx))?.account.id;
    await signInForm.show(ctx, {
      purpose,
      next: fresh && accountId ? signInForm.resumePath({ accountId, next, back }) : next,
      problem: posted && SIGN_IN_FIRST,
    });
  }

  function route(needs: SessionNeeds, handle: (signedIn: SignedIn) => Promise<void>): Middleware {
    return (ctx) => serve(ctx, needs, handle);
  }

  return { sessionMeeting, serve, route };
}

/** A GET asks, and a POST acts. */
export function askOrAct(
  { ctx, problem }: SignedIn,
  ask: (problem?: string, error?: OperatorError) => Promise<void>,
  act: () => Promise<void>,
): Promise<void> {
  return ctx.method === 'POST' ? actOrAskAgain(ctx, act, ask) : ask(problem);
}

function meets(session: Session, { fresh, signedInAfter = 0, enrols, permit }: SessionNeeds): boolean {
  if (session.awaits && !(enrols && session.awaits === 'enrolment')) return false;
  permit?.(session);
  return session.signedInAt >= signedInAfter && (!fresh || isFresh(session));
}
