import { foldName } from '@gatehouse/shared';
import { RELATED_TASK_META_KEY } from '@modelcontextprotocol/server';
import { type Fields, isAnswer, isFields, type Message, withoutTwins } from './json-rpc.ts';

const RELATED_TASKS_META_KEY = 'io.modelcontextprotocol/relatedTaskIds';

type Swap = (id: unknown) => unknown;

/** Whether its `taskId` is what it is about, as in `tasks/get` and `notifications/tasks/status`. */
export function isAboutTask({ method = '' }: Message): boolean {
  return /^(?:notifications\/)?tasks\b/.test(foldName(method));
}

/** The task that a result announces in place of an outcome, in the form of either era. */
export function newTaskIn({ result }: Message): string | undefined {
  const { taskId } = Object(result?.resultType === 'task' ? result : result?.task);
  return typeof taskId === 'string' ? taskId : undefined;
}

/** Every task that a message names. */
export function taskIdsIn(message: Message): unknown[] {
  const ids: unknown[] = [];
  swapTaskIds(message, (id) => ids.push(id));
  return ids;
}

/** The one list of the places where a message can name a task. */
export function swapTaskIds<Kind extends Message>(message: Kind, swap: Swap): Kind {
  if (isAnswer(message))
    return isFields(message.result) ? { ...message, result: inResult(message.result, swap) } : message;
  if (!isFields(message.params)) return message;
  let params = inMeta(message.params, swap);
  if (isAboutTask(message)) params = inState(params, swap);
  params = changed(params, 'notifications', (filter) => changed(filter, 'taskIds', (ids) => each(ids, swap)));
  return { ...message, params };
}

function inResult(result: Fields, swap: Swap): Fields {
  const own = 'status' in result || result.resultType === 'task' ? inState(result, swap) : result;
  const created = changed(inMeta(own, swap), 'task', (task) => inState(task, swap));
  return changed(created, 'tasks', (tasks) => each(tasks, (task) => inState(task, swap)));
}

/** A finished task's state holds its result. */
function inState<Value>(state: Value, swap: Swap): Value {
  return changed(changed(state, 'taskId', swap), 'result', (result) => inMeta(result, swap));
}

function inMeta<Value>(fields: Value, swap: Swap): Value {
  return changed(fields, '_meta', (meta) => {
    const one = changed(meta, RELATED_TASK_META_KEY, (related) => changed(related, 'taskId', swap));
    return changed(one, RELATED_TASKS_META_KEY, (ids) => each(ids, swap));
  });
}

function each(items: unknown, change: Swap): unknown {
  return Array.isArray(items) ? items.map((item) => change(item)) : change(items);
}

function changed<Value>(value: Value, field: string, change: Swap): Value {
  if (!isFields(value)) return value;
  const fields = withoutTwins(value, field);
  const isAbsent = fields[field] === undefined || fields[field] === null;
  return (isAbsent ? fields : { ...fields, [field]: change(fields[field]) }) as Value;
}
