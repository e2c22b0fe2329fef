import { newSession } from '../bridge/mcp-client.ts';
import { discoveryResult } from '../bridge/modern-era.ts';
import { initializeAnswer } from '../bridge/session-era.ts';
import { type Message, resultFor } from '../messages/json-rpc.ts';
import { responseWith } from '../upstream/responses.ts';
import type { UpstreamResponse } from '../upstream/upstream.ts';
import type { Introduction } from './address.ts';

/** What a listing of 2026-07-28 says of itself. It depends on the token, and may change at any time. */
export const UNCACHED = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };

/** The session is the same one at every server's bridge, none of which needs telling. */
export function initialize(request: Message, introduction: Introduction): UpstreamResponse {
  const answer = initializeAnswer(request, introduction);
  const response = responseWith(answer);
  return answer.error ? response : { ...response, session: newSession(request.params?.capabilities) };
}

export function discover(request: Message, introduction: Introduction): UpstreamResponse {
  return responseWith(resultFor(request, { ...UNCACHED, ...discoveryResult(introduction) }));
}
