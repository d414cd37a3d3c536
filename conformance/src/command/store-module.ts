import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { createStorage } from '../harness/case.js'
import { within } from '../harness/deadline.js'
import type { Setup } from '../setup.js'

export interface StoreModule {
  readonly url: string
  readonly setup: Setup
  /** Why other processes cannot take part, if they cannot. */
  readonly obstacle: string | undefined
}

/** Imports the user's module, and tries its setup once. */
export async function loadStoreModule(path: string, timeoutMs: number): Promise<StoreModule> {
  const url = pathToFileURL(resolve(path)).href
  const { default: setup, open } = await within(timeoutMs, `${path} to load`, import(url)).catch((error) => {
    // The error of a module that does not parse names neither file nor line.
    throw error instanceof SyntaxError ? new SyntaxError(`${error.message}. To see where, run: node ${path}`) : error
  })
  if (typeof setup !== 'function') {
    throw new TypeError(`The default export of ${path} must be a setup function that returns { open, dispose }.`)
  }
  const storage = await createStorage(setup, timeoutMs)
  await within(timeoutMs, 'dispose() to return', Promise.resolve(storage.dispose?.()))
  return { url, setup, obstacle: obstacleOf(open, storage.location) }
}

function obstacleOf(open: unknown, location: unknown): string | undefined {
  if (typeof open !== 'function') return 'the module does not export open(location)'
  if (location === undefined) return 'setup returns no location'
  return process.platform === 'win32' ? 'Windows has no SIGSTOP' : undefined
}
