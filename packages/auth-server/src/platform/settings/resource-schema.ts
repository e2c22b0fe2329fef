import { accessKeys, choice, texts } from '@gatehouse/settings-file';
import { CREDENTIAL_DIGEST_PATTERN, SCOPE_PATTERN } from '@gatehouse/shared';
import { SIGNING_ALGORITHMS } from '../keys/algorithms.ts';

/** One entry of `resources`. */
export const resourceSchema = {
  type: 'object',
  additionalProperties: false,
  required: ['url', 'name', 'scopes'],
  properties: {
    url: {
      type: 'string',
      description: 'The address that clients call, and the audience of its tokens.',
      examples: ['https://mcp.example.com/mcp'],
    },
    name: { type: 'string', minLength: 1, description: 'What people see at consent.', examples: ['Files'] },
    scopes: {
      type: 'object',
      description: 'Each scope, with the words that people see at consent. The first is the default scope.',
      minProperties: 1,
      propertyNames: { pattern: SCOPE_PATTERN.source },
      additionalProperties: { type: 'string', minLength: 1, examples: ['See your files'] },
      examples: [{ 'files:read': 'See your files' }],
    },
    ...accessKeys,
    linked_accounts: texts('The linked accounts that it may fetch for its callers.', 'tracker'),
    credential_sha256: {
      type: 'string',
      title: '64 hexadecimal digits',
      pattern: CREDENTIAL_DIGEST_PATTERN.source,
      description:
        'The SHA-256 of a secret that speaks for it at the API for servers, as `client_id` also does. `gatehouse resource add` fills it in.',
    },
    signing_algorithm: choice(
      'How its access tokens are signed. Choose RS256 for a server that lacks ES256.',
      SIGNING_ALGORITHMS,
    ),
  },
} as const;
