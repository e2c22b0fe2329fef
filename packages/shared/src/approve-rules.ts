import type { ApprovalTerms } from './approvals.ts';

/** Holds the calls that it matches. With both `tools` and `destructive`, a tool must fit both. */
export interface ApproveRule extends ApprovalTerms {
  /** Names or globs, as the server itself calls its tools. */
  tools?: string[];
  /** Every tool that is not marked read-only or non-destructive. */
  destructive?: true;
  /** JSON Schema. A call whose arguments fit it is not held by this rule. */
  unless?: Record<string, unknown>;
}

/** `approve`, in the settings files and as the guard's option. The guard's published types need it written out. */
export const APPROVE_SCHEMA = {
  type: 'array',
  description: 'Which calls wait for a person’s approval. Every rule that matches applies.',
  examples: [[{ destructive: true }]],
  items: {
    type: 'object',
    additionalProperties: false,
    properties: {
      tools: {
        type: 'array',
        minItems: 1,
        items: { type: 'string', minLength: 1 },
        description: 'Names or globs, as the server itself calls its tools.',
        examples: [['send_*']],
      },
      destructive: {
        enum: [true],
        description: 'Every tool that is not marked read-only or non-destructive.',
      },
      unless: {
        type: 'object',
        minProperties: 1,
        description: 'JSON Schema. A call whose arguments fit it is not held by this rule.',
        examples: [{ required: ['draft'], properties: { draft: { const: true } } }],
      },
      by: {
        type: 'object',
        description: 'Who decides. By default the caller, and with this never the caller.',
        additionalProperties: false,
        minProperties: 1,
        examples: [{ groups: ['leads'] }],
        properties: {
          groups: {
            type: 'array',
            minItems: 1,
            items: { type: 'string', minLength: 1 },
            description: 'Group names.',
            examples: [['leads']],
          },
          people: {
            type: 'array',
            minItems: 1,
            items: { type: 'string', minLength: 1 },
            description: 'User names or account ids.',
            examples: [['alice']],
          },
        },
      },
      passkey: { type: 'boolean', description: 'Approving takes a passkey.' },
    },
  },
} as const;
