import type { FromSchema, JSONSchema } from 'json-schema-to-ts';
import type { LinkedSource, SecretSource } from './secret.ts';

/** What a schema lets through, with its defaults filled in. It reads literal types, so the parts below keep theirs. */
export type ContentOf<Schema extends JSONSchema> = FromSchema<
  Schema,
  {
    parseIfThenElseKeywords: true;
    deserialize: [
      { pattern: ReturnType<typeof secret>; output: SecretSource },
      { pattern: ReturnType<typeof secretOrLinked>; output: SecretSource | LinkedSource },
    ];
  }
>;

export function section<const Properties>(description: string, properties: Properties) {
  return { type: 'object', description, default: {}, additionalProperties: false, properties } as const;
}

export function text(description: string, example: string) {
  return { type: 'string', minLength: 1, description, examples: [example] } as const;
}

export function texts(description: string, example: string) {
  return {
    type: 'array',
    description,
    items: { type: 'string', minLength: 1 },
    examples: [[example]],
  } as const;
}

export function flag(description: string, fallback = false) {
  return { type: 'boolean', default: fallback, description } as const;
}

/** The first is the default. */
export function choice<const Choices extends readonly string[]>(description: string, choices: Choices) {
  return { enum: choices, default: choices[0], description } as const;
}

export function strings(description: string, fallback: string[] = []) {
  return { type: 'array', description, default: fallback, items: { type: 'string' } } as const;
}

export function integer(description: string, fallback: number, minimum: number, maximum: number) {
  return { type: 'integer', description, default: fallback, minimum, maximum } as const;
}

export function secret(description: string) {
  return {
    type: 'object',
    description,
    additionalProperties: false,
    minProperties: 1,
    maxProperties: 1,
    examples: [{ env: 'NAME' }, { file: 'PATH' }],
    properties: {
      env: { type: 'string', description: 'The environment variable that holds it.' },
      file: { type: 'string', description: 'The file that holds it, relative to this file.' },
    },
  } as const;
}

export function secretOrLinked(description: string) {
  const schema = secret(description);
  const linked = {
    type: 'string',
    minLength: 1,
    description: 'The entry of `linked_accounts` whose credential it is: each caller’s own.',
  } as const;
  const examples = [...schema.examples, { linked: 'NAME' }] as const;
  return { ...schema, examples, properties: { ...schema.properties, linked } } as const;
}
