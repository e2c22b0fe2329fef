import type { Approvals } from '@gatehouse/guard';
import { pageClientOf } from '../bridge/mcp-client.ts';
import { mirroredArguments } from '../bridge/param-headers.ts';
import { paramHeaders } from '../http/request-headers.ts';
import { isRequest, type Message } from '../messages/json-rpc.ts';
import { parseAnswer, UpstreamFailure } from '../upstream/failure.ts';
import { responseWith, withJsonChanged } from '../upstream/responses.ts';
import {
  sendingThrough,
  type Upstream,
  type UpstreamRequest,
  type UpstreamResponse,
} from '../upstream/upstream.ts';

/** Keeps a call from the upstream until it is approved. It goes nearest the upstream, behind every other check. */
export function withApprovals(upstream: Upstream, approvals: Approvals | undefined): Upstream {
  if (!approvals) return upstream;
  const { covers, clear, toolOf, waits } = approvals;

  async function sendIfCleared(call: Message, outgoing: UpstreamRequest): Promise<UpstreamResponse> {
    if (!isRequest(call))
      throw new UpstreamFailure(400, 'A tool call needs an id.', 'a call that may need approval has no id');
    const { identity, approvalApi, record, signal } = outgoing;
    const outcome = await clear(call, {
      ...pageClientOf(outgoing),
      caller: identity.caller,
      approvalApi,
      record,
      signal,
    });
    if (!('request' in outcome)) return responseWith(outcome);

    const { request: message, nextRound } = outcome;
    const headers = withOwnParamHeaders(
      message,
      toolOf(String(call.params?.name))?.inputSchema,
      outgoing.headers,
    );
    const response = await upstream.send({ ...outgoing, message, headers });
    if (!nextRound) return response;
    let isAnswered = false;
    return withJsonChanged(response, async (json) => {
      const result =
        !isAnswered && json.includes('input_required') ? (parseAnswer(json) as Message).result : undefined;
      if (result?.resultType !== 'input_required') return json;
      isAnswered = true;
      return JSON.stringify(await nextRound(result));
    });
  }

  const held = sendingThrough(upstream, (outgoing) => {
    const { message, withPageAnswers } = outgoing;
    if (message) waits.overhear(message, outgoing);
    return message?.method === 'tools/call' && covers(String(message.params?.name))
      ? sendIfCleared(withPageAnswers ?? message, outgoing)
      : upstream.send(outgoing);
  });
  held.close = () => {
    waits.close();
    return upstream.close();
  };
  return held;
}

/** A proxy may route by `Mcp-Param-*`, so those are made from the arguments that were judged, not taken from the client. */
function withOwnParamHeaders(call: Message, inputSchema: unknown, sent: Headers): Headers {
  const mirrored = mirroredArguments(inputSchema, call.params?.arguments);
  return new Headers([
    ...[...sent].filter(([name]) => !name.startsWith('mcp-param-')),
    ...paramHeaders(mirrored),
  ]);
}
