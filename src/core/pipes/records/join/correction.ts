// How the user's choice of key is kept: among the pipes' roles, as "join.Roads" = "PIPES_COLUMN=ROADS_COLUMN".

const PREFIX = 'join.';

/** A name that is empty is left to be found. */
export interface KeyNames {
  pipes: string;
  other: string;
}

export function joinRole(tableName: string): string {
  return PREFIX + tableName;
}

/** The name of the table whose key this role holds; nothing for any other role. */
export function joinedTableOf(role: string): string | undefined {
  return role.startsWith(PREFIX) ? role.slice(PREFIX.length) : undefined;
}

export function writeKeyNames({ pipes, other }: KeyNames): string {
  return pipes === other && pipes !== '' ? pipes : `${pipes}=${other}`;
}

/** One name alone is that of both columns. */
export function readKeyNames(text = ''): KeyNames {
  const [pipes, other = pipes] = text.split('=');
  return { pipes, other };
}
