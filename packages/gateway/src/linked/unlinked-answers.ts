import { isModern } from '@gatehouse/shared';
import { GATEWAY_INFO } from '../bridge/handshake.ts';
import { discover, initialize, UNCACHED } from '../front/handshake.ts';
import { type Call, type Fields, resultFor } from '../messages/json-rpc.ts';
import { responseWith } from '../upstream/responses.ts';
import type { UpstreamResponse } from '../upstream/upstream.ts';
import { UNLISTED } from './link-tool.ts';

const INTRODUCTION = { capabilities: UNLISTED.capabilities, serverInfo: GATEWAY_INFO };

const LISTINGS = new Map<string, Fields>([
  ['tools/list', { tools: UNLISTED.tools }],
  ['prompts/list', { prompts: [] }],
  ['resources/list', { resources: [] }],
  ['resources/templates/list', { resourceTemplates: [] }],
  ['tasks/list', { tasks: [] }],
]);

/** Answers what a client asks of its own accord, so that someone with no linked account can still connect. */
export function answerWithoutAccount(request: Call, headers: Headers): UpstreamResponse | undefined {
  const { method } = request;
  if (method === 'initialize') return initialize(request, INTRODUCTION);
  if (method === 'server/discover') return discover(request, INTRODUCTION);
  if (method === 'ping' || method === 'logging/setLevel')
    return responseWith(resultFor(request, isModern(headers) ? { resultType: 'complete' } : {}));
  const listing = LISTINGS.get(method);
  return listing && responseWith(resultFor(request, { ...(isModern(headers) && UNCACHED), ...listing }));
}
