import { ServerApiOutage, ServerApiRefusal } from '../server-api/client.ts';
import type { Authenticator } from '../tokens/authenticate.ts';
import type { VerifiedToken } from '../tokens/verify.ts';
import { ExchangeError } from './exchange-error.ts';

/** Gets something on a caller's behalf, if their token is good both before and after. */
export async function whileTokenIsGood<Got>(
  tokens: Authenticator,
  verified: VerifiedToken,
  get: () => Promise<Got>,
): Promise<Got> {
  function assertGood(): void {
    const { fault } = tokens.recheck(verified);
    if (!fault) return;
    const reason = fault.error === 'issuer_unavailable' ? 'unavailable' : 'access_ended';
    throw new ExchangeError(reason, fault.description);
  }

  assertGood();
  // After a failure too, so that a revocation meanwhile is not reported as a fault in the settings.
  return get().finally(assertGood);
}

/** Words a failure at the API for servers for the caller. Any other error is given back as it is. */
export function asExchangeError(error: unknown, ifUnavailable: string, ifRefused?: string): unknown {
  if (error instanceof ServerApiOutage) return new ExchangeError('unavailable', error.message, ifUnavailable);
  if (!(error instanceof ServerApiRefusal)) return error;
  // This one is about the caller, and worded for them. The others are about this server.
  if (error.code === 'access_denied')
    return new ExchangeError('not_permitted', error.message, error.description || undefined);
  return new ExchangeError('refused', error.message, ifRefused);
}

/** Calls that come with one key while a request for it is under way share that request. */
export function sharedRequests<Answer>(): (key: string, ask: () => Promise<Answer>) => Promise<Answer> {
  const underWay = new Map<string, Promise<Answer>>();
  return (key, ask) => {
    const shared = underWay.get(key) ?? ask().finally(() => underWay.delete(key));
    underWay.set(key, shared);
    return shared;
  };
}
