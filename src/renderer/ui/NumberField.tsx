import { NumberInput, type NumberInputProps } from '@mantine/core';
import { useState } from 'react';
import { decimalMark } from '../../core/wording/numbers';

interface Props extends Omit<NumberInputProps, 'value' | 'onChange'> {
  value: number;
  /** Shows thousands apart. */
  grouped?: boolean;
  onChange(value: number): void;
}

/** Reports a number once it has been typed whole: on Enter, or on leaving the field. */
export function NumberField({ value, onChange, grouped, min = -Infinity, max = Infinity, ...rest }: Props) {
  const [typed, setTyped] = useState<string | number>();
  const commit = () => {
    const number = Math.max(min, Math.min(max, Number.parseFloat(String(typed))));
    setTyped(undefined);
    if (Number.isFinite(number) && number !== value) onChange(number);
  };
  return (
    <NumberInput
      hideControls
      decimalSeparator={decimalMark()}
      thousandSeparator={grouped && ' '}
      {...rest}
      value={typed ?? value}
      onChange={setTyped}
      onBlur={commit}
      onKeyDown={(event) => event.key === 'Enter' && commit()}
    />
  );
}
