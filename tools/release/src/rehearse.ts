// Releases a copy of the working tree to a registry on loopback, then uses each package as a user would.
// Name packages, such as @journal/file, or next, workerd or runtimes, to use only those.
import assert from 'node:assert/strict'
import { mkdtemp, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { installAlone, loadEntryPoint, runReadmeExample } from './consumer.js'
import { installFromGit } from './git-install.js'
import { cureSqliteUnderPnpm } from './node-20.js'
import { entryPointsOf, type Package, publishedPackages } from './packages.js'
import { deployOnNext } from './platforms/next.js'
import { deployOnBunAndDeno } from './platforms/runtimes.js'
import { deployOnWorkerd } from './platforms/workerd.js'
import { Project } from './project.js'
import { type Registry, startRegistry } from './registry.js'
import { prepareCopy, publishCopy } from './release-copy.js'
import { type Step, sideBySide, step } from './steps.js'
import { checkTarball } from './tarball.js'
import { currentToolchain, OWN, oldestToolchain, type Toolchain } from './toolchains.js'

const PLATFORMS = [
  { name: 'next', title: 'Next.js: build with every package, then use each store standalone', deploy: deployOnNext },
  {
    name: 'workerd',
    title: 'workerd: a journal for each request, in a Durable Object, and shared',
    deploy: deployOnWorkerd,
  },
  { name: 'runtimes', title: 'Bun and Deno: each store', deploy: deployOnBunAndDeno },
]

const named = process.argv.slice(2)
const known = [...publishedPackages().map(({ manifest }) => manifest), ...PLATFORMS].map(({ name }) => name)
for (const name of named) assert.ok(known.includes(name), `There is no ${name}. Choose from ${known.join(', ')}.`)
const isChosen = ({ name }: { name: string }) => named.length === 0 || named.includes(name)

const scratch = await realpath(await mkdtemp(join(tmpdir(), 'journal-rehearsal-')))
const copy = join(scratch, 'repository')

/** What users do with the published packages, the longest first. */
async function uses(packages: Package[], { npmrc }: Registry): Promise<Step[]> {
  const [current, oldest] = await Promise.all([currentToolchain(join(scratch, 'bin')), oldestToolchain()])
  const chosen = packages.filter(({ manifest }) => isChosen(manifest))
  const manifests = chosen.map(({ manifest }) => manifest)
  const inProject = (title: string, toolchain: Toolchain, use: (project: Project) => Promise<void>): Step => ({
    title,
    run: async () => use(await Project.create(await mkdtemp(join(scratch, 'project-')), toolchain, npmrc)),
  })

  const platforms = PLATFORMS.filter(isChosen).map(({ title, deploy }) =>
    inProject(title, current, (project) => deploy(project, packages)),
  )
  const fromGit = inProject('install from a git URL', OWN, (project) => installFromGit(project, copy, packages, chosen))
  const compiled = manifests
    .filter(({ name }) => name === '@journal/sqlite')
    .flatMap((manifest) => [
      inProject(`${manifest.name} on Node 20 with npm: install alone, README`, oldest, async (project) => {
        await installAlone(project, manifest)
        await runReadmeExample(project, manifest)
      }),
      inProject(`${manifest.name} on Node 20 with pnpm: the error, and its cure`, oldest, (project) =>
        cureSqliteUnderPnpm(project, manifest),
      ),
    ])
  const alone = manifests.map((manifest) =>
    inProject(`${manifest.name} on Node 24 with npm 12: tarball, install alone, README`, current, async (project) => {
      await checkTarball(project, manifest)
      await installAlone(project, manifest)
      await runReadmeExample(project, manifest)
      for (const entryPoint of entryPointsOf(manifest))
        await loadEntryPoint(new Project(project.path, oldest), entryPoint)
    }),
  )
  return [...platforms, ...(chosen.length > 0 ? [fromGit] : []), ...compiled, ...alone]
}

async function rehearse(registry: Registry): Promise<void> {
  if (!(await step({ title: 'version a copy of the working tree', run: () => prepareCopy(copy) }))) return
  if (!(await step({ title: `publish it to ${registry.url}`, run: () => publishCopy(copy, registry) }))) return
  const packages = publishedPackages(copy)
  const versions = [...new Set(packages.map(({ manifest }) => manifest.version))]
  await step({
    title: `all ${packages.length} packages have one version: ${versions.join(', ')}`,
    run: async () => assert.equal(versions.length, 1),
  })
  await sideBySide(await uses(packages, registry))
}

let registry: Registry | undefined
try {
  registry = await startRegistry(join(scratch, 'verdaccio'))
  await rehearse(registry)
} finally {
  await registry?.stop()
  await rm(scratch, { recursive: true, force: true })
}
