import type { LinkedAccounts } from '../../access/linked-accounts/linked-accounts.ts';
import type { OAuthService, PendingLink } from '../../identity/services/oauth-service.ts';
import type { Database } from '../../platform/database/database.ts';
import { randomToken } from '../../platform/keys/random-token.ts';
import type { RateLimit } from '../../platform/limits/rate-limit.ts';
import { MINUTE_MS } from '../../platform/time/durations.ts';
import { createSealedRecords } from '../../platform/vault/sealed-records.ts';
import type { Vault } from '../../platform/vault/vault.ts';
import type { OwnService } from './own-services.ts';
import { readPastedKey } from './pasted-key.ts';
import { noSuchService, notLinked, refusalFor } from './refusals.ts';

const ATTEMPT_MINUTES = 15;
/** Well past an attempt's end, so that a late or repeated callback can be told from a made-up one. */
const KEPT_SECONDS = 2 * 60 * 60;

/** A signed-in person at one browser. */
export interface Linker {
  accountId: string;
  browser: string;
}

/** Whom we sent to which service. */
interface LinkingAttempt extends Linker {
  name: string;
  binding: string;
  startedAt: number;
  /** Our own path to go on to afterwards. */
  next?: string;
  pending: PendingLink;
}

/** What came back from a service, and the attempt that its `state` names. */
export interface Callback {
  query: URLSearchParams;
  attempt?: LinkingAttempt & { wasSpent: boolean };
  /** Where the attempt was to lead, if it is this person's own. */
  next?: string;
}

interface Needs {
  db: Database;
  vault: Pick<Vault, 'sealer'>;
  linkedAccounts: LinkedAccounts;
  /** Nothing for a name that is not that of an OAuth service. */
  oauthServiceOf(name: string): OAuthService | undefined;
  unfinished: RateLimit;
}

export type Linking = ReturnType<typeof createLinking>;

/** A person links an account of their own. What they had linked stays until the new one is saved. */
export function createLinking({ db, vault, linkedAccounts, oauthServiceOf, unfinished }: Needs) {
  const attempts = createSealedRecords<LinkingAttempt>(db, vault.sealer, 'account linking');

  async function saveKey({ accountId }: Linker, { name }: OwnService, pasted: string): Promise<void> {
    await linkedAccounts.save(accountId, name, { key: readPastedKey(pasted) });
  }

  /** Gives the address at the service to send the person to. */
  async function begin(linker: Linker, own: OwnService, next?: string): Promise<string> {
    await unfinished.take(linker.accountId);
    const { url, pending } = await ask(own, (service) => service.begin(randomToken()));
    const { name, service } = own;
    const attempt = { ...linker, name, binding: service.binding, startedAt: Date.now(), next, pending };
    await attempts.add(pending.state, attempt, KEPT_SECONDS);
    return url;
  }

  /** Whoever shows a state spends it, so a code that reached the wrong browser is of no use in the right one. */
  async function receive({ accountId }: Linker, query: URLSearchParams): Promise<Callback> {
    const state = query.get('state') ?? '';
    const found = await attempts.find(state);
    const attempt = found && { ...found, wasSpent: !(await attempts.consume(state)) };
    return { query, attempt, next: attempt?.accountId === accountId ? attempt.next : undefined };
  }

  async function finish(linker: Linker, own: OwnService, callback: Callback): Promise<void> {
    const { pending } = checkAttempt(linker, own, callback);
    const tokens = await ask(own, (service) => service.finish(callback.query, pending));
    await linkedAccounts.save(linker.accountId, own.name, { tokens });
    await unfinished.refund(linker.accountId);
  }

  async function ask<T>(own: OwnService, question: (service: OAuthService) => Promise<T>): Promise<T> {
    const service = oauthServiceOf(own.name);
    if (!service) throw noSuchService();
    return question(service).catch((error) => {
      throw refusalFor(own.service.name, error);
    });
  }

  return { saveKey, begin, receive, finish };
}

/** Before its code goes anywhere (RFC 9700 §4.4.2 and §4.7). */
function checkAttempt(linker: Linker, { name, service }: OwnService, { attempt }: Callback): LinkingAttempt {
  if (!attempt) throw notLinked('This answer belongs to nothing that was begun here lately.');
  if (attempt.accountId !== linker.accountId) throw notLinked('Someone else began this linking.', 403);
  if (attempt.browser !== linker.browser) throw notLinked('This linking was begun in another browser.', 403);
  if (attempt.name !== name)
    throw notLinked(`This linking was begun for another service than ${service.name}.`);
  if (attempt.wasSpent) throw notLinked('This answer has been here before, and counts only once.');
  if (Date.now() - attempt.startedAt > ATTEMPT_MINUTES * MINUTE_MS)
    throw notLinked(`The answer came more than ${ATTEMPT_MINUTES} minutes after you began.`);
  if (attempt.binding !== service.binding)
    throw notLinked(`The settings for ${service.name} changed meanwhile.`);
  return attempt;
}
