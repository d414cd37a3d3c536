import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { compile, ExampleRunner, examplesIn } from '@journal/docs-check'
import { entryPointsOf, type Manifest, testedWith } from './packages.js'
import type { Project } from './project.js'

const DRIVERS = {
  '@journal/file': 'fs-native-extensions',
  '@journal/sqlite': 'better-sqlite3',
  '@journal/postgres': 'pg',
  '@journal/redis': 'ioredis',
  '@journal/s3': '@aws-sdk/client-s3',
}
// These extend a class of a framework that gives `require` a second copy of it, so their examples are ESM only.
const ESM_ONLY = ['@journal/copilotkit', '@journal/langgraph']
const IMPORT = /^import\s[^'"]*['"]([^'"]+)['"].*$/gm

/** Installs one package alone, and checks that a driver comes only with the store that uses it. */
export async function installAlone(
  project: Project,
  { name, version, dependencies = {}, bin = {} }: Manifest,
): Promise<void> {
  await project.install([`${name}@${version}`])
  const drivers = Object.entries(DRIVERS)
  const expected = drivers.filter(([store]) => store === name || (!isStore(name) && store in dependencies))
  assert.deepEqual(
    drivers.filter(([, driver]) => project.has(driver)),
    expected,
    'It does not install exactly its own driver',
  )
  for (const command of Object.keys(bin)) await project.exec(command, ['--help'])
}

function isStore(name: string): boolean {
  return name in DRIVERS || name === '@journal/memory'
}

export async function loadEntryPoint(project: Project, entryPoint: string): Promise<void> {
  const specifier = JSON.stringify(entryPoint)
  await project.run(project.toolchain.node, ['--input-type=module', '--eval', `await import(${specifier})`])
  await project.run(project.toolchain.node, ['--input-type=commonjs', '--eval', `require(${specifier})`])
}

/** CommonJS has no top-level await, so the statements go into a function. The compiler turns imports into `require`. */
function asCommonJs(code: string): string {
  const body = code.replace(IMPORT, '').replace(/^export (default )?/gm, '')
  return `${(code.match(IMPORT) ?? []).join('\n')}\nvoid (async () => {\n${body}\n})()\n`
}

/** A store's example must work with the store alone. Another package's may need a store, or an optional peer. */
async function installCompanions(project: Project, manifest: Manifest, code: string): Promise<void> {
  const imported = [...code.matchAll(IMPORT)].map(([, specifier]) => specifier!).filter((name) => !isBuiltin(name))
  const wanted = [
    ...imported.map((name) => name.match(/^(@[^/]+\/)?[^/]+/)![0]),
    ...Object.keys(manifest.peerDependencies ?? {}),
  ]
  const missing = [...new Set(wanted)].filter((name) => !project.has(name))
  if (missing.length === 0) return
  assert.ok(!isStore(manifest.name), `Its README example also needs ${missing.join(', ')}`)
  await project.install(missing.map((name) => testedWith(manifest, name)))
}

/** Runs the first example of the installed README by `import` and by `require`, after `tsc --strict` has passed it. */
export async function runReadmeExample(project: Project, manifest: Manifest): Promise<void> {
  const readme = await readFile(join(project.path, 'node_modules', manifest.name, 'README.md'), 'utf8')
  const example = examplesIn(readme).find(({ runs }) => runs)
  if (!example) return assert.ok(manifest.bin, 'Its README has no example that runs')
  await installCompanions(project, manifest, example.code)
  const entryPoints = entryPointsOf(manifest)
  for (const entryPoint of entryPoints) await loadEntryPoint(project, entryPoint)

  const isEsmOnly = ESM_ONLY.includes(manifest.name)
  const sources = {
    'example.mts': example.code,
    ...(!isEsmOnly && { 'example.cts': asCommonJs(example.code) }),
    'entry-points.mts': entryPoints.map((name, index) => `export * as entry${index} from '${name}'`).join('\n'),
  }
  for (const [file, code] of Object.entries(sources)) await project.write(file, code)
  const errors = await compile(project.path, Object.keys(sources))
  const inOthersTypes = /^node_modules\/(?!@journal\/)/
  assert.deepEqual(
    errors.filter((error) => !inOthersTypes.test(error)),
    [],
    'It fails tsc --strict',
  )
  const runner = new ExampleRunner(project.toolchain.node)
  try {
    for (const script of isEsmOnly ? ['example.mjs'] : ['example.mjs', 'example.cjs'])
      await runner.run(join(project.path, script))
  } finally {
    await runner.stop()
  }
}
