import { workspacePackages } from '@journal/docs-check'

type Names = Record<string, string>

export interface Manifest {
  name: string
  version: string
  private?: boolean
  exports?: Record<string, unknown>
  bin?: Names
  dependencies?: Names
  devDependencies?: Names
  peerDependencies?: Names
}

export interface Package {
  readonly path: string
  readonly manifest: Manifest
}

export function publishedPackages(root?: string): Package[] {
  return (workspacePackages(root) as Package[]).filter(({ manifest }) => !manifest.private)
}

/** What a user imports, such as `@journal/core` and `@journal/core/store`. */
export function entryPointsOf({ name, exports = {} }: Manifest): string[] {
  return Object.keys(exports)
    .filter((path) => !path.endsWith('.json'))
    .map((path) => name + path.slice(1))
}

/** `name@version`, at the version that a package is tested with. */
export function testedWith(manifest: Manifest, name: string): string {
  return `${name}@${name.startsWith('@journal/') ? manifest.version : (manifest.devDependencies?.[name] ?? '*')}`
}
