import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { atMost, hasSoundChecksum, PERSONAL_TOKEN_PREFIX, withoutReference } from '@gatehouse/shared';
import { LRUCache } from 'lru-cache';
import { sharedRequests } from '../exchange/for-caller.ts';
import { causeOf } from '../issuer/outage-log.ts';
import type { Settings } from '../settings/options.ts';
import type { Authentication, Authenticator, TokenFault } from '../tokens/authenticate.ts';
import type { Credentials } from '../tokens/credentials.ts';
import { Pace } from './pace.ts';
import { trader } from './trade.ts';

const MAX_KEPT = 10_000;
const MAX_FAILURES = 1000;
const FINAL_FAILURE_MS = 60_000;
const PASSING_FAILURE_MS = 1000;

/** With less life than this, a JWT might not last the call, so the call waits for the next. */
const MARGIN_MS = 60_000;

/** A JWT can be recalled on its way here, and a replica can sign with a withdrawn key for a moment longer. */
const WAITS_BEFORE_TRADES_MS = [0, 200, 800];

const MISTYPED = refused('The personal token is mistyped or cut short. Copy it again.');
const TOO_MANY: TokenFault = {
  error: 'too_many_failures',
  description: 'Too many wrong personal tokens have come from your address. Try again later.',
};

/** `jwt` is what a personal token was traded for. It stands in for that token in all that follows. */
export type Presented = Authentication & { jwt?: string };

export type Authenticate = (
  credentials: Credentials | undefined,
  request: Request,
  network: string,
) => Promise<Presented>;

interface Sent {
  text: string;
  /** What it is kept by, so that no cache holds it. */
  digest: string;
  network: string;
}

/** Lets a personal token in as the JWT that the issuer gives for it. That is checked like any other, at every call. */
export function withPersonalTokens(settings: Settings, tokens: Authenticator): Authenticate {
  const { now } = settings;
  const trade = trader(settings);
  const pace = new Pace();
  // Apart, so that strangers' failures cannot push a good token out.
  const kept = new LRUCache<string, { jwt: string; renewAtMs: number }>(atMost(MAX_KEPT));
  const failures = new LRUCache<string, TokenFault>(atMost(MAX_FAILURES));
  const share = sharedRequests<string | TokenFault>();

  async function check(jwt: string, request: Request): Promise<Presented> {
    const result = await tokens.authenticate({ scheme: 'Bearer', token: jwt }, request);
    return result.token ? { token: result.token, jwt } : result;
  }

  async function authenticate(sent: Sent, request: Request): Promise<Presented> {
    const known = kept.get(sent.digest);
    if (!known) return hasSoundChecksum(sent.text) ? byNewJwt(sent, request) : { fault: MISTYPED };
    const old = await check(known.jwt, request);
    if (!old.token) return isOutage(old) ? old : byNewJwt(sent, request);
    if (now() < known.renewAtMs) return old;
    if (old.token.validUntilMs - now() > MARGIN_MS) {
      void newJwt(sent);
      return old;
    }
    const renewed = await byNewJwt(sent, request);
    return isOutage(renewed) ? old : renewed;
  }

  /** Only the issuer's word makes a personal token invalid, never a fault in the JWT that it gave. */
  async function byNewJwt(sent: Sent, request: Request): Promise<Presented> {
    let cause: string | undefined;
    for (const waitMs of WAITS_BEFORE_TRADES_MS) {
      if (waitMs > 0) await sleep(waitMs);
      const outcome = await newJwt(sent);
      if (typeof outcome !== 'string') return { fault: outcome };
      const result = await check(outcome, request);
      if (result.token || isOutage(result)) return result;
      cause = result.fault?.cause ?? result.fault?.description;
    }
    return { fault: unavailable(`the JWT that the issuer gave for it is refused: ${cause}`) };
  }

  /** Calls that come together share one trade. It never rejects. */
  async function newJwt(sent: Sent): Promise<string | TokenFault> {
    return failures.get(sent.digest) ?? share(sent.digest, () => askIssuer(sent));
  }

  async function askIssuer(sent: Sent): Promise<string | TokenFault> {
    const { text, digest, network } = sent;
    if (!kept.has(digest) && !(await pace.waitForTurn(network))) return TOO_MANY;
    try {
      const traded = await trade(text);
      if ('jwt' in traded) {
        kept.set(digest, { jwt: traded.jwt, renewAtMs: now() + traded.lifeMs / 2 });
        return traded.jwt;
      }
      kept.delete(digest);
      return fail(sent, refused(traded.refusal), traded.isFinal ? FINAL_FAILURE_MS : PASSING_FAILURE_MS);
    } catch (error) {
      return fail(sent, unavailable(causeOf(error)), PASSING_FAILURE_MS);
    }
  }

  function fail({ digest, network }: Sent, fault: TokenFault, ttl: number): TokenFault {
    failures.set(digest, fault, { ttl });
    if (!kept.has(digest)) pace.failed(network);
    return fault;
  }

  return (credentials, request, network) => {
    const text = credentials?.scheme === 'Bearer' && !settings.requireDpop ? credentials.token : undefined;
    return text?.startsWith(PERSONAL_TOKEN_PREFIX)
      ? authenticate({ text, digest: hash('sha256', text, 'base64'), network }, request)
      : tokens.authenticate(credentials, request);
  };
}

function isOutage({ fault }: Authentication): boolean {
  return fault?.error === 'issuer_unavailable';
}

/** The caller is shown this server's reference alone. The issuer's stays in the log entry that it leads to. */
function refused(cause: string): TokenFault {
  const description = withoutReference(cause);
  return { error: 'invalid_token', description, cause, hasAdvice: true };
}

function unavailable(cause: string): TokenFault {
  const description =
    'The authorization server cannot check the personal token just now. Keep it and try again.';
  return { error: 'issuer_unavailable', description, cause };
}
