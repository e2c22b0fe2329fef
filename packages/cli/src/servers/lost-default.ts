import { defaultResource, loadSettings, type Settings } from '@gatehouse/auth-server/commands';

/** A note, if an edit of the file has left no MCP server for a client that names none. */
export function notesOnLostDefault(before: Settings, file: string): string[] {
  return defaultResource(before.resources) && !defaultResource(loadSettings(file).resources)
    ? ['There are now several MCP servers, so clients that send no resource parameter will now be refused.']
    : [];
}
