import { delimiter, dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { loadEntryPoint } from './consumer.js'
import { type Package, testedWith } from './packages.js'
import type { Project } from './project.js'
import { PNPM } from './release-copy.js'

/** Installs packages from the repository's git URL, with the settings that docs/releasing.md gives. */
export async function installFromGit(
  project: Project,
  repository: string,
  packages: Package[],
  chosen: Package[],
): Promise<void> {
  const url = `git+${pathToFileURL(repository).href}`
  const source = ({ path }: Package) => `${url}#path:${path.slice(repository.length + 1)}`
  const each = (entry: (one: Package) => [string, unknown]) => Object.fromEntries(packages.map(entry))
  const settings = {
    blockExoticSubdeps: false,
    overrides: { 'better-sqlite3': '^12.8.0', ...each((one) => [one.manifest.name, source(one)]) },
    allowBuilds: {
      'better-sqlite3': true,
      // CopilotKit's runtime brings it, to count installs.
      '@scarf/scarf': false,
      ...each(({ manifest }) => [`${manifest.name}@${url}`, true]),
    },
  }
  await project.write('pnpm-workspace.yaml', JSON.stringify(settings))
  // A user has pnpm on the PATH. Without that, the build in the clone would download another.
  const env = { PATH: dirname(PNPM) + delimiter + process.env.PATH }
  // One at a time, because each install builds in a clone of the whole workspace.
  for (const one of chosen) {
    // An optional peer does not come by itself.
    const peers = Object.keys(one.manifest.peerDependencies ?? {}).filter((name) => !name.startsWith('@journal/'))
    await project.run(PNPM, ['add', source(one), ...peers.map((name) => testedWith(one.manifest, name))], env)
    if (one.manifest.exports) await loadEntryPoint(project, one.manifest.name)
  }
}
