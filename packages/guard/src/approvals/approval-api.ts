import {
  APPROVAL_ROUNDS_PATH,
  APPROVALS_PATH,
  type ApprovalAnswer,
  type ApprovalRequest,
  MAX_APPROVAL_WAIT_SECONDS,
  type Round,
} from '@gatehouse/shared';
import { z } from 'zod';
import { ExchangeError } from '../exchange/exchange-error.ts';
import { asExchangeError, whileTokenIsGood } from '../exchange/for-caller.ts';
import { type ServerApiClient, ServerApiRefusal } from '../server-api/client.ts';
import type { Authenticator } from '../tokens/authenticate.ts';
import type { VerifiedToken } from '../tokens/verify.ts';

/** The issuer keeps a repeat waiting for the decision. */
const TIMEOUT_MS = (MAX_APPROVAL_WAIT_SECONDS + 5) * 1000;

const UNAVAILABLE = 'It needs approval, and the authorization server cannot be reached. Try again later.';
const CUT_SHORT = 'Its wait for approval was cut short. Repeat the very same call.';
const MISCONFIGURED = 'It needs approval, and this server cannot ask for that. Tell whoever runs it.';

const answerSchema: z.ZodType<ApprovalAnswer> = z.union([
  z.object({ status: z.enum(['approved', 'denied']), id: z.string() }),
  z.object({
    status: z.literal('waiting'),
    id: z.string(),
    url: z.url({ protocol: /^https?$/ }),
    ran_before: z.boolean().optional(),
  }),
]);
const takenSchema = z.object({
  round: z.object({ approval: z.string(), state: z.string().optional() }).optional(),
});

/** The issuer's approvals, for one caller, while their token is good. Whatever goes wrong is an `ExchangeError`. */
export interface ApprovalApi {
  ask(
    call: Omit<ApprovalRequest, 'resource' | 'subject_token'>,
    signal?: AbortSignal,
  ): Promise<ApprovalAnswer>;
  keepRound(key: string, round: Round): Promise<unknown>;
  /** Only one request ever gets it. */
  takeRound(key: string): Promise<Round | undefined>;
}

export type ApprovalApiFor = (subjectToken: string, verified: VerifiedToken) => ApprovalApi;

export function approvalApi(
  resource: string,
  { serverApi, tokens }: { serverApi: ServerApiClient; tokens: Authenticator },
): ApprovalApiFor {
  return (subjectToken, verified) => {
    async function post<Answer>(
      path: string,
      body: object,
      schema: z.ZodType<Answer>,
      signal?: AbortSignal,
    ): Promise<Answer> {
      const answer = await whileTokenIsGood(tokens, verified, () =>
        serverApi
          .post(path, { resource, ...body }, TIMEOUT_MS, signal)
          .catch((error) => explain(error, signal)),
      );
      const { data } = schema.safeParse(answer);
      if (data) return data;
      throw new ExchangeError('refused', `the issuer's answer at ${path} has another form`, MISCONFIGURED);
    }

    return {
      ask: (call, signal) =>
        post(APPROVALS_PATH, { ...call, subject_token: subjectToken }, answerSchema, signal),
      keepRound: (key, round) => post(`${APPROVAL_ROUNDS_PATH}/keep`, { key, round }, z.object({})),
      takeRound: async (key) => (await post(`${APPROVAL_ROUNDS_PATH}/take`, { key }, takenSchema)).round,
    };
  };
}

function explain(error: unknown, signal?: AbortSignal): never {
  if (signal?.aborted)
    throw new ExchangeError(
      'not_permitted',
      'it was cancelled or cut off as it waited for approval',
      CUT_SHORT,
    );
  if (error instanceof ServerApiRefusal && error.code === 'invalid_grant')
    throw new ExchangeError('access_ended', error.message);
  throw asExchangeError(error, UNAVAILABLE, MISCONFIGURED);
}
