import type { ZodType } from 'zod';
import { InputError } from '../errors';
import { type Message, msg } from '../wording/message';
import { validate } from '../wording/validation';
import type { InputFile } from './format';

function syntaxProblem(text: string, error: Error): Message {
  const position = /position (\d+)/.exec(error.message)?.[1];
  if (position === undefined) return msg`It is not valid JSON. Check its commas, quotes and brackets.`;
  const line = text.slice(0, Number(position)).split('\n').length;
  return msg`It is not valid JSON. Check the commas, quotes and brackets near line ${line}.`;
}

/** Reads a small file of settings that a person may have typed. `what` says what it should be, for the message. */
export async function parseJsonFile<Value>(file: InputFile, schema: ZodType<Value>, what: Message): Promise<Value> {
  const text = (await import('./decode')).decodeText(file);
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
