import { isIP } from 'node:net';
import { bareHost } from '@gatehouse/shared';
import type { Account } from '../accounts/account.ts';
import type { Credential, Credentials } from './credentials.ts';
import type { PasskeyChallenges } from './passkey-challenges.ts';
import type { Expected, StoredKey } from './webauthn.ts';

// The library is large, so it is loaded when it is first needed.
const library = () => import('@simplewebauthn/server');
const checks = () => import('./webauthn.ts');

/** How long the browser's own dialog waits. */
const TIMEOUT_MS = 300_000;

export type Passkeys = ReturnType<typeof createPasskeys>;

/** Each has verified its user with a PIN or a fingerprint, so it is two factors by itself. `browser` is a secret that only the asking browser has. */
export function createPasskeys(credentials: Credentials, challenges: PasskeyChallenges, issuer: string) {
  const issuerUrl = new URL(issuer);
  /** A passkey belongs to a domain name. Browsers make none for an IP address. */
  const available = isIP(bareHost(issuerUrl)) === 0;

  function expected(browser: string, use: string): Expected {
    return { issuer: issuerUrl, challenge: (given) => challenges.consume(browser, use, given) };
  }

  async function keysOf(accountId: string): Promise<Pick<StoredKey, 'id'>[]> {
    const passkeys = await credentials.list(accountId, 'passkey');
    return passkeys.map(({ data }) => ({ id: JSON.parse(data).id }));
  }

  async function requestOptions(
    browser: string,
    use: string,
    accountId?: string,
  ): Promise<object | undefined> {
    if (!available) return undefined;
    const { generateAuthenticationOptions } = await library();
    return generateAuthenticationOptions({
      rpID: issuerUrl.hostname,
      challenge: challenges.issue(browser, use),
      timeout: TIMEOUT_MS,
      allowCredentials: accountId ? await keysOf(accountId) : [],
      userVerification: 'required',
    });
  }

  /** Gives the passkey that signed, and its new count. Throws if the answer breaks a rule. */
  async function checkSigned(
    browser: string,
    use: string,
    answer: string,
  ): Promise<{ passkey: Credential; counter: number }> {
    const { checkAssertion, passkeyId } = await checks();
    const response = JSON.parse(answer);
    const passkey = await credentials.find(passkeyId(response.id));
    if (!passkey) throw new Error('no account has this passkey');
    return { passkey, counter: await checkAssertion(response, passkey, expected(browser, use)) };
  }

  return {
    available,
    recordUse: credentials.advance,

    async creationOptions(browser: string, { id, name }: Account): Promise<object> {
      const [{ generateRegistrationOptions }, { ALGORITHMS }] = [await library(), await checks()];
      return generateRegistrationOptions({
        rpName: 'Gatehouse',
        rpID: issuerUrl.hostname,
        userID: new TextEncoder().encode(id),
        userName: name,
        userDisplayName: name,
        challenge: challenges.issue(browser, `add to ${id}`),
        timeout: TIMEOUT_MS,
        excludeCredentials: await keysOf(id),
        authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
        supportedAlgorithmIDs: ALGORITHMS,
      });
    },

    /** Gives what to store. Throws if the answer breaks a rule. */
    async checkCreated(
      browser: string,
      accountId: string,
      answer: string,
    ): Promise<Pick<Credential, 'id' | 'data' | 'counter'>> {
      const { checkRegistration } = await checks();
      return checkRegistration(JSON.parse(answer), expected(browser, `add to ${accountId}`));
    },

    /** Pass an account only after its password: the list would tell a stranger that it exists. */
    requestOptions: (browser: string, accountId?: string) => requestOptions(browser, 'sign in', accountId),

    checkSigned: (browser: string, answer: string) => checkSigned(browser, 'sign in', answer),

    /** For a signed-in person to confirm one act, which `use` names. Gives nothing if they have no passkey. */
    async confirmationOptions(browser: string, accountId: string, use: string): Promise<object | undefined> {
      return (await keysOf(accountId)).length > 0 ? requestOptions(browser, use, accountId) : undefined;
    },

    /** Throws unless one of this account's passkeys has signed for that act. */
    async confirm(browser: string, accountId: string, use: string, answer: string): Promise<void> {
      const { passkey, counter } = await checkSigned(browser, use, answer);
      if (passkey.accountId !== accountId) throw new Error('the passkey is another account’s');
      if (!(await credentials.advance(passkey, counter))) throw new Error('the passkey changed meanwhile');
    },
  };
}
