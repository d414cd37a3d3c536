import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, readdir, readFile, rename, rm, symlink } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'

/** The commit of the first release. */
export const RELEASED = '82722c9'
export const WORKSPACE = join(import.meta.dirname, '../../../..')

const run = promisify(execFile)

/** The folder of a package in a checkout. */
const folderOf = (root: string, name: string) =>
  join(root, ['stores', 'testkit'].includes(name) ? 'tools' : 'packages', name)

const manifestIn = async (folder: string) => JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'))
const program = (name: string) => join(WORKSPACE, 'node_modules/.bin', name)

async function compile(folder: string): Promise<void> {
  // Its types were checked at its release. Before the links exist, the compiler has no dependency to read.
  await run(program('tsc'), ['-p', folder, '--noCheck', '--declaration', 'false', '--types', ''])
  const isJoined = (await manifestIn(folder)).scripts.build.includes('rolldown')
  if (isJoined) await run(program('rolldown'), ['-c', join(WORKSPACE, 'rolldown.config.ts')], { cwd: folder })
}

/** Gives a package its siblings from its own checkout, and its other dependencies from this workspace. */
async function link(root: string, name: string): Promise<void> {
  const folder = folderOf(root, name)
  const manifest = await manifestIn(folder)
  for (const dependency of Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })) {
    const path = join(folder, 'node_modules', dependency)
    const [, sibling] = dependency.split('@journal/')
    const target = sibling
      ? relative(dirname(path), folderOf(root, sibling))
      : [folderOf(WORKSPACE, name), join(WORKSPACE, 'node_modules/.pnpm')]
          .map((owner) => join(owner, 'node_modules', dependency))
          .find(existsSync)
    if (!target) throw new Error(`The released ${name} needs ${dependency}, which this workspace has not installed.`)
    await mkdir(dirname(path), { recursive: true })
    await symlink(target, path)
  }
}

/** Builds a commit's packages from the repository's history, once, and gives the folder of that checkout. */
export async function buildOf(commit: string): Promise<string> {
  const lock = await readFile(join(WORKSPACE, 'pnpm-lock.yaml'))
  const digest = createHash('sha256').update(WORKSPACE).update(lock).digest('hex').slice(0, 12)
  const cached = join(tmpdir(), `journal-build-${commit}-${digest}`)
  if (existsSync(cached)) return cached

  const root = await mkdtemp(`${cached}-`)
  try {
    const paths = ['packages', 'tools/stores', 'tools/testkit', 'tsconfig.base.json']
    await run('git', ['archive', '--output', join(root, 'source.tar'), commit, ...paths], { cwd: WORKSPACE })
    await run('tar', ['-xf', 'source.tar'], { cwd: root })
    const packages = await readdir(join(root, 'packages'))
    await Promise.all(packages.map((name) => compile(folderOf(root, name))))
    await Promise.all([...packages, 'stores', 'testkit'].map((name) => link(root, name)))
    await rename(root, cached)
  } catch (error) {
    await rm(root, { recursive: true, force: true })
    // Another test may have built it first.
    if (!existsSync(cached)) throw error
  }
  return cached
}

/** Today's types, of which a caller uses only what the other build has too. */
interface Packages {
  agent: typeof import('@journal/agent')
  'ai-sdk': typeof import('@journal/ai-sdk')
  'claude-agent-sdk': typeof import('@journal/claude-agent-sdk')
  'openai-agents': typeof import('@journal/openai-agents')
  stores: typeof import('@journal/stores')
  workflow: typeof import('@journal/workflow')
}

/** Imports a package of a built checkout: `WORKSPACE`, or what `buildOf` gave. */
export function importFrom<Name extends keyof Packages>(root: string, name: Name): Promise<Packages[Name]> {
  // By its name, which gives the same copy that its siblings import.
  const path = createRequire(join(folderOf(root, name), 'package.json')).resolve(`@journal/${name}`)
  return import(pathToFileURL(path).href)
}

/** Runs a built checkout's `journal` command, and gives its output. */
export async function runCommand(root: string, ...args: string[]): Promise<string> {
  return (await run(process.execPath, [join(folderOf(root, 'cli'), 'dist/main.js'), ...args])).stdout
}
