import { isUtf8 } from 'node:buffer';
import { INVALID_REQUEST, isJsonContentType, PARSE_ERROR } from '@modelcontextprotocol/server';
import { Refusal } from '../policy/refusal.ts';
import { excessIn } from './json-shape.ts';
import { type Message, parseMessage } from './message.ts';
import { type MakeRoom, readBytes } from './read-bytes.ts';

const MAX_BATCH = 20;
const decoder = new TextDecoder();

export interface Body {
  /** What the guard checks, and so the only form of the body that may be acted on. */
  parsed: unknown;
  text: string;
  byteLength: number;
  messages: Message[];
}

/** Consumes a POST's body. Other HTTP methods carry no messages. */
export async function readBody(
  request: Request,
  maxBytes: number,
  makeRoom: MakeRoom,
): Promise<Body | Refusal> {
  if (request.method !== 'POST') return { parsed: undefined, text: '', byteLength: 0, messages: [] };
  if (!isJsonContentType(request.headers.get('content-type'))) {
    return new Refusal(415, 'Content-Type must be application/json.');
  }
  if (request.bodyUsed) return alreadyRead();
  let text: string;
  let byteLength: number;
  let parsed: unknown;
  try {
    const bytes = await readBytes(request, maxBytes, makeRoom);
    if (bytes instanceof Refusal) return bytes;
    if (!bytes) return tooLarge(maxBytes);
    if (bytes.length === 0 && Number(request.headers.get('content-length')) > 0) return alreadyRead();
    // The SDK's reader puts U+FFFD for each bad byte, and a tool would store that (RFC 8259 §8.1).
    if (!isUtf8(bytes)) {
      return new Refusal(400, 'The body is not UTF-8. Encode it as UTF-8.', { code: PARSE_ERROR });
    }
    text = decoder.decode(bytes);
    byteLength = bytes.length;
    const excess = excessIn(text);
    if (excess) return invalid(excess);
    parsed = JSON.parse(text);
  } catch {
    return new Refusal(400, 'The body is not JSON.', { code: PARSE_ERROR });
  }

  const batch: unknown[] = Array.isArray(parsed) ? parsed : [parsed];
  if (batch.length === 0 || batch.length > MAX_BATCH)
    return invalid(`A batch holds 1 to ${MAX_BATCH} messages.`);
  const messages = batch.map(parseMessage);
  if (!messages.every((message) => message !== undefined)) {
    return invalid('The body is not a well-formed MCP message.');
  }
  return checkIds(messages) ?? { parsed, text, byteLength, messages };
}

/** A batch's stream stays open until each request has its answer, and a cancelled one never gets any. */
function checkIds(messages: Message[]): Refusal | undefined {
  const requests = messages.filter(({ id, method }) => id !== undefined && method !== undefined);
  const ids = new Set<unknown>(requests.map(({ id }) => id));
  if (ids.size < requests.length) return invalid('Each request in a batch needs an id of its own.');
  if (messages.some(({ cancels }) => ids.has(cancels))) {
    return invalid('A batch cannot cancel one of its own requests. Leave that request out.');
  }
  return undefined;
}

export function tooLarge(maxBytes: number): Refusal {
  return new Refusal(413, `The body is larger than ${maxBytes} bytes. Send less at once.`);
}

function alreadyRead(): Refusal {
  return new Refusal(500, 'The server lost the body of this request. Tell whoever runs it.', {
    cause: 'something read the body before the guard. Put the guard in front of any body parser',
  });
}

function invalid(message: string): Refusal {
  return new Refusal(400, message, { code: INVALID_REQUEST });
}
