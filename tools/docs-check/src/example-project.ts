import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { compile } from './typescript.js'
import { linkWorkspace } from './workspace.js'

/** A temporary folder of compiled programs, which can import all that the workspace has. */
export interface ExampleProject {
  folder: string
  /** The compiler's. Each starts with the name of its file. */
  errors: string[]
  remove(): Promise<void>
}

export async function exampleProject(files: [name: string, code: string][], options?: object): Promise<ExampleProject> {
  const folder = await mkdtemp(join(tmpdir(), 'journal-docs-'))
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }')
  await linkWorkspace(folder)
  for (const [name, code] of files) {
    await mkdir(dirname(join(folder, name)), { recursive: true })
    await writeFile(join(folder, name), code)
  }
  const programs = files.map(([name]) => name).filter((name) => /\.(js|tsx?)$/.test(name))
  const errors = await compile(folder, programs, { skipLibCheck: true, ...options })
  return { folder, errors, remove: () => rm(folder, { recursive: true, force: true }) }
}
