/** Every sample record ends with this year. It is fixed, so that a seed always gives the same files. */
export const LAST_YEAR = 2024;
