import { readFile } from 'node:fs/promises';
import {
  type CappedResponse,
  cappedFetch,
  MAX_SERVER_API_BYTES,
  SERVER_API_PATH,
  withoutReference,
} from '@gatehouse/shared';
import { basicAuthorization, objectIn } from '../issuer/as-client.ts';
import { causeOf } from '../issuer/outage-log.ts';
import type { Credential, IssuerOptions } from '../settings/options.ts';

const DEFAULT_TIMEOUT_MS = 5000;

/** The authorization server said no, and would say so again. */
export class ServerApiRefusal extends Error {
  readonly status: number;
  /** The answer's `error`. A proxy's page has none. */
  readonly code: string | undefined;
  readonly description: string;

  constructor(status: number, description = '', code?: string) {
    super(`the API for servers refuses this (${status}). ${description}`.trim());
    this.status = status;
    this.code = code;
    this.description = withoutReference(description);
  }
}

/** There was no answer to go by, so the same request may work later. */
export class ServerApiOutage extends Error {
  constructor(cause: string) {
    super(`the API for servers cannot be asked: ${cause}`);
  }
}

export interface ServerApiOptions extends Pick<IssuerOptions, 'issuer' | 'fetch'> {
  credential: Credential;
  /** Ends every request, as at a shutdown. */
  signal?: AbortSignal;
  /** For each request. Default: 5 s. */
  timeoutMs?: number;
}

/** One request. Its `signal` ends it as well as the client's own. */
interface Call extends Pick<ServerApiOptions, 'signal' | 'timeoutMs'> {
  method: string;
  body?: string;
}

/** Calls Gatehouse's API for servers. Anything but a JSON answer of 200 is a `ServerApiRefusal` or a `ServerApiOutage`. */
export class ServerApiClient {
  readonly #options: ServerApiOptions;

  constructor(options: ServerApiOptions) {
    this.#options = options;
  }

  get<Answer>(path: string): Promise<Answer> {
    return this.#call(path, { method: 'GET' });
  }

  put<Answer>(path: string, body: unknown): Promise<Answer> {
    return this.#call(path, { method: 'PUT', body: JSON.stringify(body) });
  }

  post<Answer>(path: string, body: unknown, timeoutMs?: number, signal?: AbortSignal): Promise<Answer> {
    return this.#call(path, { method: 'POST', body: JSON.stringify(body), timeoutMs, signal });
  }

  async #call<Answer>(path: string, call: Call): Promise<Answer> {
    // The server would hang up on it, which looks like an outage.
    if (Buffer.byteLength(call.body ?? '') > MAX_SERVER_API_BYTES)
      throw new ServerApiRefusal(413, 'The body is too large to send.');
    const response = await this.#send(path, call).catch((error: unknown) => {
      throw new ServerApiOutage(causeOf(error));
    });
    return answerIn(response) as Answer;
  }

  async #send(path: string, { method, body, ...limits }: Call): Promise<CappedResponse> {
    const { issuer, credential, fetch } = this.#options;
    const signal = AbortSignal.any([this.#options.signal ?? [], limits.signal ?? []].flat());
    const sendWith = (authorization: string): Promise<CappedResponse> =>
      cappedFetch(new URL(`${issuer.replace(/\/$/, '')}${SERVER_API_PATH}${path}`), {
        method,
        body,
        headers: { authorization, 'content-type': 'application/json' },
        maxBytes: MAX_SERVER_API_BYTES,
        timeoutMs: limits.timeoutMs ?? this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
        signal,
        fetch,
      });
    const first = await authorizationOf(credential);
    const response = await sendWith(first);
    if (response.status !== 401 && response.status !== 429) return response;
    // Before it refuses a credential that was replaced, the authorization server writes the new one.
    const latest = await authorizationOf(credential);
    return latest === first ? response : sendWith(latest);
  }
}

async function authorizationOf(credential: Credential): Promise<string> {
  if ('clientId' in credential) return basicAuthorization(credential);
  if ('secret' in credential) return `Bearer ${credential.secret}`;
  // Read each time: the authorization server may write it after this server starts, or replace it.
  const secret = await readFile(credential.file, 'utf8').catch((error: unknown) => {
    throw new Error(`its credential in ${credential.file} cannot be read (${causeOf(error)})`);
  });
  return `Bearer ${secret.trim()}`;
}

function answerIn(response: CappedResponse): object {
  const { status } = response;
  const answer = objectIn(response);
  if (status === 200 && answer) return answer;
  const [code, description] = [answer?.error, answer?.error_description].map((field) =>
    typeof field === 'string' ? field : undefined,
  );
  if (status >= 400 && status < 500 && status !== 429) throw new ServerApiRefusal(status, description, code);
  throw new ServerApiOutage(`it answered ${status}. ${description ?? 'That is not its own answer.'}`);
}
