import type { ApprovalApi, ApprovalApiFor } from '../approvals/approval-api.ts';
import type { Exchanger, TokenFor } from '../exchange/exchanger.ts';
import { hostCheck } from '../http/hosts.ts';
import { originCheck } from '../http/origins.ts';
import { callerRateKey, type RateLimit } from '../http/rate-limit.ts';
import type { LinkedAccounts, LinkedFor } from '../linked/linked-credential.ts';
import { tooLarge } from '../messages/read-body.ts';
import type { Operation } from '../policy/decide.ts';
import { Refusal } from '../policy/refusal.ts';
import { badTokenForNow } from '../refusals/challenges.ts';
import type { Settings } from '../settings/options.ts';
import { type Authenticator, ONLY_DPOP } from '../tokens/authenticate.ts';
import type { VerifiedToken } from '../tokens/verify.ts';

/** A request with a valid token, at an address that stands for several servers. */
export interface Visit {
  readonly token: VerifiedToken;
  readonly host: string;
  readonly origin: string | null;
  readonly bodyBytes: number;
  /** Hands the token to one of a server's parts that ask the issuer on the caller's behalf. */
  withToken<Made>(make: (subjectToken: string, verified: VerifiedToken) => Made): Made;
}

/**
 * Says which server each of a message's operations is for, and what that server calls it. The rules are then
 * asked about what it gives. `message` is as the body has it.
 */
export type Router = (
  message: unknown,
  operations: Operation[],
  visit: Visit,
) => Promise<Operation[] | Refusal>;

/** One server's own terms, for requests that come to it through such an address. */
export interface Visitors {
  /** No refusal has a challenge, since the token is still good for the other servers. */
  check(visit: Visit): Refusal | undefined;
  /** Counts one message, under the same limit as at the server's own address. */
  count(visit: Visit): Refusal | undefined;
  tokenFor(visit: Visit): TokenFor | undefined;
  linkedFor(visit: Visit): LinkedFor | undefined;
  approvalApi(visit: Visit): ApprovalApi | undefined;
}

/** What holds a request to one server's terms, at whichever address it arrives. */
export interface ServerParts {
  tokens: Authenticator;
  checkRate: RateLimit;
  exchange?: Exchanger;
  linked?: LinkedAccounts;
  approvalApiFor?: ApprovalApiFor;
}

export function visitors(
  settings: Settings,
  { tokens, checkRate, exchange, linked, approvalApiFor }: ServerParts,
): Visitors {
  const checkHost = hostCheck(settings);
  const checkOrigin = originCheck(settings);

  return {
    check({ token, host, origin, bodyBytes }) {
      if (settings.requireDpop && token.thumbprint === undefined)
        return new Refusal(403, ONLY_DPOP, { isFinal: true });
      if (bodyBytes > settings.maxBodyBytes) return tooLarge(settings.maxBodyBytes);
      const { fault } = settings.failClosed ? tokens.recheck(token) : {};
      return checkHost(host) ?? checkOrigin(origin) ?? (fault && badTokenForNow(fault));
    },
    count: ({ token }) => checkRate(callerRateKey(token.caller), 1),
    tokenFor: (visit) => exchange && visit.withToken(exchange),
    linkedFor: (visit) => linked && visit.withToken(linked),
    approvalApi: (visit) => approvalApiFor && visit.withToken(approvalApiFor),
  };
}
