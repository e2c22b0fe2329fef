import {
  type ContentOf,
  each,
  hostAndPort,
  hostSettings,
  listenAddress,
  readSecret,
  SettingError,
} from '@gatehouse/settings-file';
import { databaseUrl } from '../database/postgres/url.ts';
import { hostRule, httpsOrigin, pinnedDocuments } from './client-settings.ts';
import { resolveLinkedAccounts } from './linked-account-settings.ts';
import { resolveUpstream } from './provider-settings.ts';
import { settingsSchema } from './schema.ts';
import { allResources } from './server-resources.ts';

/** gatehouse.yaml after checking: defaults filled in, URLs canonical, paths absolute and secrets read. */
export type Settings = ReturnType<typeof resolveSettings>;

/** A running server refuses any change to these. */
export const NEED_RESTART = ['issuer', 'listen', 'metrics', 'data', 'database'] as const;

/** The keys that a running server follows. */
export const reloadedSchema = {
  properties: Object.fromEntries(
    Object.entries(settingsSchema.properties).filter(([key]) => !NEED_RESTART.some((fixed) => fixed === key)),
  ),
};

export function resolveSettings(file: ContentOf<typeof settingsSchema>, folder: string) {
  const host = hostSettings(file, folder);
  if (!file.resources && !file.servers)
    throw new SettingError('resources', 'is missing, and so is servers. Add either, such as servers: {}.');
  const resources = allResources(host, file);
  const { listen: metricsAt } = file.metrics;
  return {
    ...file,
    ...host,
    listen: listenAddress(file.listen, host.issuer, 9000),
    database: file.database === undefined ? undefined : databaseUrl(file.database, folder),
    master_key: file.master_key && readSecret('master_key', file.master_key, folder),
    /** The file's own, then one for each server, then the combined one. */
    resources,
    linked_accounts: resolveLinkedAccounts(file.linked_accounts, resources, folder),
    clients: {
      ...file.clients,
      allowed_hosts: each('clients.allowed_hosts', file.clients.allowed_hosts, hostRule),
      blocked_hosts: each('clients.blocked_hosts', file.clients.blocked_hosts, hostRule),
      pinned: pinnedDocuments(file.clients.pinned, folder),
      private_origins: each('clients.private_origins', file.clients.private_origins, httpsOrigin),
    },
    metrics: { listen: metricsAt === undefined ? undefined : hostAndPort('metrics.listen', metricsAt, 9464) },
    upstream: resolveUpstream(file.upstream, file.sign_in.password_form, folder),
  };
}
