// Numbers as the user types them, in the chosen language.

import { type Message, msg, quoted } from '../wording/message';
import { decimalMark, inFull } from '../wording/numbers';
import { parseNumber, valueUnder } from './numbers';

export interface NumberLimits {
  min?: number;
  max?: number;
  whole?: boolean;
}

export type Typed<Value> = { value: Value; problem?: undefined } | { problem: Message };

/** Shown to say how numbers are written. */
const EXAMPLE = 1234.5;

export function readTypedNumber(
  text: string,
  { min = -Infinity, max = Infinity, whole }: NumberLimits = {},
): Typed<number> {
  if (text.trim() === '') return { problem: msg`Type a number.` };
  const cell = parseNumber(text);
  const value = valueUnder(cell, decimalMark() === ',' ? 'comma' : 'point');
  // A field has its own unit, so to read "6 in" or "25m" as the bare number would be to misread it.
  if (Number.isNaN(value) || cell?.unit || cell?.bound)
    return { problem: msg`${quoted([text.trim()])} is not a number. Write one such as ${inFull(EXAMPLE)}.` };
  if (whole && !Number.isInteger(value)) return { problem: msg`Type a whole number.` };
  if (value < min) return { problem: msg`The least is ${inFull(min)}.` };
  if (value > max) return { problem: msg`The most is ${inFull(max)}.` };
  return { value };
}

/** Numbers apart by spaces or semicolons. A comma parts them only before a space, since it may be within a number. */
export function readTypedList(text: string, limits?: NumberLimits): Typed<number[]> {
  const words = text.split(/,?\s+|;/).filter(Boolean);
  if (words.length === 0) return { problem: msg`Type a number.` };
  const value = [];
  for (const word of words) {
    const typed = readTypedNumber(word, limits);
    if (typed.problem) return typed;
    value.push(typed.value);
  }
  return { value };
}
