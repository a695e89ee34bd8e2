// Reads project.json of any released format.
import { z } from 'zod';
import { InputError } from '../../core/errors';
import { msg } from '../../core/wording/message';
import { MIGRATIONS } from './migrations/list';
import type { Blobs } from './migrations/migration';
import type { Project } from './project';
import { FORMAT_VERSION, projectSchema } from './project';

const headingSchema = z.looseObject({ format: z.int().min(1), name: z.string(), saved: z.string() });

/** A manifest of any format, of which only what they all share has been checked. */
export type Manifest = z.infer<typeof headingSchema>;

const damaged = () => new InputError(msg`This project is damaged, and has been left as it is.`);

export function parseManifest(text: string): Manifest {
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged();
  }
  if (Number(json?.format) > FORMAT_VERSION)
    throw new InputError(msg`This project was saved by a newer Mainstay. Update Mainstay to open it.`);
  const heading = headingSchema.safeParse(json);
  if (!heading.success) throw damaged();
  return heading.data;
}

/** Brings the manifest to today's format. A migration may add blobs, and changes nothing else that is stored. */
export async function projectFrom(manifest: Manifest, blobs: Blobs): Promise<Project> {
  try {
    let migrated: unknown = manifest;
    for (const migration of MIGRATIONS.slice(manifest.format - 1)) migrated = await migration(migrated, blobs);
    return projectSchema.parse(migrated);
  } catch (error) {
    throw error instanceof z.ZodError ? damaged() : error;
  }
}
