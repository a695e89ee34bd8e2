import { TextInput, type TextInputProps, Tooltip } from '@mantine/core';
import { useState } from 'react';
import { type NumberLimits, readTypedList, readTypedNumber, type Typed } from '../../core/table/typed-numbers';
import type { Message } from '../../core/wording/message';
import { inFull } from '../../core/wording/numbers';
import { translate } from '../../core/wording/translate';

type InputProps = Omit<TextInputProps, 'value' | 'onChange' | 'min' | 'max'>;

interface TypedFieldProps<Value> extends InputProps {
  /** What is shown while nothing is being typed. */
  text: string;
  read(text: string): Typed<Value>;
  onChange(value: Value): void;
}

/** Above the popovers that hold fields. */
const MESSAGE_LAYER = 500;

/**
 * Leaves the text alone while it is typed, and reads it on Enter or on leaving the field. What cannot be used stays
 * there with a message, and stops its form from being submitted, until it is mended or Escape is pressed.
 */
function TypedField<Value>({ text, read, onChange, ...rest }: TypedFieldProps<Value>) {
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<Message>();
  const show = (input: HTMLInputElement, shown?: string, fault?: Message) => {
    setTyped(shown);
    setProblem(fault);
    input.setCustomValidity(fault ? translate(fault) : '');
  };
  const commit = (input: HTMLInputElement) => {
    if (typed === undefined) return;
    const reading = read(typed);
    if (reading.problem) return show(input, typed, reading.problem);
    show(input);
    onChange(reading.value);
  };
  return (
    // Many fields are too narrow to have a sentence beneath them.
    <Tooltip
      opened={!!problem}
      label={<span role="alert">{problem && translate(problem)}</span>}
      color="red.9"
      position="bottom-start"
      zIndex={MESSAGE_LAYER}
      withArrow
    >
      <TextInput
        autoComplete="off"
        {...rest}
        value={typed ?? text}
        error={!!problem}
        onChange={({ currentTarget }) => show(currentTarget, currentTarget.value)}
        onBlur={({ currentTarget }) => commit(currentTarget)}
        // The browser would show the same message again, on top of ours.
        onInvalid={(event) => event.preventDefault()}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Enter') commit(currentTarget);
          if (key === 'Escape') show(currentTarget);
        }}
      />
    </Tooltip>
  );
}

interface NumberFieldProps extends InputProps, NumberLimits {
  value: number | undefined;
  /** The most decimals to show, for a value that has been converted or worked out. */
  decimals?: number;
  onChange(value: number): void;
  /** Lets the field be left empty. */
  onClear?(): void;
}

export function NumberField({ value, decimals, min, max, whole, onChange, onClear, ...rest }: NumberFieldProps) {
  return (
    <TypedField<number | undefined>
      inputMode="decimal"
      {...rest}
      text={value === undefined ? '' : inFull(value, decimals)}
      read={(text) =>
        onClear && text.trim() === '' ? { value: undefined } : readTypedNumber(text, { min, max, whole })
      }
      onChange={(number) => (number === undefined ? onClear?.() : onChange(number))}
    />
  );
}

interface NumberListProps extends InputProps {
  value: number[];
  onChange(value: number[]): void;
}

export function NumberList({ value, ...rest }: NumberListProps) {
  return <TypedField {...rest} text={value.map((number) => inFull(number)).join(' ')} read={readTypedList} />;
}
