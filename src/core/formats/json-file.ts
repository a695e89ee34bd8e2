import type { ZodType } from 'zod';
import { InputError } from '../errors';
import { type Message, msg } from '../wording/message';
import { validate } from '../wording/validation';
import type { InputFile } from './format';

/** The engine quotes this many characters on each side of a token that it did not expect. */
const QUOTED_CONTEXT = 10;

/** The engine gives either the position of a fault, or the text around it. */
function faultPosition(text: string, { message }: Error): number | undefined {
  const unexpected = /^Unexpected token '(.)', (\.{3})?"(.*)"(?:\.{3})? is not/s.exec(message);
  if (unexpected) {
    const [, token, isCut, around] = unexpected;
    return text.indexOf(around) + (isCut ? QUOTED_CONTEXT : around.indexOf(token));
  }
  const stated = /position (\d+)/.exec(message);
  return stated ? Number(stated[1]) : undefined;
}

/** Says where `JSON.parse` failed, in the user's language. */
export function syntaxProblem(text: string, error: Error): Message {
  const position = faultPosition(text, error);
  if (position === undefined) return msg`It is not valid JSON. Check its commas, quotes and brackets.`;
  const line = text.slice(0, position).split('\n').length;
  return msg`It is not valid JSON. Check the commas, quotes and brackets near line ${line}.`;
}

/** Reads a small file of settings that a person may have typed. `what` says what it should be, for the message. */
export async function parseJsonFile<Value>(file: InputFile, schema: ZodType<Value>, what: Message): Promise<Value> {
  const text = (await import('./decode')).decodeText(file);
  if (text.trim() === '') throw new InputError(msg`${file.name} is empty. Export it again.`);
  const refusal = (problem: Message) => new InputError(msg`${file.name} is not ${what}. ${problem}`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw refusal(syntaxProblem(text, error as Error));
  }
  const { value, problem } = validate(schema, json);
  if (problem) throw refusal(problem);
  return value;
}
