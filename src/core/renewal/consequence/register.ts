import type { NetworkTables } from '../../pipes/records/read-records';

/** The pipe register as it was read, for the columns that a forecast does not use. */
export type Register = Pick<NetworkTables['pipes'], 'roles' | 'reader' | 'table'>;
