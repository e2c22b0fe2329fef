import { z } from 'zod';
import type { SecureFetch } from '../../../platform/outbound/secure-fetch.ts';
import type { IdentityProvider } from '../../../platform/settings/provider-settings.ts';
import { createJsonApi } from './json-api.ts';

const MEMBERSHIPS = z.object({
  value: z.array(z.object({ id: z.string(), '@odata.type': z.string() })),
  '@odata.nextLink': z.string().optional(),
});

/** Past 200 groups Entra's token holds none. The address that it gives in their place may be of a retired API. */
export async function groupsFromGraph(
  { api_url = 'https://graph.microsoft.com/v1.0' }: IdentityProvider,
  fetch: SecureFetch,
  accessToken: string,
): Promise<string[]> {
  const graph = createJsonApi(fetch, api_url, accessToken);
  const pages = await graph.pages(
    '/me/transitiveMemberOf',
    MEMBERSHIPS,
    ({ body }) => body['@odata.nextLink'],
  );
  const groups = pages
    .flatMap(({ body }) => body.value)
    .filter((one) => one['@odata.type'] === '#microsoft.graph.group');
  return groups.map(({ id }) => id);
}
