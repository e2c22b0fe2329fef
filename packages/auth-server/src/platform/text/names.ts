import { OperatorError, printable } from '@gatehouse/shared';

export const MAX_NAME_LENGTH = 64;

const NOT_PEOPLE = ['command line', 'schedule'];

/** The form in which names are compared: letter case, surrounding spaces and Unicode spelling do not count. */
export function nameKey(name: string): string {
  return name.normalize('NFKC').trim().toUpperCase().toLowerCase();
}

/** The name of a person, a group or a personal token, as it will be shown. */
export function visibleName(kind: 'user' | 'group' | 'token', text: string): string {
  const name = text.normalize('NFC').trim();
  if (name === '' || name.length > MAX_NAME_LENGTH || printable(name) !== name) {
    throw new OperatorError(`A ${kind} name needs 1 to ${MAX_NAME_LENGTH} characters, all of them visible.`);
  }
  return name;
}

/** A new account's name, which must also not be one that the audit log uses. */
export function checkedName(text: string): string {
  const name = visibleName('user', text);
  if (NOT_PEOPLE.includes(nameKey(name)))
    throw new OperatorError(`The audit log uses the name "${name}" for itself. Choose another.`);
  return name;
}
