import { globOfTemplate, matches } from '@gatehouse/settings-file';
import { foldName } from '@gatehouse/shared';
import { allOf, REFUSE, type Rule } from './rule.ts';
import { type Entry, RuleTable } from './rule-table.ts';
import { foldUri, isEvasive, withoutQuery } from './spellings.ts';

export type Lookup = (name: string) => Rule;

interface Tables {
  written: RuleTable;
  folded: RuleTable;
  /** The rules that a name escapes only by its spelling. A server may fold in part, so none outranks another. */
  escaped(name: string, reading: string): Rule[];
}

function tables(entries: Entry[], fallback: Rule, fold: (key: string) => string): Tables {
  const spelt = entries.map(([key, rule]) => ({ key, foldedKey: fold(key), rule }));
  return {
    written: new RuleTable(entries, fallback),
    folded: new RuleTable(
      spelt.map(({ foldedKey, rule }) => [foldedKey, rule]),
      fallback,
    ),
    escaped: (name, reading) =>
      spelt
        .filter(({ key, foldedKey }) => matches(foldedKey, reading) && !matches(key, name))
        .map(({ rule }) => rule),
  };
}

/** A name with no rule of its own must also meet the rules for what a lax server would take it for. */
export function nameLookup(entries: Entry[], fallback: Rule): Lookup {
  const { written, escaped } = tables(entries, fallback, foldName);
  return (name) =>
    allOf([written.ruleFor(name), ...(written.has(name) ? [] : escaped(name, foldName(name)))]);
}

/** The same for URIs, which have many more spellings. */
export function uriLookups(entries: Entry[], fallback: Rule): { resource: Lookup; completion: Lookup } {
  const { written, folded, escaped } = tables(entries, fallback, foldUri);

  /** Folding takes the final slash off, and a folder's rule is usually written `folder/*`. */
  function ruleOfReading(reading: string): Rule {
    const isFolder =
      !folded.has(reading) && folded.entriesFor(`${reading}/`).some(([key]) => key === `${reading}/*`);
    return folded.ruleFor(isFolder ? `${reading}/` : reading);
  }

  function resource(uri: string): Rule {
    if (written.has(uri)) return written.ruleFor(uri);
    if (isEvasive(uri)) return REFUSE;
    const readings = [foldUri(uri)];
    // A server may ignore the query, unless the rule shows that this one does not.
    if (!written.entriesFor(uri).some(([key]) => key !== withoutQuery(key))) {
      readings.push(foldUri(withoutQuery(uri)), foldUri(withoutQuery(foldUri(uri))));
    }
    const others = [...new Set(readings)].flatMap((reading) => [
      ruleOfReading(reading),
      ...escaped(uri, reading),
    ]);
    return allOf([written.ruleFor(uri), ...others]);
  }

  /** Its suggestions can name anything that the template reaches. */
  function completion(template: string): Rule {
    const glob = globOfTemplate(template);
    return allOf([resource(glob), ...folded.rulesWithin(foldUri(glob))]);
  }

  return { resource, completion };
}
