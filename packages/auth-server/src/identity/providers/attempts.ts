import type { Database } from '../../platform/database/database.ts';
import { randomToken } from '../../platform/keys/random-token.ts';
import type { Sealer } from '../../platform/keys/sealer.ts';
import { createSealedRecords } from '../../platform/vault/sealed-records.ts';
import type { Attempt } from './api/provider-api.ts';

const ATTEMPT_SECONDS = 10 * 60;

export type Attempts = ReturnType<typeof createAttempts>;

/** Each is filed under its state and its browser together. */
export function createAttempts(db: Database, sealer: Sealer) {
  const stored = createSealedRecords<Attempt>(db, sealer, 'upstream sign-in');

  async function begin(
    browser: string,
    wanted: Pick<Attempt, 'redirectUri' | 'reauthenticate' | 'form'>,
  ): Promise<Attempt> {
    const secrets = { state: randomToken(), nonce: randomToken(), codeVerifier: randomToken() };
    const attempt = { ...wanted, ...secrets, startedAt: Date.now() };
    await stored.add(keyOf(attempt.state, browser, attempt.redirectUri), attempt, ATTEMPT_SECONDS);
    return attempt;
  }

  /** Gives it once, to the browser that began it, at the address of the provider that it went to (RFC 9700 §4.4.2). */
  function consume(browser: string, state: string | null, redirectUri: string): Promise<Attempt | undefined> {
    return stored.take(keyOf(state, browser, redirectUri));
  }

  return { begin, consume };
}

function keyOf(state: string | null, browser: string, redirectUri: string): string {
  return JSON.stringify([state, browser, redirectUri]);
}
