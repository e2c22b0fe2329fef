import { foldName } from '@gatehouse/shared';

/** Any JSON-RPC message. Only what the gateway reads has a type. */
export interface Message {
  jsonrpc: '2.0';
  id?: unknown;
  method?: string;
  params?: Fields;
  result?: Fields;
  error?: { code: number; message: string; data?: unknown };
}

export interface Fields {
  _meta?: Record<string, unknown>;
  [field: string]: unknown;
}

export type Call = Message & { method: string };

/**
 * Where a value can stand: minus zero, or a number with a fraction, an exponent or 16 digits. With `\d{16,}`, V8
 * would use its stack for every digit.
 */
const UNUSUAL_NUMBERS = /[:,[]\s*(?:-0|-?\d+[.eE][\d.eE+-]*|-?\d{16}\d*)(?=\s*[,\]}])/g;

/** Whether it may hold a number that would not be written back as it was read. */
export function hasDelicateNumber(json: string): boolean {
  const numbers = json.match(UNUSUAL_NUMBERS)?.map((found) => found.slice(1).trimStart()) ?? [];
  return numbers.some((number) => String(Number(number)) !== number);
}

/** Like `JSON.parse`, but a 64-bit id or `1.0` comes out of `JSON.stringify` as it went in. */
export function parseExactly(json: string): unknown {
  if (!hasDelicateNumber(json)) return JSON.parse(json);
  return JSON.parse(json, (_key, value, { source }: { source?: string } = {}) =>
    typeof value === 'number' && source && source !== String(value) ? JSON.rawJSON(source) : value,
  );
}

/** With plain numbers again, which a schema can check. */
export function asClientsRead(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

export function messagesIn(body: unknown): Message[] {
  if (body === undefined) return [];
  return Array.isArray(body) ? body : [body as Message];
}

export function isRequest(message: Message): message is Call {
  return message.method !== undefined && message.id !== undefined;
}

export function isAnswer(message: Message): boolean {
  return message.method === undefined;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function resultFor({ id }: Message, result: Fields): Message {
  return { jsonrpc: '2.0', id, result };
}

export function errorFor({ id }: Message, code: number, message: string): Message {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

/** Some decoders ignore letter case, and would let `TaskID` overrule the `taskId` that was checked. */
export function withoutTwins(fields: Fields, field: string): Fields {
  const isTwin = (other: string): boolean => other !== field && foldName(other) === field.toLowerCase();
  if (!Object.keys(fields).some(isTwin)) return fields;
  return Object.fromEntries(Object.entries(fields).filter(([other]) => !isTwin(other)));
}

export function withParams<Kind extends Message>(message: Kind, changes: Fields): Kind {
  return { ...message, params: { ...message.params, ...changes } };
}

/** A key whose new value is `undefined` is left out when the message is written. */
export function withMeta<Kind extends Message>(message: Kind, changes: Record<string, unknown>): Kind {
  const { _meta: meta, ...rest } = withoutTwins(message.params ?? {}, '_meta');
  return { ...message, params: { ...rest, _meta: { ...(isFields(meta) && meta), ...changes } } };
}
