import type { Router } from '@koa/router';
import { createAttempts } from '../../identity/providers/attempts.ts';
import { createConsentAnswers } from '../../operations/consent/answers.ts';
import { createConsentQuestions } from '../../operations/consent/questions.ts';
import { createLinkUse } from '../../operations/links/use-link.ts';
import { consentAsker } from '../../web/consent/consent-dialog.ts';
import { consentRoutes } from '../../web/consent/consent-routes.ts';
import { createLinkingOffers } from '../../web/consent/linking-offers.ts';
import { logoFetcher, logoRoutes } from '../../web/consent/logos.ts';
import { deviceRoutes } from '../../web/device/device-routes.ts';
import { linkRoutes } from '../../web/links/link-routes.ts';
import { createForms } from '../../web/page/forms.ts';
import { createResults } from '../../web/page/results.ts';
import { createBrowserSessions } from '../../web/sign-in/browser-sessions.ts';
import { signInFinisher } from '../../web/sign-in/finish-sign-in.ts';
import { passkeySignInRoutes } from '../../web/sign-in/passkey-routes.ts';
import { providerRoutes } from '../../web/sign-in/provider-routes.ts';
import { resultRoutes } from '../../web/sign-in/result-routes.ts';
import { secondFactorForm } from '../../web/sign-in/second-factor-pages.ts';
import { secondFactorRoutes } from '../../web/sign-in/second-factor-routes.ts';
import { createSignInForm } from '../../web/sign-in/sign-in-form.ts';
import { signInRoutes } from '../../web/sign-in/sign-in-routes.ts';
import { createSignedInPages } from '../../web/sign-in/signed-in-pages.ts';
import type { OAuth, OAuthEndpoints } from './oauth.ts';
import type { SignIn } from './sign-in.ts';

export type Web = SignIn & OAuth & ReturnType<typeof wireWeb>;

export function wireWeb(below: SignIn) {
  const { settings, db, audit, vault, accounts, sessions, guessThrottle, passkeys } = below;
  const { browsers: signer, sealer } = vault;
  const forms = createForms(signer, settings.issuer);
  const results = createResults(db, sealer);
  const browserSessions = createBrowserSessions({ db, sessions, accounts, guessThrottle, signer });
  const signInForm = createSignInForm({ accounts, passkeys, forms, signer, settings });
  const parts = { forms, results, browserSessions, signInForm };
  const signedInPages = createSignedInPages({ ...parts, db, audit, sealer });
  return { ...parts, signedInPages };
}

/** Every page that leads to a session. */
export function wireSignInPages(below: Web): Router[] {
  const { settings, db, vault, refusalLog, accounts, credentials, passkeys } = below;
  const { providerApis: apis, providerSignIns, forms, browserSessions, signInForm } = below;
  const common = { browserSessions, signInForm, refusalLog };
  const step = { ...common, askForSecondFactor: secondFactorForm(forms, credentials, passkeys) };
  const attempts = createAttempts(db, vault.sealer);
  const unfinished = below.limits.providerSignIns;
  const finishSignIn = signInFinisher(apis, providerSignIns, browserSessions, settings);
  const linkUse = createLinkUse(below);
  return [
    signInRoutes(browserSessions, signInForm, forms, accounts, refusalLog),
    secondFactorRoutes(step, credentials, below.authenticatorApps),
    passkeySignInRoutes(step, db, passkeys, accounts),
    providerRoutes({ ...common, apis, attempts, unfinished, finishSignIn }, settings),
    resultRoutes(below.signedInPages, below.results),
    linkRoutes(linkUse, browserSessions, forms, settings),
  ];
}

export function wireConsentPages(below: Web, { authorizations, devices }: OAuthEndpoints): Router[] {
  const { settings, logger, documents, signedInPages } = below;
  const questions = createConsentQuestions(below.policy, below.consents);
  const answers = createConsentAnswers(below);
  const logoPath = logoFetcher(documents, logger);
  const offers = createLinkingOffers(below.db, below.ownServices);
  const ask = consentAsker(questions, offers, logoPath, below.toolCatalog, below.refusalLog, settings.tokens);
  return [
    consentRoutes(signedInPages, authorizations, { questions, answers, ask }),
    deviceRoutes(signedInPages, devices, { questions, answers, ask }, below.limits.userCodes),
    logoRoutes(documents),
  ];
}
