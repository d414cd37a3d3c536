import { execFile } from 'node:child_process'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { ROOT } from './workspace.js'

const STRICT = {
  strict: true,
  target: 'es2022',
  lib: ['esnext', 'dom'],
  module: 'nodenext',
  moduleDetection: 'force',
  jsx: 'react-jsx',
  types: ['node'],
  typeRoots: [join(ROOT, 'node_modules/@types')],
}

/** Compiles `files`, each to JavaScript beside it, and returns the errors. Each starts with the name of its file. */
export async function compile(project: string, files: string[], compilerOptions?: object): Promise<string[]> {
  const config = { compilerOptions: { ...STRICT, ...compilerOptions }, files }
  await writeFile(join(project, 'tsconfig.json'), JSON.stringify(config))
  try {
    await promisify(execFile)(join(ROOT, 'node_modules/.bin/tsc'), ['--pretty', 'false'], { cwd: project })
    return []
  } catch (error) {
    const { stdout } = error as { stdout?: string }
    if (!stdout) throw error
    return stdout.trim().split(/\n(?=\S)/)
  }
}
