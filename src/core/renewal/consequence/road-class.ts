/** The road over a pipe. It is apart from `roads.ts` so that the renderer can price works without loading the readers. */
export const ROAD_CLASS = { none: 0, minor: 1, major: 2 } as const;
