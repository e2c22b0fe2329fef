import { raw } from 'hono/html';
import type { Context } from 'koa';
import type { Accounts } from '../../identity/accounts/accounts.ts';
import type { Passkeys } from '../../identity/credentials/passkeys.ts';
import type { RefusalLog } from '../../platform/audit/refusal-log.ts';
import { ownPath, PATHS } from '../../platform/http/paths.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import type { Signer } from '../../platform/keys/signer.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { MAX_NAME_LENGTH } from '../../platform/text/names.ts';
import { browserOf, type Forms } from '../page/forms.ts';
import { render } from '../page/layout.ts';
import { type SignInFields, signInPage } from './sign-in-page.ts';

/** What one person was doing when they were asked to sign in again. */
interface Interruption {
  accountId: string;
  /** Our own paths: where they carry on, and where Cancel leads. */
  next: string;
  back: string;
}

interface Needs {
  accounts: Accounts;
  passkeys: Passkeys;
  forms: Forms;
  signer: Signer;
  settings: Pick<Settings, 'upstream' | 'sign_in'>;
}

export type SignInForm = ReturnType<typeof createSignInForm>;

/** Shown in place of the page that was asked for. It leads to `next`. */
export function createSignInForm({ accounts, passkeys, forms, signer, settings }: Needs) {
  async function show(
    ctx: Context,
    form: Pick<SignInFields, 'purpose' | 'next' | 'name' | 'problem'>,
  ): Promise<void> {
    const signedPurpose = form.purpose && signer.signText(String(await form.purpose), 'purpose');
    const ways = { providers: settings.upstream.providers, takesPasswords: settings.sign_in.password_form };
    const passkeyOptions = ways.takesPasswords ? await passkeys.requestOptions(browserOf(ctx)) : undefined;
    const interruption = interruptionAt(form.next);
    const account = interruption && (await accounts.find(interruption.accountId));
    const again = account && { account, back: ownPath(interruption.back) };
    const proof = forms.proof(ctx);
    await render(ctx, signInPage({ ...form, ...ways, again, proof, signedPurpose, passkeyOptions }));
  }

  /** The posted purpose is markup, so it is believed only under our signature. */
  function showAgain(ctx: Context, posted: URLSearchParams, problem: string): Promise<void> {
    const purpose = signer.readText(posted.get('purpose'), 'purpose');
    return show(ctx, {
      purpose: purpose ? raw(purpose) : undefined,
      next: posted.get('next') ?? '/',
      name: posted.get('username')?.slice(0, MAX_NAME_LENGTH),
      problem,
    });
  }

  /** What was posted with a password or a passkey. */
  function readCredential(ctx: Context): URLSearchParams {
    requirePasswordForm(settings);
    return forms.read(ctx);
  }

  /** Every way of signing in ends by going to a path. This one leads on only for the same person. */
  function resumePath({ accountId, next, back }: Interruption): string {
    const as = signer.signText(accountId, 'resume');
    return `${PATHS.resume}?${new URLSearchParams({ as, next, back })}`;
  }

  function interruptionAt(path: string): Interruption | undefined {
    if (!path.startsWith(`${PATHS.resume}?`)) return undefined;
    const query = new URLSearchParams(path.slice(PATHS.resume.length));
    const accountId = signer.readText(query.get('as'), 'resume');
    if (!accountId) return undefined;
    return { accountId, next: query.get('next') ?? '/', back: query.get('back') ?? '/' };
  }

  return { show, showAgain, readCredential, read: forms.read, resumePath, interruptionAt };
}

/** Hiding the form is not enough: whatever it posts to must refuse as well. */
export function requirePasswordForm({ sign_in }: Pick<Settings, 'sign_in'>): void {
  if (sign_in.password_form) return;
  throw new Refusal(403, 'access_denied', 'Passwords and passkeys are turned off here.', {
    title: 'Sign in another way',
    advice: 'Go back, reload the page and use one of its buttons.',
  });
}

interface Failure {
  problem: string;
  method: 'password' | 'passkey' | 'code';
  accountId?: string;
  cause?: unknown;
}

export async function reportFailure(ctx: Context, log: RefusalLog, failure: Failure): Promise<void> {
  const { problem, method, accountId, cause } = failure;
  const refusal = new Refusal(400, 'access_denied', problem, { cause });
  await log.report(ctx, refusal, { type: 'sign_in.refused', accountId, details: { sign_in_method: method } });
  ctx.status = refusal.status;
}
