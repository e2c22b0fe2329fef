import type { Database } from '../../platform/database/database.ts';
import { randomId } from '../../platform/keys/random-token.ts';
import type { Signer } from '../../platform/keys/signer.ts';
import { MINUTE_MS } from '../../platform/time/durations.ts';

const LIFETIME_MS = 30 * MINUTE_MS;

export type PasskeyChallenges = ReturnType<typeof createPasskeyChallenges>;

/**
 * A challenge is signed for one browser and one use, so any replica can check it. It is stored only
 * once it is spent, so a stranger who opens the sign-in page writes nothing.
 */
export function createPasskeyChallenges(db: Database, signer: Signer) {
  function issue(browser: string, use: string): string {
    return signer.signText(`${randomId()} ${Date.now() + LIFETIME_MS}`, 'challenge', use, browser);
  }

  /** Takes it in base64url, as the browser gives it back. True the first time only. */
  async function consume(browser: string, use: string, challenge: string): Promise<boolean> {
    const signed = Buffer.from(challenge, 'base64url').toString();
    const text = signer.readText(signed, 'challenge', use, browser);
    const [id, expiry] = text?.split(' ') ?? [];
    if (!id || Number(expiry) <= Date.now()) return false;
    return db.insertIfNew('spent_challenges', { id, expires_at: Number(expiry) });
  }

  return { issue, consume };
}
