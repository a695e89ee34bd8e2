import { createElement, Fragment, isValidElement, type ReactElement, type ReactNode } from 'react';
import { idOf, type Value } from '../../core/wording/message';
import { formatMessage, translate } from '../../core/wording/translate';

/** Like `t`, for a message whose values may be elements. */
export function rich(parts: TemplateStringsArray, ...values: (Value | ReactElement)[]): ReactNode {
  const filled = values.map((value) => (isValidElement(value) ? value : translate(value as Value)));
  return createElement(Fragment, null, ...[formatMessage(idOf(parts), filled)].flat());
}
