import { InputError } from '../errors';
import type { Message } from '../wording/message';

/** What can be in doubt about a column, and the possible answers. Each topic is also a command-line flag. */
export const TOPICS = {
  dates: ['day-first', 'month-first'],
  decimal: ['point', 'comma'],
  'swapped-dates': ['fix', 'keep'],
  'diameter-unit': ['mm', 'in', 'cm', 'm'],
  'length-unit': ['m', 'ft', 'km', 'mi'],
} as const;

export type Topic = keyof typeof TOPICS;
export type Answer<About extends Topic> = (typeof TOPICS)[About][number];

export interface Question {
  topic: Topic;
  column: string;
  text: Message;
  choices: { answer: string; label: Message }[];
}

/** Keeps only the rows whose cell is among `values` or, with `exclude`, is not. */
export interface Filter {
  column: string;
  values: string[];
  exclude: boolean;
}

/** The user's corrections to how a table is read. It names columns, so it carries over to the next export. */
export interface Mapping {
  /** Role to column; null says that no column has the role. Roles left out are guessed. */
  roles?: Record<string, string | null>;
  /** Keyed by `answerKey`, or by the topic alone to answer for every column. */
  answers?: Record<string, string>;
  filters?: Filter[];
}

export function answerKey(topic: Topic, column: string): string {
  return `${topic}:${column}`;
}

/** Something that the user should know about particular rows. */
export interface Finding {
  effect: 'warning' | 'set aside' | 'assumed' | 'noted';
  text: Message;
  rows: Int32Array;
}

/** Stops work that would otherwise rest on a guess. */
export function requireAnswers(questions: readonly Question[]): void {
  if (questions.length > 0) throw new OpenQuestion(questions[0]);
}

export class OpenQuestion extends InputError {
  constructor(readonly question: Question) {
    super(question.text);
  }
}
