import { createRequire } from 'node:module'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { Failure } from '../failure.js'

interface Adapters {
  file: typeof import('@journal/file')
  sqlite: typeof import('@journal/sqlite')
  postgres: typeof import('@journal/postgres')
  redis: typeof import('@journal/redis')
  s3: typeof import('@journal/s3')
}

/** Prefers the project's own adapter, which wrote the data, to one that is installed beside the command. */
export function loadAdapter<Kind extends keyof Adapters>(kind: Kind): Promise<Adapters[Kind]> {
  const name = `@journal/${kind}`
  const paths = [process.cwd(), fileURLToPath(new URL('.', import.meta.url))]
  try {
    return import(pathToFileURL(createRequire(import.meta.url).resolve(name, { paths })).href)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error
    throw new Failure('USAGE', `This store needs ${name}. Run "npm install ${name}", in this folder or one above it.`)
  }
}
