import type { ZodType } from 'zod';
import type { SecureFetch } from '../../../platform/outbound/secure-fetch.ts';
import { HOUR_MS } from '../../../platform/time/durations.ts';
import { RateLimited } from './provider-api.ts';

const MAX_PAGES = 100;

export class ApiError extends Error {
  readonly status: number;
  readonly headers: Headers;

  constructor(url: URL, { status, headers }: Response) {
    super(`${url.host}${url.pathname} answered ${status}`);
    this.status = status;
    this.headers = headers;
  }
}

interface Answer<Body> {
  body: Body;
  headers: Headers;
}

export type JsonApi = ReturnType<typeof createJsonApi>;

/** A provider's JSON API, read with one person's token. */
export function createJsonApi(fetch: SecureFetch, root: string, accessToken: string) {
  async function get<Body>(path: string, shape: ZodType<Body>): Promise<Body> {
    return (await read(new URL(root + path), shape)).body;
  }

  /** Every page, or an error: part of a list would pass for a person who has left the rest. */
  async function pages<Body>(
    path: string,
    shape: ZodType<Body>,
    nextOf: (page: Answer<Body>) => string | undefined,
  ): Promise<Answer<Body>[]> {
    const pages: Answer<Body>[] = [];
    let next: string | undefined = root + path;
    while (next) {
      if (pages.length === MAX_PAGES) throw new Error(`${path} has over ${MAX_PAGES} pages`);
      const page: Answer<Body> = await read(new URL(next), shape);
      pages.push(page);
      next = nextOf(page);
    }
    return pages;
  }

  async function read<Body>(url: URL, shape: ZodType<Body>): Promise<Answer<Body>> {
    if (url.origin !== new URL(root).origin) throw new Error(`its next page is elsewhere, at ${url.origin}`);
    const headers = {
      authorization: `Bearer ${accessToken}`,
      accept: 'application/json',
      'user-agent': 'Gatehouse',
    };
    const response = await fetch(url.href, { headers });
    if (response.status !== 200) throw failure(url, response);
    const { success, data } = shape.safeParse(await response.json().catch(() => undefined));
    if (!success) throw new Error(`${url.host}${url.pathname} sent something unexpected`);
    return { body: data, headers: response.headers };
  }

  return { get, pages };
}

/** GitHub may ban an app that asks again too soon. Its limits are by the hour, so no longer wait is believed. */
function failure(url: URL, response: Response): Error {
  const retryAt = retryTime(response.headers);
  if (!retryAt || ![403, 429].includes(response.status)) return new ApiError(url, response);
  return new RateLimited(`${url.host} is limiting our rate`, Math.min(retryAt, Date.now() + HOUR_MS));
}

function retryTime(headers: Headers): number | undefined {
  const seconds = Number(headers.get('retry-after'));
  if (seconds > 0) return Date.now() + Math.ceil(seconds) * 1000;
  if (headers.get('x-ratelimit-remaining') !== '0') return undefined;
  return Math.ceil(Number(headers.get('x-ratelimit-reset'))) * 1000;
}
