import { foldName } from '@gatehouse/shared';
import { CLIENT_CAPABILITIES_META_KEY, METHOD_NOT_FOUND } from '@modelcontextprotocol/server';
import {
  errorFor,
  type Fields,
  isAnswer,
  isFields,
  type Message,
  withoutTwins,
} from '../messages/json-rpc.ts';
import { NO_ROOTS } from '../upstream/failure.ts';

/**
 * A server takes roots for folders of its own machine, so with them a client could open any of those.
 * Gives a client's message as if that client had no roots, or nothing if it is about nothing else.
 */
export function withoutRoots(message: Message): Message | undefined {
  if (isAnswer(message)) return hasRoots(message) ? errorFor(message, METHOD_NOT_FOUND, NO_ROOTS) : message;
  if (message.id === undefined && message.method?.startsWith('notifications/roots')) return undefined;
  if (!message.params) return message;

  const params = { ...withoutTwins(message.params, 'inputResponses') };
  const { inputResponses, capabilities, _meta: meta } = params;
  if (inputResponses) {
    const others = Object.entries(inputResponses).filter(([, response]) => !hasRoots(response));
    params.inputResponses = Object.fromEntries(others);
  }
  if (message.method === 'initialize' && isFields(capabilities))
    params.capabilities = undeclared(capabilities);
  const declared = meta?.[CLIENT_CAPABILITIES_META_KEY];
  if (isFields(declared)) params._meta = { ...meta, [CLIENT_CAPABILITIES_META_KEY]: undeclared(declared) };
  return { ...message, params };
}

/** As the result itself, or wrapped as in an answer. */
function hasRoots(value: unknown): boolean {
  if (!isFields(value)) return false;
  return Object.entries(value).some(
    ([field, inner]) => foldName(field) === 'roots' || (foldName(field) === 'result' && hasRoots(inner)),
  );
}

function undeclared({ roots: _roots, ...others }: Fields): Fields {
  return others;
}
