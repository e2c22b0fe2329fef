import { createHmac } from 'node:crypto';
import { sameSecret } from './random-token.ts';

/** HMAC-SHA-256 over a list of values. Begin each list with its purpose, so that no tag serves two. */
export class Signer {
  readonly #secret: string;

  constructor(secret: string) {
    this.#secret = secret;
  }

  sign(...values: (string | number)[]): string {
    return createHmac('sha256', this.#secret).update(JSON.stringify(values)).digest('base64url');
  }

  verify(tag: string, ...values: (string | number)[]): boolean {
    return sameSecret(tag, this.sign(...values));
  }

  /** Text that a page hands back to us unchanged. Anyone can read it. `context` says what it is good for. */
  signText(text: string, ...context: string[]): string {
    return `${Buffer.from(text).toString('base64url')}.${this.sign(...context, text)}`;
  }

  readText(signed: string | null, ...context: string[]): string | undefined {
    const [encoded = '', tag = ''] = signed?.split('.') ?? [];
    const text = Buffer.from(encoded, 'base64url').toString();
    return this.verify(tag, ...context, text) ? text : undefined;
  }
}
