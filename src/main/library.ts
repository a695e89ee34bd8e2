// The package's entry point: the core, and the way to run it on a saved project.
export * from '../core/index';
export { openProjectFile } from './projects/project-file';
