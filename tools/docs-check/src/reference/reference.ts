import { join } from 'node:path'
import { API } from 'typescript/sync'
import { ROOT, workspacePackages } from '../workspace.js'
import { parseComment } from './comment.js'
import { ExportReader } from './exports.js'
import { type Module, Page } from './page.js'

export const REFERENCE = join(ROOT, 'docs/reference')

/** Every public entry point of the published packages, read from its source. The packages must be built. */
export function readModules(): Module[] {
  const packages = workspacePackages().filter(({ manifest }) => !manifest.private)
  const api = new API({ cwd: ROOT })
  try {
    const snapshot = api.createSnapshot({ openProjects: packages.map(({ path }) => join(path, 'tsconfig.json')) })
    return packages.flatMap(({ path, manifest }) => {
      const { program, checker } = snapshot.getConfiguredProject(join(path, 'tsconfig.json'))!
      const entries = Object.entries<{ types?: string }>(manifest.exports ?? {})
      return entries.flatMap(([subpath, { types }]) => {
        if (!types || subpath === './layer') return []
        const stem = join(path, types.replace('dist', 'src').replace(/\.d\.ts$/, ''))
        const source = (program.getSourceFile(`${stem}.ts`) ?? program.getSourceFile(`${stem}.tsx`))!
        const specifier = manifest.name + subpath.slice(1)
        return {
          specifier,
          file: `${specifier.replace('@journal/', '').replaceAll('/', '-')}.md`,
          comment: parseComment(/\/\*\*(?:(?!\*\/)[^])*@packageDocumentation[^]*?\*\//.exec(source.text)?.[0]),
          exports: new ExportReader(checker).exportsOf(source, path),
        }
      })
    })
  } finally {
    api.close()
  }
}

function errorCodesOf({ exports }: Module): string[] {
  return exports.flatMap((one) => {
    if (one.kind === 'error') return one.code ?? []
    return one.kind === 'type' && one.name.endsWith('ErrorCode') ? (one.definition.match(/[A-Z_]{5,}/g) ?? []) : []
  })
}

/** The text of each file of the reference, by its name. */
export function renderReference(given: Module[]): Map<string, string> {
  const modules = given.toSorted((a, b) => a.specifier.localeCompare(b.specifier, 'en'))
  const errorPages = new Map(modules.flatMap((one) => errorCodesOf(one).map((code) => [code, one.file] as const)))
  const index = [
    '<!-- `npm run docs` writes this page. -->\n\n# Reference\n',
    '[What all calls have in common](../api.md) is said once. Each entry point has a page.\n',
    ...modules.map(({ specifier, file }) => `- [${specifier}](${file})`),
  ]
  return new Map([
    ['README.md', `${index.join('\n')}\n`],
    ...modules.map((one) => [one.file, new Page(one, errorPages).render()] as const),
  ])
}
