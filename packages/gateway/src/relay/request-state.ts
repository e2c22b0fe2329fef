import type { Caller } from '@gatehouse/guard';
import { type Message, withoutTwins } from '../messages/json-rpc.ts';
import { clientKey } from '../upstream/identity.ts';
import type { Signer } from './signer.ts';

/**
 * An upstream that needs input hands the client its state, and cannot tell who brings it back. Signed, it
 * continues only the same tool, prompt, resource or task, for the same client.
 */
export function signState(
  signer: Signer,
  state: string,
  request: Message,
  caller: Caller | undefined,
): string {
  return signer.sign(state, termsFor(request, caller));
}

/** Gives the request with the upstream's own state in it, or nothing if that was not meant for this request. */
export function withVerifiedState(
  signer: Signer,
  request: Message,
  caller: Caller | undefined,
): Message | undefined {
  if (!request.params) return request;
  const params = withoutTwins(request.params, 'requestState');
  if (params.requestState === undefined || params.requestState === null) return { ...request, params };
  // A stranger may sign in between two rounds.
  const requestState =
    signer.verify(params.requestState, termsFor(request, caller)) ??
    signer.verify(params.requestState, termsFor(request, undefined));
  return requestState === undefined ? undefined : { ...request, params: { ...params, requestState } };
}

function termsFor({ method, params }: Message, caller: Caller | undefined): unknown[] {
  return ['state', caller && clientKey(caller), method, params?.name, params?.uri, params?.taskId];
}
