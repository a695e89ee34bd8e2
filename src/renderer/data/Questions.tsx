import { Alert, Anchor, Button, Group, Text } from '@mantine/core';
import type { Kind } from '../../core/import/kinds';
import type { Question } from '../../core/table/mapping';
import { withAnswer } from '../../core/table/mapping';
import { translate } from '../../core/wording/translate';
import { editMapping, useProject } from '../api/project';

interface Props {
  kind: Kind;
  question: Question;
}

function useAnswer({ kind, question }: Props): (answer: string) => void {
  const { id } = useProject();
  return (answer) => void editMapping(id, kind, (mapping) => withAnswer(mapping, question, answer));
}

/** A question that stops the table from being used until it is answered. */
export function QuestionCard(props: Props) {
  const answer = useAnswer(props);
  return (
    <Alert color="yellow" p="xs">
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
