import { pipeline } from 'node:stream/promises';
import { errorCode, printable, printableJson, visible } from '@gatehouse/shared';
import type { Command } from 'commander';

/** Prints a command's result: the value itself under `--json`, and otherwise the words. Neither can steer the terminal. */
export function print(command: Command, value: unknown, words: string): void {
  const { json } = command.optsWithGlobals();
  console.log(json ? printableJson(value, 2) : words.split('\n').map(printable).join('\n'));
}

/** Prints no faster than the reader takes it. */
export async function printStream(text: AsyncIterable<string>): Promise<void> {
  await pipeline(text, process.stdout).catch((error: unknown) => {
    if (errorCode(error) !== 'EPIPE') throw error; // A reader such as `head` has seen enough.
  });
}

/** One with no value is left blank. */
type Cell = string | number | null | undefined;

/** Where a spreadsheet could begin a formula. In some languages it splits at semicolons, whatever the quotes. */
const FORMULA = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

/** A line of RFC 4180. No cell can steer a terminal, or be taken for a formula. */
export function csvLine(cells: Cell[]): string {
  const texts = cells.map((cell) => visible(String(cell ?? '')).replaceAll(FORMULA, "'"));
  return `${texts.map((text) => `"${text.replaceAll('"', '""')}"`).join(',')}\r\n`;
}

export function table(headings: string[], rows: Cell[][]): string {
  return aligned([headings, ...rows]);
}

/** Names and values, a pair to a line. Those with no value are left out. */
export function pairs(values: Record<string, string | number | undefined>): string {
  const known = Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
  return aligned(known.map(([name, value]) => [`${name}:`, value]));
}

/** No cell can start a line of its own. */
function aligned(rows: Cell[][]): string {
  const lines = rows.map((cells) => cells.map((cell) => printable(String(cell ?? ''))));
  const widths = (lines[0] ?? [])
    .slice(0, -1)
    .map((_, column) => lines.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), 0));
  const padded = lines.map((cells) => cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)));
  return padded.map((cells) => cells.join('  ').trimEnd()).join('\n');
}

export function day(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
