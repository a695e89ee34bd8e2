import { Alert, Anchor, Button, Group, Text } from '@mantine/core';
import type { Kind } from '../../core/import/kinds';
import type { Question } from '../../core/table/mapping';
import { withAnswer } from '../../core/table/mapping';
import { t, translate } from '../../core/wording/translate';
import { editMapping, useProject } from '../api/project';

interface Props {
  kind: Kind;
  question: Question;
  /** Called once the answer has been stored. */
  onAnswered?(): void;
}

function useAnswer({ kind, question, onAnswered }: Props): (answer: string) => void {
  const { id } = useProject();
  return async (answer) => {
    if (await editMapping(id, kind, (mapping) => withAnswer(mapping, question, answer))) onAnswered?.();
  };
}

/** A question that stops the table from being used until it is answered. */
export function QuestionCard({ onDismiss, ...props }: Props & { onDismiss?(): void }) {
  const answer = useAnswer(props);
  return (
    <Alert color="yellow" p="xs" withCloseButton={!!onDismiss} closeButtonLabel={t`Dismiss`} onClose={onDismiss}>
      <Text size="xs" mb={6}>
        {translate(props.question.text)}
      </Text>
      <Group gap={6}>
        {props.question.choices.map((choice) => (
          <Button key={choice.answer} variant="default" onClick={() => answer(choice.answer)}>
            {translate(choice.label)}
          </Button>
        ))}
      </Group>
    </Alert>
  );
}

/** The other ways to read what a finding has guessed. */
export function Alternatives(props: Props) {
  const answer = useAnswer(props);
  return (
    <Group gap="sm" pl={58} pb={4}>
      {props.question.choices.map((choice) => (
        <Anchor
          key={choice.answer}
          component="button"
          size="xs"
          underline="always"
          onClick={() => answer(choice.answer)}
        >
          {translate(choice.label)}
        </Anchor>
      ))}
    </Group>
  );
}
