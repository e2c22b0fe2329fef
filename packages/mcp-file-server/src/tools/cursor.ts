import { hash } from 'node:crypto';
import { z } from 'zod';
import { FileError } from '../files/file-error.ts';

export const cursorArgument = z
  .string()
  .max(4096)
  .optional()
  .describe('The nextCursor of the previous page. Leave it out for the first page.');

export const nextCursorField = z
  .string()
  .optional()
  .describe('Present when there is more: repeat the call with this as cursor.');

/**
 * A cursor is a position, labelled with the request it belongs to so that a mix-up is noticed. It grants
 * nothing: a forged one only picks another starting point in what the caller may see anyway.
 */
export function encodeCursor(request: string, position: string): string {
  return labelOf(request) + Buffer.from(position).toString('base64url');
}

export function decodeCursor(request: string, cursor: string): string {
  const position = Buffer.from(cursor.slice(labelOf(request).length), 'base64url').toString();
  if (encodeCursor(request, position) !== cursor) throw new FileError('invalid_cursor');
  return position;
}

function labelOf(request: string): string {
  return hash('sha256', request).slice(0, 8);
}
