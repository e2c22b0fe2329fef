import { networkOf } from '@gatehouse/shared';
import type { Database } from '../../platform/database/database.ts';
import { tooManyRequests } from '../../platform/http/refusal.ts';
import type { Signer } from '../../platform/keys/signer.ts';
import { type AttemptCount, createAttemptCounts } from '../../platform/limits/attempt-counts.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { nameKey } from '../../platform/text/names.ts';
import { MINUTE_MS } from '../../platform/time/durations.ts';

const WINDOW_MS = 15 * MINUTE_MS;
const FAILURES = {
  source: 10,
  sourceUnderAttack: 3,
  network: 100,
  nameUnderAttack: 50,
  known: 10,
  codes: 10,
};

export interface Guesser {
  name: string;
  address: string;
  /** The account's password stamp, if the browser has signed in under that password. */
  knownUnder?: string;
}

type Bucket = AttemptCount & { limit: number };

export type GuessThrottle = ReturnType<typeof createGuessThrottle>;

/**
 * Slows guessing without letting a stranger lock anyone out. An account's known browsers share one
 * allowance that nobody else can spend. Others get ten for a name from their network, and three while
 * that name is being guessed from many places. Names that do not exist are counted alike.
 */
export function createGuessThrottle(db: Database, signer: Signer, settings: Pick<Settings, 'rate_limits'>) {
  const counts = createAttemptCounts(db, WINDOW_MS);

  /** Runs a check that gives `undefined` on failure. It is counted first, so parallel guesses gain nothing. */
  async function attempt<T>(
    guesser: Guesser,
    secret: 'password' | 'code',
    check: () => Promise<T | undefined>,
  ): Promise<T | undefined> {
    if (!settings.rate_limits) return check();
    const buckets = await db.write(async () => charge(await bucketsOf(guesser, secret)));
    const result = await check();
    if (result !== undefined) await counts.refund(buckets.map(({ bucket }) => bucket));
    return result;
  }

  async function bucketsOf(
    { name, address, knownUnder }: Guesser,
    secret: 'password' | 'code',
  ): Promise<Bucket[]> {
    if (knownUnder) return [await bucketFor(FAILURES.known, 'known', knownUnder)];
    const [key, network] = [nameKey(name), networkOf(address)];
    const ofName = await bucketFor(Infinity, 'name', key);
    const perSource = ofName.count < FAILURES.nameUnderAttack ? FAILURES.source : FAILURES.sourceUnderAttack;
    const buckets = [
      await bucketFor(FAILURES.network, 'network', network),
      await bucketFor(perSource, 'source', key, network),
      ofName,
    ];
    // Six digits would fall to many networks. Only someone who has the password can fill this one.
    if (secret === 'code') buckets.push(await bucketFor(FAILURES.codes, 'codes', key));
    return buckets;
  }

  /** Named by a keyed hash, because people type passwords into the name field. */
  async function bucketFor(limit: number, ...values: string[]): Promise<Bucket> {
    const bucket = signer.sign('failures', ...values);
    return { ...(await counts.current(bucket)), limit };
  }

  async function charge(buckets: Bucket[]): Promise<Bucket[]> {
    const full = buckets.find(({ count, limit }) => count >= limit);
    if (full)
      throw tooManyRequests('There have been too many failed sign-ins.', full.expires_at - Date.now());
    for (const bucket of buckets) await counts.addOne(bucket);
    return buckets;
  }

  return { attempt };
}
