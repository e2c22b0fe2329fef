import { OperatorError } from '@gatehouse/shared';
import { html, raw } from 'hono/html';
import type { Logger } from 'pino';
import { renderSVG } from 'uqr';
import type { AuthenticatorApps } from '../../identity/credentials/authenticator-apps.ts';
import type { Passkeys } from '../../identity/credentials/passkeys.ts';
import type { OwnCredentials } from '../../operations/own-account/own-credentials.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import type { Signer } from '../../platform/keys/signer.ts';
import { browserOf } from '../page/forms.ts';
import type { Page } from '../page/layout.ts';
import { PASSKEYS_NEED_A_NAME, passkeyButton } from '../page/passkey-button.ts';
import { nextOf } from '../sign-in/next-page.ts';
import { backToAccount } from './account-page.ts';
import { formPage, submitButton } from './credential-pages.ts';
import { type CredentialForm, type FormParts, showRecoveryCodes, type Visit } from './credential-routes.ts';

export function passkeyForm(
  own: OwnCredentials,
  passkeys: Passkeys,
  isOutage: (cause: unknown) => boolean,
  logger: Logger,
): CredentialForm {
  return {
    path: PATHS.addPasskey,
    enrols: true,
    async show({ ctx, session, form }, parts) {
      if (passkeys.available)
        return passkeyPage(
          parts,
          await passkeys.creationOptions(browserOf(ctx), session.account),
          form.get('label'),
        );
      throw new Refusal(400, 'invalid_request', PASSKEYS_NEED_A_NAME, {
        title: 'Passkeys do not work here',
        advice: 'Use an authenticator app instead.',
      });
    },
    async act(visit) {
      const { ctx, session, form, change } = visit;
      const accountId = session.account.id;
      const key = await passkeys
        .checkCreated(browserOf(ctx), accountId, form.get('passkey') ?? '')
        .catch((cause: Error) => {
          if (isOutage(cause)) throw cause;
          logger.info({ sub: accountId, cause: cause.message.slice(0, 500) }, 'new passkey refused');
          throw new OperatorError(
            'That passkey was not accepted. It must ask for a PIN, a fingerprint or a face.',
          );
        });
      const typed = form.get('label')?.replaceAll(/\p{C}/gu, '').trim().slice(0, MAX_LABEL_LENGTH);
      const passkey = { ...key, accountId, label: typed || session.browser };
      await showAdded(visit, await change(() => own.addPasskey(passkey), 'passkey'));
    },
  };
}

/** The page carries the secret, so nothing is stored until a code shows that the app has it. */
export function appForm(own: OwnCredentials, apps: AuthenticatorApps, signer: Signer): CredentialForm {
  const offeredSecret = ({ session, form }: Visit): string | undefined =>
    signer.readText(form.get('secret'), 'new app', session.account.id);
  return {
    path: PATHS.addAuthenticator,
    enrols: true,
    show(visit, parts) {
      const { id, name } = visit.session.account;
      const secret = offeredSecret(visit) ?? apps.newSecret();
      const signedSecret = signer.signText(secret, 'new app', id);
      return authenticatorPage(parts, { secret, signedSecret, uri: apps.uri(name, secret) });
    },
    async act(visit) {
      const { session, form, change } = visit;
      const secret = offeredSecret(visit);
      if (!secret) throw new OperatorError('That page was out of date. Scan this code instead.');
      const code = form.get('code') ?? '';
      await showAdded(visit, await change(() => own.addApp(session.account.id, secret, code), 'totp'));
    },
  };
}

async function showAdded(visit: Visit, firstCodes?: string[]): Promise<void> {
  if (firstCodes) await showRecoveryCodes(visit, firstCodes, nextOf(visit.ctx));
  else backToAccount(visit.ctx, 'added');
}

const MAX_LABEL_LENGTH = 64;

function passkeyPage(parts: FormParts, options: object, label: string | null): Page {
  return formPage(parts, {
    title: 'Add a passkey',
    lead: 'Sign in with your fingerprint, face or PIN. Once you have a passkey, your password alone is no longer enough.',
    fields: html`
      <label class="field">Name <small>Optional. It helps you tell your passkeys apart.</small>
        <input type="text" name="label" value="${label}" maxlength="${MAX_LABEL_LENGTH}"
          placeholder="Work laptop" autocomplete="off">
      </label>
      <p class="notice no-passkeys">This browser cannot make a passkey. It needs to be recent, with scripts on.</p>
      ${passkeyButton({ label: 'Create passkey', options, primary: true })}`,
  });
}

interface Offer {
  secret: string;
  signedSecret: string;
  uri: string;
}

function authenticatorPage(parts: FormParts, { secret, signedSecret, uri }: Offer): Page {
  return formPage(parts, {
    title: 'Add an authenticator app',
    lead: 'Scan this with the app, then type the six digits that it shows. It replaces any app that you added before.',
    fields: html`
      <input type="hidden" name="secret" value="${signedSecret}">
      <div class="qr" role="img" aria-label="QR code of the key below">${raw(renderSVG(uri, { border: 4 }))}</div>
      <p class="fine key">Or <a href="${uri}">open the app</a> on this device, or type this key into it:
        <code>${secret.replaceAll(/.{4}(?!$)/g, '$& ')}</code></p>
      <label class="field">Code
        <input type="text" name="code" inputmode="numeric" autocomplete="one-time-code" required>
      </label>
      ${submitButton('Add app')}`,
  });
}
