import {
  type CredentialRequest,
  type IssuedCredential,
  LINKED_ACCOUNTS_PATH,
  type NotLinked,
} from '@gatehouse/shared';
import { z } from 'zod';
import { ExchangeError } from '../exchange/exchange-error.ts';
import { asExchangeError } from '../exchange/for-caller.ts';
import { NeedsPerson } from '../pages/needs-person.ts';
import type { ServerApiClient } from '../server-api/client.ts';

/** The issuer may have to wait for the service, or for a replica that does. */
const TIMEOUT_MS = 25_000;

const UNAVAILABLE =
  'Your linked account cannot be used just now, because its service or the authorization server does not answer. ' +
  'There is no need to link it again. Try again later.';

const answerSchema: z.ZodType<IssuedCredential | NotLinked> = z.union([
  z.object({ id: z.string(), version: z.string(), secret: z.string().min(1), fresh_seconds: z.number() }),
  z.object({ service: z.string(), link_url: z.url({ protocol: /^https?$/ }) }),
]);

/** Whatever goes wrong is a `NeedsPerson` or an `ExchangeError`. */
export async function askIssuer(
  serverApi: ServerApiClient,
  name: string,
  request: CredentialRequest,
): Promise<IssuedCredential> {
  const path = `${LINKED_ACCOUNTS_PATH}/${encodeURIComponent(name)}`;
  const body = await serverApi.post(path, request, TIMEOUT_MS).catch((error: unknown) => {
    throw asExchangeError(error, UNAVAILABLE);
  });
  const { data: answer } = answerSchema.safeParse(body);
  if (!answer) throw new ExchangeError('refused', 'the issuer answered 200 with no credential');
  if ('secret' in answer) return answer;
  const text = request.refused
    ? `${answer.service} no longer accepts your linked account. Link it again.`
    : `To use this, link your ${answer.service} account.`;
  throw new NeedsPerson({ url: answer.link_url, text });
}
