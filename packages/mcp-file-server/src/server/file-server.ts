import { type ListenerOptions, nodeListener, type ProtectOptions, protectMcpServer } from '@gatehouse/guard';
import { healthProbe } from '@gatehouse/shared';
import { createPeopleFolders } from '../files/storage.ts';
import { emptyServer, toolsFor } from '../tools/index.ts';
import { SCOPES } from '../tools/tool.ts';
import { DEFAULT_QUOTA_BYTES, type FolderOptions, prepareWorkspace } from './workspace.ts';

/** Clients that escape all but ASCII send up to three bytes of JSON for one of text. */
const JSON_GROWTH = 3;
const ENVELOPE_BYTES = 64 * 1024;

const DELETES = { tools: ['delete_file', 'move_file'] };

export type FileServerOptions = FolderOptions &
  ListenerOptions &
  Omit<ProtectOptions, 'server' | 'tools' | 'methods' | 'scopes' | 'defaultSchemes' | 'logger'> & {
    /** Holds each delete and move until its person approves it. Needs `credential`. */
    approveDeletes?: boolean;
  };

/** The file server behind its guard, ready to mount on an http or https server. */
export async function createFileServer(options: FileServerOptions) {
  const { root, ...workspace } = await prepareWorkspace(options, DEFAULT_QUOTA_BYTES);
  const people = createPeopleFolders(root, workspace.limits);
  const mcp = protectMcpServer({
    ...options,
    resourceName: options.resourceName ?? 'Files',
    maxBodyBytes: options.maxBodyBytes ?? JSON_GROWTH * workspace.limits.maxFileBytes + ENVELOPE_BYTES,
    approve: options.approveDeletes ? [DELETES, ...(options.approve ?? [])] : options.approve,
    scopes: SCOPES,
    server: emptyServer,
    tools: toolsFor({
      ...workspace,
      folderFor: (access) => (access.scheme === 'oauth2' ? people.of(access.caller) : undefined),
    }),
  });
  const fetch: typeof mcp.fetch = async (request, peer) =>
    healthProbe(new URL(request.url).pathname, mcp) ?? mcp.fetch(request, peer);
  return {
    listener: nodeListener({ fetch }, options),
    /** Call before draining: it reports not ready, and ends the streams that would never end. */
    beginShutdown: mcp.beginShutdown,
    /** Ends open streams, and waits for changes that have begun. */
    async close() {
      await mcp.close();
      await people.settled();
    },
  };
}
