import { type ChildProcess, exec, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, readFile, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { type ExampleProject, exampleProject } from './example-project.js'
import { blocksIn } from './markdown.js'
import { ROOT } from './workspace.js'

const FILE_NAME = /^(?:\/\/|<!--) (\S+)/
const AS_JAVASCRIPT = { allowJs: true, checkJs: true, noEmit: true, noImplicitAny: false }

export interface Step {
  command: string
  /** What the page says that it prints. */
  output: string
}

/** The tutorial's files in one folder, and so on one database, with the commands that its reader types. */
export class Tutorial {
  readonly project: ExampleProject
  readonly steps: Step[]

  private constructor(project: ExampleProject, steps: Step[]) {
    this.project = project
    this.steps = steps
  }

  static async create(): Promise<Tutorial> {
    const blocks = blocksIn(await readFile(join(ROOT, 'docs/tutorial.md'), 'utf8'))
    const files = blocks.filter(({ language }) => language === 'js' || language === 'html')
    const project = await exampleProject(
      files.map(({ text }) => [FILE_NAME.exec(text)![1]!, text]),
      AS_JAVASCRIPT,
    )
    const programs = join(project.folder, 'node_modules/.bin')
    await mkdir(programs)
    await symlink('../rolldown/bin/cli.mjs', join(programs, 'rolldown'))
    const steps = blocks
      .filter(({ language }) => language === 'console')
      .flatMap(({ text }) => text.split(/^\$ /m).slice(1))
      .map((step) => step.trim().split('\n'))
      .map(([command, ...lines]) => ({ command: command!, output: lines.join('\n') }))
    return new Tutorial(project, steps)
  }

  /** Resolves with what the command printed, without spaces at the ends of lines. */
  async run(command: string): Promise<string> {
    const { stdout } = await promisify(exec)(command, this.#options())
    return stdout.replace(/ +$/gm, '').trim()
  }

  /** The caller ends the process. */
  async serve(port = '0'): Promise<{ server: ChildProcess; url: URL }> {
    const server = spawn(process.execPath, ['server.js'], {
      ...this.#options(port),
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    const [printed] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')])
    return { server, url: new URL(/http\S+/.exec(String(printed))?.[0] ?? 'The server did not start') }
  }

  #options(PORT?: string) {
    const { folder } = this.project
    return { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, npm_config_offline: 'true', PORT } }
  }
}
