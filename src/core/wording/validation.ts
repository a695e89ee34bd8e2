// Puts what a schema refuses into our own words, so that the validator's text never reaches a user.
import type { z } from 'zod';
import { counted, listed, type Message, msg, quoted, type Text } from './message';

type Issue = z.core.$ZodIssue;

/** What the user knows each field as, by its key. A field with no label is called by its key. */
export type FieldLabels = Record<string, Text>;

/**
 * The last argument of a `refine`, with the sentence to show when its test fails.
 *
 * @example z.number().refine(isEven, rule(msg`Give an even number.`))
 */
export function rule(message: Message): { params: { message: Message } } {
  return { params: { message } };
}

const EXPECTED_TYPES: Record<string, Message> = {
  number: msg`must be a number`,
  int: msg`must be a whole number`,
  string: msg`must be text`,
  boolean: msg`must be true or false`,
  array: msg`must be a list`,
  object: msg`must be a set of named values`,
  record: msg`must be a set of named values`,
};

function tooSmall({ origin, minimum, inclusive }: z.core.$ZodIssueTooSmall): Message {
  const least = Number(minimum);
  if (origin === 'string') return msg`must not be empty`;
  if (origin === 'array') return msg`must have at least ${counted(least, 'entry', 'entries')}`;
  return inclusive ? msg`must be at least ${least}` : msg`must be above ${least}`;
}

function tooBig({ origin, maximum }: z.core.$ZodIssueTooBig): Message {
  const most = Number(maximum);
  if (origin === 'string') return msg`can have at most ${counted(most, 'character')}`;
  if (origin === 'array') return msg`can have at most ${counted(most, 'entry', 'entries')}`;
  return msg`must be at most ${most}`;
}

function oneOf(options: readonly unknown[]): Message {
  return msg`must be one of ${quoted(options.map(String), 12)}`;
}

function whatIsWrong(issue: Issue): Message {
  const unusable = msg`cannot be used`;
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? msg`is missing` : (EXPECTED_TYPES[issue.expected] ?? unusable);
    case 'too_small':
      return tooSmall(issue);
    case 'too_big':
      return tooBig(issue);
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_union':
      return 'options' in issue && issue.options ? oneOf(issue.options) : unusable;
    case 'invalid_format':
      return issue.format === 'date' ? msg`must be a real date, with a year of four digits` : unusable;
    case 'unrecognized_keys':
      return msg`has ${listed(issue.keys.map((key) => quoted([key])))}, which Mainstay does not know`;
    case 'invalid_key':
      return msg`is not a name that Mainstay knows`;

    default:
      return unusable;
  }
}

function fieldOf({ path }: Issue, labels: FieldLabels): Text {
  const keys = path.filter((key) => typeof key === 'string');
  const labelled = keys.findLast((key) => Object.hasOwn(labels, key));
  if (keys.length === 0) return msg`It`;
  const field = labelled === undefined ? quoted([keys.join('.')]) : labels[labelled];
  const last = path.at(-1);
  return typeof last === 'number' ? msg`${field} (entry ${last + 1})` : field;
}

/**
 * Gives the parsed value, or else a sentence on its first fault.
 *
 * @example validate(structureSchema, draft).problem // "spans_m" (entry 1) must be a number.
 */
export function validate<Value>(
  schema: z.ZodType<Value>,
  given: unknown,
  labels: FieldLabels = {},
): { value: Value; problem?: undefined } | { value?: undefined; problem: Message } {
  const parsed = schema.safeParse(given, { reportInput: true });
  if (parsed.success) return { value: parsed.data };
  const [issue] = parsed.error.issues;
  const stated: Message | undefined = issue.code === 'custom' ? issue.params?.message : undefined;
  const field = fieldOf(issue, labels);
  if (!stated) return { problem: msg`${field} ${whatIsWrong(issue)}.` };
  // A rule's sentence is enough beside a form, but a file's author needs the place too.
  const needsPlace = issue.path.length > 0 && Object.keys(labels).length === 0;
  return { problem: needsPlace ? msg`${field}: ${stated}` : stated };
}
