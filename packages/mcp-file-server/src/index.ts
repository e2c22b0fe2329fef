export { folderNameOf } from './files/storage.ts';
export { createFileServer, type FileServerOptions } from './server/file-server.ts';
